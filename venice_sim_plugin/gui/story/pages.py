"""The HTML of the tab Story."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from ...core.base.text import DAY_S
from ...layers.translation import tr
from ..common.html import panel_html
from ..common.page_parts import Row, TimeLink

if TYPE_CHECKING:
    from ...core.analysis.playback import Frame, Playback
    from ...core.analysis.story_line import StoryEvent

_MOST_SHOWN = 400  # of people or events


def cast_page(cast: list[Row], playback: Playback, frame: Frame) -> str:
    """The cast, each with their role and what they are doing. Those in a room are listed under it."""
    people_at = defaultdict(list)
    for person in cast[:_MOST_SHOWN]:
        agent = playback.agent_of_id[person["agent_id"]]
        event = frame.event(agent)
        is_in_a_room = event["place_id"] in playback.room_ids and not frame.day.moving[frame.rows[agent]]
        entry = {"role": person["scenario_role"] or playback.trade_of(agent), **event}
        people_at[event["place"] if is_in_a_room else ""].append(entry)
    elsewhere = people_at.pop("", [])
    return panel_html("cast.html", rooms=dict(people_at), elsewhere=elsewhere)


def timeline_page(events: list[StoryEvent], now_s: int, has_days: bool) -> str:
    """The story's events, each with a link to its time and place. Those still to come are faint."""
    entries = [
        {
            "time": TimeLink(event.time_s),
            "day": event.time_s // DAY_S + 1 if has_days else None,
            "agent_id": event.agent_id,
            "text": _in_words(event),
            "is_past": event.time_s <= now_s,
        }
        for event in events[:_MOST_SHOWN]
    ]
    return panel_html("story_events.html", events=entries, more=max(0, len(events) - _MOST_SHOWN))


def news_page(items: list[Row], times_of_item: dict[str, list[int]], now_s: int) -> str:
    """Each piece of news, with how many know it by now and a link that colours them."""
    entries = [
        item | {"so_far": sum(time_s <= now_s for time_s in times_of_item[item["item_id"]])} for item in items
    ]
    return panel_html("story_news.html", items=entries)


def _in_words(event: StoryEvent) -> str:
    return _sentence_for(event).format(**event.row)


def _sentence_for(event: StoryEvent) -> str:
    """The sentence that tells an event, with the columns of its row still in braces."""
    from ...core.analysis.story_line import EventKind

    row = event.row
    if event.kind == EventKind.MILESTONE and row.get("outcome") == "done":
        return tr("{name}: {milestone}")
    if event.kind == EventKind.LEARNT and row["how"] == "seen":
        return tr("{name} sees it: {text}")
    if event.kind == EventKind.LEARNT and not row["other"]:
        return tr("{name} is first to know: {text}")
    sentences = {
        EventKind.MILESTONE: tr("{name}: {milestone}, {outcome} ({cause})"),
        EventKind.DECLINED: tr("{name} puts off or refuses {other} ({about})"),
        EventKind.LEARNT: tr("{name} hears from {other}: {text}"),
        EventKind.GATHERING: tr("At {place}, {item_id} begins"),
        EventKind.THING: tr("The {thing} is {state}"),
        EventKind.VOICE: tr('{name}\'s inner voice, "{text}", was {meaning}'),
    }
    return sentences[event.kind]
