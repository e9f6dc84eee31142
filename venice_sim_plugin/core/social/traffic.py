"""Who passes whom in the street, and which doors they walk by.

A walk is known in full when it begins. It is then traced along its segments of street, and compared with
the walks already filed under each. So every encounter is worked out once, ahead of its time, and nobody's
position has to be followed from second to second. Only *alert* walks are filed: on any other, the walker
meets nobody, and sees only the sights.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ..engine.event_log import Move
from ..engine.place import Place
from ..engine.timed_network import TimedNetwork
from .agent import SocialAgent

# A straight piece of street, as its two ends in the direction of travel.
Segment = tuple[complex, complex]

# In a walk's first and last step along the street, a door this near to either end of the step is not passed.
_CLEAR_OF_DOOR_S = 1


class HeadOn(NamedTuple):
    """Two walkers meet on one segment of street, coming from its opposite ends."""

    time_s: int
    agent: SocialAgent  # the one whose walk was reported later
    other: SocialAgent
    at: complex


class Passing(NamedTuple):
    """A walker goes by a door that is watched."""

    time_s: int
    agent: SocialAgent
    spot: int  # behind that door
    at: complex
    is_alert: bool  # whether they have an eye for who stands in it


@dataclass(slots=True)
class _Traversal:
    """One agent's walk along one segment, or along the part of it that leads to or from a door."""

    agent: SocialAgent
    start_s: float
    end_s: float
    entered_s: float  # when they were at the segment's first end, or would have been had they walked it all
    pace: float  # in seconds a metre


