"""Directs people in an episode, and carries their prompts: someone seeks another out, or is sent to."""

from dataclasses import dataclass

from ..config.story import Episode
from ..config.vocabulary import RULES, Activity
from ..engine.place import Place
from ..runfile.social_rows import Companions
from .agenda import appointment
from .character import Character
from .conversation import answered, asking
from .mind import Meeting
from .society import Society
from .story_lookup import StoryLookup
from .tasks import Task

_WORDS_S = 20


@dataclass
class Errand:
    runner: Character
    target: Character
    place: Place | None  # where the target is wanted; None if only to get on with their own task
    messenger: Character | None  # who has yet to be asked to run it


class Errands:
    def __init__(self, society: Society, lookup: StoryLookup, episode: Episode) -> None:
        self._society, self._lookup, self._end_s = society, lookup, episode.end_s
        self.orders: dict[Character, tuple[Place, str]] = {}
        self.claims: dict[Character, Task] = {}  # who has promised to see someone else's task through
        self.under_way: dict[Task, Errand] = {}
        self.hastened: list[Character] = []

    def order(
        self, who: Character, place: Place, doing: str, now_s: int, leader: Character | None = None
    ) -> None:
        """Go there at once and stay. With a leader, go their way at their pace."""
        actor, person = who.actor, who.person
        actor.fare_s, actor.loaded = (
            (leader.actor.fare_s, leader.actor.loaded) if leader else (person.fare_s, actor.loaded)
        )
        if self.orders.get(who) != (place, doing):
            self.orders[who], house = (place, doing), place.place_id.partition("/")[0]
            own = {each.place_id: Activity.SHOP for each in person.shops} | {
                person.home.place_id: Activity.HOME
            }
            actor.agenda.hold(
                appointment(now_s, self._end_s, place, doing, True, own.get(house, Activity.VISIT))
            )
            self._society.rouse(who, urgent=True)

    def stand_by(self, who: Character, now_s: int, doing: str = "") -> None:
        place = self.bound_for(who)
        self.order(who, place, doing or f"in {place.label}", now_s)

    def bound_for(self, who: Character) -> Place:
        return self.orders[who][0] if who in self.orders else who.actor.at

    def same(self, a: Place, b: Place) -> bool:
        return self._society.presence.spot(a) == self._society.presence.spot(b)

    def is_at(self, who: Character, place: Place, now_s: int) -> bool:
        return (
            who.actor.there_from_s <= now_s
            and self.same(who.actor.at, place)
            and self.same(self.bound_for(who), place)
        )

    def say(self, who: Character, other: Character, words: str, now_s: int) -> None:
        meeting = Meeting(who, other, now_s, now_s + _WORDS_S, who.actor.at, who.actor.at.door.at)
        self._society.record(self._society.begin(meeting), meeting, [(who, words)], RULES)

    def ask(
        self, sender: Character, others: list[Character], kind: str, what: str, task: Task, now_s: int
    ) -> list[Character]:
        """Returns those who say yes."""
        society, agreed = self._society, []
        choices = [asking(sender, each, now_s, kind, what, self._lookup.willing[each]) for each in others]
        for choice, verdict in zip(choices, society.decide(choices), strict=True):
            meeting = Meeting(
                sender, choice.who, now_s, now_s + _WORDS_S, sender.actor.at, sender.actor.at.door.at
            )
            key, lines = (
                society.begin(meeting),
                [(sender, society.habits.line(kind, 0, what=what)), (choice.who, verdict.words)],
            )
            society.record(key, meeting, lines, verdict.mind)
            if answered(society, sender, choice, verdict, what, task.milestone.name, key, task.who):
                society.rouse(choice.who, f"{sender.person.name} has asked me {what}.")
                agreed.append(choice.who)
        return agreed

    def lead(
        self, leader: Character, followers: list[Character], place: Place, task: Task, now_s: int
    ) -> None:
        for each in followers:
            if not self.same(each.actor.at, place):
                self._society.note(Companions(leader.subject.id, each.subject.id, now_s, place.label))
            self.claims[each] = task
            self.order(each, place, f"in {place.label}", now_s, leader)

    def advance(self, task: Task, free: set[Character], now_s: int) -> None:
        """The runner makes for wherever the other is bound, and speaks once they are together and free."""
        errand = self.under_way[task]
        runner, other = errand.runner, errand.messenger or errand.target
        place = self._lookup.as_guest(place) if not (place := self.bound_for(other)).indefinite else place
        if not (self.is_at(runner, place, now_s) and self.is_at(other, place, now_s) and other in free):
            self.order(runner, place, f"looking for {other.person.name}", now_s)
        elif errand.messenger:
            if self.ask(
                runner, [other], "request", f"to go to {errand.target.person.name} for me", task, now_s
            ):
                self.claims[other], errand.runner, errand.messenger = task, other, None
                self.order(other, self.bound_for(other), f"looking for {errand.target.person.name}", now_s)
            else:
                self.drop(task, now_s)
        else:
            self._deliver(task, errand, now_s)

    def _deliver(self, task: Task, errand: Errand, now_s: int) -> None:
        runner, target, place = errand.runner, errand.target, errand.place
        what = f"to come to {place.label}" if place else "to make haste"
        what += f", for {task.who.person.name}" * (runner is not task.who)
        agreed = self.ask(runner, [target], "request", what, task, now_s)
        self.hastened += agreed
        self.drop(task, now_s)
        if place:
            self.order(runner, place, f"in {place.label}", now_s)
            self.lead(runner, agreed, place, task, now_s)

    def drop(self, task: Task, now_s: int) -> None:
        """The runner goes back, unless promised to another task. A messenger is then free."""
        if errand := self.under_way.pop(task, None):
            task.asked[errand.target], place = now_s, errand.place or task.place
            if self.claims.get(errand.runner, task) is task:
                self.order(errand.runner, place, f"in {place.label}", now_s)
                self.claims.pop(errand.runner, None)
