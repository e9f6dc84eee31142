"""Who is where in each window: at one spot, or passing in one street."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..base.chance import keyed_uniform
from ..config.customs import Custom
from ..config.social_habits import Occasion, SocialHabits
from ..config.vocabulary import Means, Purpose
from ..engine.place import Place
from ..engine.timed_network import TimedNetwork
from .agent import SocialAgent
from .itinerary import Trip
from .spots import Spots
from .time_queue import TimeQueue
from .traffic import HeadOn, Passing, Traffic

_FOREVER_S = 2**40
_TURN_STEP_S = 5 * 60  # turns fall on the marks at which every window may begin


@dataclass(slots=True, eq=False, kw_only=True)
class SpotStay:
    """One agent's time at one place, from one trip to the next, whatever they do meanwhile.

    To go to another place of the same spot, as from a home to the shop below, begins a new stay.
    """

    agent: SocialAgent
    place: Place
    spot: int
    start_s: int
    end_s: int = _FOREVER_S  # until their next trip begins
    came_from_elsewhere: bool = True  # and not from another place of the same spot
    goods: str = ""  # that they came to buy
    custom: Custom | None = None  # of the obligation that brought them
    silent_until_s: int = 0  # of a visit for worship: when mass is over

    @property
    def is_at_own_place(self) -> bool:
        """Whether they are at their own home, shop or workplace."""
        return self.place is self.agent.person.home or self.place in self.agent.person.shops

    @property
    def is_at_work(self) -> bool:
        """Whether they are at their own shop or workplace. Housework does not count."""
        return self.place in self.agent.person.shops and not self.agent.person.does_housework


class SideBySide(NamedTuple):
    """Two agents set out together for one place."""

    time_s: int
    end_s: int
    agent: SocialAgent
    other: SocialAgent
    at: complex


# What can happen in a window. A stay stands for the arrival with which it begins.
Happening = SpotStay | HeadOn | Passing | SideBySide


class Presence:
    """Keeps track of where everyone is.

    It is told of each trip as the trip begins, and files the arrival, and all that will happen on the
    way, under their times. `advance` then hands these out window by window.

    `places` are those that `add_trip` can report as walked by.
    """

    def __init__(
        self, network: TimedNetwork, places: Iterable[Place], habits: SocialHabits, seed: int
    ) -> None:
        self.spots = Spots()
        self._habits = habits
        self._seed = seed
        strangers_talk, _ = habits.occasions[Occasion.STREET].opens
        self._traffic = Traffic(network, places, self._expect, strangers_meet=strangers_talk > 0)
        self._coming = TimeQueue[Happening]()
        self._departures = TimeQueue[SpotStay]()
        self._latest_stay: dict[SocialAgent, SpotStay] = {}  # which may be still to begin
        self._stays: dict[int, list[SpotStay]] = defaultdict(list)  # by spot, in the latest window
        self._crowded_spots: set[int] = set()  # those with more than one stay
        self._stirred_spots: set[int] = set()  # where a visitor came, or mass ended, in the latest window
        self._ends_of_mass = TimeQueue[int]()  # each a spot
        self._setting_out: dict[tuple[int, int, int, int], SocialAgent] = {}  # by a trip's times and spots
        self._now_s = 0  # the end of the latest window

    def watch(self, place: Place, keeper: SocialAgent | None) -> None:
        """From now on, report a `Passing` for each alert walk by a keeper's door, and any by a sight."""
        self._traffic.watch(place, self.spots.of(place), keeper)

    def add_arrival(self, agent: SocialAgent, place: Place, time_s: int, goods: str = "") -> SpotStay:
        """Note that an agent is at a place from this time until their next trip, and return that stay."""
        self._traffic.note_door(place)
        spot = self.spots.of(place)
        previous = self._latest_stay.get(agent)
        stay = SpotStay(
            agent=agent,
            place=place,
            spot=spot,
            start_s=time_s,
            came_from_elsewhere=previous is not None and previous.spot != spot,
            goods=goods,
        )
        self._latest_stay[agent] = stay
        self._coming.add(time_s, stay)
        return stay

    def add_trip(self, agent: SocialAgent, trip: Trip) -> list[str]:
        """Note all that follows from a trip, and return the ids of the places that it walks by."""
        self._end_stay(self._latest_stay[agent], trip.start_s)
        for wait in trip.ferry_waits:
            spot = self.spots.of_landing(wait.place)
            stay = SpotStay(agent=agent, place=wait.place, spot=spot, start_s=wait.start_s)
            self._coming.add(wait.start_s, stay)
            self._end_stay(stay, wait.end_s)
        goods = trip.moves[-1].motive.goods if trip.moves else ""
        stay = self.add_arrival(agent, trip.destination, trip.end_s, goods)
        if trip.due and trip.due.custom:
            stay.custom = trip.due.custom
            if stay.custom.purpose == Purpose.WORSHIP and Occasion.CHURCH in self._habits.occasions:
                stay.silent_until_s = max(trip.end_s, trip.due.end_s - self._habits.after_worship_s)
                self._ends_of_mass.add(stay.silent_until_s, stay.spot)
        if not (trip.moves and agent.has_inner_life):
            return []

        self._find_companion(agent, trip, stay.spot)
        is_alert = (
            keyed_uniform(self._seed, f"alert {trip.start_s}", agent.agent_id) < self._habits.alert_share
        )
        place_ids = []
        for move in trip.moves:
            if move.leg.means == Means.WALK:
                place_ids += self._traffic.add_walk(agent, move, self._now_s, is_alert=is_alert)
        return place_ids

    def _find_companion(self, agent: SocialAgent, trip: Trip, to_spot: int) -> None:
        """Pair an agent with anyone who makes the same trip at the same time."""
        key = (trip.start_s, trip.end_s, self.spots.of(trip.origin), to_spot)
        other = self._setting_out.pop(key, None)
        if other is None:
            self._setting_out[key] = agent
        else:
            self._coming.add(
                trip.start_s, SideBySide(trip.start_s, trip.end_s, other, agent, trip.origin.door.at)
            )

    def advance(self, start_s: int, end_s: int) -> list[Happening]:
        """Move on to the next window, and return its happenings in order of time.

        Every trip that begins before the window's end must have been added.
        """
        self._now_s = end_s
        self._setting_out = {}
        self._stirred_spots = set(self._ends_of_mass.take_before(end_s))
        happenings = []
        for happening in self._coming.take_before(end_s):
            if isinstance(happening, SpotStay):
                if happening.end_s <= happening.start_s:
                    continue  # they left as soon as they came
                self._enter(happening)
            happenings.append(happening)
        # Whoever leaves at the window's very start is gone too. Those who leave during it still count.
        for stay in self._departures.take_before(start_s + 1):
            self._leave(stay)
        return happenings

    def stays_at(self, spot: int) -> list[SpotStay]:
        """Return the stays at a spot that overlap the latest window, in order of arrival."""
        return self._stays[spot]

    def at_work(self, spot: int, time_s: int) -> list[SpotStay]:
        """Return the stays of all who are in their own shop or workplace at this spot and moment."""
        return [
            stay
            for stay in self._stays[spot]
            if stay.start_s <= time_s < stay.end_s and stay.place in stay.agent.person.shops
        ]

    def crowds(self, start_s: int) -> list[list[SpotStay]]:
        """Return the stays at each spot where several people turn to each other in the latest window.

        Each spot has its turn at fixed intervals, and whenever it is stirred.
        """
        spots = self._crowded_spots
        steps = self._habits.turn_s // _TURN_STEP_S
        if steps:
            step, seconds_past = divmod(start_s, _TURN_STEP_S)
            phases = self.spots.phases
            in_turn = [] if seconds_past else [spot for spot in spots if (step + phases[spot]) % steps == 0]
            spots = (spots & self._stirred_spots).union(in_turn)
        return [self._stays[spot] for spot in sorted(spots)]

    def _expect(self, encounter: HeadOn | Passing) -> None:
        self._coming.add(encounter.time_s, encounter)

    def _end_stay(self, stay: SpotStay, time_s: int) -> None:
        stay.end_s = time_s
        self._departures.add(time_s, stay)

    def _enter(self, stay: SpotStay) -> None:
        stays = self._stays[stay.spot]
        stays.append(stay)
        if not stay.is_at_own_place:
            self._stirred_spots.add(stay.spot)
        if len(stays) > 1:
            self._crowded_spots.add(stay.spot)

    def _leave(self, stay: SpotStay) -> None:
        stays = self._stays[stay.spot]
        if stay in stays:  # one that took no time was never entered
            stays.remove(stay)
            if len(stays) <= 1:
                self._crowded_spots.discard(stay.spot)
