"""What each agent knows of themselves from the start: what the register and the model say of them."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from ..base.text import listed_in_words, with_article
from ..config.interview_wording import InterviewWording
from ..config.roles import MERCHANT
from ..config.status import Bond
from ..config.who import CHILD, HEAD, RELATIVE, SPOUSE
from ..tables.frames import texts
from .agent import SocialAgent
from .inner_life import HowAcquainted
from .making_agents import by_household
from .memory import Memory, MemoryKind, Subject, SubjectKind
from .society import Society

# The columns of the table `agents` that are facts as they stand.
FACT_COLUMNS = (
    *("name", "role", "trade", "age", "parish", "sestiere", "street", "rent", "landlord", "shop_landlord"),
    *("workplace", "master", "archetype", "rank"),
)
_MOST_NEIGHBOURS = 4  # whom someone names
# What someone calls a man and a woman of their own household.
_KIN_WORDS: dict[str, tuple[str, str]] = {
    Bond.SPOUSE: ("my husband", "my wife"),
    Bond.PARENT: ("my father", "my mother"),
    Bond.CHILD: ("my son", "my daughter"),
    Bond.MASTER: ("my master", "my mistress"),
}
_SIBLING_WORDS = ("my brother", "my sister")


def facts_in(cells: Mapping[str, Any]) -> dict[str, str]:
    """Return the facts in someone's FACT_COLUMNS, each as a sentence would have it."""
    facts = {name: _as_text(cells.get(name)) for name in FACT_COLUMNS}
    facts["name"] = facts["name"].replace(" (invented)", "")
    facts["district"] = facts["sestiere"]
    facts["a_trade"] = with_article(facts["trade"]) if facts["trade"] else ""
    facts["a_rank"] = with_article(facts["rank"]) if facts["rank"] else ""
    if facts["role"] not in ("", MERCHANT, facts["trade"]):  # such as a shoemaker's apprentice
        facts["a_role"] = with_article(facts["role"])
    if facts["role"] in ("", MERCHANT):
        facts["a_keeper"] = facts["a_trade"]
    return {name: fact for name, fact in facts.items() if fact}


def _as_text(cell: Any) -> str:
    return "" if pd.isna(cell) else " ".join(str(cell).split()).removesuffix(".0")


def give_self_knowledge(society: Society, personas: pd.DataFrame, wording: InterviewWording) -> None:
    """Give each agent a memory of each topic under [self] whose facts `personas` has."""
    households = by_household(society.agents)
    subjects = {topic: Subject(SubjectKind.SELF, topic, topic) for topic in wording.about_self}

    rows = zip(*(texts(personas, column) for column in FACT_COLUMNS), strict=True)
    for agent, row in zip(society.agents, rows, strict=True):
        if not agent.has_inner_life:
            continue
        facts = facts_in(dict(zip(FACT_COLUMNS, row, strict=True)))
        members = [
            _as_kin(society, agent, other)
            for other in households[agent.standing.household]
            if other is not agent
        ]
        facts["household"] = listed_in_words(members)
        facts["alone"] = "alone" if agent.person.has_household and not members else ""
        facts["neighbours"] = listed_in_words(_neighbours(agent))
        for topic, sentence in wording.self_sentences(facts).items():
            memory = Memory(0, MemoryKind.SELF, sentence, wording.self_importance, about=subjects[topic])
            society.store(agent, memory)


def _as_kin(society: Society, agent: SocialAgent, other: SocialAgent) -> str:
    """Return what an agent calls another of their household, such as "my son Piero"."""
    bond = society.etiquette.bond(agent.standing, other.standing)
    name = agent.name_for(other)
    if other.standing.relation == RELATIVE and agent.standing.relation in (HEAD, SPOUSE, CHILD):
        return f"our {'kinswoman' if other.standing.is_female else 'kinsman'} {name}"
    if bond == Bond.SERVANT:
        is_named = name.lower() != other.person.trade
        return f"our {other.standing.relation} {name}" if is_named else f"our {other.person.trade}"
    are_siblings = agent.standing.relation == other.standing.relation == CHILD
    words = _SIBLING_WORDS if are_siblings else _KIN_WORDS.get(bond)
    if words is None:
        return name
    for_a_man, for_a_woman = words
    return f"{for_a_woman if other.standing.is_female else for_a_man} {name}"


def _neighbours(agent: SocialAgent) -> list[str]:
    """Return the names of the nearest heads of other households."""
    home = agent.person.home.door.at
    heads = [
        other
        for other, how in agent.inner.acquaintances.items()
        if how == HowAcquainted.NEIGHBOURS and other.standing.household == other.agent_id
    ]
    heads.sort(key=lambda other: abs(other.person.home.door.at - home))
    return list(dict.fromkeys(other.name for other in heads))[:_MOST_NEIGHBOURS]
