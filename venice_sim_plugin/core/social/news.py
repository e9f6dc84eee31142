"""What there is to know, how each person came to know it, and what they do about it."""

from collections.abc import Iterator

from ..base.text import DAY_S, day_and_time, some
from ..config.story import Story
from ..config.vocabulary import Activity
from ..engine.place import Place
from ..engine.plan import Obligation
from ..runfile.social_rows import ItemRow, Knowledge
from .agenda import Shunned, appointment
from .character import Character, Item
from .mind import Choice, Option
from .presence import Crossing, Passing, Visit
from .society import Society
from .story_lookup import StoryLookup

_WORTH_GOING_S = _LOOKING_S = 20 * 60
_LEAVING_S, _MOST_NAMED = 60, 6


def attending(item_id: str) -> str:
    return f"attending {item_id}"


class News:
    def __init__(self, society: Society, lookup: StoryLookup, story: Story) -> None:
        self._society, self._lookup = society, lookup
        self.items = {each.name: lookup.item(each) for each in story.news}
        self._unborn, self._states = list(self.items.values()), list[tuple[Item, Place]]()
        self._stirred: list[tuple[Character, Item]] = []
        for item in self._unborn:
            place = (item.place.place_id, item.place.label) if item.place else ("", "")
            society.note(ItemRow(item.item_id, item.kind, item.text, *place, item.start_s, item.end_s))
            if item.kind == "state" and item.place:
                society.presence.watch(item.place)

    def seed(self, now_s: int) -> None:
        """A gathering is in its host's mind from the start; all else comes at its time."""
        due = [each for each in self._unborn if each.start_s <= now_s or each.kind == "gathering"]
        for item in due:
            self._unborn.remove(item)
            if item.kind == "state" and item.place:
                self._states.append((item, item.place))
            for who in item.holders:
                self.learn(who, item, now_s, "voice" if item.kind == "voice" else "knew")
                if item.kind == "gathering":
                    self.attend(who, item, now_s)

    def witness(self, happened: list[Visit | Crossing | Passing], start_s: int, now_s: int) -> None:
        """Whoever is at a changed place, or walks by its door, sees it. A closed one they leave."""
        society = self._society
        self._recall_gatherings(start_s, now_s)
        self._states = [(item, place) for item, place in self._states if item.end_s > start_s]
        for item, place in self._states:
            spot = society.presence.spot(place)
            for visit in society.presence.here[spot]:
                self.learn(who := society.people[visit.who], item, max(start_s, visit.start_s), "seen")
                if item.closes and visit.end_s > now_s and item.end_s > now_s:
                    self._go_and_look(who, item, place, now_s, urgent=True)
            for each in happened:
                if isinstance(each, Passing) and each.spot == spot:
                    self.learn(society.people[each.who], item, each.time_s, "seen")

    def _recall_gatherings(self, start_s: int, now_s: int) -> None:
        """In its last window, those who are there take note of each other."""
        society = self._society
        for item in self.items.values():
            if item.kind == "gathering" and item.place and start_s < item.end_s - _LEAVING_S <= now_s:
                visits = society.presence.here[society.presence.spot(item.place)]
                there = [
                    society.people[each.who]
                    for each in sorted(visits, key=lambda each: each.who)
                    if each.place is item.place
                ]
                there = [who for who in dict.fromkeys(there) if item.item_id in who.heard]
                for who in there:
                    others = some(
                        [each.person.name for each in there[: _MOST_NAMED + 1] if each is not who],
                        _MOST_NAMED + 1,
                    )
                    society.remember(
                        who, now_s, "attended", item.subject, what=item.item_id, other=others or "nobody"
                    )

    def learn(
        self,
        who: Character,
        item: Item,
        time_s: int,
        how: str,
        source: Character | None = None,
        key: str | None = None,
    ) -> bool:
        """Whether it is new to them, and stays in their mind."""
        society = self._society
        if item.item_id in who.heard:
            return False
        who.heard[item.item_id] = time_s
        society.note(
            Knowledge(who.subject.id, item.item_id, time_s, source.subject.id if source else None, key, how)
        )
        name = source.person.name if source else ""
        society.remember(who, time_s, how, item.subject, -item.closes, news=item.text, other=name)
        if not (society.remembers or who in item.holders):
            return False
        if item.place and society.world.city.has(item.place):
            society.learn_places(who, time_s, "heard of" if source else "walked by", [item.place.place_id])
        if item.kind in ("state", "voice"):
            self._stirred.append((who, item))
        return True

    def worth_telling(self, who: Character, time_s: int) -> Iterator[Item]:
        for item_id, since_s in who.heard.items():
            item = self.items[item_id]
            over = item.kind in ("gathering", "state") and item.end_s <= time_s
            if (
                item.tell
                and since_s < time_s
                and not over
                and (self._society.remembers or who in item.holders)
            ):
                yield item

    def closed_to(self, who: Character, place: Place) -> bool:
        spot = self._society.presence.spot
        return any(
            item.closes and item.item_id in who.heard and spot(at) == spot(place) for item, at in self._states
        )

    @property
    def any_closed(self) -> bool:
        return any(item.closes for item, _ in self._states)

    def invites(self, item: Item, now_s: int) -> bool:
        return (
            item.kind == "gathering"
            and self._society.settings.planning == "on"
            and item.end_s - now_s >= _WORTH_GOING_S
        )

    def inclination(self, who: Character, teller: Character, item: Item) -> tuple[str, float]:
        """What they are invited to, and the rule mind's chance of a yes; -1 if they may not go."""
        chances, agenda, (start_s, end_s) = self._society.habits.chances, who.actor.agenda, item[5:7]
        what = f"to {item.item_id}, on {day_and_time(start_s)}"
        dues = agenda.between(start_s, end_s)
        work_s = sum(
            min(each.end, end_s) - max(each.start, start_s) for each in dues if each.activity == Activity.SHOP
        )
        chance = (
            chances["accepts"] * who.sociability * (chances["clash"] if 2 * work_s > end_s - start_s else 1)
        )
        disliked = who.attitude.get(teller.subject.id, 0) < 0
        return what, -1 if agenda.bound(start_s, end_s) else min(1, chance) / (1 + disliked)

    def attend(self, who: Character, item: Item, now_s: int) -> None:
        if item.place:
            who.actor.agenda.add(appointment(item.start_s, item.end_s, item.place, attending(item.item_id)))
            self._society.rouse(
                who, f"I am going to {item.item_id}." * (item.start_s // DAY_S == now_s // DAY_S)
            )

    def react(self, now_s: int) -> None:
        society, cases, choices = self._society, [], []
        for who, item in self._stirred:
            place = item.place or self._lookup.mentioned(item.text, who)
            if item.closes and place:
                self._shun(who, item, place, now_s)
            if place and item.end_s > now_s and not who.actor.agenda.bound(now_s, now_s + _LOOKING_S):
                voice = item.kind == "voice"
                chance = 1 if voice else min(1, society.habits.chances["looks"] * who.sociability)
                options = [
                    Option("go", f"Go to {place.label} now.", chance),
                    Option("carry on", "Carry on with your day.", 1 - chance),
                ]
                lead = "A voice within you says" if voice else "You have just learnt"
                choices.append(Choice(who, now_s, "reaction", f"{lead}: {item.text}", options))
                cases.append((who, item, place))
        self._stirred = []
        for (who, item, place), verdict in zip(cases, society.decide(choices), strict=True):
            if verdict.option == 0:
                society.remember(who, now_s, "resolved", item.subject, what=f"go to {place.label}")
                self._go_and_look(who, item, place, now_s)

    def _go_and_look(
        self, who: Character, item: Item, place: Place, now_s: int, urgent: bool = False
    ) -> None:
        place = self._lookup.street_before(place) if item.closes else place
        voice = item.kind == "voice"
        start_s = max(now_s, who.actor.there_from_s)
        end_s = (
            start_s
            + who.actor.seconds_to(place, start_s)
            + (item.end_s - item.start_s if voice else _LOOKING_S)
        )
        doing = (
            "following an inner voice" if voice else "looking on" if item.closes else "seeing for themselves"
        )
        who.actor.agenda.add(appointment(now_s, end_s, place, doing, at_once=True))
        self._society.rouse(who, item.text, urgent)

    def _shun(self, who: Character, item: Item, place: Place, now_s: int) -> None:
        """While it is closed, what would take them there keeps them at home, or else outside its door."""
        spot, home = self._society.presence.spot, who.person.home
        instead = Obligation(now_s, item.end_s, Activity.HOME, home, True, False)
        if spot(home) == spot(place):
            instead = appointment(now_s, item.end_s, self._lookup.street_before(place), "shut out")
        affected = any(
            spot(each.place) == spot(place) for each in who.actor.agenda.between(now_s, item.end_s)
        )
        who.actor.agenda.shun(Shunned(lambda each: spot(each) == spot(place), instead))
        if affected:
            self._society.rouse(who, item.text)
