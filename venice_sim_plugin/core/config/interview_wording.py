"""What people know of themselves, and how the rules understand a question. See interview.toml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .entries import Entry
from .gaps import filled, gaps_in
from .shapes import SENTENCES


class Reply(StrEnum):
    """The things that the rules can say, besides the topics under [self] and the reactions."""

    USUAL_DAY = "usual_day"
    # Memory
    NEWS = "news"
    DOINGS = "doings"
    TALK = "talk"
    PURCHASES = "purchases"
    CUSTOMERS = "customers"
    WORSHIP = "worship"
    MEALS = "meals"
    PASSED_ON = "passed_on"
    QUARRELS = "quarrels"
    NOTABLE = "notable"
    # Plans
    NOW = "now"
    PLAN = "plan"
    # Reflections
    FRIENDS = "friends"
    FOES = "foes"
    HAUNTS = "haunts"
    WORRIES = "worries"
    REGRETS = "regrets"
    MOOD = "mood"
    REPUTE = "repute"
    HELPERS = "helpers"
    CONCLUSIONS = "conclusions"

    NOTHING = "nothing"  # for a question of which the model knows nothing


class QuestionRule(NamedTuple):
    """A kind of question, known by its words."""

    patterns: list[re.Pattern[str]]  # all of which it must match
    reply: str  # a Reply, or a topic under [self]
    steps: re.Pattern[str] | None  # if it asks for one kind of step in a plan, the words of such a step


class ReactionRule(NamedTuple):
    """What someone would do in one kind of case."""

    pattern: re.Pattern[str]
    chance: str  # the one in social.toml on which it depends, or empty
    likely: str  # if that chance is at least a half for them, or there is none
    unlikely: str
    names_helpers: bool  # whether they add to whom they would turn


@dataclass(frozen=True, kw_only=True)
class InterviewWording:
    """The contents of interview.toml."""

    self_importance: int
    about_self: dict[str, list[str]]  # by topic
    supposes: re.Pattern[str]  # marks a question about what someone would do
    asks: re.Pattern[str]  # marks a sentence as a question or a request, and not as a scene that is set
    unknown: re.Pattern[str]  # marks a part of a question of which the model knows nothing
    questions: list[QuestionRule]
    reactions: list[ReactionRule]
    says: dict[str, str]

    def self_sentences(self, facts: Mapping[str, str]) -> dict[str, str]:
        """For each topic, the first of its sentences whose facts are all known, if any is."""
        known = {name: fact for name, fact in facts.items() if fact}
        sentences = {}
        for topic, alternatives in self.about_self.items():
            for sentence in alternatives:
                if all(gap in known for gap in gaps_in(sentence)):
                    sentences[topic] = filled(sentence, known)
                    break
        return sentences


# fmt: off
_SAYS = (
    "cannot_say", "cannot_say_more", "cannot_suppose", "usual_day", "tomorrow", "no_news", "heard", "seen",
    "known", "doings", "talked", "said", "no_talk", "bought", "no_purchase", "sold", "no_customer",
    "worship", "no_worship", "no_quarrel", "nothing_notable", "now", "plan", "not_planned", "think_well",
    "think_ill", "no_friend", "no_foe", "no_haunt", "no_worry", "no_conclusion", "acquainted", "meal",
    "told", "not_told", "good_mood", "bad_mood", "even_mood", "repute", "turn_to", "talked_more",
    "regret", "no_regret",
)
# fmt: on


def parse_interview(file: Entry) -> InterviewWording | None:
    """Read interview.toml. An empty file gives nobody any knowledge of themselves."""
    file.check_keys(("importance", "supposes", "asks", "unknown", "self", "question", "reaction", "says"))
    if not list(file):
        return None
    about_self = file.table("self")
    says = file.table("says", _SAYS)
    return InterviewWording(
        self_importance=file.whole("importance", 1, 10),
        about_self={topic: about_self.get(topic, SENTENCES) for topic in about_self},
        supposes=file.parsed("supposes", _any_of, shape=SENTENCES),
        asks=file.parsed("asks", _any_of, shape=SENTENCES),
        unknown=file.parsed("unknown", _whole_words),
        questions=[
            QuestionRule(
                patterns=entry.parsed("with", lambda texts: list(map(_whole_words, texts)), shape=SENTENCES),
                reply=entry.word("reply", (*Reply, *about_self)),
                steps=entry.parsed("steps", _whole_words) if "steps" in entry else None,
            )
            for entry in file.tables("question", ("with", "reply", "steps"))
        ],
        reactions=[
            ReactionRule(
                pattern=entry.parsed("with", _whole_words),
                chance=entry.word("chance", ("looks", "accepts", "tells")) if "chance" in entry else "",
                likely=entry.text("likely"),
                unlikely=entry.text("unlikely") if "chance" in entry else "",
                names_helpers=entry.flag("names_helpers", default=False),
            )
            for entry in file.tables("reaction", ("with", "chance", "likely", "unlikely", "names_helpers"))
        ],
        says={name: says.text(name) for name in _SAYS},
    )


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return _whole_words("|".join(patterns))


def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")
