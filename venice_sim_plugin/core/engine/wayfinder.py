"""Finds one agent's routes, so that nothing on the way is shut while they travel."""

from ..config.vocabulary import Means
from ..network.legs import Leg, Line, Route
from .person import Person
from .place import Place
from .timed_network import ActiveRules, TimedNetwork

USUAL_SPEED = 0  # in place of a speed, it leaves a route at the setting walk_speed


class Wayfinder:
    """Searches for one person's routes, and remembers those that they are likely to need again.

    Each method returns None if there is no route. A subclass may override `route`.
    """

    __slots__ = ("_commutes", "_last_route", "_last_search", "_network", "_own_places", "fare_s")

    def __init__(self, person: Person, network: TimedNetwork) -> None:
        self.fare_s = person.fare_s  # what a ferry's fare is worth to them on their next trips
        self._network = network
        self._own_places = (person.home, *person.shops)
        self._commutes: dict[tuple[Place, Place, ActiveRules, int], Route | None] = {}
        # The last search, by its origin, its destination and the rules, and what it found.
        self._last_search: tuple[Place, Place, ActiveRules] | None = None
        self._last_route: Route | None = None

    def route_leaving(self, here: Place, to: Place, leave_s: int, speed: float = USUAL_SPEED) -> Route | None:
        """A route that stays open from setting out at `leave_s` until arriving.

        If more rules come into force on the way, the search is made again under those as well.
        """
        active_rules, change_s = self._network.in_force_at(leave_s)
        while True:
            route = self.route(here, to, active_rules)
            if route is None:
                return None
            if speed != USUAL_SPEED:
                route = route.at_pace(speed)
            if leave_s + route.seconds <= change_s:
                return route
            rules_on_the_way = self._network.during(leave_s, leave_s + route.seconds)
            if rules_on_the_way.issubset(active_rules):
                return route
            active_rules |= rules_on_the_way

    def route_arriving(self, here: Place, to: Place, arrival_s: int) -> Route | None:
        """The route by which to reckon when to leave, so as to arrive at `arrival_s`.

        A first search, under the rules in force on arrival, tells how long the trip takes. A second keeps to
        all the rules in force during that time.
        """
        route = self.route(here, to, self._network.during(arrival_s - 1, arrival_s))
        if route is None:
            return None
        rules_on_the_way = self._network.during(arrival_s - route.seconds, arrival_s)
        return self.route(here, to, rules_on_the_way) if rules_on_the_way else route

    def route(self, here: Place, to: Place, active_rules: ActiveRules) -> Route | None:
        """The best route under the `active_rules`.

        The last search is remembered, since the next is usually for the same route or for the way back.
        It is used again even if an episode has changed `fare_s` since: stored runs repeat only so.
        """
        search = (here, to, active_rules)
        if search == self._last_search:
            return self._last_route
        if self._last_route is not None and (to, here, active_rules) == self._last_search:
            route: Route | None = self._last_route.back()
        else:
            route = self._search(here, to, active_rules)
        self._last_search = search
        self._last_route = route
        return route

    def _search(self, here: Place, to: Place, active_rules: ActiveRules) -> Route | None:
        """Search for a route. Those between the person's own places are kept, since they are taken daily."""
        own_places = self._own_places
        if here not in own_places or to not in own_places:
            is_away = here not in own_places
            return self._network.route(here.door, to.door, active_rules, self.fare_s, from_end=is_away)
        key = (here, to, active_rules, self.fare_s)
        if key not in self._commutes:
            self._commutes[key] = self._network.route(
                here.door, to.door, active_rules, self.fare_s, from_end=False
            )
        return self._commutes[key]


def straight_walk(start: complex, end: complex, speed: float) -> Route:
    """A walk from one point to another that follows no street, as through a house."""
    metres = abs(end - start)
    seconds = max(1, round(metres / speed))
    return Route([Leg(Means.WALK, seconds, Line([start, end], metres))], seconds)
