"""The HTML of the pages Profile and Register, which say who someone is, and on what evidence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.base.text import home_in_words, split_ids
from ...core.config.corrections import CORRECTED, VERDICTS, What
from ...core.config.roles import MERCHANT
from ...layers.translation import tr
from ..common.corrections import in_words
from ..common.html import panel_html
from ..common.page_parts import Fact, Row, rent_in_words

if TYPE_CHECKING:
    from ...core.analysis.biography import Biography


def profile_page(biography: Biography, rent_unit: str) -> str:
    """Who someone is, sorted by the evidence for it: corrected, recorded, inferred or generated."""
    agent = biography.agent | {"rent": rent_in_words(biography.agent.get("rent"), rent_unit)}
    routine = agent["routine"]
    for place_id, label in biography.destinations.items():
        routine = routine.replace(f" to {place_id}", f" to {label}")
    return panel_html(
        "profile.html",
        synthetic=bool(agent.get("synthetic")),
        invented=_is_invented(agent),
        corrected=_corrected_facts(biography),
        recorded=_recorded_facts(biography, agent),
        inferred=_inferred_facts(agent),
        generated=[*_boat_facts(biography.boat), *_generated_facts(agent, has_boat=bool(biography.boat))],
        household=biography.household,
        workmates=biography.workmates,
        workplace=biography.workplace,
        routine=[_block_in_words(block, agent) for block in routine.split("; ")],
        routine_is_corrected=_is_corrected(agent, What.ROUTINE),
    )


def _is_corrected(agent: Row, what: What) -> bool:
    return what in split_ids(agent.get("corrected") or "")


def _corrected_facts(biography: Biography) -> list[Fact]:
    """What the user has put right, with their notes. A routine is laid out after these."""
    agent = biography.agent
    facts = [
        Fact(tr("Rows"), in_words(line._replace(name="")))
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


def _recorded_facts(biography: Biography, agent: Row) -> list[Fact]:
    facts = [
        Fact(tr("Name"), "" if _is_invented(agent) else agent["name"]),
        Fact(tr("Trade"), "" if _is_invented(agent) else _recorded_trade(biography)),
        *([] if _home_is_drawn(agent) or agent.get("home_basis") == CORRECTED else _home_facts(agent)),
        Fact(tr("Rows"), agent["source_rows"].replace(";", ", ")),
    ]
    if agent.get("role") == MERCHANT and agent.get("shop_landlord") != agent.get("landlord"):
        facts.append(Fact(tr("Shop's owner"), agent.get("shop_landlord")))
    return facts


def _home_facts(agent: Row) -> list[Fact]:
    """What the row of someone's home says, as far as the run keeps it."""
    parish = Fact(tr("Parish"), agent.get("parish"))
    if "landlord" not in agent:
        return [parish]
    return [
        parish,
        Fact(tr("Address"), agent["street"]),
        Fact(tr("Landlord"), agent["landlord"]),
        Fact(tr("Rent"), agent["rent"]),
    ]


def _home_is_drawn(agent: Row) -> bool:
    return agent.get("home_basis") == "drawn"


def _is_invented(agent: Row) -> bool:
    return agent.get("evidence") == "synthetic"


def _recorded_trade(biography: Biography) -> str:
    """The trade as the register gives it. One that was read from a row's words is only an inference."""
    trade = biography.agent.get("trade_as_recorded")
    if not trade:
        return tr("not recorded") if biography.register_rows else ""
    if any(_is_read_from_text(row, "trade") for row in biography.register_rows):
        return tr("in the property's wording")
    return str(trade).replace(",", ", ")


def _is_read_from_text(row: Row, column: str) -> bool:
    """Whether the rules filled this column in from the row's wording, where the register left it empty."""
    return column in (row.get("from_text") or "").split(",")


