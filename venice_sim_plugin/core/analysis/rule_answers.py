"""Answers an interview by the rules: it knows a question by its words, and replies from `testimony`."""

import re
from collections.abc import Callable
from datetime import date

from ..base.text import DAY_S, fold
from ..config.interview_wording import InterviewWording, Reply
from ..config.social_habits import SocialHabits
from ..runfile.reading import Run
from ..social.memory import MemoryKind
from .rows import Row
from .testimony import opinions, past, plans
from .testimony.witness import Statement, Witness, joined
from .times_in_words import Span, Today, span_asked

_ANSWERS: dict[str, Callable[[Witness, Span | None], Statement]] = {
    Reply.USUAL_DAY: plans.usual_day,
    Reply.NOW: plans.now,
    Reply.PLAN: plans.plan,
    Reply.NEWS: past.news,
    Reply.DOINGS: past.doings,
    Reply.TALK: past.talk,
    Reply.PURCHASES: past.purchases,
    Reply.CUSTOMERS: past.customers,
    Reply.WORSHIP: past.worship,
    Reply.MEALS: past.meals,
    Reply.PASSED_ON: past.passed_on,
    Reply.QUARRELS: past.quarrels,
    Reply.NOTABLE: past.notable,
    Reply.FRIENDS: opinions.friends,
    Reply.FOES: opinions.foes,
    Reply.HAUNTS: opinions.haunts,
    Reply.WORRIES: opinions.worries,
    Reply.REGRETS: opinions.regrets,
    Reply.MOOD: opinions.mood,
    Reply.REPUTE: opinions.repute,
    Reply.HELPERS: opinions.helpers,
    Reply.CONCLUSIONS: opinions.conclusions,
}
_FROM_MEMORY = (
    *(Reply.NEWS, Reply.DOINGS, Reply.TALK, Reply.PURCHASES, Reply.CUSTOMERS, Reply.WORSHIP, Reply.QUARRELS),
    *(Reply.NOTABLE, Reply.MOOD, Reply.FOES, Reply.WORRIES, Reply.REGRETS),
)
# A question that asks what someone knows of a subject, which is the rest of its sentence.
_ABOUT = re.compile(
    r"\b(?:(?:heard?|know|remember|think|tell me|news|what|reached you) (?:anything |much )?(?:of|about)"
    r"|mentioning|saying at)"
    r" (?!late|note|interest|importance|town|the (?:parish|city|town|neighbou?rhood))([^.?,]+)"
)
_STEM_LETTERS = 5
_MOST_QUOTED = 3


def answer_by_rules(
    run: Run, person: Row, now_s: int, question: str, wording: InterviewWording, habits: SocialHabits
) -> Statement:
    """Someone's answer at one second of a run. Where the rules know nothing, it says so."""
    question = fold(question)
    witness = Witness(run, person, now_s, wording)
    cannot_say = Statement(wording.says["cannot_say"])
    only_sets_a_scene = question.endswith((".", "!")) and not wording.asks.search(question)
    if only_sets_a_scene or wording.supposes.search(question):
        return _reaction(question, witness, person, wording, habits)
    if other := _person_named(question, witness):
        return opinions.about_person(witness, other)

    rules = [rule for rule in wording.questions if all(pattern.search(question) for pattern in rule.patterns)]
    replies = [rule.reply for rule in rules]
    if (not replies or replies[0] == Reply.NEWS) and (subject := _ABOUT.search(question)):
        words = [word for word in re.findall(r"\w+", subject[1]) if word not in habits.common]
        recalled = _memories_with(words, witness)
        return recalled if recalled.text else cannot_say
    if not replies or replies[0] == Reply.NOTHING or (replies[0] in _FROM_MEMORY and not witness.memories):
        return cannot_say

    is_in_part = bool(wording.unknown.search(question))
    if replies[0] in wording.about_self:
        topics = [opinions.about_self(witness, reply) for reply in replies if reply in wording.about_self]
        statement = joined(topic for topic in topics if topic)
        is_in_part |= None in topics
    else:
        span = span_asked(question, now_s, _today(run, now_s), looks_ahead=replies[0] == Reply.PLAN)
        if rules[0].steps:
            statement = plans.steps_of_plan(witness, span, rules[0].steps)
        else:
            statement = _ANSWERS[replies[0]](witness, span)
        if span and span.end_s <= 0:  # before the run began
            return cannot_say
    if not statement.text:
        return cannot_say
    if is_in_part and not statement.text.startswith(cannot_say.text):
        return joined([statement, Statement(wording.says["cannot_say_more"])])
    return statement


def _today(run: Run, now_s: int) -> Today:
    days = run.query("SELECT date, sunset_min FROM days ORDER BY fid")
    day = days[min(now_s // DAY_S, len(days) - 1)]  # the run's last second is still its last day's
    return Today(weekday=date.fromisoformat(day["date"]).weekday(), sunset_s=60 * day["sunset_min"])


def _reaction(
    question: str, witness: Witness, person: Row, wording: InterviewWording, habits: SocialHabits
) -> Statement:
    """What the model's rules would have this person do in the case that the question puts."""
    for rule in wording.reactions:
        if rule.pattern.search(question):
            sociability = habits.sociability.get(person["archetype"], 1)
            is_likely = not rule.chance or habits.chances[rule.chance] * sociability >= 0.5
            reaction = Statement(rule.likely if is_likely else rule.unlikely)
            return joined([reaction, opinions.helpers(witness)]) if rule.names_helpers else reaction
    return Statement(wording.says["cannot_suppose"])


def _person_named(question: str, witness: Witness) -> Row | None:
    """The acquaintance whom a question names. Of several, it is the one with the longest name."""
    named = [
        other
        for other in witness.acquaintances.values()
        if len(other["known_as"]) > 2 and re.search(rf"\b{re.escape(fold(other['known_as']))}\b", question)
    ]
    return max(named, key=lambda other: len(other["known_as"]), default=None)


def _memories_with(words: list[str], witness: Witness) -> Statement:
    """The latest memories that have all these words, or words that begin alike."""
    stems = [re.compile(rf"\b{re.escape(word[:_STEM_LETTERS])}") for word in words]
    memories = [
        memory
        for memory in witness.memories
        if stems
        and memory["kind"] != MemoryKind.PLAN
        and all(stem.search(fold(memory["text"])) for stem in stems)
    ][-_MOST_QUOTED:]
    return Statement(" ".join(memory["text"] for memory in memories), tuple(memories))
