"""Where one agent is and when, written into the diary as stays and legs with no gap between them."""

from ..base.chance import lot_at, stream
from ..config import routine as r
from ..config.settings import Settings
from ..config.vocabulary import AT_DETOUR, ROUTINE
from ..network.routing import Route
from .event_log import Diary, Move, Obstacle, Stay
from .mind import Person, Place
from .thoughts import Voice


class Tracks:
    def __init__(self, person: Person, home: Place, settings: Settings, voice: Voice, diary: Diary) -> None:
        self.now, self.at = 0, home
        self._person, self._settings, self._voice, self._diary = person, settings, voice, diary
        self._stay: tuple[int, str, str, str] | None = (
            None  # the start, activity, mode and doing of the one under way
        )
        self._trips = 0
        self._thoughts = stream(settings.seed, "thoughts", person.agent_id)  # apart, so that they move nobody

    def go(self, route: Route, to: Place, activity: str, manner: str) -> None:
        """A routine trip to where `activity` takes place."""
        if activity == r.HOME:
            label, where = r.TRAVEL_HOME, "home"
        elif activity == r.SHOP:
            label, where = r.TRAVEL_TO_SHOP, "to the shop" if self._person.keeps_shop else "to work"
        else:
            label, where = r.VISIT, f"to {to.indefinite}"
        self.travel(route, to, label, ROUTINE, f"{manner} {where}", self._think(label, self.now, to))

    def travel(self, route: Route, to: Place, activity: str, mode: str, doing: str, thought: str) -> None:
        self.end_stay()
        self._trips += bool(route.legs)
        diary, wait_s = self._diary, self._settings.ferry_wait_s
        for leg in route.legs:
            told = doing, thought
            if leg.means == "ferry":
                told = "crossing by ferry", self._think("ferry", self.now, to)
                landing = Place("", "ferry landing", "landing", to.door._replace(at=leg.path[0]))
                times = self.now, self.now + wait_s
                diary.stays.append(
                    Stay(self._person, *times, activity, mode, "waiting for the ferry", told[1], landing)
                )
                self.now += wait_s
            times = self.now, self.now + leg.seconds
            diary.moves.append(Move(self._person, *times, activity, mode, *told, to, self._trips, leg))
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
            visiting = mode == AT_DETOUR or activity == r.VISIT
            thought = self._think(self.at.kind if visiting else activity, start, self.at)
            doing = doing or (
                f"visiting {self.at.indefinite}" if visiting else at_rest(self._person, activity)
            )
            self._diary.stays.append(
                Stay(self._person, start, self.now, activity, mode, doing, thought, self.at)
            )
            self._stay = None

    def note_obstacle(self, until: int, waits: bool, to: Place, causes: list[str]) -> None:
        outcome, person = "waited" if waits else "gave up", self._person
        facts = self.now, until, outcome, to.place_id, to.label, "; ".join(causes)
        self._diary.obstacles.append(Obstacle(person.agent_id, person.name, *facts, self.at.door.at))

    def _think(self, situation: str, time_s: int, place: Place, until_s: int = 0) -> str:
        chance = lot_at(self._thoughts, time_s)
        if not self._person.keeps_shop:
            situation = {r.SHOP: "WORK", r.TRAVEL_TO_SHOP: "TRAVEL_TO_WORK"}.get(situation, situation)
        return self._voice.think(self._person, situation, time_s, until_s or self.now, place, chance)


def at_rest(person: Person, activity: str) -> str:
    if activity == r.SHOP:
        return "keeping shop" if person.keeps_shop else "at work"
    return "at home" if activity == r.HOME else "at leisure"
