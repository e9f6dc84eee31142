"""Who someone is and on what evidence, in the words that the dock and the web player share.

The core has no Qt, so each function is given the `tr` that translates its words.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from ..base.text import split_ids
from ..config.corrections import CORRECTED, VERDICTS, Correction, What
from ..config.roles import MERCHANT
from ..config.vocabulary import home_in_words, trade_in_words
from .evidence import (
    Translate,
    drawn_workplace,
    home_of,
    is_invented,
    is_listed_as_a_person,
    is_recorded,
    work_in_words,
)

if TYPE_CHECKING:
    from .biography import Biography
    from .rows import Row


class Fact(NamedTuple):
    """A line in a table of facts. It is left out if its value is empty."""

    label: str
    value: Any


class Profile(NamedTuple):
    """The facts about someone, sorted by the evidence for them."""

    synthetic: bool  # whether the register is the sample city's
    invented: bool  # whether they are in no register
    household_is_recorded: bool
    corrected: list[Fact]
    recorded: list[Fact]
    inferred: list[Fact]
    generated: list[Fact]
    routine: list[str]  # its blocks
    routine_is_corrected: bool


def profile_of(biography: Biography, rent_unit: str, tr: Translate) -> Profile:
    """Sort what is known of someone into the corrected, the recorded, the inferred and the generated."""
    agent = biography.agent | {"rent": rent_in_words(biography.agent.get("rent"), rent_unit, tr)}
    routine = agent["routine"]
    for place_id, label in biography.destinations.items():
        routine = routine.replace(f" to {place_id}", f" to {label}")
    boat = biography.boat
    return Profile(
        synthetic=bool(agent.get("synthetic")),
        invented=is_invented(agent),
        household_is_recorded=is_recorded(agent, "household"),
        corrected=_corrected_facts(biography, tr),
        recorded=[*_recorded_facts(biography, agent, tr), *_shop_rents(biography, rent_unit, tr)],
        inferred=[*_inferred_facts(agent, tr), *_placing_facts(biography, tr)],
        generated=[*_boat_facts(boat, tr), *_generated_facts(agent, tr, has_boat=bool(boat))],
        routine=[_block_in_words(block, agent) for block in routine.split("; ")],
        routine_is_corrected=_is_corrected(agent, What.ROUTINE),
    )


def marked_if_drawn(trade: str | None, agent: Row) -> str:
    """A trade or role, marked if it was drawn. That of an invented person is not, as their name says so."""
    return trade_in_words(trade or "", "" if is_invented(agent) else agent.get("role_basis", ""))


def rent_in_words(rent: object, unit: str, tr: Translate) -> str:
    """A rent with its unit, such as "30 ducats a year". One that is no plain number stays as it is."""
    words = f"{rent:g}" if isinstance(rent, float) else str(rent or "")
    if not words.replace(".", "").replace(",", "").isdigit():
        return words
    return f"{words} {unit}" if unit else tr("{rent}, in the register's unit").format(rent=words)


def correction_in_words(correction: Correction, tr: Translate) -> str:
    """A correction as a sentence, after the person's name if it has one."""
    sentences: dict[str, str] = {
        What.SAME: tr("{row_id} and {value} are one person."),
        What.DIFFERENT: tr("{row_id} and {value} are different people."),
        What.TRADE: tr("The trade of {row_id} is {value}."),
        What.NOT_A_PERSON: tr("The tenant of {row_id} is not a person."),
        What.HOME: tr("The home of {row_id} is at {value}."),
        What.ROUTINE: tr("{row_id} has a routine of yours."),
    }
    sentence = sentences.get(correction.what, "{row_id}: {what} {value}").format(**correction._asdict())
    return f"{correction.name}: {sentence}" if correction.name else sentence


def link_in_words(link: Row, threshold: float, tr: Translate) -> tuple[str, str]:
    """The two rows that a link joins, and the grounds for taking them to be one person's."""
    rows = tr("{first} and {second}").format(first=link["row_a"], second=link["row_b"])
    figures = tr("{metres:,.0f} m apart; score {score:.2f} out of 1, where {threshold:g} is enough").format(
        metres=link["metres"], score=link["score"], threshold=threshold
    )
    return rows, f"{link.get('why') or ''} ({figures})"


def _is_corrected(agent: Row, what: What) -> bool:
    return what in split_ids(agent.get("corrected") or "")


