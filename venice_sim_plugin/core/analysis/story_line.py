"""A social run as a story: its cast, its news, and what happened when."""

import json
from enum import StrEnum
from typing import NamedTuple

from ..population.casting import IN_CAST, STORY_ROLE
from ..runfile.reading import Run
from .recollection import Row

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
    found: list[tuple[int, str, EventKind, Row]] = []
    found += [
        (row["start_s"], row["agent_id"], EventKind.MILESTONE, row) for row in run.rows("milestones", "1")
    ]
    for row in run.rows("directives", "answer = 'declined'"):
        if row["recipient_id"] in in_cast:
            found.append((row["time_s"], row["recipient_id"], EventKind.DECLINED, row))

    for item in items:
        if item["kind"] == "voice" or (item["kind"] == WITNESSED and cast_ids):
            continue
        knowers = run.rows("knowledge", "item_id = ? ORDER BY time_s, fid", item["item_id"])
        for number, row in enumerate(knowers):
            if number == 0 or row["agent_id"] in in_cast:
                row["text"] = row.get("as_known") or item["text"]
                found.append((row["time_s"], row["agent_id"], EventKind.LEARNT, row))
        if item["kind"] == "gathering" and knowers and item["from_s"] < run.duration_s:
            found.append((item["from_s"], knowers[0]["agent_id"], EventKind.GATHERING, item))

    if "things" in run.tables:
        names = json.dumps([thing.name for thing in run.scenario.story.things])
        for row in run.rows(
            "things", "changed_by IS NOT NULL AND thing IN (SELECT value FROM json_each(?))", names
        ):
            found.append((row["time_s"], row["changed_by"], EventKind.THING, row))
        found += [(row["time_s"], row["agent_id"], EventKind.VOICE, row) for row in run.rows("voices", "1")]

    name_of = {row["agent_id"]: row["name"] for row in run.query("SELECT agent_id, name FROM agents")}
    events = []
    for time_s, agent_id, kind, row in sorted(found, key=lambda event: event[0]):
        other_id = row.get("source_agent_id") or row.get("sender_id")
        events.append(
            StoryEvent(
                time_s, agent_id, kind, row | {"name": name_of[agent_id], "other": name_of.get(other_id, "")}
            )
        )
    return events
