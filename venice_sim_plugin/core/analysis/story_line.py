"""A social run as a story: its cast, its news, and what happened when."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ..population.casting import IN_CAST, STORY_ROLE
from ..runfile.reading import Run
from .rows import Row, rows_if_any, rows_with

WITNESSED = "witnessed"  # the kind of an item that came about in the run
_MOST_WITNESSED = 10  # of such items: those that went furthest


class EventKind(StrEnum):
    """What an event of a story is."""

    MILESTONE = "milestone"
    DECLINED = "declined"  # an invitation or a request
    LEARNT = "learnt"  # a piece of news
    GATHERING = "gathering"
    THING = "thing"
    VOICE = "voice"


class StoryEvent(NamedTuple):
    """Something that happened, where one person then was."""

    time_s: int
    agent_id: str
    kind: EventKind
    row: Row  # of its table, with the person's `name`


def cast_of(run: Run) -> list[Row]:
    """The story's people, those with a role first. A run with no story has none."""
    if not run.has_column("agents", STORY_ROLE):
        return []
    if run.has_column("agents", IN_CAST):
        where = f"{IN_CAST} = 1"
    else:
        where = "1" if run.scenario.story.people else f"{STORY_ROLE} != ''"
    order = [role.name for role in run.scenario.story.roles]
    people = run.rows("agents", f"{where} ORDER BY name")
    return sorted(
        people, key=lambda row: order.index(row[STORY_ROLE]) if row[STORY_ROLE] in order else len(order)
    )


def main_items(run: Run) -> list[Row]:
    """The scenario's news, then the witnessed news that went furthest, each with its count of `knowers`."""
    counted = (
        "SELECT items.*, coalesce(counts.knowers, 0) AS knowers FROM items "
        "LEFT JOIN (SELECT item_id, count(*) AS knowers FROM knowledge GROUP BY item_id) AS counts "
        "USING (item_id)"
    )
    of_story = run.query(f"{counted} WHERE kind != ? ORDER BY items.fid", WITNESSED)
    witnessed = run.query(
        f"{counted} WHERE kind = ? ORDER BY knowers DESC, items.fid LIMIT ?", WITNESSED, _MOST_WITNESSED
    )
    return of_story + witnessed


def learning_times(run: Run, item_id: str) -> dict[str, int]:
    """The second at which each of an item's knowers learnt it, by their id."""
    return {row["agent_id"]: row["time_s"] for row in run.rows("knowledge", "item_id = ?", item_id)}


def story_events(run: Run, cast_ids: list[str], items: list[Row]) -> list[StoryEvent]:
    """What happened in the story, in order of time: what the cast did and learnt, and where each item began.

    Witnessed items count only in a run that has no cast.
    """
    in_cast = set(cast_ids)
    events = [*_doings(run, in_cast), *_news(run, in_cast, items), *_things_and_voices(run)]
    events.sort(key=lambda event: event.time_s)
    name_of = {row["agent_id"]: row["name"] for row in run.query("SELECT agent_id, name FROM agents")}

    def with_names(event: StoryEvent) -> StoryEvent:
        other_id = event.row.get("source_agent_id") or event.row.get("sender_id")
        names = {"name": name_of[event.agent_id], "other": name_of.get(other_id, "")}
        return event._replace(row=event.row | names)

    return [with_names(event) for event in events]


def _doings(run: Run, in_cast: set[str]) -> Iterator[StoryEvent]:
    """The episode's milestones, and the invitations and requests that the cast declined."""
    for row in run.rows("milestones", "1"):
        yield StoryEvent(row["start_s"], row["agent_id"], EventKind.MILESTONE, row)
    for row in run.rows("directives", "answer = 'declined'"):
        if row["recipient_id"] in in_cast:
            yield StoryEvent(row["time_s"], row["recipient_id"], EventKind.DECLINED, row)


def _news(run: Run, in_cast: set[str], items: list[Row]) -> Iterator[StoryEvent]:
    """When each item reached its first knower and each of the cast, and when each gathering began."""
    for item in items:
        if item["kind"] == "voice" or (item["kind"] == WITNESSED and in_cast):
            continue
        knowers = run.rows("knowledge", "item_id = ? ORDER BY time_s, fid", item["item_id"])
        for number, row in enumerate(knowers):
            if number == 0 or row["agent_id"] in in_cast:
                row["text"] = row.get("as_known") or item["text"]
                yield StoryEvent(row["time_s"], row["agent_id"], EventKind.LEARNT, row)
        if item["kind"] == "gathering" and knowers and item["from_s"] < run.duration_s:
            yield StoryEvent(item["from_s"], knowers[0]["agent_id"], EventKind.GATHERING, item)


def _things_and_voices(run: Run) -> Iterator[StoryEvent]:
    """Each change that someone made to one of the story's things, and each inner voice."""
    names = [thing.name for thing in run.scenario.story.things]
    for row in rows_with(run, "things", "thing", names):
        if row["changed_by"] is not None:
            yield StoryEvent(row["time_s"], row["changed_by"], EventKind.THING, row)
    for row in rows_if_any(run, "voices"):
        yield StoryEvent(row["time_s"], row["agent_id"], EventKind.VOICE, row)