def _corrected_facts(biography: Biography, tr: Translate) -> list[Fact]:
    """What the user has put right, with their notes. A routine is laid out after these."""
    agent = biography.agent
    facts = [
        Fact(tr("Rows"), correction_in_words(line._replace(name=""), tr))
        for line in biography.corrections
        if line.what in VERDICTS
    ]
    if _is_corrected(agent, What.TRADE):
        facts.append(Fact(tr("Trade"), agent["trade"]))
    if _is_corrected(agent, What.HOME):
        address = ", ".join(filter(None, (agent.get("street"), agent.get("parish"))))
        facts.append(Fact(tr("Home"), address or home_in_words(agent["home_basis"])))
    return facts + [Fact(tr("Note"), line.note) for line in biography.corrections if line.note]


def _block_in_words(block: str, agent: Row) -> str:
    """A block of a routine. Its label SHOP stands for any work."""
    activity, to, destination = block.partition(" to ")
    words = activity.replace("_", " ").lower()
    if agent.get("role") not in ("", None, MERCHANT):
        words = words.replace("shop", "work")
    return words + to + destination


def _recorded_facts(biography: Biography, agent: Row, tr: Translate) -> list[Fact]:
    name = tr("not recorded") if biography.is_unnamed else agent["name"]
    facts = [
        Fact(tr("Name"), "" if is_invented(agent) else name),
        Fact(tr("Trade"), "" if is_invented(agent) else _recorded_trade(biography, tr)),
        Fact(tr("Relation"), _recorded_relation(biography)),
        Fact(tr("Sex"), agent["sex"] if is_recorded(agent, "sex") else ""),
        Fact(tr("Age"), _age(agent) if is_recorded(agent, "age") else ""),
        *([] if _home_is_drawn(agent) or agent.get("home_basis") == CORRECTED else _home_facts(agent, tr)),
        Fact(tr("Rows"), agent["source_rows"].replace(";", ", ")),
    ]
    if agent.get("workplace_basis") == "attested":
        facts.append(Fact(tr("Workplace"), agent["shop_rows"].replace(";", ", ")))
    if agent.get("role") == MERCHANT and agent.get("shop_landlord") != agent.get("landlord"):
        facts.append(Fact(tr("Shop's owner"), agent.get("shop_landlord")))
    return facts


def _recorded_relation(biography: Biography) -> str:
    """The list in which the register names someone, or its word for their relation to the head."""
    if is_invented(biography.agent):
        return ""
    stated = (row.get("relation") for row in biography.register_rows)
    return str(biography.agent.get("listed_as") or next(filter(None, stated), ""))


def _age(agent: Row) -> str:
    return "" if agent.get("age") is None else f"{agent['age']:g}"


def _home_facts(agent: Row, tr: Translate) -> list[Fact]:
    """What the row of someone's home says, as far as the run keeps it."""
    parish = Fact(tr("Parish"), agent.get("parish"))
    if "landlord" not in agent:
        return [parish]
    return [
        parish,
        Fact(tr("Address"), agent["street"]),
        Fact(tr("Landlord"), agent["landlord"]),
        Fact(tr("Home's rent") if _has_home_apart(agent) else tr("Rent"), agent["rent"]),
    ]


def _shop_rents(biography: Biography, rent_unit: str, tr: Translate) -> list[Fact]:
    """The rent of each of a merchant's shops, unless the facts of their home are those of the shop."""
    agent = biography.agent
    if agent.get("role") != MERCHANT or not _has_home_apart(agent):
        return []
    shops = [row for row in biography.register_rows if row["row_id"] in split_ids(agent["shop_rows"])]
    return [Fact(tr("Shop's rent"), rent_in_words(shop.get("rent"), rent_unit, tr)) for shop in shops]


def _has_home_apart(agent: Row) -> bool:
    """Whether someone's home has a row of its own, which is not that of a shop of theirs."""
    return bool(agent.get("home_row")) and agent["home_row"] not in split_ids(agent.get("shop_rows") or "")


def _home_is_drawn(agent: Row) -> bool:
    return agent.get("home_basis") == "drawn"


def _recorded_trade(biography: Biography, tr: Translate) -> str:
    """The trade as the register gives it. One that was read from a row's words is only an inference."""
    trade = biography.agent.get("trade_as_recorded")
    if not trade:
        return tr("not recorded") if biography.register_rows else ""
    if any(is_read_from_text(row, "trade") for row in biography.register_rows):
        return tr("in the property's wording")
    return str(trade).replace(",", ", ")


