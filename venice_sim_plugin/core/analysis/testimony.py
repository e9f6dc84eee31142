"""What one person of a run can truthfully say at one moment: of their past, their plans and their opinions."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ..base.text import DAY_S, clock, counted, with_article
from ..config.interview_wording import InterviewWording
from ..config.routine import parse_routine
from ..config.social_habits import filled
from ..config.vocabulary import Activity, Purpose
from ..runfile.reading import Run
from ..social.memory import BAD, GOOD, MemoryKind
from ..social.self_knowledge import facts_in, listed_in_words
from ..social.standing import name_abroad
from .recollection import Row, conversations_until, plan_at
from .times_in_words import Span, when_in_words

_MOST_NAMED = 3  # of people, places or pieces of news in one answer
_MOST_STEPS = 8  # of a day
_NOTABLE_FROM = 5  # the importance of a memory that is out of the ordinary
_EVERYDAY_KINDS = (MemoryKind.SELF, MemoryKind.PLAN, MemoryKind.MET, MemoryKind.REFLECTION)
_USUAL_DOINGS: dict[str, str] = {
    Activity.HOME: "at home",
    Activity.SHOP: "at work",
    Activity.FREE_TIME: "free",
}


class Statement(NamedTuple):
    """Some sentences, and the memories on which they rest."""

    text: str
    memories: tuple[Row, ...] = ()


class Testimony:
    """One person's knowledge at one second of a run. Each public method answers one kind of question.

    A method's `span` is the time that the question names, if it names one.
    """

    def __init__(self, run: Run, person: Row, now_s: int, wording: InterviewWording) -> None:
        self._run = run
        self._person = person
        self._agent_id = person["agent_id"]
        self._now_s = now_s
        self._wording = wording
        self.memories = self._own_rows("memories", "time_s")

    def _own_rows(self, table: str, time_column: str, id_column: str = "agent_id") -> list[Row]:
        where = f"{id_column} = ? AND {time_column} <= ? ORDER BY {time_column}, fid"
        return self._run.rows(table, where, self._agent_id, self._now_s)

    def _say(self, sentence: str, memories: Iterable[Row] = (), **blanks: str) -> Statement:
        return Statement(filled(self._wording.says[sentence], blanks), tuple(memories))

    def _when(self, time_s: int) -> str:
        return when_in_words(time_s, self._now_s)

    def _of_kind(self, *kinds: str, span: Span | None = None) -> list[Row]:
        return _within([memory for memory in self.memories if memory["kind"] in kinds], "time_s", span)

    def _dated(self, memories: list[Row]) -> Statement:
        """Quote memories, each with its time."""
        sentences = [f"{memory['text']} ({self._when(memory['time_s'])})" for memory in memories]
        return Statement(" ".join(sentences), tuple(memories))

    @cached_property
    def acquaintances(self) -> dict[str, Row]:
        """Those whom they know, by id, each with the name by which they are `known_as`."""
        ties = self._run.rows(
            "acquaintances", "?1 IN (agent_a, agent_b) AND time_s <= ?2", self._agent_id, self._now_s
        )
        return self._people(
            [tie["agent_b"] if tie["agent_a"] == self._agent_id else tie["agent_a"] for tie in ties]
        )

    def _people(self, agent_ids: list[str]) -> dict[str, Row]:
        people = self._run.rows(
            "agents", "agent_id IN (SELECT value FROM json_each(?))", json.dumps(agent_ids)
        )
        household = self._person.get("household_id")
        for other in people:
            is_at_home = household and other.get("household_id") == household
            other["known_as"] = (
                other["name"].partition(" (invented)")[0] if is_at_home else name_abroad(other["name"])
            )
        return {other["agent_id"]: other for other in people}

    def _name_of(self, agent_id: str) -> str:
        return str(self._people([agent_id])[agent_id]["known_as"])

    # Self

    def about_self(self, topic: str) -> Statement | None:
        """What they know of one topic under [self]. Without such memories, the run's table of agents tells."""
        for memory in self._of_kind(MemoryKind.SELF):
            if memory["about"] == topic:
                return Statement(memory["text"], (memory,))
        sentence = self._wording.self_sentences(facts_in(self._person)).get(topic)
        return Statement(sentence) if sentence else None

    def usual_day(self, _span: Span | None = None) -> Statement:
        """Their routine."""
        blocks = [
            block for block in parse_routine(self._person["routine"])[0].daily if block.label in _USUAL_DOINGS
        ]
        steps = [
            f"{_USUAL_DOINGS[block.label]} from {clock(block.start)} to {clock(block.end)}"
            for block in blocks
        ]
        return self._say("usual_day" if steps else "cannot_say", what=listed_in_words(steps))

    # Memory

    def news(self, span: Span | None) -> Statement:
        """The weightiest news that they have, and from whom."""
        memories = self._of_kind(MemoryKind.KNEW, MemoryKind.HEARD, MemoryKind.SEEN, span=span)
        memories = _weightiest_first(memories)[:_MOST_NAMED]
        knowledge = {row["item_id"]: row for row in self._own_rows("knowledge", "time_s")}
        sentences = []
        for memory in memories:
            learnt = knowledge[memory["about"]]
            text = (
                learnt.get("as_known") or self._run.rows("items", "item_id = ?", learnt["item_id"])[0]["text"]
            )
            teller = self._name_of(learnt["source_agent_id"]) if learnt["source_agent_id"] else ""
            sentence = "known" if memory["kind"] == MemoryKind.KNEW else memory["kind"]
            sentences.append(
                self._say(sentence, news=text, other=teller, when=self._when(memory["time_s"])).text
            )
        return Statement(" ".join(sentences), tuple(memories)) if memories else self._say("no_news")

    def doings(self, span: Span | None) -> Statement:
        """Where they have been, today unless another time is named."""
        start_s, end_s = span or Span(self._now_s - self._now_s % DAY_S, self._now_s + 1)
        stays = [
            stay
            for stay in self._own_rows("stays", "start_s")
            if stay["end_s"] > start_s and stay["start_s"] < end_s and stay["place_id"]
        ]
        if not stays or start_s > self._now_s:
            return self._say("cannot_say")
        steps = [(stay["start_s"] if stay["start_s"] > start_s else None, stay["doing"]) for stay in stays]
        memories = self._of_kind(MemoryKind.VISIT, MemoryKind.WORK, span=Span(start_s, end_s))
        return self._say("doings", memories, what=_in_order(steps))

    def talk(self, span: Span | None) -> Statement:
        """With whom they last talked, and the fullest thing that the last of them said."""
        talks = [
            talk
            for talk in conversations_until(self._run, self._agent_id, self._now_s)
            if talk["outcome"] == "talked"
        ]
        talks = _within(talks, "start_s", span)[-_MOST_NAMED:]
        if not talks:
            return self._say("no_talk")
        other_ids = [
            talk["agent_b"] if talk["agent_a"] == self._agent_id else talk["agent_a"] for talk in talks
        ]
        people = self._people(other_ids)
        whom = [
            f"{people[id_]['known_as']} {self._when(talk['start_s'])}"
            for id_, talk in zip(other_ids, talks, strict=True)
        ]
        memories = self._of_kind(
            MemoryKind.TALK, MemoryKind.MET, span=Span(talks[0]["start_s"], talks[-1]["start_s"] + 1)
        )
        statement = self._say("talked", memories, what=listed_in_words(whom))

        last = people[other_ids[-1]]
        lines = [line.partition(": ") for line in talks[-1]["text"].split("\n")]
        theirs = [words for speaker, _, words in lines if last["name"].startswith(speaker)]
        if not theirs:
            return statement
        return joined([statement, self._say("said", name=last["known_as"], what=max(theirs, key=len))])

    def purchases(self, span: Span | None) -> Statement:
        """What they last bought and from whom, and any errand that came to nothing."""
        purchases = _within(self._own_rows("purchases", "time_s", "customer_id"), "time_s", span)[
            -_MOST_NAMED:
        ]
        what = [
            f"{row.get('goods') or 'something'} from {self._name_of(row['keeper_id'])} {self._when(row['time_s'])}"
            for row in purchases
        ]
        # A shop whose people take no part records no purchase, so the errand itself must tell.
        errands = [
            stay for stay in self._own_rows("stays", "start_s") if stay.get("purpose") == Purpose.SHOPPING
        ]
        errands = [stay for stay in _within(errands, "start_s", span) if stay["place_id"]][-_MOST_NAMED:]
        failures = self._dated(self._of_kind(MemoryKind.SOLD_OUT, MemoryKind.UNSERVED, span=span)[-1:])
        if what:
            memories = self._of_kind(MemoryKind.BOUGHT, span=span)[-_MOST_NAMED:]
            return joined([self._say("bought", memories, what=listed_in_words(what)), failures])
        if errands and not failures.text:
            return self._say(
                "doings",
                what=listed_in_words([f"{stay['doing']} {self._when(stay['start_s'])}" for stay in errands]),
            )
        return joined([self._say("no_purchase"), failures])

    def customers(self, span: Span | None) -> Statement:
        """How many they have served, today unless another time is named."""
        span = span or Span(self._now_s - self._now_s % DAY_S, self._now_s + 1)
        sales = _within(self._own_rows("purchases", "time_s", "keeper_id"), "time_s", span)
        if not sales:
            return self._say("no_customer")
        return self._say(
            "sold",
            self._of_kind(MemoryKind.SOLD, span=span)[-1:],
            count=counted(len(sales), "customer"),
            name=self._name_of(sales[-1]["customer_id"]),
            when=self._when(sales[-1]["time_s"]),
        )

    def worship(self, span: Span | None) -> Statement:
        """When they were last in a church or the like."""
        stays = [stay for stay in self._own_rows("stays", "start_s") if stay["place_kind"] == "religious"]
        stays = _within(stays, "start_s", span)
        if not stays:
            return self._say("no_worship")
        return self._say("worship", what=stays[-1]["doing"], when=self._when(stays[-1]["start_s"]))

    def quarrels(self, span: Span | None) -> Statement:
        """Their own latest quarrels."""
        memories = self._of_kind(MemoryKind.QUARREL, span=span)[-_MOST_NAMED:]
        return self._dated(memories) if memories else self._say("no_quarrel")

    def notable(self, span: Span | None) -> Statement:
        """The most important things that have happened to them."""
        memories = [
            memory
            for memory in _within(self.memories, "time_s", span)
            if memory["importance"] >= _NOTABLE_FROM and memory["kind"] not in _EVERYDAY_KINDS
        ]
        memories = _weightiest_first(memories)[:2]
        return self._dated(memories) if memories else self._say("nothing_notable")

    def about_person(self, other: Row) -> Statement:
        """Who an acquaintance is, what they make of them, and when they last met."""
        memories = [memory for memory in self.memories if memory["about"] == other["agent_id"]]
        reflections = [memory for memory in memories if memory["kind"] == MemoryKind.REFLECTION]
        others = [memory for memory in memories if memory["kind"] != MemoryKind.REFLECTION]
        known = self._say(
            "acquainted", name=other["known_as"], trade=with_article(other["trade"] or "neighbour")
        )
        return joined([known, _quoted(reflections[-1:]), self._dated(others[-1:])])

    # Plans

    def now(self, _span: Span | None = None) -> Statement:
        """What they are doing."""
        events = [*self._own_rows("stays", "start_s"), *self._own_rows("trips", "start_s")]
        return self._say("now", what=_first_person(max(events, key=lambda event: event["start_s"])["doing"]))

    def plan(self, span: Span | None) -> Statement:
        """What they mean to do in a span, or else for the rest of today. For another day they have only habit."""
        midnight_s = self._now_s - self._now_s % DAY_S
        start_s, end_s = span or Span(self._now_s, midnight_s + DAY_S)
        if start_s >= midnight_s + DAY_S:
            return joined([self._say("tomorrow"), self._dated(self._invitations()), self.usual_day()])
        parts = [
            part for part in self._parts_to_come() if part["until_s"] > start_s and part["from_s"] < end_s
        ]
        if not parts:
            return self._say("cannot_say")
        from_s = max(start_s, self._now_s)
        steps = [(part["from_s"] if part["from_s"] > from_s else None, part["text"]) for part in parts]
        return self._say("plan", self._of_kind(MemoryKind.PLAN)[-1:], what=_in_order(steps))

    def errands(self, span: Span | None) -> Statement:
        """The errands that are still to come today."""
        return self._planned(", for ", "no_errand", span)

    def calls(self, span: Span | None) -> Statement:
        """The calls and gatherings that are still to come today."""
        return self._planned(("calling on ", "attending "), "no_call", span)

    def _planned(self, words: str | tuple[str, ...], if_none: str, span: Span | None) -> Statement:
        parts = self._parts_to_come()
        if not parts or (span and span.start_s // DAY_S > self._now_s // DAY_S):
            return self.plan(span)
        marks = [words] if isinstance(words, str) else words
        steps = [
            step
            for part in parts
            for step in part["text"].split(", then ")
            if any(mark in step for mark in marks)
        ]
        if not steps:
            return self._say(if_none)
        return self._say("plan", self._of_kind(MemoryKind.PLAN)[-1:], what=", then ".join(steps))

    def _parts_to_come(self) -> list[Row]:
        rows = plan_at(self._run, self._agent_id, self._now_s)
        return [row for row in rows if row["level"] == "part" and row["until_s"] > self._now_s]

    def _invitations(self) -> list[Row]:
        """The memories of accepting an invitation to a gathering that is still to come."""
        coming = self._run.rows("items", "kind = 'gathering' AND until_s > ?", self._now_s)
        accepted = self._of_kind(MemoryKind.ACCEPTED)
        return [memory for memory in accepted if any(item["item_id"] in memory["text"] for item in coming)]

    # Reflections

    def friends(self, _span: Span | None) -> Statement:
        """Of whom they think best."""
        return self._opinion_of_people(GOOD, "think_well", "no_friend")

    def foes(self, _span: Span | None) -> Statement:
        """Of whom they think worst."""
        return self._opinion_of_people(BAD, "think_ill", "no_foe")

    def haunts(self, _span: Span | None) -> Statement:
        """The place that they like best."""
        places = self._run.query("SELECT place_id FROM places")
        for place_id in self._leaning(GOOD, {place["place_id"] for place in places})[:1]:
            return self._grounds_for(place_id, GOOD)
        return self._say("no_haunt")

    def worries(self, _span: Span | None) -> Statement:
        """What they have concluded for the worse, or else the worst that has happened to them."""
        bad = [memory for memory in self.memories if memory["feeling"] == BAD]
        reflections = _latest_of_each([memory for memory in bad if memory["kind"] == MemoryKind.REFLECTION])
        if reflections:
            return _quoted(reflections[-2:])
        grave = [memory for memory in bad if memory["importance"] >= _NOTABLE_FROM]
        return self._dated(grave[-1:]) if grave else self._say("no_worry")

    def conclusions(self, _span: Span | None) -> Statement:
        """Their latest reflections."""
        reflections = _latest_of_each(self._of_kind(MemoryKind.REFLECTION))[-_MOST_NAMED:]
        return _quoted(reflections) if reflections else self._say("no_conclusion")

    def _opinion_of_people(self, feeling: int, sentence: str, if_none: str) -> Statement:
        ids = self._leaning(feeling, set(self.acquaintances))[:_MOST_NAMED]
        if not ids:
            return self._say(if_none)
        names = [self.acquaintances[agent_id]["known_as"] for agent_id in ids]
        return joined([self._say(sentence, what=listed_in_words(names)), self._grounds_for(ids[0], feeling)])

    def _leaning(self, feeling: int, among: set[str]) -> list[str]:
        """The ids of the subjects about which their memories lean one way, the most first."""
        balance = Counter[str]()
        for memory in self.memories:
            if memory["about"] in among:
                balance[memory["about"]] += memory["feeling"] * feeling
        return [subject_id for subject_id, weight in balance.most_common() if weight > 0]

    def _grounds_for(self, subject_id: str, feeling: int) -> Statement:
        """Their latest reflection that leans this way on a subject, or else their latest such memory."""
        memories = [
            memory
            for memory in self.memories
            if memory["about"] == subject_id and memory["feeling"] == feeling
        ]
        reflections = [memory for memory in memories if memory["kind"] == MemoryKind.REFLECTION]
        return _quoted(reflections[-1:]) if reflections else self._dated(memories[-1:])


def joined(statements: Iterable[Statement]) -> Statement:
    """Several statements as one."""
    said = [statement for statement in statements if statement.text]
    memories = tuple(memory for statement in said for memory in statement.memories)
    return Statement(" ".join(statement.text for statement in said), memories)


def _quoted(memories: list[Row]) -> Statement:
    return Statement(" ".join(memory["text"] for memory in memories), tuple(memories))


def _latest_of_each(memories: list[Row]) -> list[Row]:
    """The last memory of each subject, in order of time."""
    latest = {memory["about"]: memory for memory in memories}
    return sorted(latest.values(), key=lambda memory: memory["memory_id"])


def _within(rows: list[Row], column: str, span: Span | None) -> list[Row]:
    return [row for row in rows if span is None or span.start_s <= row[column] < span.end_s]


def _in_order(steps: list[tuple[int | None, str]]) -> str:
    """Doings one after another, each with its start unless it was under way already."""
    phrases = []
    for doing, alike in groupby(steps, key=lambda step: step[1]):
        start_s, _ = next(alike)
        since = "" if start_s is None else f"from {clock(start_s % DAY_S // 60)} "
        phrases.append(since + _first_person(doing))
    return "; ".join(phrases[:_MOST_STEPS] + (["and so on"] if len(phrases) > _MOST_STEPS else []))


def _first_person(doing: str) -> str:
    return doing.replace("themselves", "myself").replace("free time", "free")


def _weightiest_first(memories: list[Row]) -> list[Row]:
    return sorted(memories, key=lambda memory: (memory["importance"], memory["memory_id"]), reverse=True)
