"""The HTML of the views on the page Mind: what someone in a social run has in mind at one moment."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from ...core.base.text import DAY_S, clock
from ...layers.translation import tr
from ..common.html import panel_html, text_as_html
from ..common.page_parts import Row, TimeLink, time_and_day

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

_MOST_SHOWN = 150  # of memories or conversations


def memories_view(run: Run, agent_id: str, seconds: int) -> str:
    """The memories so far, the latest first. A reflection comes with those from which it was drawn."""
    from ...core.analysis.recollection import memories_at

    memories = memories_at(run, agent_id, seconds)
    texts = {memory.number: memory.text for memory in memories}
    entries = [
        {
            **time_and_day(memory.time_s, seconds),
            "number": memory.number,
            "text": memory.text,
            "importance": memory.importance,
            "evidence": [{"number": number, "text": texts.get(number, "")} for number in memory.evidence],
        }
        for memory in reversed(memories[-_MOST_SHOWN:])
    ]
    return panel_html("memories.html", memories=entries, count=len(memories))


def plan_view(run: Run, agent_id: str, seconds: int) -> str:
    """The day's latest plan, in broad parts and hour by hour, with the present step marked."""
    from ...core.analysis.recollection import plan_at

    rows = plan_at(run, agent_id, seconds)
    if not rows:
        return text_as_html(tr("There is no plan: planning is off in this run."))
    steps_by_level = defaultdict(list)
    for row in rows:
        is_present = row["from_s"] <= seconds < row["until_s"]
        step = {"start": TimeLink(row["from_s"]), "text": row["text"], "is_present": is_present}
        steps_by_level[row["level"]].append(step)
    made_s = rows[0]["made_s"]
    is_revised = made_s % DAY_S != 0  # a day's first plan is made at midnight
    return panel_html(
        "plan.html",
        revised_at=clock(made_s // 60) if is_revised else "",
        reason=rows[0]["reason"] or "",
        broad_steps=steps_by_level["part"],
        hourly_steps=steps_by_level["hour"],
    )


def conversations_view(run: Run, agent_id: str, seconds: int) -> str:
    """The conversations so far, the latest first."""
    from ...core.analysis.recollection import conversations_until

    rows = conversations_until(run, agent_id, seconds)
    entries = [
        {
            **time_and_day(row["start_s"], seconds),
            "place": row["place"],
            "lines": (row["text"] or "").split("\n"),
        }
        for row in reversed(rows[-_MOST_SHOWN:])
    ]
    return panel_html("conversations.html", conversations=entries, count=len(rows))


def places_view(run: Run, agent_id: str, seconds: int) -> str:
    """The places that someone knows, by sestiere, by parish, and by how they came to know them."""
    from ...core.analysis.recollection import known_tree

    sestieri = {}
    for sestiere, parishes in known_tree(run, agent_id, seconds).items():
        sestieri[sestiere] = {parish: _labels_by_how(places) for parish, places in parishes.items()}
    return panel_html("places_known.html", sestieri=sestieri)


def _labels_by_how(places: list[Row]) -> dict[str, list[str]]:
    labels = defaultdict(list)
    for place in places:
        labels[place["how"]].append(place["label"] or "")
    return labels


def interview_view(question: str, answer: str, memories: list[Row], seconds: int) -> str:
    """A question and its answer, with the memories that it drew on and how each was scored."""
    entries = [memory | time_and_day(memory["time_s"], seconds) for memory in memories]
    return panel_html(
        "interview.html", time=TimeLink(seconds), question=question, answer=answer, memories=entries
    )
