"""Where one agent is and when, written into the diary as stays and legs with no gap between them."""

from ..base.chance import keyed_stream, uniform_at
from ..config.settings import Settings
from ..config.vocabulary import Activity, Mode
from ..network.routing import Route
from .event_log import EventLog, Move, Obstacle, Stay
from .person import Person
from .place import Place
from .thoughts import RuleThoughts


class Itinerary:
    def __init__(
        self, person: Person, home: Place, settings: Settings, rule_thoughts: RuleThoughts, log: EventLog
    ) -> None:
        self.now, self.at = 0, home
        self.person, self._settings, self._rule_thoughts, self.log = person, settings, rule_thoughts, log
        self._stay: tuple[int, str, str, str] | None = (
            None  # the start, activity, mode and doing of the one under way
        )
        self._trips = 0
        self._thoughts = keyed_stream(
            settings.seed, "thoughts", person.agent_id
        )  # apart, so that they move nobody

    def go(self, route: Route, to: Place, activity: str, manner: str) -> None:
        """A routine trip to where `activity` takes place."""
        if activity == Activity.HOME:
            label, where = Activity.TRAVEL_HOME, "home"
        elif activity == Activity.SHOP:
            label, where = Activity.TRAVEL_TO_SHOP, "to the shop" if self.person.keeps_shop else "to work"
        else:
            label, where = Activity.VISIT, f"to {to.indefinite}"
        self.travel(route, to, label, Mode.ROUTINE, f"{manner} {where}", self.think(label, self.now, to))

    def travel(self, route: Route, to: Place, activity: str, mode: str, doing: str, thought: str) -> None:
        self.end_stay()
        self._trips += bool(route.legs)
        log, wait_s = self.log, self._settings.ferry_wait_s
        for leg in route.legs:
            told = doing, thought
            if leg.means == "ferry":
                told = "crossing by ferry", self.think("ferry", self.now, to)
                landing = Place("", "ferry landing", "landing", to.door._replace(at=leg.path[0]))
                times = self.now, self.now + wait_s
                log.stays.append(
                    Stay(self.person, *times, activity, mode, "waiting for the ferry", told[1], landing)
                )
                self.now += wait_s
            times = self.now, self.now + leg.seconds
            log.moves.append(Move(self.person, *times, activity, mode, *told, to, self._trips, leg))
            self.now += leg.seconds
        self.at = to

    def rest(self, until: int, activity: str, mode: str, doing: str = "") -> None:
        """`doing` is by default what the activity suggests."""
        if until > self.now:
            if not self._stay or self._stay[1:] != (activity, mode, doing):
                self.end_stay()
                self._stay = self.now, activity, mode, doing
            self.now = until

    def end_stay(self) -> None:
        if self._stay:
            start, activity, mode, doing = self._stay
            visiting = mode == Mode.AT_DETOUR or activity == Activity.VISIT
            thought = self.think(self.at.kind if visiting else activity, start, self.at)
            doing = doing or (
                f"visiting {self.at.indefinite}" if visiting else at_rest(self.person, activity)
            )
            self.log.stays.append(Stay(self.person, start, self.now, activity, mode, doing, thought, self.at))
            self._stay = None

    def note_obstacle(self, until: int, waits: bool, to: Place, causes: list[str]) -> None:
        outcome, person = "waited" if waits else "gave up", self.person
        facts = self.now, until, outcome, to.place_id, to.label, "; ".join(causes)
        self.log.obstacles.append(Obstacle(person.agent_id, person.name, *facts, self.at.door.at))

    def think(self, situation: str, time_s: int, place: Place, until_s: int = 0) -> str:
        chance = uniform_at(self._thoughts, time_s)
        if not self.person.keeps_shop:
            at_work: dict[str, str] = {Activity.SHOP: "WORK", Activity.TRAVEL_TO_SHOP: "TRAVEL_TO_WORK"}
            situation = at_work.get(situation, situation)
        return self._rule_thoughts.think(self.person, situation, time_s, until_s or self.now, place, chance)


def at_rest(person: Person, activity: str) -> str:
    if activity == Activity.SHOP:
        return "keeping shop" if person.keeps_shop else "at work"
    return "at home" if activity == Activity.HOME else "at leisure"
