"""Personas written by a language model, in two stages: archetypes, then a person who follows one."""

from typing import Any

import geopandas as gpd
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.feedback import Feedback
from ..base.text import clock, minutes, some
from ..config import routine as r
from ..config.assumptions import Assumptions
from ..config.roles import Role
from ..config.vocabulary import LANGUAGE, Activity
from ..llm.calls import Call, sentences
from ..llm.prompts import ARCHETYPES, PERSONALITY_LETTERS, ROUTINE_LABELS
from ..llm.session import LlmSession
from ..register.trades import Vocabulary
from ..tables.frames import text

MADE = ("archetype", "personality", "routine")
_HOMES = {"yes": "at the shop", "no": "in a house apart from the shop"}


def write_personas(
    personas: gpd.GeoDataFrame,
    blank: pd.DataFrame,
    session: LlmSession,
    assumptions: Assumptions,
    feedback: Feedback,
) -> gpd.GeoDataFrame:
    """Rewrite the rule-made cells that `blank` marks. Where the model fails, they stay."""
    personas = personas.assign(**{name: text(personas, name) for name in ("persona_note", "persona_sources")})
    if blank.empty:
        return personas
    built_in = {name: f"Someone who {each.personalities[0]}" for name, each in assumptions.archetypes.items()}
    written = _archetypes(session, feedback) if session.settings.archetypes_by == LANGUAGE else {}
    people = personas.loc[blank.index].sort_values("agent_id").fillna("").to_dict("index")
    vocabulary = Vocabulary(assumptions.trades)
    for index, person in people.items():
        if written and blank.archetype[index]:
            drawn = keyed_uniform(session.settings.seed, "archetype", person["agent_id"])
            person["archetype"] = list(written)[int(drawn * len(written))]
    calls = [
        _call(person, built_in | written, vocabulary, assumptions.roles.by_name, session)
        for person in people.values()
    ]
    for (index, person), call, (answer, failure) in zip(
        people.items(), calls, session.ask(calls, feedback), strict=True
    ):
        if answer is None or not (personality := sentences(answer["personality"], PERSONALITY_LETTERS)):
            personas.loc[index, "persona_note"] = failure or "no personality written"
            continue
        routine, repairs = repaired_routine(answer["routine"])
        made = {"archetype": person["archetype"], "personality": personality, "routine": routine}
        made = {name: value for name, value in made.items() if value and blank[name][index]}
        made |= {"persona_by": LANGUAGE, "persona_sources": call.sources}
        made["persona_note"] = "; ".join(repairs) * bool(blank.routine[index])
        personas.loc[index, list(made)] = list(made.values())
    if len(noted := personas.loc[blank.index].query("persona_note != ''").agent_id):
        feedback.warn(
            f"{len(noted):,} personas were repaired or left to the rules ({some(list(noted), 3)}). "
            "Their persona_note says how."
        )
    return personas


def _archetypes(session: LlmSession, feedback: Feedback) -> dict[str, str]:
    ((answer, failure),) = session.ask([session.prompts.call("archetypes", {}, 0, {"count": ARCHETYPES})])
    entries = [each for each in (answer or {}).get("archetypes", [])[:ARCHETYPES] if isinstance(each, dict)]
    pairs = [
        (sentences(each.get("name", ""), 60), sentences(each.get("description", ""), 160)) for each in entries
    ]
    written = {name.lower(): description for name, description in pairs if name and description}
    if len(written) < ARCHETYPES:
        feedback.warn(
            f"The model wrote {len(written)} different archetypes, not {ARCHETYPES}"
            f"{f' ({failure})' * bool(failure)}." + " The built-in ones are used." * (not written)
        )
    return written


def _call(
    person: dict[str, Any],
    archetypes: dict[str, str],
    vocabulary: Vocabulary,
    roles: dict[str, Role],
    session: LlmSession,
) -> Call:
    trade = roles.get(person.get("role", "")) or vocabulary.lookup(person["trade"])
    facts = {
        "personality": "",
        "description": archetypes.get(person["archetype"], ""),
        "home": _HOMES.get(person.get("lives_at_shop", ""), "at an unknown address, taken to be the shop"),
        "shops": person.get("shop_count") or 1,
        "hours": f"{clock(trade.opens)} to {clock(trade.closes)}" if trade.closes else "none",
    }
    look_up = [str(person.get("trade_as_recorded", "")).split(",")[0], person.get("parish", "")]
    return session.prompts.call("persona", person, 0, facts, look_up)


def repaired_routine(entries: list[Any]) -> tuple[str, list[str]]:
    """A valid routine on the half-hour grid, and its repairs. It is empty if it has no time at the shop."""
    blocks, repairs = [], []
    for number, entry in enumerate(entries, 1):
        try:
            times = minutes(entry["start"]), minutes(entry["end"])
            label = entry["label"].strip().upper().replace(" ", "_")
        except (ValueError, LookupError, TypeError, AttributeError):
            times, label = (0, 0), ""
        start, end = (round(each / r.GRID) * r.GRID for each in times)
        if label not in ROUTINE_LABELS or start >= end:
            repairs.append(f"block {number} is not one, and is left out")
            continue
        blocks.append(r.Block(start, end, label))
        if (start, end) != times:
            repairs.append(f"block {number} is moved to {blocks[-1]}")
    if blocks:
        routine, more = r.parse_routine(r.routine_text(blocks))
        if any(block.label == Activity.SHOP for block in routine.daily):
            return routine.text, [*repairs, *more]
    return "", ["the routine had no time at the shop, so the rules made one"]
