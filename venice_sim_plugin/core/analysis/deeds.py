"""Why someone did what they did: each decision with the memories behind it, back to what was observed."""

from typing import NamedTuple

from ..base.text import DAY_S, split_ids
from ..config.vocabulary import NO_CHOICE
from ..runfile.reading import Run
from .rows import Row

_DEEPEST = 3  # levels of memories: a reflection, an earlier one, and an observation


class Reason(NamedTuple):
    """A memory that weighed on a decision or on a reflection."""

    memory: Row
    depth: int  # 0 if the decision itself cites it


class Deed(NamedTuple):
    """A row of the table `decisions`, and the memories behind it, each followed by its own evidence."""

    decision: Row
    reasons: list[Reason]
    place: str  # the label of a detour's place


def deeds_on(run: Run, agent_id: str, day: int) -> list[Deed]:
    """Someone's decisions of social life on one day, and those detours on which a memory weighed.

    The run's first day is 0. Left out are the decisions to form no intention.
    """
    if "memories" not in run.tables:
        return []
    decisions = run.rows(
        "decisions", "agent_id = ? AND time_s / ? = ? ORDER BY time_s, fid", agent_id, DAY_S, day
    )
    memories = {memory["memory_id"]: memory for memory in run.rows("memories", "agent_id = ?", agent_id)}
    deeds = []
    for decision in decisions:
        reasons = _chain(decision.get("because") or "", memories, depth=0, seen=set())
        if decision["kind"] != "detour":
            if decision["choice"] != NO_CHOICE or decision["note"]:
                deeds.append(Deed(decision, reasons, place=""))
        elif reasons:
            labels = [place["label"] for place in run.rows("places", "place_id = ?", decision["choice"])]
            deeds.append(Deed(decision, reasons, place=next(iter(labels), decision["choice"])))
    return deeds


def _chain(ids: str, memories: dict[int, Row], depth: int, seen: set[int]) -> list[Reason]:
    """The memories with these ids, each followed by those that it cites. None is given twice."""
    reasons = []
    for memory_id in sorted(map(int, split_ids(ids)), reverse=True):
        if memory_id in memories and memory_id not in seen and depth < _DEEPEST:
            seen.add(memory_id)
            reasons.append(Reason(memories[memory_id], depth))
            reasons += _chain(memories[memory_id]["evidence"], memories, depth + 1, seen)
    return reasons
