"""What a social run holds of one person's inner life at one moment: memories, plans and known places."""

from collections import defaultdict

from ..base.errors import InputError
from ..base.text import DAY_S, split_ids
from ..runfile.reading import Run
from ..social.memory import Memory
from .rows import Row, rows_with

_UNRECORDED = "(not recorded)"


def require_social(run: Run) -> None:
    """Refuse a run that was made without social life."""
    if "memories" not in run.tables:
        raise InputError("Nobody meets in this run. Simulate it again with Social life on.")


def memories_at(run: Run, agent_id: str, seconds: int) -> list[Memory]:
    """Someone's memories as they stood at that second, oldest first, with when each was last recalled."""
    until_then = "agent_id = ? AND time_s <= ? ORDER BY fid"
    last_recalled_s = {}
    for recall in run.rows("recalls", until_then, agent_id, seconds):
        for memory_id in _memory_ids(recall["memory_ids"]):
            last_recalled_s[memory_id] = recall["time_s"]
    return [
        Memory(
            time_s=row["time_s"],
            kind=row["kind"],
            text=row["text"],
            importance=row["importance"],
            evidence=_memory_ids(row["evidence"]),
            mind=row["mind"],
            number=row["memory_id"],
            recalled_s=last_recalled_s.get(row["memory_id"], row["time_s"]),
        )
        for row in run.rows("memories", until_then, agent_id, seconds)
    ]


def _memory_ids(cell: str) -> tuple[int, ...]:
    """The numbers in a cell such as "3;17"."""
    return tuple(int(memory_id) for memory_id in split_ids(cell))


def plan_at(run: Run, agent_id: str, seconds: int) -> list[Row]:
    """The rows of the latest plan that someone had made that day, by that second.

    A revised plan holds only what was then left of the day.
    """
    midnight_s = seconds - seconds % DAY_S
    rows = run.rows(
        "plans", "agent_id = ? AND made_s BETWEEN ? AND ? ORDER BY fid", agent_id, midnight_s, seconds
    )
    if not rows:
        return []
    latest_s = rows[-1]["made_s"]
    return [row for row in rows if row["made_s"] == latest_s]


def conversations_until(run: Run, agent_id: str, seconds: int) -> list[Row]:
    """The conversations that someone had begun by that second, oldest first."""
    until_then = "? IN (agent_a, agent_b) AND start_s <= ? ORDER BY start_s"
    return run.rows("conversations", until_then, agent_id, seconds)


def known_tree(run: Run, agent_id: str, seconds: int) -> dict[str, dict[str, list[Row]]]:
    """The places that someone knew by that second, by sestiere and then by parish.

    Each is a row of the table `places`, with `how` they came to know it.
    """
    how_known = {}
    for learning in run.rows("known_places", "agent_id = ? AND time_s <= ?", agent_id, seconds):
        for place_id in split_ids(learning["place_ids"]):
            how_known[place_id] = learning["how"]

    tree: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for place in rows_with(run, "places", "place_id", how_known, order_by="sestiere, parish, label"):
        sestiere = place["sestiere"] or _UNRECORDED
        parish = place["parish"] or _UNRECORDED
        tree[sestiere][parish].append(place | {"how": how_known[place["place_id"]]})
    return tree
