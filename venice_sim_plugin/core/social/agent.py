"""An agent who meets others: one who keeps in step with the clock, and has an inner life."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ..config.vocabulary import Activity, Means, Mode
from ..engine.agent import Agent, Life
from ..engine.check import Check
from ..engine.person import Person
from ..engine.place import Place
from ..engine.plan import Obligation, Plan
from ..engine.timed_network import ActiveRules
from ..engine.world import World
from ..network.legs import Leg, Line, Route
from ..network.routing import SAME_DOOR_M
from .agenda import Agenda
from .itinerary import SocialItinerary, Trip
from .memory import GOOD, Memory, MemoryKind, Subject, SubjectKind

_LONG_AGO_S = -(10**9)
_AT_ONCE_S = 60  # an obligation that begins within this time is due at once
_REFLECTION_WEIGHT = 3  # a reflection sways an attitude as much as this many other memories


class Roused(Exception):
    """Thrown into an agent's life to interrupt it, because their agenda has changed from `time_s` on."""

    def __init__(self, time_s: int) -> None:
        super().__init__(time_s)
        self.time_s = time_s


@dataclass(eq=False, repr=False, slots=True)  # a repr would follow every acquaintance
class InnerLife:
    """What one agent remembers, whom and which places they know, and what news they have."""

    memories: list[Memory] = field(default_factory=list)  # the memory stream, oldest first
    importance_since_reflection: int = 0  # summed over the memories stored since they last reflected
    # By a subject's id: the sum of the feelings in their memories of it.
    attitudes: dict[str, int] = field(default_factory=dict)
    known_place_ids: set[str] = field(default_factory=set)
    liked_place: Place | None = None  # the last one that pleased them
    # Only the keys count. Unlike a set, a dict keeps the order in which they were made.
    acquaintances: dict[SocialAgent, None] = field(default_factory=dict)
    # By agent id: the reflection that made each a friend. The latest comes last.
    friends: dict[str, Memory] = field(default_factory=dict)
    learnt_s: dict[str, int] = field(default_factory=dict)  # by item id: when they learnt each piece of news
    # By item id: those whom they have told it or heard it from, and so need not tell.
    shared_with: defaultdict[str, set[SocialAgent]] = field(default_factory=lambda: defaultdict(set))

    def store(self, memory: Memory) -> None:
        """Number a memory, add it to the stream, and let it sway their attitude to its subject."""
        self.memories.append(memory)
        memory.number = len(self.memories)
        memory.recalled_s = memory.time_s

        is_reflection = memory.kind == MemoryKind.REFLECTION
        if not is_reflection:
            self.importance_since_reflection += memory.importance
        subject = memory.about
        if subject is None:
            return
        if memory.feeling:
            weight = _REFLECTION_WEIGHT if is_reflection else 1
            self.attitudes[subject.id] = self.attitudes.get(subject.id, 0) + memory.feeling * weight
        if is_reflection and subject.kind == SubjectKind.PERSON:
            # The latest reflection on someone decides whether they are a friend.
            self.friends.pop(subject.id, None)
            if memory.feeling == GOOD:
                self.friends[subject.id] = memory

    def dislikes(self, other: SocialAgent) -> bool:
        """Return whether their bad memories of someone outweigh the good."""
        return self.attitudes.get(other.agent_id, 0) < 0


