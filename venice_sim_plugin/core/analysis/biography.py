"""What a run file holds about one person."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..base.text import DAY_S
from ..config.vocabulary import NO_CHOICE
from ..runfile.reading import Run

Row = dict[str, Any]  # one row of a run's table, by column


class Option(NamedTuple):
    """A detour that was on offer."""

    place: Row
    travel_s: int  # the way there
    dwell_s: int  # the time to be spent there
    chosen: bool


class Decision(NamedTuple):
    """A row of the table `decisions`, with the detours that were on offer."""

    row: Row
    options: list[Option]


@dataclass(frozen=True)
class Biography:
    """One person, the evidence for them, and what they decided on one day."""

    agent: Row
    register_rows: list[Row]
    links: list[Row]  # between their rows and any of the same name, the highest score first
    decisions: list[Decision]  # in order of time
    skipped_checks: int = 0  # further chances of a detour, at which the rules were certain to stay put


def read_biography(run: Run, agent_id: str, day: int) -> Biography:
    """Read someone's biography, with the decisions of one `day`. The run's first day is 0."""
    skipped = _rows_if_any(run, "skipped_checks", "agent_id = ? AND day = ?", agent_id, day + 1)
    return Biography(
        agent=_rows_if_any(run, "agents", "agent_id = ?", agent_id)[0],
        register_rows=_rows_if_any(run, "register_rows", "agent_id = ?", agent_id),
        links=_rows_if_any(run, "links", "? IN (agent_id_a, agent_id_b) ORDER BY score DESC", agent_id),
        decisions=_decisions(run, agent_id, day),
        skipped_checks=sum(row["checks"] for row in skipped),
    )


def _rows_if_any(run: Run, table: str, where: str, *values: object) -> list[Row]:
    """As `Run.rows`, but a table that the run lacks counts as empty."""
    if table not in run.tables:
        return []
    return run.rows(table, where, *values)


def _decisions(run: Run, agent_id: str, day: int) -> list[Decision]:
    """Someone's decisions about detours on one day."""
    on_that_day = "agent_id = ? AND kind = 'detour' AND time_s / ? = ? ORDER BY time_s"
    rows = _rows_if_any(run, "decisions", on_that_day, agent_id, DAY_S, day)
    places = _places_offered(run, rows)
    return [Decision(row, _options(row, places)) for row in rows]


def _offered_ids(decision: Row) -> list[str]:
    """The ids of the places that a decision was among."""
    return [option for option in json.loads(decision["options"]) if option != NO_CHOICE]


def _places_offered(run: Run, decisions: list[Row]) -> dict[str, Row]:
    """Every place that any of the decisions had on offer, by its id."""
    place_ids = sorted({place_id for decision in decisions for place_id in _offered_ids(decision)})
    question_marks = ",".join("?" * len(place_ids))
    places = _rows_if_any(run, "places", f"place_id IN ({question_marks})", *place_ids)
    return {place["place_id"]: place for place in places}


def _options(decision: Row, places: dict[str, Row]) -> list[Option]:
    """The options of a decision, which stores their ids and times as three JSON lists."""
    travel_times = json.loads(decision["travel_s"])
    dwell_times = json.loads(decision["dwell_s"])
    return [
        Option(
            place=places.get(place_id, {"label": place_id}),
            travel_s=travel_s,
            dwell_s=dwell_s,
            chosen=place_id == decision["choice"],
        )
        for place_id, travel_s, dwell_s in zip(_offered_ids(decision), travel_times, dwell_times, strict=True)
    ]