def is_read_from_text(row: Row, column: str) -> bool:
    """Whether the rules filled this column in from the row's wording, where the register left it empty."""
    return column in (row.get("from_text") or "").split(",")


def _inferred_facts(agent: Row, tr: Translate) -> list[Fact]:
    facts = []
    if not _role_is_assigned(agent) and not _is_corrected(agent, What.TRADE):
        facts.append(_role_fact(agent, tr))
        facts.append(Fact(tr("Work"), work_in_words(agent, tr)))
    if agent.get("sex") and not is_invented(agent) and not is_recorded(agent, "sex"):
        words = tr("{sex}, a guess") if is_listed_as_a_person(agent) else tr("{sex}, by the name")
        facts.append(Fact(tr("Sex"), words.format(sex=agent["sex"])))
    if is_recorded(agent, "household") and not agent.get("listed_as"):
        facts.append(Fact(tr("Relations"), tr("guessed, where the register gives none")))
    facts.append(Fact(tr("Rank"), agent.get("rank")))
    if agent.get("role") == MERCHANT:
        facts.append(Fact(tr("Shops"), agent.get("shop_count")))
    if agent.get("weight", 1) != 1:
        facts.append(Fact(tr("Stands for"), tr("{count:,.1f} people").format(count=agent["weight"])))
    if not _is_corrected(agent, What.HOME):
        facts.append(Fact(tr("Home"), home_of(agent)))
    return facts


def _placing_facts(biography: Biography, tr: Translate) -> list[Fact]:
    """How exactly each of someone's rows was placed, if by its address, and at which known one."""
    words = tr("{address} ({exactness})")
    return [
        Fact(tr("Placed"), words.format(exactness=row["placed_by"], address=row["placed_at"]))
        for row in biography.register_rows
        if row.get("placed_at")
    ]


def _boat_facts(boat: Row | None, tr: Translate) -> list[Fact]:
    if boat is None:
        return []
    kinds = {
        "gondola": tr("the household's gondola"),
        "hire": tr("for hire"),
        "ferry": tr("a ferry, also for hire"),
        "cargo": tr("for cargo"),
    }
    return [Fact(tr("Boat"), kinds.get(boat["kind"], boat["kind"])), Fact(tr("Berth"), boat["berth"])]


def _generated_facts(agent: Row, tr: Translate, *, has_boat: bool) -> list[Fact]:
    facts = []
    if _role_is_assigned(agent):
        facts.append(_role_fact(agent, tr))
    workplace_basis = agent.get("workplace_basis") or agent.get("role_basis")
    if workplace_basis == "assigned" and agent.get("shop_rows") and not has_boat:
        facts.append(Fact(tr("Workplace"), drawn_workplace(agent, tr)))
    if is_invented(agent):
        facts.append(Fact(tr("Sex"), agent.get("sex")))
    if not is_recorded(agent, "age"):
        facts.append(Fact(tr("Age"), _age(agent)))
    if _home_is_drawn(agent):
        facts += _home_facts(agent, tr)
    return [
        *facts,
        Fact(tr("Plays"), agent.get("scenario_role")),
        Fact(tr("Archetype"), agent["archetype"]),
        Fact(tr("Personality"), agent["personality"]),
        Fact(tr("Made by"), _author(agent, tr)),
        Fact(tr("Note"), agent.get("persona_note")),
        Fact(tr("Shown"), agent.get("persona_sources")),
    ]


def _author(agent: Row, tr: Translate) -> str:
    """Who made the persona, or as much of it as is not the user's."""
    author = agent.get("persona_by") or ""
    if author and _is_corrected(agent, What.ROUTINE):
        return tr("{author}, except the routine").format(author=author)
    return str(author)


def _role_is_assigned(agent: Row) -> bool:
    """Whether the simulation gave them their role, since the register attests none."""
    return agent.get("role_basis") == "assigned"


def _role_fact(agent: Row, tr: Translate) -> Fact:
    if agent.get("role") in ("", None, MERCHANT):
        read_from = {
            "function": tr("from the property's wording"),
            "name": tr("from the word after the name"),
        }
        basis = read_from.get(agent.get("trade_basis", ""))
        return Fact(tr("Trade"), ", ".join(filter(None, (agent["trade"], basis))))
    if agent["trade"] != agent["role"]:  # as for one of a shop's staff
        return Fact(tr("Role"), f"{agent['role']}, {agent['trade']}")
    return Fact(tr("Role"), agent["role"])
