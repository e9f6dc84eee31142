"""Answers about habit and plans: what someone is doing, and means to do."""

import re

from ...base.text import DAY_S, clock, listed_in_words
from ...config.routine import parse_routine
from ...config.vocabulary import Activity
from ...social.memory import MemoryKind
from ..recollection import plan_at
from ..rows import Row
from ..times_in_words import Span
from .witness import Statement, Witness, first_person, in_order, joined

_USUAL_DOINGS: dict[str, str] = {
    Activity.HOME: "at home",
    Activity.SHOP: "at work",
    Activity.FREE_TIME: "free",
}


def usual_day(witness: Witness, _span: Span | None = None) -> Statement:
    """Their routine."""
    blocks = [
        block for block in parse_routine(witness.person["routine"])[0].daily if block.label in _USUAL_DOINGS
    ]
    steps = [
        f"{_USUAL_DOINGS[block.label]} from {clock(block.start)} to {clock(block.end)}" for block in blocks
    ]
    return witness.say("usual_day" if steps else "cannot_say", what=listed_in_words(steps))


def now(witness: Witness, _span: Span | None = None) -> Statement:
    """What they are doing."""
    events = [*witness.own_rows("stays", "start_s"), *witness.own_rows("trips", "start_s")]
    return witness.say("now", what=first_person(max(events, key=lambda event: event["start_s"])["doing"]))


def plan(witness: Witness, span: Span | None) -> Statement:
    """What they mean to do in a span, or else for the rest of today. For another day they have only habit."""
    midnight_s = witness.now_s - witness.now_s % DAY_S
    start_s, end_s = span or Span(witness.now_s, midnight_s + DAY_S)
    if start_s >= midnight_s + DAY_S:
        return joined([witness.say("tomorrow"), witness.dated(_invitations(witness)), usual_day(witness)])
    parts = [part for part in _parts_to_come(witness) if part["until_s"] > start_s and part["from_s"] < end_s]
    if not parts:
        return witness.say("cannot_say")
    from_s = max(start_s, witness.now_s)
    steps = [(part["from_s"] if part["from_s"] > from_s else None, part["text"]) for part in parts]
    return witness.say("plan", witness.of_kind(MemoryKind.PLAN)[-1:], what=in_order(steps))


def steps_of_plan(witness: Witness, span: Span | None, kind: re.Pattern[str]) -> Statement:
    """The steps of one kind, such as errands or calls, that are still to come today."""
    if span and span.start_s // DAY_S > witness.now_s // DAY_S:
        return joined([witness.say("tomorrow"), witness.dated(_invitations(witness))])
    parts = _parts_to_come(witness)
    if not parts:
        return witness.say("cannot_say")
    steps = [step for part in parts for step in part["text"].split(", then ") if kind.search(step)]
    if not steps:
        return witness.say("not_planned")
    return witness.say("plan", witness.of_kind(MemoryKind.PLAN)[-1:], what=", then ".join(steps))


def _parts_to_come(witness: Witness) -> list[Row]:
    rows = plan_at(witness.run, witness.agent_id, witness.now_s)
    return [row for row in rows if row["level"] == "part" and row["until_s"] > witness.now_s]


def _invitations(witness: Witness) -> list[Row]:
    """The memories of accepting an invitation to a gathering that is still to come."""
    coming = witness.run.rows("items", "kind = 'gathering' AND until_s > ?", witness.now_s)
    accepted = witness.of_kind(MemoryKind.ACCEPTED)
    return [memory for memory in accepted if any(item["item_id"] in memory["text"] for item in coming)]
