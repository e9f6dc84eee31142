"""The HTML of the pages Profile, Day, Decisions and Register.

Each function works out what its page says, and the template of the same name lays it out.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.base.text import DAY_S, STATES, home_in_words
from ...core.config.roles import MERCHANT
from ...core.config.vocabulary import LANGUAGE, RULES
from ...layers.translation import tr
from ..common.html import panel_html
from ..common.page_parts import Fact, Row, TimeLink

if TYPE_CHECKING:
    from ...core.analysis.biography import Biography
    from ...core.analysis.deeds import Deed


def mind_in_words(mind: str) -> str:
    """What to call a mind. A user's own goes by its name."""
    built_in = {RULES: tr("the rules"), LANGUAGE: tr("a language model")}
    return built_in.get(mind, mind)


def profile_page(biography: Biography) -> str:
    """Who someone is, sorted by the evidence for it: recorded, inferred or generated."""
    agent = biography.agent
    blocks = agent["routine"].split("; ")
    return panel_html(
        "profile.html",
        synthetic=bool(agent.get("synthetic")),
        invented=_is_invented(agent),
        recorded=_recorded_facts(biography),
        inferred=_inferred_facts(agent),
        generated=[*_boat_facts(biography.boat), *_generated_facts(agent, has_boat=bool(biography.boat))],
        household=biography.household,
        workmates=biography.workmates,
        workplace=biography.workplace,
        routine=[_block_in_words(block, agent) for block in blocks],
    )


def _block_in_words(block: str, agent: Row) -> str:
    """A block of a routine. Its label SHOP stands for any work."""
    words = block.replace("_", " ").lower()
    return words if agent.get("role") in ("", None, MERCHANT) else words.replace("shop", "work")


def _recorded_facts(biography: Biography) -> list[Fact]:
    agent = biography.agent
    facts = [
        Fact(tr("Name"), "" if _is_invented(agent) else agent["name"]),
        Fact(tr("Trade"), "" if _is_invented(agent) else _recorded_trade(biography)),
        *([] if _home_is_drawn(agent) else _home_facts(agent)),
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
        Fact(tr("Rent"), agent["rent"] and f"{agent['rent']:g}"),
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
    return str(trade)


def _is_read_from_text(row: Row, column: str) -> bool:
    """Whether the rules filled this column in from the row's wording, where the register left it empty."""
    return column in (row.get("from_text") or "").split(",")


def _inferred_facts(agent: Row) -> list[Fact]:
    facts = []
    if not _role_is_assigned(agent):
        facts.append(_role_fact(agent))
    if not _is_invented(agent):
        facts.append(Fact(tr("Sex"), agent.get("sex") and tr("{sex}, by the name").format(sex=agent["sex"])))
    facts.append(Fact(tr("Rank"), agent.get("rank")))
    if agent.get("role") == MERCHANT:
        facts.append(Fact(tr("Shops"), agent.get("shop_count")))
    if agent.get("weight", 1) != 1:
        facts.append(Fact(tr("Stands for"), tr("{count:,.1f} people").format(count=agent["weight"])))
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
        Fact(tr("Made by"), agent.get("persona_by")),
        Fact(tr("Note"), agent.get("persona_note")),
        Fact(tr("Shown"), agent.get("persona_sources")),
    ]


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


def day_page(events: list[Row], biography: Biography, midnight_s: int) -> str:
    """Someone's stays and legs on the day that starts at `midnight_s`, each with its thought."""
    purchase_at = {purchase["time_s"]: purchase for purchase in biography.purchases}
    voyage_at = {voyage["start_s"]: voyage for voyage in biography.voyages}
    entries = []
    for event in events:
        doing = event["doing"]
        is_visit = event["state"] == "visiting"
        if is_visit and event["place"] not in doing:
            doing = f"{doing} ({event['place']})"
        entries.append(
            {
                "start": TimeLink(max(event["start_s"], midnight_s)),
                "colour": STATES.get(event["state"]),
                "doing": doing,
                "place_id": event["place_id"] if is_visit else "",
                "purchase": purchase_at.get(event["start_s"]),
                **_company_afloat(event, voyage_at.get(event["start_s"])),
                "thought": event["thought"],
                "notes": _notes_on_thought(event),
            }
        )
    return panel_html("day.html", entries=entries)


def _company_afloat(event: Row, voyage: Row | None) -> Row:
    """Who rows the boat that someone is in, and who else is aboard."""
    if voyage is None or event["means"] != voyage["means"]:
        return {"boatman": None, "aboard": []}
    return {
        "boatman": None if voyage["agent_id"] == event["agent_id"] else voyage,
        "aboard": [person for person in voyage["passengers"] if person["agent_id"] != event["agent_id"]],
    }


def _notes_on_thought(row: Row) -> list[str]:
    """Whether a model wrote the row's thought, what went wrong with its answer, and what it was shown."""
    notes = []
    if row.get("thought_by") == LANGUAGE:
        notes.append(tr("thought by a language model"))
    if row.get("note"):
        notes.append(row["note"])
    if row["sources"]:
        notes.append(tr("it was shown {sources}").format(sources=row["sources"]))
    return notes


def decisions_page(biography: Biography, deeds: list[Deed]) -> str:
    """One day's deeds with the memories behind them, and each chance of a detour with its options."""
    decisions = []
    for decision, options in biography.decisions:
        decisions.append(
            {
                "time": TimeLink(decision["time_s"]),
                "made_detour": any(option.chosen for option in options),
                "spare_min": decision["slack_s"] // 60,
                "mind": mind_in_words(decision["mind"]),
                "thought": decision["thought"],
                "notes": _notes_on_thought(decision),
                "options": options,
            }
        )
    return panel_html(
        "decisions.html", deeds=list(map(_deed, deeds)), decisions=decisions, skipped=biography.skipped_checks
    )


def _deed(deed: Deed) -> Row:
    decision = deed.decision
    today = decision["time_s"] // DAY_S
    reasons = []
    for memory, depth in deed.reasons:
        day = memory["time_s"] // DAY_S
        when = {"time": TimeLink(memory["time_s"]), "day": None if day == today else day + 1}
        reasons.append(
            {**when, "depth": depth, "text": memory["text"], "is_reflection": bool(memory["evidence"])}
        )
    words = decision["thought"] or decision["choice"]
    if reasons:  # which are shown beneath
        words = words.removesuffix(f" {reasons[0]['text']}")
    return {
        "time": TimeLink(decision["time_s"]),
        "situation": "" if deed.place else decision["goal"],
        "outcome": tr("Made a detour to {place}.").format(place=deed.place) if deed.place else words,
        "note": decision["note"],
        "reasons": reasons,
    }


def register_page(biography: Biography) -> str:
    """Someone's rows of the register, and the links by which they were joined or told from namesakes."""
    return panel_html(
        "register.html",
        synthetic=bool(biography.agent.get("synthetic")),
        invented=_is_invented(biography.agent),
        source_rows=biography.agent["source_rows"],
        rows=[{"id": row["row_id"], "facts": _row_facts(row)} for row in biography.register_rows],
        links=biography.links,
    )


def _row_facts(row: Row) -> list[Fact]:
    """What the register itself says in a row."""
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