class SocialAgent(Agent):
    """An agent who meets others, and so also has an inner life and an agenda that can change.

    A plain agent's life runs ahead to their next chance of a detour. A social agent's life also pauses
    before every departure, until the clock gets there. While it is paused it can be `Roused`, and then
    starts afresh from the agenda. A trip that is under way is never interrupted.
    """

    def __init__(
        self,
        person: Person,
        plan: Plan,
        world: World,
        *,
        rank: int,
        sociability: float,
        has_language_mind: bool,
        report_trip: Callable[[SocialAgent, Trip], None],
    ) -> None:
        super().__init__(person, plan, world)
        self.agent_id = person.agent_id
        self.name = person.name
        self.rank = rank  # their position in `Society.agents`, and in the scheduler's queue
        self.sociability = sociability  # multiplies their chances of talking and the like; 1 is usual
        self.has_language_mind = has_language_mind
        self.subject = Subject(SubjectKind.PERSON, person.agent_id, person.name)  # in others' memories
        self.inner = InnerLife()

        routine = list(plan.obligations)
        self.agenda = Agenda(routine, person.home)
        self.itinerary = SocialItinerary(person, world, partial(report_trip, self))
        places_at_start = [obligation.place for obligation in routine if obligation.start_s <= 0]
        self.itinerary.at = places_at_start[-1] if places_at_start else person.home

        self.agenda_changed = False  # since they began to follow it
        self.is_paused = False  # waiting only for the clock, and not for a mind's answer about a detour
        self.is_at_detour = False  # at a detour's place, or on the way there
        self.carries_load = False
        self.talking_until_s = _LONG_AGO_S  # the end of their latest conversation

    @property
    def place(self) -> Place:
        """The place where they are, or to which they are on the way."""
        return self.itinerary.at

    @property
    def there_from_s(self) -> int:
        """The time up to which their itinerary is written. For someone on the way, it is their arrival."""
        return self.itinerary.now

    def seconds_to(self, place: Place, time_s: int) -> int:
        """Return how long a trip to a place would take if it began at `time_s`; 0 if there is no way."""
        route = self.open_route(place, time_s)
        return route.seconds if route else 0

    def live(self) -> Life:
        """Follow the agenda to the end of the run, and take it up anew each time that they are roused."""
        itinerary = self.itinerary
        while True:
            self.agenda_changed = False
            # Someone who has come early to an obligation does not go back to those before it.
            since_s = max(itinerary.now, self.current.start_s)
            # An obligation that is just over stands in for the last one, so nothing holds them back.
            self.current = Obligation(
                start_s=0,
                end_s=itinerary.now,
                activity=Activity.HOME,
                place=itinerary.at,
                leave_at_start=False,
                allows_detours=False,
            )
            try:
                yield from self.follow(self.agenda.after(since_s))
                return
            except Roused as roused:
                self.wait(roused.time_s, self.current)

    def pause_until(self, time_s: int) -> Life:
        """Wait in the scheduler's queue until the clock reaches this time.

        The queue holds only checks, so a pause is an empty check. `is_paused` keeps it from any mind.
        """
        time_s = max(time_s, self.itinerary.now)
        self.is_paused = True
        try:
            yield Check(time_s=time_s, last_s=time_s)
        finally:
            self.is_paused = False

    def dwell(self, until_s: int, activity: str) -> Life:
        """Stay at a detour's place until the visit ends, or until something urgent cuts it short."""
        self.is_at_detour = True
        try:
            yield from self.pause_until(until_s)
        except Roused as roused:
            until_s = roused.time_s
        self.is_at_detour = False
        self.itinerary.rest(until_s, activity, Mode.AT_DETOUR)

        # If a changed agenda has something for them now, they go straight there and not back first.
        now_s = self.itinerary.now
        if self.agenda_changed and self.agenda.between(now_s, now_s + _AT_ONCE_S):
            raise Roused(now_s)

    def go_to(self, due: Obligation, on_time: bool = False, loaded: bool = False) -> Obligation:
        """Go to an obligation's place, at a loaded pace if an episode has given them a load."""
        return super().go_to(due, on_time, loaded or self.carries_load)

    def route_to(self, to: Place, active_rules: ActiveRules) -> Route | None:
        """Find the way to a place, while the `active_rules` are in force.

        Between places that join the street at the same point, as a house's rooms do, it is a straight line.
        """
        start = self.itinerary.at.door
        end = to.door
        if start.foot == end.foot:
            length_m = abs(start.at - end.at)
            if length_m > SAME_DOOR_M:
                seconds = max(1, round(length_m / self.world.settings.walk_speed))
                leg = Leg(means=Means.WALK, seconds=seconds, course=Line([start.at, end.at], length_m))
                return Route([leg], seconds)
        return super().route_to(to, active_rules)
