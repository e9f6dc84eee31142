"""Where one agent is and when, written into the event log as stays and legs with no gap between them."""

from dataclasses import replace

from ..base.chance import keyed_stream
from ..config.customs import Custom
from ..config.vocabulary import RULES, Activity, Means, Mode, Motive, Purpose
from ..network.legs import Leg, Route
from .bookings import Passage, Stage
from .detours import Detour
from .event_log import Move, Obstacle, Stay
from .person import Person
from .place import Place
from .place_kinds import LANDING_KIND
from .thoughts import AT_THE_OAR, IN_A_BOAT, ON_A_FERRY, SITUATIONS_WITHOUT_A_SHOP, Thought, ThoughtCue
from .world import World

ON_A_DETOUR = Motive(Purpose.DETOUR)
_MOTIVE_OF_ACTIVITY: dict[str, Motive] = {
    Activity.HOME: Motive(Purpose.HOME),
    Activity.SHOP: Motive(Purpose.WORK),
    Activity.FREE_TIME: Motive(Purpose.LEISURE),
    Activity.VISIT: Motive(Purpose.VISIT),
}


class Itinerary:
    """One agent's events. Each begins at `now`, and moves `now` on to its own end.

    Throughout, `activity` is an `Activity` and `mode` is a `Mode`.

    A subclass may override `go`, `travel` and `think`. Every trip passes through `travel`, and every
    rule-made thought about a stay or a routine trip through `think`.
    """

    def __init__(self, person: Person, world: World) -> None:
        settings = world.settings
        self.person = person
        self.log = world.log
        self.now = 0  # the second up to which the agent's life is settled
        self.at = person.home  # where the agent is at that second
        self._ferry_wait_s = settings.ferry_wait_s
        self._bookings = world.bookings
        self._afloat = ""  # what they do in the boat of the trip under way, if they are its passenger
        self._is_at_the_oar = False
        # The activity, the mode and the doing of a stay that has begun, and whose end is not yet known.
        self._open_stay: tuple[str, str, str] | None = None
        self._stay_start_s = 0
        self._motive = _MOTIVE_OF_ACTIVITY[Activity.HOME]  # of the stay or the trip that was last begun
        self._is_out_visiting = False  # whether that stay is a visit
        self._keeps_shop = person.keeps_shop
        self._to_work = "to the shop" if person.keeps_shop else "to work"
        if person.has_household and person.does_housework:
            self._to_work = "home"
        self._trip_number = 0
        # Thoughts have their own stream of random numbers, so that they cannot change where anyone goes.
        self._thought_stream = keyed_stream(settings.seed, "thoughts", person.agent_id)

    def go(self, route: Route, to: Place, activity: str, manner: str, custom: Custom | None = None) -> None:
        """Make a routine trip to where `activity` takes place. `manner` is a word such as "walking"."""
        self.set_out_for(activity, custom)
        goods = self._motive.goods
        if activity == Activity.HOME:
            activity_on_the_way = Activity.TRAVEL_HOME
            where = "home"
        elif activity == Activity.SHOP:
            activity_on_the_way = Activity.TRAVEL_TO_SHOP
            where = self._to_work
        else:
            activity_on_the_way = Activity.VISIT
            where = f"to {to.indefinite}, for {goods}" if goods else f"to {to.indefinite}"
        thought = self.think(activity_on_the_way, self.now, to)
        self.travel(route, to, activity_on_the_way, Mode.ROUTINE, f"{manner} {where}", thought)

    def go_by_boat(self, passage: Passage, to: Place, activity: str, custom: Custom | None) -> None:
        """Make a routine trip as a boat's passenger."""
        passage.voyage.aboard.append(self.person.agent_id)
        where = "home" if to is self.person.home else f"to {to.indefinite or to.label}"
        self._afloat = f"going {where} {passage.doing}"
        self.go(passage.route, to, activity, "walking", custom)

    def work(self, stage: Stage) -> None:
        """Wait for one stage of a round, and make it."""
        self.rest(stage.leave_s, Activity.SHOP, Mode.ROUTINE, stage.waiting)
        self.end_stay()
        self._motive = stage.motive
        self._is_at_the_oar = stage.is_rowed
        thought = self.think(AT_THE_OAR if self._is_at_the_oar else Activity.SHOP, self.now, stage.to)
        self.travel(stage.route, stage.to, Activity.SHOP, Mode.ROUTINE, stage.doing, thought)
        self._is_at_the_oar = False

    def set_out_for(self, activity: str, custom: Custom | None) -> None:
        """End the stay, and take up the next trip's reason. The way back from a visit keeps that visit's."""
        self.end_stay()
        if activity == Activity.VISIT or not self._is_out_visiting:
            self._motive = _motive_of(activity, custom)
        self._is_out_visiting = False

    def go_on_detour(self, route: Route, detour: Detour, activity: str) -> None:
        """Make the trip to a detour's place. The legs on foot show the thought of the mind that chose it."""
        self.end_stay()
        self._motive = ON_A_DETOUR
        moves = self.log.moves
        first_leg = len(moves)
        doing = f"walking to {detour.place.indefinite}"
        self.travel(route, detour.place, activity, Mode.DETOURING, doing, detour.thought)

        if detour.thought_by == RULES and not detour.sources:
            return  # `travel` has recorded just that, since those are the defaults of a `Move`
        for index in range(first_leg, len(moves)):
            if moves[index].leg.means == Means.WALK:
                moves[index] = moves[index]._replace(thought_by=detour.thought_by, sources=detour.sources)

    def travel(self, route: Route, to: Place, activity: str, mode: str, doing: str, thought: Thought) -> None:
        """Record a trip leg by leg, and arrive. `doing` and `thought` describe the legs on foot."""
        self.end_stay()
        if route.legs:
            self._trip_number += 1
        for leg in route.legs:
            if leg.means == Means.WALK:
                on_foot = "walking along the quay" if self._is_at_the_oar else doing
                self._move(leg, to, activity, mode, on_foot, thought)
            elif self._is_at_the_oar:
                self._move(leg, to, activity, mode, doing, thought)
            elif leg.means == Means.BOAT:
                self._move(leg, to, activity, mode, self._afloat, self.think(IN_A_BOAT, self.now, to))
            else:
                ferry_thought = self.think(ON_A_FERRY, self.now, to)
                self._wait_for_ferry(leg, to, activity, mode, ferry_thought)
                self._move(leg, to, activity, mode, "crossing by ferry", ferry_thought)
        self.at = to

    def _wait_for_ferry(self, ride: Leg, to: Place, activity: str, mode: str, thought: Thought) -> None:
        """Record the stay at the landing where a ride begins. It is shorter if a ferryman leaves sooner."""
        departure = self._bookings.next_ferry(ride, self.now, self._ferry_wait_s)
        if departure:
            departure.aboard.append(self.person.agent_id)
        door = replace(to.door, at=ride.path[0])  # no route ends at a landing, so only the point matters
        stay = Stay(
            person=self.person,
            start_s=self.now,
            end_s=departure.leave_s if departure else self.now + self._ferry_wait_s,
            activity=activity,
            mode=mode,
            doing="waiting for the ferry",
            thought=thought,
            place=Place(place_id="", label="ferry landing", kind=LANDING_KIND, door=door),
            motive=self._motive,
        )
        self.log.stays.append(stay)
        self.now = stay.end_s

    def _move(self, leg: Leg, to: Place, activity: str, mode: str, doing: str, thought: Thought) -> None:
        """Record one leg of the trip that is under way."""
        start_s = self.now
        self.now = end_s = start_s + leg.seconds
        move = Move(
            self.person,
            start_s,
            end_s,
            activity,
            mode,
            doing,
            thought,
            to,
            self._motive,
            self._trip_number,
            leg,
        )
        self.log.moves.append(move)

    def rest(
        self, until: int, activity: str, mode: str, doing: str = "", custom: Custom | None = None
    ) -> None:
        """Stay put until this second, if it is still to come. By default, `doing` follows from the activity.

        A rest that is like the one before it makes that stay longer, and does not begin another.
        """
        if until <= self.now:
            return
        stay = (activity, mode, doing)
        if stay != self._open_stay:
            self.end_stay()
            self._open_stay = stay
            self._stay_start_s = self.now
            self._motive = ON_A_DETOUR if mode == Mode.AT_DETOUR else _motive_of(activity, custom)
            self._is_out_visiting = is_visiting(activity, mode)
        self.now = until

    def end_stay(self) -> None:
        """Record the stay that is under way, if there is one, as ending now."""
        if self._open_stay is None:
            return
        activity, mode, doing = self._open_stay
        person, place, start_s = self.person, self.at, self._stay_start_s
        if self._is_out_visiting:
            thought = self.think(place.kind, start_s, place)
            doing = doing or f"visiting {place.indefinite}"
        else:
            thought = self.think(activity, start_s, place)
            doing = doing or at_rest(person, activity)
        self.log.stays.append(
            Stay(person, start_s, self.now, activity, mode, doing, thought, place, self._motive)
        )
        self._open_stay = None

    def note_obstacle(self, outcome: str, *, until_s: int, to: Place, causes: list[str]) -> None:
        """Record that the agent is cut off from a place, by the rules whose names are the `causes`."""
        self.log.obstacles.append(
            Obstacle(
                agent_id=self.person.agent_id,
                name=self.person.name,
                time_s=self.now,
                until_s=until_s,
                outcome=outcome,
                place_id=to.place_id,
                place=to.label,
                cause="; ".join(causes),
                at=self.at.door.at,
            )
        )

    def think(self, situation: str, time_s: int, place: Place, until_s: int = 0) -> ThoughtCue:
        """The cue for a rule-made thought that fits from `time_s` until `until_s`, or else until `now`."""
        if not self._keeps_shop:
            situation = SITUATIONS_WITHOUT_A_SHOP.get(situation, situation)
        return ThoughtCue(situation, time_s, until_s or self.now, place, self._motive, self._thought_stream)


def _motive_of(activity: str, custom: Custom | None) -> Motive:
    return custom.motive if custom and activity == Activity.VISIT else _MOTIVE_OF_ACTIVITY[activity]


def is_visiting(activity: str, mode: str) -> bool:
    """Whether a stay is a visit, on a detour or as an obligation."""
    return mode == Mode.AT_DETOUR or activity == Activity.VISIT


def at_rest(person: Person, activity: str) -> str:
    """What someone is doing during a stay that is no visit, in words such as "keeping shop"."""
    if activity == Activity.SHOP:
        return "keeping shop" if person.keeps_shop else person.background.at_work or "at work"
    if activity == Activity.HOME:
        return "at home"
    return "at leisure"
