"""What a run file holds about one person."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..base.text import DAY_S
from ..config.vocabulary import NO_CHOICE
from ..runfile.reading import Run

Row = dict[str, Any]


class Option(NamedTuple):
    place: Row
    travel_s: int
    dwell_s: int
    chosen: bool


@dataclass(frozen=True)
class Biography:
    agent: Row
    register_rows: list[Row]
    links: list[Row]
    decisions: list[tuple[Row, list[Option]]]  # of one day


def read_biography(run: Run, agent_id: str, day: int) -> Biography:
    def rows(table: str, where: str, *values: object) -> list[Row]:
        return run.rows(table, where, *values) if table in run.tables else []

    decisions = rows(
        "decisions",
        "agent_id = ? AND kind = 'detour' AND time_s / ? = ? ORDER BY time_s",
        agent_id,
        DAY_S,
        day,
    )
    offered = [[each for each in json.loads(row["options"]) if each != NO_CHOICE] for row in decisions]
    ids = sorted({each for options in offered for each in options})
    places = {
        row["place_id"]: row for row in rows("places", f"place_id IN ({','.join('?' * len(ids))})", *ids)
    }
    options = [
        [
            Option(places.get(place_id, {"label": place_id}), travel_s, dwell_s, place_id == row["choice"])
            for place_id, travel_s, dwell_s in zip(
                own, json.loads(row["travel_s"]), json.loads(row["dwell_s"]), strict=True
            )
        ]
        for row, own in zip(decisions, offered, strict=True)
    ]
    return Biography(
        rows("agents", "agent_id = ?", agent_id)[0],
        rows("register_rows", "agent_id = ?", agent_id),
        rows("links", "? IN (agent_id_a, agent_id_b) ORDER BY score DESC", agent_id),
        list(zip(decisions, options, strict=True)),
    )
