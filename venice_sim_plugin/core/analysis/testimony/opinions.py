"""Answers from reflection: what someone makes of themselves, of people and of places."""

from collections import Counter

from ...base.text import counted, listed_in_words, with_article
from ...config.vocabulary import Activity, Purpose
from ...social.memory import BAD, GOOD, MemoryKind
from ...social.self_knowledge import facts_in
from ..rows import Row
from ..times_in_words import Span
from .witness import MOST_NAMED, NOTABLE_FROM, Statement, Witness, joined, quoted, weightiest_first, within

_NOT_LIVED = (MemoryKind.REFLECTION, MemoryKind.RECOMMENDED, MemoryKind.OPINION)


def about_self(witness: Witness, topic: str) -> Statement | None:
    """What they know of one topic under [self]. Without such memories, the run's table of agents tells."""
    for memory in witness.of_kind(MemoryKind.SELF):
        if memory["about"] == topic:
            return Statement(memory["text"], (memory,))
    sentence = witness.wording.self_sentences(facts_in(witness.person)).get(topic)
    return Statement(sentence) if sentence else None


def about_person(witness: Witness, other: Row) -> Statement:
    """Who an acquaintance is, what they make of them, and when they last met."""
    memories = [memory for memory in witness.memories if memory["about"] == other["agent_id"]]
    reflections = [memory for memory in memories if memory["kind"] == MemoryKind.REFLECTION]
    others = [memory for memory in memories if memory["kind"] != MemoryKind.REFLECTION]
    known = witness.say(
        "acquainted", name=other["known_as"], trade=with_article(other["trade"] or "neighbour")
    )
    return joined([known, quoted(reflections[-1:]), witness.dated(others[-1:])])


def friends(witness: Witness, _span: Span | None) -> Statement:
    """Of whom they think best."""
    return _opinion_of_people(witness, GOOD, "think_well", "no_friend")


def foes(witness: Witness, _span: Span | None) -> Statement:
    """Of whom they think worst."""
    return _opinion_of_people(witness, BAD, "think_ill", "no_foe")


def haunts(witness: Witness, _span: Span | None) -> Statement:
    """The place that they like best, of those to which they have gone for pleasure or to pray."""
    outings = [
        stay
        for stay in witness.own_rows("stays", "start_s")
        if stay["activity"] == Activity.VISIT and stay.get("purpose") in (Purpose.LEISURE, Purpose.WORSHIP)
    ]
    for place_id in _leaning(witness, GOOD, {stay["place_id"] for stay in outings})[:1]:
        return _grounds_for(witness, place_id, GOOD)
    return witness.say("no_haunt")


def worries(witness: Witness, _span: Span | None) -> Statement:
    """The worst that has happened to them, and what they have concluded for the worse of someone."""
    bad = [memory for memory in witness.memories if memory["feeling"] == BAD]
    grave = [
        memory for memory in bad if memory["kind"] not in _NOT_LIVED and memory["importance"] >= NOTABLE_FROM
    ]
    of_people = [
        memory
        for memory in bad
        if memory["kind"] == MemoryKind.REFLECTION and memory["about"] in witness.acquaintances
    ]
    if not (grave or of_people):
        return witness.say("no_worry")
    return joined([witness.dated(weightiest_first(grave)[:1]), quoted(of_people[-1:])])


def regrets(witness: Witness, span: Span | None) -> Statement:
    """The worst of their own doings: a quarrel, or an errand that came to nothing."""
    mishaps = witness.of_kind(MemoryKind.QUARREL, MemoryKind.SOLD_OUT, MemoryKind.UNSERVED, span=span)
    if not mishaps:
        return witness.say("no_regret")
    return joined([witness.say("regret"), witness.dated(weightiest_first(mishaps)[:1])])


def mood(witness: Witness, span: Span | None) -> Statement:
    """How things have gone for them on balance, with the best and the worst of it."""
    memories = [
        memory
        for memory in within(witness.memories, "time_s", span)
        if memory["feeling"] and memory["kind"] not in _NOT_LIVED
    ]
    if not memories:
        return witness.say("even_mood")
    good = [memory for memory in memories if memory["feeling"] == GOOD]
    bad = [memory for memory in memories if memory["feeling"] == BAD]
    verdict = witness.say("good_mood" if len(good) > len(bad) else "bad_mood")
    return joined([verdict, witness.dated(weightiest_first(good)[:1] + weightiest_first(bad)[:1])])


def repute(witness: Witness, _span: Span | None) -> Statement:
    """How others treat them, which is all that they know of what others think."""
    talks = witness.of_kind(MemoryKind.TALK, MemoryKind.MET)
    slights = witness.of_kind(MemoryKind.REBUFFED, MemoryKind.QUARREL, MemoryKind.TURNED_DOWN)
    if not (talks or slights):
        return witness.say("cannot_say")
    well = sum(memory["feeling"] == GOOD for memory in talks)
    return joined(
        [
            witness.say("repute", count=counted(len(talks), "talk"), what=str(well)),
            witness.dated(slights[-1:]),
        ]
    )


def helpers(witness: Witness, _span: Span | None = None) -> Statement:
    """To whom they would turn: those of whom they think best."""
    names = [
        witness.acquaintances[id_]["known_as"]
        for id_ in _leaning(witness, GOOD, set(witness.acquaintances))[:2]
    ]
    return witness.say("turn_to", what=" or ".join(names)) if names else witness.say("cannot_suppose")


def conclusions(witness: Witness, _span: Span | None) -> Statement:
    """Their latest reflections."""
    reflections = _latest_of_each(witness.of_kind(MemoryKind.REFLECTION))[-MOST_NAMED:]
    return quoted(reflections) if reflections else witness.say("no_conclusion")


def _opinion_of_people(witness: Witness, feeling: int, sentence: str, if_none: str) -> Statement:
    ids = _leaning(witness, feeling, set(witness.acquaintances))[:MOST_NAMED]
    if not ids:
        return witness.say(if_none)
    names = [witness.acquaintances[agent_id]["known_as"] for agent_id in ids]
    return joined(
        [witness.say(sentence, what=listed_in_words(names)), _grounds_for(witness, ids[0], feeling)]
    )


def _leaning(witness: Witness, feeling: int, among: set[str]) -> list[str]:
    """The ids of the subjects about which their memories lean one way, the most first."""
    balance = Counter[str]()
    for memory in witness.memories:
        if memory["about"] in among:
            balance[memory["about"]] += memory["feeling"] * feeling
    return [subject_id for subject_id, weight in balance.most_common() if weight > 0]


def _grounds_for(witness: Witness, subject_id: str, feeling: int) -> Statement:
    """Their latest reflection that leans this way on a subject, or else their latest such memory."""
    memories = [
        memory
        for memory in witness.memories
        if memory["about"] == subject_id and memory["feeling"] == feeling
    ]
    reflections = [memory for memory in memories if memory["kind"] == MemoryKind.REFLECTION]
    return quoted(reflections[-1:]) if reflections else witness.dated(memories[-1:])


def _latest_of_each(memories: list[Row]) -> list[Row]:
    """The last memory of each subject, in order of time."""
    latest = {memory["about"]: memory for memory in memories}
    return sorted(latest.values(), key=lambda memory: memory["memory_id"])
