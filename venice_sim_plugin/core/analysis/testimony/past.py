"""Answers from memory: what someone has heard, done and seen."""

from ...base.text import DAY_S, counted, listed_in_words
from ...config.social_habits import Occasion
from ...config.talk_habits import Sight
from ...config.vocabulary import Purpose
from ...social.memory import MemoryKind
from ..recollection import conversations_until
from ..rows import other_of_pair
from ..times_in_words import Span
from .witness import MOST_NAMED, NOTABLE_FROM, Statement, Witness, in_order, joined, weightiest_first, within

_EVERYDAY_KINDS = (MemoryKind.SELF, MemoryKind.PLAN, MemoryKind.MET, MemoryKind.REFLECTION)


def news(witness: Witness, span: Span | None) -> Statement:
    """The weightiest news that they have, and from whom."""
    memories = witness.of_kind(MemoryKind.KNEW, MemoryKind.HEARD, MemoryKind.SEEN, span=span)
    memories = weightiest_first(memories)[:MOST_NAMED]
    knowledge = {row["item_id"]: row for row in witness.own_rows("knowledge", "time_s")}
    own_words = {
        spec.name: spec.own_words for spec in witness.run.scenario.story.news if "{" not in spec.own_words
    }
    sentences = []
    for memory in memories:
        learnt = knowledge[memory["about"]]
        if memory["kind"] == MemoryKind.KNEW and own_words.get(learnt["item_id"]):
            sentences.append(own_words[learnt["item_id"]])
            continue
        text = (
            learnt.get("as_known") or witness.run.rows("items", "item_id = ?", learnt["item_id"])[0]["text"]
        )
        teller = witness.name_of(learnt["source_agent_id"]) if learnt["source_agent_id"] else ""
        sentence = "known" if memory["kind"] == MemoryKind.KNEW else memory["kind"]
        sentences.append(
            witness.say(sentence, news=text, other=teller, when=witness.when(memory["time_s"])).text
        )
    return Statement(" ".join(sentences), tuple(memories)) if memories else witness.say("no_news")


def doings(witness: Witness, span: Span | None) -> Statement:
    """Where they have been, today unless another time is named."""
    start_s, end_s = span or Span(witness.now_s - witness.now_s % DAY_S, witness.now_s + 1)
    stays = [
        stay
        for stay in witness.own_rows("stays", "start_s")
        if stay["end_s"] > start_s and stay["start_s"] < end_s and stay["place_id"]
    ]
    if not stays or start_s > witness.now_s:
        return witness.say("cannot_say")
    steps = [(stay["start_s"] if stay["start_s"] > start_s else None, stay["doing"]) for stay in stays]
    memories = witness.of_kind(MemoryKind.VISIT, MemoryKind.WORK, span=Span(start_s, end_s))
    return witness.say("doings", memories, what=in_order(steps))


def talk(witness: Witness, span: Span | None) -> Statement:
    """With whom they last talked, and the fullest thing that the last of them said."""
    talks = [
        talk
        for talk in conversations_until(witness.run, witness.agent_id, witness.now_s)
        if talk["outcome"] == "talked"
    ]
    all_talks = within(talks, "start_s", span)
    talks = all_talks[-MOST_NAMED:]
    if not talks:
        return witness.say("no_talk")
    other_ids = [other_of_pair(talk, witness.agent_id) for talk in talks]
    people = witness.people(other_ids)
    whom = [
        f"{people[id_]['known_as']} {witness.when(talk['start_s'])}"
        for id_, talk in zip(other_ids, talks, strict=True)
    ]
    memories = witness.of_kind(
        MemoryKind.TALK, MemoryKind.MET, span=Span(talks[0]["start_s"], talks[-1]["start_s"] + 1)
    )
    sentence = "talked" if talks == all_talks else "talked_more"
    statement = witness.say(sentence, memories, what=listed_in_words(whom))

    last = people[other_ids[-1]]
    lines = [line.partition(": ") for line in talks[-1]["text"].split("\n")]
    theirs = [words for speaker, _, words in lines if last["name"].startswith(speaker)]
    if not theirs:
        return statement
    return joined([statement, witness.say("said", name=last["known_as"], what=max(theirs, key=len))])


