"""What a social run holds of one person's mind at one moment."""

import json
from collections import defaultdict
from typing import Any

from ..base.errors import InputError
from ..base.text import DAY_S, split_ids
from ..runfile.reading import Run
from ..social.memory import Memory

Row = dict[str, Any]
_UNRECORDED = "(not recorded)"


def require_social(run: Run) -> None:
    if "memories" not in run.tables:
        raise InputError(f"Nobody meets in {run.path.name}. Simulate it again with Social life on.")


def memories_at(run: Run, agent_id: str, seconds: int) -> list[Memory]:
    """The stream as it then stood, with when each memory had last been recalled."""
    where, recalled = "agent_id = ? AND time_s <= ? ORDER BY fid", dict[int, int]()
    for row in run.rows("recalls", where, agent_id, seconds):
        recalled |= dict.fromkeys(map(int, split_ids(row["memory_ids"])), row["time_s"])
    return [
        Memory(
            row["time_s"],
            row["kind"],
            row["text"],
            row["importance"],
            evidence=tuple(map(int, split_ids(row["evidence"]))),
            mind=row["mind"],
            number=row["memory_id"],
            recalled_s=recalled.get(row["memory_id"], row["time_s"]),
        )
        for row in run.rows("memories", where, agent_id, seconds)
    ]


def plan_at(run: Run, agent_id: str, seconds: int) -> list[Row]:
    """The day's latest plan. A revision holds only what was then left of the day."""
    rows = run.rows(
        "plans",
        "agent_id = ? AND made_s BETWEEN ? AND ? ORDER BY fid",
        agent_id,
        seconds - seconds % DAY_S,
        seconds,
    )
    return [row for row in rows if row["made_s"] == rows[-1]["made_s"]]


def conversations_until(run: Run, agent_id: str, seconds: int) -> list[Row]:
    return run.rows(
        "conversations", "? IN (agent_a, agent_b) AND start_s <= ? ORDER BY start_s", agent_id, seconds
    )


def known_tree(run: Run, agent_id: str, seconds: int) -> dict[str, dict[str, list[Row]]]:
    """The places known, by sestiere and parish, each with `how` it came to be."""
    events = run.rows("known_places", "agent_id = ? AND time_s <= ?", agent_id, seconds)
    how = {place_id: row["how"] for row in events for place_id in split_ids(row["place_ids"])}
    tree: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    where = "place_id IN (SELECT value FROM json_each(?)) ORDER BY sestiere, parish, label"
    for row in run.rows("places", where, json.dumps(list(how))):
        tree[row["sestiere"] or _UNRECORDED][row["parish"] or _UNRECORDED].append(
            row | {"how": how[row["place_id"]]}
        )
    return tree
