"""The HTML of the pages Day and Decisions.

Each function works out what its page says, and the template of the same name lays it out.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.analysis.event_words import doing_with_place, notes_on_thought
from ...core.config.vocabulary import LANGUAGE, RULES, STATES
from ...layers.translation import tr
from ..common.html import panel_html
from ..common.page_parts import Row, TimeLink, time_and_day

if TYPE_CHECKING:
    from ...core.analysis.biography import Biography
    from ...core.analysis.deeds import Deed


def mind_in_words(mind: str) -> str:
    """What to call a mind. A user's own goes by its name."""
    built_in = {RULES: tr("the rules"), LANGUAGE: tr("a language model")}
    return built_in.get(mind, mind)


def day_page(events: list[Row], biography: Biography, midnight_s: int) -> str:
    """Someone's stays and legs on the day that starts at `midnight_s`, each with its thought."""
    purchase_at = {purchase["time_s"]: purchase for purchase in biography.purchases}
    voyage_at = {voyage["start_s"]: voyage for voyage in biography.voyages}
    entries = []
    for event in events:
        is_visit = event["state"] == "visiting"
        entries.append(
            {
                "start": TimeLink(max(event["start_s"], midnight_s)),
                "colour": STATES.get(event["state"]),
                "doing": doing_with_place(event),
                "place_id": event["place_id"] if is_visit else "",
                "purchase": purchase_at.get(event["start_s"]),
                **_company_afloat(event, voyage_at.get(event["start_s"])),
                "thought": event["thought"],
                "notes": notes_on_thought(event, tr),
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
                "notes": notes_on_thought(decision, tr),
                "options": options,
            }
        )
    return panel_html(
        "decisions.html", deeds=list(map(_deed, deeds)), decisions=decisions, skipped=biography.skipped_checks
    )


def _deed(deed: Deed) -> Row:
    """What was done, and the memories that weighed on it. `depth` is how far each of those is indented."""
    decision = deed.decision
    reasons = [
        {
            **time_and_day(memory["time_s"], decision["time_s"]),
            "depth": depth,
            "text": memory["text"],
            "is_reflection": bool(memory["evidence"]),
        }
        for memory, depth in deed.reasons
    ]
    words = decision["thought"] or decision["choice"]
    if reasons:  # the thought may end with the first, which is shown beneath it anyway
        words = words.removesuffix(f" {reasons[0]['text']}")
    return {
        "time": TimeLink(decision["time_s"]),
        "situation": "" if deed.place else decision["goal"],
        "outcome": tr("Made a detour to {place}.").format(place=deed.place) if deed.place else words,
        "note": decision["note"],
        "reasons": reasons,
    }
