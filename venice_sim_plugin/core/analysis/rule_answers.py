"""Answers an interview by the rules: it finds the kind of question by its words, and lets `Testimony` reply."""

import re

from ..base.text import DAY_S, fold
from ..config.interview_wording import InterviewWording, Reply
from ..config.social_habits import SocialHabits
from ..runfile.reading import Run
from ..social.memory import MemoryKind
from .recollection import Row
from .testimony import Statement, Testimony, joined
from .times_in_words import span_asked

_LOOKING_AHEAD = (Reply.PLAN, Reply.ERRANDS, Reply.CALLS)
_FROM_MEMORY = (
    *(Reply.NEWS, Reply.DOINGS, Reply.TALK, Reply.PURCHASES, Reply.CUSTOMERS, Reply.WORSHIP, Reply.QUARRELS),
    *(Reply.NOTABLE, Reply.FOES, Reply.WORRIES),
)
# A question that asks what someone knows of a subject, which is the rest of its sentence.
_ABOUT = re.compile(
    r"\b(?:(?:heard?|know|remember|think|tell me|news|what) (?:anything |much )?(?:of|about)) ([^.?,]+)"
)
_STEM_LETTERS = 5
_MOST_QUOTED = 3


def answer_by_rules(
    run: Run, person: Row, now_s: int, question: str, wording: InterviewWording, habits: SocialHabits
) -> Statement:
    """Someone's answer at one second of a run. Where the rules know nothing, it says so."""
    question = fold(question)
    testimony = Testimony(run, person, now_s, wording)
    cannot_say = Statement(wording.says["cannot_say"])
    if wording.supposes.search(question):
        return _reaction(question, person, wording, habits)
    if other := _person_named(question, testimony):
        return testimony.about_person(other)

    replies = [
        rule.reply for rule in wording.questions if all(pattern.search(question) for pattern in rule.patterns)
    ]
    if (not replies or replies[0] == Reply.NEWS) and (subject := _ABOUT.search(question)):
        words = [word for word in re.findall(r"\w+", subject[1]) if word not in habits.common]
        recalled = _memories_with(words, testimony)
        if recalled.text or not replies:
            return recalled if recalled.text else cannot_say
    if not replies or replies[0] == Reply.NOTHING or (replies[0] in _FROM_MEMORY and not testimony.memories):
        return cannot_say

    is_in_part = bool(wording.unknown.search(question))
    if replies[0] in wording.about_self:
        topics = [testimony.about_self(reply) for reply in replies if reply in wording.about_self]
        statement = joined(topic for topic in topics if topic)
        is_in_part |= None in topics
    else:
        weekday = (run.settings.first_day.weekday() + now_s // DAY_S) % 7
        span = span_asked(question, now_s, weekday, looks_ahead=replies[0] in _LOOKING_AHEAD)
        statement = getattr(testimony, replies[0])(span)  # each Reply names a method
        if span and span.end_s <= 0:  # before the run began
            return cannot_say
    if not statement.text:
        return cannot_say
    if is_in_part and not statement.text.startswith(cannot_say.text):
        return joined([statement, Statement(wording.says["cannot_say_more"])])
    return statement


def _reaction(question: str, person: Row, wording: InterviewWording, habits: SocialHabits) -> Statement:
    """What the model's rules would have this person do in the case that the question puts."""
    for rule in wording.reactions:
        if rule.pattern.search(question):
            sociability = habits.sociability.get(person["archetype"], 1)
            is_likely = not rule.chance or habits.chances[rule.chance] * sociability >= 0.5
            return Statement(rule.likely if is_likely else rule.unlikely)
    return Statement(wording.says["cannot_suppose"])


def _person_named(question: str, testimony: Testimony) -> Row | None:
    """The acquaintance whom a question names. Of several, it is the one with the longest name."""
    named = [
        other
        for other in testimony.acquaintances.values()
        if len(other["known_as"]) > 2 and re.search(rf"\b{re.escape(fold(other['known_as']))}\b", question)
    ]
    return max(named, key=lambda other: len(other["known_as"]), default=None)


def _memories_with(words: list[str], testimony: Testimony) -> Statement:
    """The latest memories that have all these words, or words that begin alike."""
    stems = [re.compile(rf"\b{re.escape(word[:_STEM_LETTERS])}") for word in words]
    memories = [
        memory
        for memory in testimony.memories
        if stems
        and memory["kind"] != MemoryKind.PLAN
        and all(stem.search(fold(memory["text"])) for stem in stems)
    ][-_MOST_QUOTED:]
    return Statement(" ".join(memory["text"] for memory in memories), tuple(memories))
