"""Lets walkers see what a scenario has closed, which makes it news."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from ..base.text import DAY_S
from ..config.talk_habits import Sight
from ..config.vocabulary import Means
from ..network.graph import as_xy
from .agent import SocialAgent
from .itinerary import Trip
from .news import News
from .news_item import NewsItem
from .society import Society
from .time_queue import TimeQueue


class _Barrier(NamedTuple):
    """The streets or the landings that one of a scenario's rules shuts."""

    rule_number: int
    sight: Sight
    points: list[complex]
    tree: KDTree  # of those points


class _Sighting(NamedTuple):
    """A walker comes within sight of a barrier."""

    time_s: int
    agent: SocialAgent
    barrier: _Barrier
    point: complex


class Closures:
    """Finds who comes within sight of a closure while it is in force. A curfew is no news."""

    def __init__(self, society: Society, news: News, rule_count: int) -> None:
        """The scenario has so many rules. The network may have one more, for the ferries' hours."""
        self._society = society
        self._news = news
        self._habits = society.files.talk
        self._network = society.world.city.network
        self._coming = TimeQueue[_Sighting]()
        self._items: dict[tuple[int, Sight, str, int], NewsItem] = {}  # by rule, sight, landmark and day
        self._barriers = []
        for number, rule in enumerate(self._network.rules[:rule_count]):
            shut = zip((Sight.SHUT_WAY, Sight.SHUT_FERRY), self._network.shut_points(number), strict=True)
            for sight, points in shut:
                if points and sight in self._habits.sights and not rule.curfew:
                    self._barriers.append(_Barrier(number, sight, points, KDTree(as_xy(points))))
        if self._barriers:
            society.trip_watchers.append(self._add_trip)

    def _add_trip(self, agent: SocialAgent, trip: Trip) -> None:
        in_force, _change_s = self._network.in_force_at(trip.start_s)
        for barrier in self._barriers:
            if barrier.rule_number not in in_force:
                continue
            for move in trip.moves:
                if move.leg.means != Means.WALK:
                    continue
                path = np.array(move.leg.path)
                metres, nearest = barrier.tree.query(as_xy(path), distance_upper_bound=self._habits.sight_m)
                if np.isfinite(metres).any():
                    corner = int(metres.argmin())
                    share_walked = np.abs(np.diff(path[: corner + 1])).sum() / move.leg.length
                    time_s = move.start_s + int(share_walked * move.leg.seconds)
                    self._coming.add(
                        time_s, _Sighting(time_s, agent, barrier, barrier.points[nearest[corner]])
                    )
                    break

    def witness(self, end_s: int) -> None:
        """Let those who have come within sight of a closure by the window's end learn of it."""
        for time_s, agent, barrier, point in self._coming.take_before(end_s):
            landmark = self._society.place_names.landmark_near(point)
            name = landmark.label if landmark else self._network.rules[barrier.rule_number].name
            key = (barrier.rule_number, barrier.sight, name, time_s // DAY_S)
            if key not in self._items:
                told_as = self._habits.sights[barrier.sight]
                self._items[key] = self._news.arise(
                    barrier.sight, told_as, time_s, {"place": name}, place=landmark
                )
            self._news.show(self._items[key], [agent], time_s)