def _inferred_facts(agent: Row) -> list[Fact]:
    facts = []
    if not _role_is_assigned(agent) and not _is_corrected(agent, What.TRADE):
        facts.append(_role_fact(agent))
    if not _is_invented(agent):
        facts.append(Fact(tr("Sex"), agent.get("sex") and tr("{sex}, by the name").format(sex=agent["sex"])))
    facts.append(Fact(tr("Rank"), agent.get("rank")))
    if agent.get("role") == MERCHANT:
        facts.append(Fact(tr("Shops"), agent.get("shop_count")))
    if agent.get("weight", 1) != 1:
        facts.append(Fact(tr("Stands for"), tr("{count:,.1f} people").format(count=agent["weight"])))
    if not _is_corrected(agent, What.HOME):
        facts.append(Fact(tr("Home"), home_in_words(agent.get("home_basis") or "")))
    return facts


def _boat_facts(boat: Row | None) -> list[Fact]:
    if boat is None:
        return []
    kinds = {
        "gondola": tr("the household's gondola"),
        "hire": tr("for hire"),
        "ferry": tr("a ferry, also for hire"),
        "cargo": tr("for cargo"),
    }
    return [Fact(tr("Boat"), kinds.get(boat["kind"], boat["kind"])), Fact(tr("Berth"), boat["berth"])]


def _generated_facts(agent: Row, *, has_boat: bool) -> list[Fact]:
    facts = []
    if _role_is_assigned(agent):
        facts.append(_role_fact(agent))
        if agent.get("shop_rows") and not has_boat:
            workplace = ", ".join(filter(None, (agent.get("workplace"), agent["shop_rows"])))
            facts.append(Fact(tr("Workplace"), tr("drawn: {rows}").format(rows=workplace)))
    if _is_invented(agent):
        facts.append(Fact(tr("Sex"), agent.get("sex")))
    if agent.get("age") is not None:
        facts.append(Fact(tr("Age"), f"{agent['age']:g}"))
    if _home_is_drawn(agent):
        facts += _home_facts(agent)
    return [
        *facts,
        Fact(tr("Plays"), agent.get("scenario_role")),
        Fact(tr("Archetype"), agent["archetype"]),
        Fact(tr("Personality"), agent["personality"]),
        Fact(tr("Made by"), _author(agent)),
        Fact(tr("Note"), agent.get("persona_note")),
        Fact(tr("Shown"), agent.get("persona_sources")),
    ]


def _author(agent: Row) -> str:
    """Who made the persona, or as much of it as is not the user's."""
    author = agent.get("persona_by") or ""
    if author and _is_corrected(agent, What.ROUTINE):
        return tr("{author}, except the routine").format(author=author)
    return str(author)


def _role_is_assigned(agent: Row) -> bool:
    """Whether the simulation gave them their role, since the register attests none."""
    return agent.get("role_basis") == "assigned"


def _role_fact(agent: Row) -> Fact:
    if agent.get("role") in ("", None, MERCHANT):
        read_from = {
            "function": tr("from the property's wording"),
            "name": tr("from the word after the name"),
        }
        return Fact(
            tr("Trade"),
            ", ".join(filter(None, (agent["trade"], read_from.get(agent.get("trade_basis", ""))))),
        )
    if agent["trade"] != agent["role"]:  # as for one of a shop's staff
        return Fact(tr("Role"), f"{agent['role']}, {agent['trade']}")
    return Fact(tr("Role"), agent["role"])


def register_page(biography: Biography, rent_unit: str) -> str:
    """Someone's rows of the register, and the links by which they were joined."""
    return panel_html(
        "register.html",
        synthetic=bool(biography.agent.get("synthetic")),
        invented=_is_invented(biography.agent),
        source_rows=biography.agent["source_rows"],
        rows=[{"id": row["row_id"], "facts": _row_facts(row, rent_unit)} for row in biography.register_rows],
        links=[link for link in biography.links if link["joined"]],
    )


def _row_facts(row: Row, rent_unit: str) -> list[Fact]:
    """What the register itself says in a row."""
    row = row | {"rent": rent_in_words(row["rent"], rent_unit)}
    labels = {
        "tenant": tr("Tenant"),
        "function": tr("Property"),
        "trade": tr("Trade"),
        "owner": tr("Owner"),
        "rent": tr("Rent"),
        "address": tr("Address"),
        "parish": tr("Parish"),
    }
    return [
        Fact(label, row[column]) for column, label in labels.items() if not _is_read_from_text(row, column)
    ]
