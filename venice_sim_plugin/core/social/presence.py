"""Who is where: at one place, or passing in one street. It is told of each trip as the trip begins."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import Any, NamedTuple

from ..engine.event_log import Move, Stay
from ..engine.place import Place
from ..engine.timed_network import TimedNetwork

FOREVER = 2**40
_SAME_SPOT_M = 0.5
Segment = tuple[complex, complex]


@dataclass(slots=True, eq=False)
class Visit:
    who: int
    place: Place
    spot: int
    start_s: int
    end_s: int = FOREVER
    moved: bool = True  # from another spot


class Crossing(NamedTuple):
    """Two walkers meet on one segment of street, from opposite ends."""

    time_s: int
    who: int
    other: int
    at: complex


class Passing(NamedTuple):
    """A walker goes by a door that is watched."""

    time_s: int
    who: int
    spot: int
    at: complex


class Presence:
    """A spot is where people are together: the places that share a door, or one room."""

    def __init__(self, network: TimedNetwork, places: Iterable[Place]) -> None:
        self._network, self._order = network, count()
        self._spots: dict[Place, int] = {}
        self._on_chain: dict[int, list[tuple[complex, int]]] = defaultdict(list)
        self._sights: dict[Segment, list[str]] = {}
        for place in places:
            a, b = network.segment(place.door)
            self._sights[b, a] = self._sights.setdefault((a, b), [])
            self._sights[a, b].append(place.place_id)
        self._watched: dict[Segment, dict[int, complex]] = {}
        self._walkers: dict[Segment, list[tuple[float, float, float, float, int]]] = {}
        self._under: dict[complex, Segment] = {}  # by the foot of each door in use
        self._coming: list[tuple[int, int, Any]] = []
        self._going: list[tuple[int, int, Visit]] = []
        self._latest: dict[int, Visit] = {}
        self._crowded: set[int] = set()
        self._now = 0
        self.here: dict[int, list[Visit]] = defaultdict(list)  # by spot, at any time in the latest window

    def spot(self, place: Place) -> int:
        if (spot := self._spots.get(place)) is None:
            spot = self._spots[place] = self._spot_at(place.door.chain, place.door.at)
        return spot

    def _spot_at(self, chain: int, at: complex) -> int:
        for point, spot in self._on_chain[chain]:
            if abs(point - at) <= _SAME_SPOT_M:
                return spot
        self._on_chain[chain].append((at, spot := next(self._order)))
        return spot

    def set_apart(self, place: Place) -> Place:
        """Give it a spot of its own, whatever shares its point."""
        self._spots[place] = next(self._order)
        return place

    def watch(self, place: Place) -> None:
        a, b = self._network.segment(place.door)
        self._watched[b, a] = self._watched.setdefault((a, b), {})
        self._watched[a, b][self.spot(place)] = place.door.foot

    def arrive(self, who: int, place: Place, time_s: int) -> None:
        self._under[place.door.foot] = self._network.segment(place.door)
        spot, before = self.spot(place), self._latest.get(who)
        self._latest[who] = visit = Visit(
            who, place, spot, time_s, moved=bool(before and before.spot != spot)
        )
        self._expect(time_s, visit)

    def travel(
        self, who: int, start_s: int, moves: list[Move], landings: list[Stay], to: Place, end_s: int
    ) -> list[str]:
        """Returns the ids of the places on the way."""
        self._leave(self._latest[who], start_s)
        for stay in landings:
            visit = Visit(who, stay.place, self._spot_at(-1, stay.place.door.at), stay.start_s)
            self._expect(stay.start_s, visit)
            self._leave(visit, stay.end_s)
        self.arrive(who, to, end_s)
        return [seen for move in moves if move.leg.means == "walk" for seen in self._walk(who, move)]

    def _expect(self, time_s: int, what: Visit | Crossing | Passing) -> None:
        heappush(self._coming, (time_s, next(self._order), what))

    def _leave(self, visit: Visit, time_s: int) -> None:
        visit.end_s = time_s
        heappush(self._going, (time_s, next(self._order), visit))

    def _walk(self, who: int, move: Move) -> list[str]:
        path, pace, seen = move.leg.path, move.leg.seconds / move.leg.length, []
        walkers, sights, watched, now = self._walkers, self._sights, self._watched, self._now
        end, last = move.start_s + abs(path[1] - path[0]) * pace, len(path) - 4
        for number, segment in enumerate(pairwise(path[1:-1])):  # but for the steps from door to street
            a, b = segment
            start, end = end, end + abs(b - a) * pace
            if start == end:
                continue
            entered = start  # when the walker was, or would have been, at the segment's start
            if number in (0, last) and (whole := self._under.get(b if number else a)):
                segment = whole if abs(whole[0] - a) < abs(whole[0] - b) else (whole[1], whole[0])
                entered -= abs(segment[0] - a) * pace
                a, b = segment
            for their_start, their_end, their_entered, their_pace, other in walkers.get((b, a), ()):
                metres = (their_entered - entered + abs(b - a) * their_pace) / (pace + their_pace)
                if max(start, their_start) <= (when := entered + metres * pace) < min(end, their_end):
                    self._expect(
                        int(when), Crossing(int(when), who, other, a + metres * (b - a) / abs(b - a))
                    )
            walkers[segment] = others = [each for each in walkers.get(segment, ()) if each[1] > now]
            others.append((start, end, entered, pace, who))
            if segment in sights:
                seen += sights[segment]
            if segment in watched:
                for spot, foot in watched[segment].items():
                    if start + 1 <= (when := entered + abs(foot - a) * pace) <= end - 1 or 0 < number < last:
                        self._expect(int(when), Passing(int(when), who, spot, foot))
        return seen

    def advance(self, start_s: int, end_s: int) -> list[Visit | Crossing | Passing]:
        """The arrivals and passings of a window. All trips that begin before its end must be known."""
        self._now, happened = end_s, []
        while self._coming and self._coming[0][0] < end_s:
            what = heappop(self._coming)[2]
            if isinstance(what, Visit):
                if what.end_s <= what.start_s:
                    continue
                self.here[what.spot].append(what)
                if len(self.here[what.spot]) > 1:
                    self._crowded.add(what.spot)
            happened.append(what)
        while self._going and self._going[0][0] <= start_s:
            if (visit := heappop(self._going)[2]) in (here := self.here[visit.spot]):
                here.remove(visit)
                if len(here) < 2:
                    self._crowded.discard(visit.spot)
        return happened

    def crowds(self) -> Iterator[list[Visit]]:
        return (self.here[spot] for spot in sorted(self._crowded))