class Traffic:
    """The walks on each segment of street. It calls `expect` with each `HeadOn` and `Passing` to come.

    `places` are those that `add_walk` can report as lying along a walk. Unless `strangers_meet`, it reports
    only the encounters of those who know each other as the walk begins.
    """

    def __init__(
        self,
        network: TimedNetwork,
        places: Iterable[Place],
        expect: Callable[[HeadOn | Passing], None],
        *,
        strangers_meet: bool,
    ) -> None:
        self._network = network
        self._strangers_meet = strangers_meet
        self._keepers: dict[int, list[SocialAgent]] = defaultdict(list)  # of the watched doors, by spot
        self._expect = expect
        self._traversals: dict[Segment, list[_Traversal]] = {}
        self._segment_at_foot: dict[complex, Segment] = {}  # for each door that someone has used
        # In these three, both directions of a segment share one entry.
        self._place_ids: dict[Segment, list[str]] = {}  # of the places that open onto it
        self._watched_doors: dict[Segment, dict[int, complex]] = {}  # the foot of each, by its spot
        self._sights: dict[Segment, dict[int, complex]] = {}  # those of them that every walker sees
        for place in places:
            first_end, second_end = network.segment(place.door)
            place_ids = self._place_ids.setdefault((first_end, second_end), [])
            self._place_ids[second_end, first_end] = place_ids
            place_ids.append(place.place_id)

    def watch(self, place: Place, spot: int, keeper: SocialAgent | None) -> None:
        """From now on, report a `Passing` for each alert walk by a keeper's door, and any by a sight."""
        first_end, second_end = self._network.segment(place.door)
        for watched in (self._watched_doors, self._sights) if keeper is None else (self._watched_doors,):
            doors = watched.setdefault((first_end, second_end), {})
            watched[second_end, first_end] = doors
            doors[spot] = place.door.foot
        if keeper:
            self._keepers[spot].append(keeper)

    def note_door(self, place: Place) -> None:
        """Note the segment onto which a place opens, since walks will start or end part of the way along."""
        self._segment_at_foot[place.door.foot] = self._network.segment(place.door)

    def add_walk(self, agent: SocialAgent, move: Move, now_s: int, *, is_alert: bool) -> list[str]:
        """Trace one leg on foot, and return the ids of the places along it.

        Those are all that open onto its segments, even where it covers only a part of one. Earlier walks
        that had left a segment by `now_s` are forgotten on the way.
        """
        path = move.leg.path
        pace = move.leg.seconds / move.leg.length
        # Nobody is met on the path's first and last steps. Each joins a door to the street, or else is the
        # segment next to a ferry landing.
        steps = list(pairwise(path[1:-1]))
        segments = steps.copy()
        if steps:
            segments[-1] = self._whole_segment(steps[-1], foot=steps[-1][1])
            segments[0] = self._whole_segment(steps[0], foot=steps[0][0])

        watched = self._watched_doors if is_alert else self._sights
        if is_alert or not watched.keys().isdisjoint(segments):
            first_s = move.start_s + abs(path[1] - path[0]) * pace
            last_index = len(steps) - 1
            for index, traversal in _traversals(agent, steps, segments, first_s, pace):
                segment = segments[index]
                if is_alert:
                    self._file(traversal, segment, now_s)
                if segment in watched:
                    is_at_a_door = index in (0, last_index)
                    self._expect_passings(traversal, segment, watched[segment], is_at_a_door, is_alert)

        place_ids = self._place_ids
        return [
            place_id
            for (from_point, to_point), segment in zip(steps, segments, strict=True)
            if segment in place_ids and from_point != to_point
            for place_id in place_ids[segment]
        ]

    def _file(self, traversal: _Traversal, segment: Segment, now_s: int) -> None:
        """Compare a traversal with those that come the other way, and keep it for those to come."""
        oncoming = self._traversals.get((segment[1], segment[0]))
        if oncoming:
            self._expect_head_ons(traversal, segment, oncoming)
        still_there = [earlier for earlier in self._traversals.get(segment, ()) if earlier.end_s > now_s]
        still_there.append(traversal)
        self._traversals[segment] = still_there

    def _whole_segment(self, step: Segment, foot: complex) -> Segment:
        """Return the segment of which a step to or from a door's foot is a part, in the step's direction.

        Walks are filed under whole segments, so that those which cover only a part still find each other.
        """
        whole = self._segment_at_foot.get(foot)
        if whole is None:  # a ferry landing, and no door
            return step
        from_point, to_point = step
        first_end, second_end = whole
        if abs(first_end - from_point) < abs(first_end - to_point):
            return first_end, second_end
        return second_end, first_end

    def _expect_head_ons(self, walk: _Traversal, segment: Segment, oncoming: list[_Traversal]) -> None:
        """Report where and when this walk meets each that comes the other way, if both are then under way.

        They meet at the distance `metres` from this walker's end at which their times are equal:
        walk.entered_s + metres * walk.pace == other.entered_s + (length_m - metres) * other.pace.
        """
        from_point, to_point = segment
        length_m = abs(to_point - from_point)
        for other in oncoming:
            if not (self._strangers_meet or other.agent in walk.agent.inner.acquaintances):
                continue
            metres = (other.entered_s - walk.entered_s + length_m * other.pace) / (walk.pace + other.pace)
            time_s = walk.entered_s + metres * walk.pace
            if walk.start_s <= time_s < walk.end_s and other.start_s <= time_s < other.end_s:
                point = from_point + metres * (to_point - from_point) / length_m
                self._expect(HeadOn(time_s=int(time_s), agent=walk.agent, other=other.agent, at=point))

    def _expect_passings(
        self,
        walk: _Traversal,
        segment: Segment,
        doors: dict[int, complex],
        is_at_a_door: bool,
        is_alert: bool,
    ) -> None:
        """Report when this walk goes by each watched door of a segment.

        A step that `is_at_a_door` begins or ends a walk. It passes only the doors in the part it covers.
        """
        acquaintances = walk.agent.inner.acquaintances.keys()
        for spot, foot in doors.items():
            is_a_strangers = not self._strangers_meet and acquaintances.isdisjoint(self._keepers[spot])
            if is_a_strangers and spot not in self._sights.get(segment, ()):
                continue
            time_s = walk.entered_s + abs(foot - segment[0]) * walk.pace
            if not is_at_a_door or walk.start_s + _CLEAR_OF_DOOR_S <= time_s <= walk.end_s - _CLEAR_OF_DOOR_S:
                self._expect(
                    Passing(time_s=int(time_s), agent=walk.agent, spot=spot, at=foot, is_alert=is_alert)
                )


def _traversals(
    agent: SocialAgent, steps: list[Segment], segments: list[Segment], first_s: float, pace: float
) -> Iterator[tuple[int, _Traversal]]:
    """Yield the position and the times of each step that has any length. `segments` has the whole of each."""
    end_s = first_s
    for index, (from_point, to_point) in enumerate(steps):
        start_s = end_s
        end_s = start_s + abs(to_point - from_point) * pace
        if start_s != end_s:
            entered_s = start_s - abs(segments[index][0] - from_point) * pace
            yield index, _Traversal(agent, start_s, end_s, entered_s, pace)
