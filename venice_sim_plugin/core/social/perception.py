"""Turns what happened in a window of time into memories, purchases, and chances to talk."""

from collections.abc import Iterator

from ..base.chance import keyed_uniform
from ..base.text import DAY_S, with_article
from ..runfile.social_rows import Purchase
from .character import Character
from .mind import Meeting
from .presence import Crossing, Passing, Visit
from .society import Society, place_subject

_IN_PASSING_S, _SHORTEST_S, _LONGEST_S = 5, 30, 300
_AWAKE_S = range(5 * 3600, 22 * 3600)
_SELLING = ("shop", "hospitality")
_PLEASES = 0.4  # the chance that a visit does, times the liking for its kind


class Perception:
    def __init__(self, society: Society, likes: dict[str, dict[str, float]]) -> None:
        self._society, self._likes = society, likes
        self._noticed: dict[tuple[int, int], int] = {}  # when two people last noticed each other

    def meetings(self, happened: list[Visit | Crossing | Passing], start_s: int, end_s: int) -> list[Meeting]:
        """Those that turn into talk. Nobody has two in one window."""
        society, chances = self._society, list[Meeting]()
        for what in happened:
            who = society.people[what.who]
            if isinstance(what, Visit):
                self._arrive(who, what)
                chances += self._purchase(who, what, end_s)
            else:
                others = (
                    [society.people[what.other]]
                    if isinstance(what, Crossing)
                    else [k for k, _ in self._keepers(what.spot, what.time_s)]
                )
                times = what.time_s, min(what.time_s + _IN_PASSING_S, society.settings.duration_s)
                chances += (
                    Meeting(who, other, *times, None, what.at) for other in others if other is not who
                )
        for crowd in society.presence.crowds():
            chances += self._paired(crowd, start_s, end_s)
        talking, meetings = set[Character](), []
        for meeting in sorted(chances, key=lambda each: (not each.buying, each.start_s)):
            free = meeting.who not in talking and meeting.other not in talking
            if self._notice(meeting, free and society.settings.conversation == "on"):
                talking.update(meeting[:2])
                meetings.append(meeting)
        return sorted(meetings, key=lambda each: each.start_s)

    def _arrive(self, who: Character, visit: Visit) -> None:
        society, place, time_s = self._society, visit.place, visit.start_s
        if not time_s or place.kind == "landing":
            return
        if place is who.person.home:
            if visit.moved:
                society.remember(who, time_s, "home")
        elif place in who.person.shops:
            society.remember(
                who, time_s, "work", place="my shop" if who.person.keeps_shop else "my workplace"
            )
        elif society.world.city.has(place):
            liking = self._likes.get(who.person.archetype, {}).get(place.kind, 1)
            chance = keyed_uniform(society.settings.seed, f"pleased {time_s}", who.subject.id)
            feeling = 1 if chance < _PLEASES * liking else -(chance > 1 - _PLEASES / 2)
            society.remember(who, time_s, "visit", place_subject(place), feeling, place=place.label)
            society.learn_places(who, time_s, "visited", [place.place_id])
            who.liked = place if feeling > 0 and society.remembers else who.liked

    def _keepers(self, spot: int, time_s: int) -> Iterator[tuple[Character, Visit]]:
        for visit in self._society.presence.here.get(spot, ()):
            who = self._society.people[visit.who]
            if (
                visit.start_s <= time_s < visit.end_s
                and who.person.keeps_shop
                and visit.place in who.person.shops
            ):
                yield who, visit

    def _purchase(self, who: Character, visit: Visit, end_s: int) -> Iterator[Meeting]:
        society, place, time_s = self._society, visit.place, visit.start_s
        if place.kind not in _SELLING or not society.world.city.has(place):
            return
        for keeper, theirs in self._keepers(visit.spot, time_s):
            if keeper is not who:
                society.note(
                    Purchase(who.subject.id, keeper.subject.id, time_s, place.place_id, keeper.person.trade)
                )
                society.remember(
                    who, time_s, "bought", keeper.subject, other=keeper.person.name, place=place.label
                )
                society.remember(keeper, time_s, "sold", who.subject, other=who.person.name)
                yield Meeting(
                    who, keeper, time_s, min(visit.end_s, theirs.end_s, end_s), place, place.door.at, True
                )
                return

    def _paired(self, crowd: list[Visit], start_s: int, end_s: int) -> Iterator[Meeting]:
        """In each window everyone at a place turns to one other, drawn by the seed."""
        society = self._society
        awake = [each for each in crowd if each.place.kind != "home" or start_s % DAY_S in _AWAKE_S]
        awake.sort(
            key=lambda each: keyed_uniform(
                society.settings.seed, f"turn {start_s}", society.people[each.who].subject.id
            )
        )
        for a, b in zip(awake[::2], awake[1::2], strict=False):
            start, end = max(start_s, a.start_s, b.start_s), min(end_s, a.end_s, b.end_s)
            if end - start >= _SHORTEST_S and a.who != b.who:
                yield Meeting(
                    society.people[a.who],
                    society.people[b.who],
                    start,
                    min(end, start + _LONGEST_S),
                    a.place,
                    a.place.door.at,
                )

    def _notice(self, meeting: Meeting, may_talk: bool) -> bool:
        """Whether they fall into talk. If not, they may remember having seen each other."""
        society, habits, (a, b, time_s, _, place, _, buying) = self._society, self._society.habits, meeting
        pair = (a.rank, b.rank) if a.rank < b.rank else (b.rank, a.rank)
        if not buying and time_s - self._noticed.get(pair, -habits.again_s) < habits.again_s:
            return False
        known, rested = b in a.acquaintances, time_s - max(a.busy_until_s, b.busy_until_s)
        if place and not buying and rested < habits.rest_s:
            return False  # they are still there in a while
        chance = habits.opens["place" if place else "street"][known] * (a.sociability * b.sociability) ** 0.5
        talks = may_talk and (
            rested >= 0
            if buying
            else rested >= habits.rest_s
            and keyed_uniform(society.settings.seed, f"opens {time_s} {b.subject.id}", a.subject.id) < chance
        )
        if talks or known or place:
            self._noticed[pair] = time_s
        for who, other in () if talks or buying else ((a, b), (b, a)):
            if known:
                society.remember(
                    who, time_s, "saw", other.subject, other=other.person.name, where=meeting.where(who)
                )
            elif place:
                society.remember(
                    who, time_s, "stranger", other=with_article(other.person.trade), where=meeting.where(who)
                )
        return talks
