"""Turns an event log into the run's stays, trips and positions."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import Any

import numpy as np
import shapely
from shapely.ops import substring

from ..base.arrays import by_field, distinct, ranges
from ..config.vocabulary import ROWING, VISITING, Activity, Means, Mode
from ..network.graph import as_complex, as_xy
from ..network.paths import Paths
from ..network.tracing import trace
from ..runfile.events import LINE, POINT, Columns, Events
from .event_log import EventLog, Move, Stay
from .itinerary import is_visiting
from .place_kinds import LANDING_KIND
from .world import World

# The columns of text that stays and trips share: fields of the event, of its person, and of its place.
_OF_EVENT = ("activity", "mode", "doing", "thought_by", "sources")
_OF_PERSON = ("agent_id", "name", "trade", "category")
_OF_PLACE = {"place_id": "place_id", "place": "label", "place_kind": "kind"}
_AGENT_ID = attrgetter("person.agent_id")

# The column `state` holds what the map's legend tells apart.
_STATE_AT_REST: dict[str, str] = {
    Activity.HOME: "at home",
    Activity.SHOP: "keeping shop",
    Activity.FREE_TIME: "at leisure",
}
_STATE_ON_THE_WAY: dict[str, str] = {
    Means.WALK: "walking",
    Means.FERRY: "on a ferry",
    Means.BOAT: "in a boat",
}


def log_events(log: EventLog, world: World) -> Events:
    """The stays and the legs, cut short at the end of the run, and the positions that animate them."""
    settings = world.settings
    run_end_s = settings.duration_s
    # Stays of no length are left out too: they arise at landings, if the wait for a ferry is 0.
    lived = [stay for stay in log.stays if stay.start_s < run_end_s and stay.start_s < stay.end_s]
    moves = [move for move in log.moves if move.start_s < run_end_s]
    # Without meetings, the engine's order depends on which minds take part. With them it is that of time.
    if settings.social == "off" and not settings.records_all_decisions:
        lived.sort(key=_AGENT_ID)
        moves.sort(key=_AGENT_ID)

    stays = _stay_columns(lived, world)
    legs = _leg_columns(moves, world)
    vertices, vertex_counts, legs["length_m"] = trace([move.leg for move in moves])
    ends = vertex_counts.cumsum().tolist()
    legs[LINE] = np.fromiter((vertices[start:end] for start, end in pairwise([0, *ends])), object, len(ends))

    # The table `positions` has a point for each stay, and one a minute along each leg.
    paths = Paths(vertices, vertex_counts)
    minutes = _minute_by_minute(legs, paths, run_end_s)
    positions = {name: np.concatenate([stays[name], minutes[name]]) for name in ("start_s", "end_s", POINT)}
    stay_count = len(stays[POINT])
    positions["event"] = np.concatenate([np.arange(stay_count), stay_count + minutes["leg"]])

    _stop_legs_at(run_end_s, legs)
    legs["length_m"] = legs["length_m"].round(2)
    for table in (stays, legs, positions):
        np.minimum(table["end_s"], run_end_s, out=table["end_s"])
    return Events(stays=stays, trips=legs, positions=positions)


def _stay_columns(stays: list[Stay], world: World) -> Columns:
    fields = by_field(stays, Stay._fields)
    columns = _event_columns(fields, world)
    states = map(_state_of_stay, columns["place_kind"].tolist(), fields["activity"], fields["mode"])
    columns["state"] = np.fromiter(states, object, len(stays))
    columns[POINT] = np.array([place.door.at for place in fields["place"]], complex)
    return columns


@cache
def _state_of_stay(place_kind: str, activity: str, mode: str) -> str:
    """How the map's legend shows a stay. The wait at a landing counts as part of the ride."""
    if place_kind == LANDING_KIND:
        return _STATE_ON_THE_WAY[Means.FERRY]
    if is_visiting(activity, mode):
        return VISITING
    return _STATE_AT_REST[activity]


@cache
def _state_of_leg(means: str, activity: str, mode: str) -> str:
    """How the map's legend shows a leg. Whoever is afloat as their work is at the oar."""
    if means != Means.WALK and activity == Activity.SHOP and mode == Mode.ROUTINE:
        return ROWING
    return _STATE_ON_THE_WAY[means]


def _leg_columns(moves: list[Move], world: World) -> Columns:
    fields = by_field(moves, Move._fields)
    columns = _event_columns(fields, world)
    means = [leg.means for leg in fields["leg"]]
    trips = zip(columns["agent_id"].tolist(), fields["trip"], strict=True)
    return columns | {
        "means": _texts(map(str, means)),  # SQLite is slow to take an enum
        "state": _texts(map(_state_of_leg, means, fields["activity"], fields["mode"])),
        "trip_id": _texts([f"{agent_id}/{trip}" for agent_id, trip in trips]),
    }


def _event_columns(fields: dict[str, list[Any]], world: World) -> Columns:
    """The columns that stays and trips share."""
    columns = {name: _texts(fields[name]) for name in _OF_EVENT}
    people, person_of_row = distinct(fields["person"])
    places, place_of_row = distinct(fields["place"])
    columns |= {name: _texts(map(attrgetter(name), people))[person_of_row] for name in _OF_PERSON}
    columns |= {
        name: _texts(map(attrgetter(field), places))[place_of_row] for name, field in _OF_PLACE.items()
    }
    columns["purpose"] = _texts(map(attrgetter("purpose"), fields["motive"]))
    columns["thought"] = world.rule_thoughts.in_words(fields["person"], fields["thought"])
    return columns | {name: np.array(fields[name], np.int64) for name in ("start_s", "end_s")}


def _texts(values: Iterable[str]) -> np.ndarray:
    return np.fromiter(values, object)


def _stop_legs_at(run_end_s: int, legs: Columns) -> None:
    """Shorten the line of any leg that is under way as the run ends, to the point that is then reached."""
    for row in np.flatnonzero(legs["end_s"] > run_end_s):
        start_s = legs["start_s"][row]
        share_travelled = (run_end_s - start_s) / (legs["end_s"][row] - start_s)
        line = substring(shapely.LineString(as_xy(legs[LINE][row])), 0, share_travelled, normalized=True)
        legs[LINE][row] = as_complex(shapely.get_coordinates(line))
        legs["length_m"][row] = line.length


def _minute_by_minute(legs: Columns, paths: Paths, run_end_s: int) -> Columns:
    """Cut the legs at each whole minute. Each piece has its `leg`, its times, and the point where it starts.

    So a leg from 08:00:40 to 08:02:10 gives pieces that start at 08:00:40, 08:01:00 and 08:02:00.
    """
    # These have an entry for each leg.
    start_s = legs["start_s"]
    end_s = legs["end_s"]
    first_minute = start_s // 60
    last_minute = (np.minimum(end_s, run_end_s) - 1) // 60

    # These have an entry for each piece.
    leg, number_in_leg = ranges(last_minute - first_minute + 1)
    minute_starts_s = (first_minute[leg] + number_in_leg) * 60
    piece_start_s = np.maximum(minute_starts_s, start_s[leg])
    piece_end_s = np.minimum(minute_starts_s + 60, end_s[leg])
    share_travelled = (piece_start_s - start_s[leg]) / (end_s - start_s)[leg]
    reached = paths.at(leg, share_travelled) if len(leg) else np.empty(0, complex)
    return {"leg": leg, "start_s": piece_start_s, "end_s": piece_end_s, POINT: reached}
