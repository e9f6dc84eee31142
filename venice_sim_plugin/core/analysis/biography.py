"""What a run file holds about one person."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..base.text import DAY_S, split_ids
from ..config.corrections import Correction
from ..config.routine import parse_routine
from ..config.vocabulary import NO_CHOICE
from ..runfile.reading import Run
from .evidence import is_invented
from .rows import Row, rows_if_any, rows_with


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
    household: list[Row] = field(default_factory=list)  # the others in it
    workmates: list[Row] = field(default_factory=list)
    workplace: Row | None = None  # if it is one of the run's places
    purchases: list[Row] = field(default_factory=list)  # of that day, each with the `keeper`'s name
    corrections: list[Correction] = field(default_factory=list)  # of theirs, that the run was given
    destinations: dict[str, str] = field(default_factory=dict)  # the label of each place in their routine
    is_unnamed: bool = False  # whether their `name` only stands in for one that the register lacks
    boat: Row | None = None  # that they row
    voyages: list[Row] = field(default_factory=list)  # of that day, as boatman or passenger; see `_voyages`


def read_biography(run: Run, agent_id: str, day: int) -> Biography:
    """Read someone's biography, with the decisions of one `day`. The run's first day is 0."""
    skipped = rows_if_any(run, "skipped_checks", "agent_id = ? AND day = ?", agent_id, day + 1)
    (agent,) = run.rows("agents", "agent_id = ?", agent_id)
    rows = rows_with(run, "register_rows", "row_id", split_ids(agent["source_rows"]))
    workplace_id = agent.get("workplace_id") or ""
    return Biography(
        agent=agent,
        register_rows=rows,
        is_unnamed=agent["name"] in _stand_in_names(rows),
        links=rows_if_any(run, "links", "? IN (agent_id_a, agent_id_b) ORDER BY score DESC", agent_id),
        decisions=_decisions(run, agent_id, day),
        skipped_checks=sum(row["checks"] for row in skipped),
        household=_others(agent, people_with(run, "household_id", [agent.get("household_id") or ""])),
        workmates=_others(agent, people_with(run, "workplace_id", [workplace_id])),
        workplace=_place_made_from(run, workplace_id),
        purchases=purchases_with(run, "customer_id", agent_id, day),
        corrections=_corrections_of(agent, _corrections(run)),
        destinations=_labels(run, _destination_ids(agent)),
        boat=next(iter(rows_if_any(run, "boats", "agent_id = ?", agent_id)), None),
        voyages=_voyages(run, agent_id, day),
    )


def read_records(run: Run, agents: list[Row]) -> list[Biography]:
    """The biographies of many rows of `agents` at once, without their days, households and workmates."""
    row_of_id = {row["row_id"]: row for row in rows_if_any(run, "register_rows")}
    boat_of_id = {boat["agent_id"]: boat for boat in rows_if_any(run, "boats")}
    links_of_id = defaultdict(list)
    for link in rows_if_any(run, "links", "1 ORDER BY score DESC"):
        for agent_id in {link["agent_id_a"], link["agent_id_b"]}:
            links_of_id[agent_id].append(link)
    corrections = _corrections(run)
    stand_in_names = _stand_in_names(row_of_id.values())
    destination_ids = [_destination_ids(agent) for agent in agents]
    labels = _labels(run, [place_id for place_ids in destination_ids for place_id in place_ids])
    return [
        Biography(
            agent=agent,
            register_rows=[row_of_id[row] for row in split_ids(agent["source_rows"]) if row in row_of_id],
            is_unnamed=agent["name"] in stand_in_names,
            links=links_of_id[agent["agent_id"]],
            decisions=[],
            corrections=_corrections_of(agent, corrections),
            destinations={place_id: labels[place_id] for place_id in place_ids if place_id in labels},
            boat=boat_of_id.get(agent["agent_id"]),
        )
        for agent, place_ids in zip(agents, destination_ids, strict=True)
    ]


def why_left_out(run: Run, ids: list[str]) -> str:
    """Why the run left out the person or the rows of these ids; empty if it lists none of them."""
    tenants = [fate["agent_id"] for fate in rows_with(run, "fates", "row_id", ids)]
    rows = rows_with(run, "left_out", "row_id", [*ids, *tenants])
    return str(rows[0]["reason"]) if rows else ""


def _stand_in_names(register_rows: Iterable[Row]) -> set[str]:
    """What the people are called of those rows that have no name."""
    return {row["tenant"] for row in register_rows if row.get("unnamed")}


def _corrections(run: Run) -> list[Correction]:
    """All the corrections that the run was given."""
    lines = rows_if_any(run, "corrections")
    return [Correction(*(line[column] or "" for column in Correction._fields)) for line in lines]


def _corrections_of(agent: Row, corrections: list[Correction]) -> list[Correction]:
    """The corrections that name someone, or a row of their own."""
    own_rows = [] if is_invented(agent) else split_ids(agent["source_rows"])
    return [one for one in corrections if not {agent["agent_id"], *own_rows}.isdisjoint(one.row_ids)]


def _destination_ids(agent: Row) -> list[str]:
    """The places that someone's routine names by their ids."""
    return list(parse_routine(agent["routine"])[0].destinations)


