"""Plans: the day in five to eight parts, then hour by hour in actions of 5 to 15 minutes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, pairwise

from ..base.text import DAY_S, clock
from ..config.vocabulary import NO_CHOICE, Activity
from ..engine.place import Place
from ..engine.plan import Obligation
from ..runfile.social_rows import Planned
from .agenda import appointment
from .character import Character
from .mind import Choice, Option, Outline, Part
from .news import News
from .society import Society
from .story_lookup import StoryLookup

FEWEST_PARTS, MOST_PARTS = 5, 8
_STEP_S, _HOUR_S = 300, 3600
_WAKING_S = 5 * 3600, 22 * 3600
_CALLING_S, _CALL_S, _WAY_S, _NEAR_M, _MOST_OPTIONS = range(8 * 3600, 21 * 3600), 20 * 60, 15 * 60, 600, 3
_HOSTS_ROUNDS_S = 10 * 3600, 16 * 3600
_RHYTHM = (10, 15, 5, 15, 15, 10, 15)  # minutes


class Planning:
    def __init__(self, society: Society, lookup: StoryLookup, news: News) -> None:
        self._society, self._lookup, self._news = society, lookup, news

    def new_day(self, now_s: int) -> None:
        society = self._society
        calls = {who: found for who in society.people if (found := self._possible_calls(who, now_s))}
        choices = [self._choice(who, now_s, found) for who, found in calls.items()]
        reasons = {who: _yesterday(who, now_s) for who in society.people}
        for (who, found), verdict in zip(calls.items(), society.decide(choices), strict=True):
            if verdict.option < len(found):
                _, due, why = found[verdict.option]
                who.actor.agenda.add(due)
                society.rouse(who)
                reasons[who] = f"{reasons[who]} {why}".strip()
        society.replanning = {}
        self._write(reasons, now_s)

    def revise(self, now_s: int) -> None:
        reasons, self._society.replanning = self._society.replanning, {}
        self._write(reasons, now_s)

    def _choice(self, who: Character, now_s: int, calls: list[tuple[Character, Obligation, str]]) -> Choice:
        chance = (
            1
            if self._hosting(who, now_s)
            else min(1, self._society.habits.chances["calls"] * who.sociability)
        )
        options = [
            Option(
                other.subject.id,
                f"Call on {other.person.name} at {clock(due.start // 60)}. {why}",
                chance / len(calls),
            )
            for other, due, why in calls
        ]
        options.append(Option(NO_CHOICE, "Call on nobody.", 1 - chance))
        return Choice(who, now_s, "plan", "You will have a free hour today.", options)

    def _hosting(self, who: Character, now_s: int) -> str:
        items = self._news.items.values()
        return next(
            (i.item_id for i in items if i.kind == "gathering" and who in i.holders and i.start_s > now_s), ""
        )

    def _possible_calls(self, who: Character, now_s: int) -> list[tuple[Character, Obligation, str]]:
        """On a friend, or for a host on a neighbour not yet told, where they are usually found."""
        wanted = [(self._society.by_id[key], memory.text) for key, memory in reversed(who.friends.items())]
        if gathering := self._hosting(who, now_s):
            home = who.person.home.door.at
            near = sorted(self._society.people, key=lambda each: abs(each.person.home.door.at - home))
            untold = (each for each in near if each is not who and (gathering, each.rank) not in who.shared)
            wanted = [
                *((each, f"I must tell {each.person.name} of {gathering}.") for each in untold),
                *wanted,
            ]
        if not wanted:
            return []
        gaps = [
            (before.end + _WAY_S, before.place)
            for before, after in pairwise(who.actor.agenda.between(now_s, now_s + DAY_S))
            if after.start - before.end >= _CALL_S + 2 * _WAY_S and before.end - now_s in _CALLING_S
        ]
        if gathering:  # a host makes time for it
            gaps += [
                (now_s + each, who.actor.at)
                for each in _HOSTS_ROUNDS_S
                if not who.actor.agenda.bound(now_s + each, now_s + each + _CALL_S)
            ]
        calls = {}
        for other, why in wanted:
            for start_s, origin in gaps:
                if other not in calls and (place := self._whereabouts(other, start_s, origin)):
                    due = appointment(start_s, start_s + _CALL_S, place, f"calling on {other.person.name}")
                    calls[other] = other, due, why
            if len(calls) == _MOST_OPTIONS:
                break
        return list(calls.values())

    def _whereabouts(self, who: Character, time_s: int, origin: Place) -> Place | None:
        for due in who.actor.agenda.between(time_s, time_s + 1):
            if (
                due.activity != Activity.VISIT
                and not due.custom
                and abs(due.place.door.at - origin.door.at) <= _NEAR_M
            ):
                return self._lookup.as_guest(due.place)
        return None

    def _write(self, reasons: dict[Character, str], now_s: int) -> None:
        society = self._society
        stretches = {who: own for who in reasons if (own := self._stretches(who, now_s))}
        outlines = [Outline(who, now_s, reasons[who], _parts(own, now_s)) for who, own in stretches.items()]
        for (who, _, reason, _), (parts, mind) in zip(outlines, society.mind.plan(outlines), strict=True):
            me = who.subject.id
            for part in parts:
                society.note(Planned(me, now_s, "part", part.start_s, part.end_s, part.what, reason, mind))
            for row in _hours(parts if all(each.actions for each in parts) else stretches[who]):
                society.note(Planned(me, now_s, "hour", *row, "", mind))
            summary = "; ".join(f"{clock(each.start_s // 60)} {each.what}" for each in parts)
            society.remember(who, now_s, "plan", what=summary)

    def _stretches(self, who: Character, now_s: int) -> list[Part]:
        """The waking day from now on, to the nearest five minutes. The gaps are free time."""
        midnight, actions = now_s - now_s % DAY_S, self._society.habits.actions
        dues = who.actor.agenda.between(now_s, midnight + DAY_S)
        out = [each for each in dues if each.activity != Activity.HOME]
        first = max(now_s, min([midnight + _WAKING_S[0], *(each.start for each in out)]))
        last = min(midnight + DAY_S, max([midnight + _WAKING_S[1], *(each.end for each in out)]))
        parts, reached = list[Part](), _rounded(first)
        for due in dues:
            what, pool = self._described(who, due)
            for end_s, *told in ((due.start, "free time", tuple(actions["free"])), (due.end, what, pool)):
                if (end_s := _rounded(min(end_s, last))) > reached:
                    start_s = parts.pop().start_s if parts and parts[-1].what == told[0] else reached
                    parts.append(Part(start_s, reached := end_s, *told))  # type: ignore[arg-type]
        return parts

    def _described(self, who: Character, due: Obligation) -> tuple[str, tuple[str, ...]]:
        actions, person = self._society.habits.actions, who.person
        if due.activity == Activity.VISIT or (due.custom and due.custom.label == Activity.VISIT):
            doing = due.custom.doing if due.custom else "visiting {place}"
            return doing.replace("{place}", due.place.label), tuple(actions["visit"])
        if due.activity == Activity.HOME:
            return "at home", tuple(actions["home"])
        what, kind = ("keeping shop", "shop") if person.keeps_shop else ("at work", "work")
        return what, (*actions.get(person.category, ()), *actions[kind])


def _yesterday(who: Character, now_s: int) -> str:
    memories = []
    for each in reversed(who.memories):
        if each.time_s < now_s - DAY_S:
            break
        memories += [each] * (each.kind != "plan" and each.time_s < now_s)
    return f"Yesterday: {max(memories, key=lambda each: each.importance).text}" if memories else ""


def _rounded(time_s: int) -> int:
    return (time_s + _STEP_S // 2) // _STEP_S * _STEP_S


def _parts(stretches: list[Part], now_s: int) -> list[Part]:
    """The shortest neighbours are joined, or the longest is halved. A day's remainder may have fewer."""
    parts = [each._replace(actions=()) for each in stretches]
    while len(parts) > MOST_PARTS:
        n = min(range(len(parts) - 1), key=lambda n: parts[n + 1].end_s - parts[n].start_s)
        parts[n : n + 2] = [
            Part(parts[n].start_s, parts[n + 1].end_s, f"{parts[n].what}, then {parts[n + 1].what}")
        ]
    while len(parts) < FEWEST_PARTS and not now_s % DAY_S:
        n = max(range(len(parts)), key=lambda n: parts[n].end_s - parts[n].start_s)
        middle = _rounded((parts[n].start_s + parts[n].end_s) // 2)
        parts[n : n + 1] = [parts[n]._replace(end_s=middle), parts[n]._replace(start_s=middle)]
    return parts


def _hours(parts: Sequence[Part]) -> Iterator[tuple[int, int, str]]:
    hours: dict[int, list[tuple[int, int, str]]] = {}
    for start_s, end_s, _, actions in parts:
        for hour in range(start_s // _HOUR_S, (end_s - 1) // _HOUR_S + 1):
            start, end = max(start_s, hour * _HOUR_S), min(end_s, (hour + 1) * _HOUR_S)
            hours.setdefault(hour, []).append(
                (start, end, _actions(start % DAY_S // 60, (end - start) // 60, actions))
            )
    return ((own[0][0], own[-1][1], "; ".join(each[2] for each in own)) for own in hours.values())


@lru_cache(50_000)
def _actions(minute: int, length: int, actions: tuple[str, ...]) -> str:
    texts, end, turn = [], minute + length, minute // 60 * 3
    for n, step in enumerate(cycle(_RHYTHM[turn % len(_RHYTHM) :] + _RHYTHM), turn):
        if minute >= end:
            break
        texts.append(f"{clock(minute)} {actions[n % len(actions)]}")
        minute += step
    return "; ".join(texts)