def purchases(witness: Witness, span: Span | None) -> Statement:
    """What they last bought and from whom, and any errand that came to nothing."""
    purchases = within(witness.own_rows("purchases", "time_s", "customer_id"), "time_s", span)[-MOST_NAMED:]
    what = [
        f"{row.get('goods') or 'something'} from {witness.name_of(row['keeper_id'])} "
        f"{witness.when(row['time_s'])}"
        for row in purchases
    ]
    # A shop whose people take no part records no purchase, so the errand itself must tell.
    errands = [
        stay for stay in witness.own_rows("stays", "start_s") if stay.get("purpose") == Purpose.SHOPPING
    ]
    errands = [stay for stay in within(errands, "start_s", span) if stay["place_id"]][-MOST_NAMED:]
    failures = witness.dated(witness.of_kind(MemoryKind.SOLD_OUT, MemoryKind.UNSERVED, span=span)[-1:])
    if what:
        memories = witness.of_kind(MemoryKind.BOUGHT, span=span)[-MOST_NAMED:]
        return joined([witness.say("bought", memories, what=listed_in_words(what)), failures])
    if errands and not failures.text:
        return witness.say(
            "doings",
            what=listed_in_words([f"{stay['doing']} {witness.when(stay['start_s'])}" for stay in errands]),
        )
    return joined([witness.say("no_purchase"), failures])


def customers(witness: Witness, span: Span | None) -> Statement:
    """How many they have served, today unless another time is named."""
    span = span or Span(witness.now_s - witness.now_s % DAY_S, witness.now_s + 1)
    sales = within(witness.own_rows("purchases", "time_s", "keeper_id"), "time_s", span)
    if not sales:
        return witness.say("no_customer")
    return witness.say(
        "sold",
        witness.of_kind(MemoryKind.SOLD, span=span)[-1:],
        count=counted(len(sales), "customer"),
        name=witness.name_of(sales[-1]["customer_id"]),
        when=witness.when(sales[-1]["time_s"]),
    )


def worship(witness: Witness, span: Span | None) -> Statement:
    """When they were last in a church or the like."""
    stays = [stay for stay in witness.own_rows("stays", "start_s") if stay["place_kind"] == "religious"]
    stays = within(stays, "start_s", span)
    if not stays:
        return witness.say("no_worship")
    return witness.say("worship", what=stays[-1]["doing"], when=witness.when(stays[-1]["start_s"]))


def meals(witness: Witness, span: Span | None) -> Statement:
    """When they last sat at table, and with whom. The model knows nothing of the food."""
    talks = conversations_until(witness.run, witness.agent_id, witness.now_s)
    talks = within([talk for talk in talks if talk.get("occasion") == Occasion.TABLE], "start_s", span)
    if not talks:
        return witness.say("cannot_say")
    talk = talks[-1]
    other_id = other_of_pair(talk, witness.agent_id)
    return witness.say("meal", name=witness.name_of(other_id), when=witness.when(talk["start_s"]))


def passed_on(witness: Witness, span: Span | None) -> Statement:
    """To whom they have told news."""
    told = within(witness.own_rows("knowledge", "time_s", "source_agent_id"), "time_s", span)[-MOST_NAMED:]
    whom = [f"{witness.name_of(row['agent_id'])} {witness.when(row['time_s'])}" for row in told]
    return witness.say("told", what=listed_in_words(whom)) if told else witness.say("not_told")


def quarrels(witness: Witness, span: Span | None) -> Statement:
    """The latest quarrels that they have had, seen or heard of."""
    memories = [
        memory
        for memory in within(witness.memories, "time_s", span)
        if memory["kind"] == MemoryKind.QUARREL
        or (memory["about"].startswith(Sight.QUARREL) and memory["kind"] != MemoryKind.REFLECTION)
    ][-MOST_NAMED:]
    return witness.dated(memories) if memories else witness.say("no_quarrel")


def notable(witness: Witness, span: Span | None) -> Statement:
    """The most important things that have happened to them."""
    memories = [
        memory
        for memory in within(witness.memories, "time_s", span)
        if memory["importance"] >= NOTABLE_FROM and memory["kind"] not in _EVERYDAY_KINDS
    ]
    memories = weightiest_first(memories)[:2]
    return witness.dated(memories) if memories else witness.say("nothing_notable")