def _labels(run: Run, place_ids: list[str]) -> dict[str, str]:
    """The label of each of these places that has one."""
    places = rows_with(run, "places", "place_id", place_ids)
    return {place["place_id"]: place["label"] for place in places if place.get("label")}


def _voyages(run: Run, agent_id: str, day: int) -> list[Row]:
    """The voyages that someone rowed or was aboard, each with the agents who were its `passengers`."""
    theirs = "start_s / ?2 = ?3 AND (agent_id = ?1 OR instr(';' || aboard || ';', ';' || ?1 || ';'))"
    voyages = rows_if_any(run, "voyages", theirs, agent_id, DAY_S, day)
    aboard = people_with(run, "agent_id", [one for voyage in voyages for one in split_ids(voyage["aboard"])])
    return [
        voyage | {"passengers": [one for one in aboard if one["agent_id"] in split_ids(voyage["aboard"])]}
        for voyage in voyages
    ]


def people_with(run: Run, column: str, values: list[str]) -> list[Row]:
    """The agents who have one of these values, other than an empty one; the register's people first."""
    if not run.has_column("agents", column):
        return []
    people = rows_with(run, "agents", column, filter(None, values), order_by="agent_id")
    return sorted(people, key=lambda person: (person.get("role_basis") != "attested", is_invented(person)))


def _others(agent: Row, people: list[Row]) -> list[Row]:
    return [person for person in people if person["agent_id"] != agent["agent_id"]]


def _place_made_from(run: Run, source_id: str) -> Row | None:
    """The place that was made from a row of the register, or the landmark of this id."""
    if not (source_id and run.has_column("places", "source_rows")):
        return None
    places = run.rows(
        "places", "place_id = ?1 OR instr(';' || source_rows || ';', ';' || ?1 || ';')", source_id
    )
    return next(iter(places), None)


def purchases_with(run: Run, column: str, value: str, day: int) -> list[Row]:
    """One day's purchases of known goods that have a value in a column, each with the `keeper`'s name."""
    if not run.has_column("purchases", "goods"):
        return []
    purchases = run.rows("purchases", f"{column} = ? AND time_s / ? = ? AND goods != ''", value, DAY_S, day)
    keepers = people_with(run, "agent_id", [purchase["keeper_id"] for purchase in purchases])
    name_of = {keeper["agent_id"]: keeper["name"] for keeper in keepers}
    return [purchase | {"keeper": name_of[purchase["keeper_id"]]} for purchase in purchases]


def _decisions(run: Run, agent_id: str, day: int) -> list[Decision]:
    """Someone's decisions about detours on one day."""
    on_that_day = "agent_id = ? AND kind = 'detour' AND time_s / ? = ? ORDER BY time_s"
    rows = rows_if_any(run, "decisions", on_that_day, agent_id, DAY_S, day)
    places = _places_offered(run, rows)
    return [Decision(row, _options(row, places)) for row in rows]


def _offered_ids(decision: Row) -> list[str]:
    """The ids of the places that a decision was among."""
    return [option for option in json.loads(decision["options"]) if option != NO_CHOICE]


def _places_offered(run: Run, decisions: list[Row]) -> dict[str, Row]:
    """Every place that any of the decisions had on offer, by its id."""
    place_ids = sorted({place_id for decision in decisions for place_id in _offered_ids(decision)})
    return {place["place_id"]: place for place in rows_with(run, "places", "place_id", place_ids)}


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
