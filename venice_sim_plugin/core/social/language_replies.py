"""Reads a language model's replies about social life.

A reply has the fields that were asked for, but what is in them may make no sense. Each reader keeps what
it can use, and returns None if that is too little.
"""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any, TypeVar

from ..base.text import minutes
from ..config.social_habits import LEANINGS
from ..config.vocabulary import LANGUAGE
from ..llm.calls import sentences
from ..llm.prompts import THOUGHT_LETTERS
from .memory import NEUTRAL, Memory, MemoryKind
from .mind import (
    QUESTIONS_IN_A_REFLECTION,
    Alternative,
    DayOutline,
    DayPlan,
    Decision,
    FreeDay,
    Line,
    Proposed,
    Talk,
    TalkCase,
)

Reply = dict[str, Any]
Offered = TypeVar("Offered")

MOST_LINES = 6  # in a conversation
MOST_IMPORTANCE = 10

# The longest texts that a model may write.
LINE_LETTERS = 140
ACTION_LETTERS = 60
DAY_PART_LETTERS = 120

_ANY_QUESTION = "What matters most in all this?"  # for a model that replies, but asks none
_SPEAKERS_LETTER = re.compile("^[AB]: *")  # the prompt calls the two A and B


def read_talk(reply: Reply, case: TalkCase) -> Talk | None:
    """Read a conversation, whose lines go to the two agents in turn."""
    lines = []
    speaker = case.meeting.speaker
    for text in _texts(reply["lines"], LINE_LETTERS)[:MOST_LINES]:
        lines.append(Line(speaker, _SPEAKERS_LETTER.sub("", text)))
        speaker = case.meeting.other_than(speaker)
    if not lines:
        return None
    refused = str(reply["refused"]).lower() == "yes"
    told = [] if refused else _picked(reply["told"], case.tellable)
    return Talk(lines, LANGUAGE, refused=refused, told=told, feeling=_feeling(reply))


def read_decision(reply: Reply, shown: Sequence[Alternative]) -> Decision | None:
    """Read which alternative was chosen. `shown` has them in the order in which the prompt numbered them."""
    number = str(reply["choice"]).rstrip(".")
    picked = _picked([number], shown)
    if not picked:
        return None
    return Decision(picked[0], sentences(reply["words"], THOUGHT_LETTERS), LANGUAGE)


def read_proposals(reply: Reply, day: FreeDay, shown: list[Memory]) -> list[Proposed]:
    """Read a mind's own intentions. One that names nothing on offer, or no time, is passed over."""
    target_of_letter = dict(zip(ascii_uppercase, day.targets, strict=False))
    proposals = []
    for entry in reply["intentions"]:
        if not isinstance(entry, dict):
            continue
        target = target_of_letter.get(str(entry.get("to")).strip(". ").upper())
        try:
            time_s = day.time_s + 60 * minutes(str(entry.get("at")))
        except ValueError:
            continue
        numbers = entry.get("memories")
        because = _picked(numbers, shown) if isinstance(numbers, list) else []
        if target:
            proposals.append(
                Proposed(target, time_s, sentences(entry.get("why", ""), THOUGHT_LETTERS), tuple(because))
            )
    return proposals


def read_importance(rating: Any) -> int | None:
    """Read one memory's importance, which must be a whole number from 1 to 10."""
    picked = _picked([rating], range(1, MOST_IMPORTANCE + 1))
    return picked[0] if picked else None


def read_questions(reply: Reply) -> list[str]:
    """Read the questions that an agent asks themselves in reflecting. There is at least one."""
    questions = _texts(reply["questions"], THOUGHT_LETTERS) or [_ANY_QUESTION]
    return list(dict.fromkeys(questions[:QUESTIONS_IN_A_REFLECTION]))  # without repeats


def read_reflection(reply: Reply, shown: list[Memory], time_s: int, importance: int) -> Memory | None:
    """Read an insight. It must cite some of the memories `shown`, and takes the first cited subject."""
    evidence = _picked(reply["evidence"], shown)
    text = sentences(reply["insight"], THOUGHT_LETTERS)
    if not (text and evidence):
        return None
    subjects = [memory.about for memory in evidence if memory.about]
    return Memory(
        time_s=time_s,
        kind=MemoryKind.REFLECTION,
        text=text,
        importance=importance,
        about=subjects[0] if subjects else None,
        feeling=_feeling(reply),
        evidence=tuple(sorted(memory.number for memory in evidence)),
        mind=LANGUAGE,
    )


def read_plan(reply: Reply, outline: DayOutline) -> DayPlan | None:
    """Read a plan, which must have an entry for each part of the outline."""
    entries = [entry for entry in reply["parts"] if isinstance(entry, dict)]
    if len(entries) != len(outline.parts):
        return None
    parts = []
    for part, entry in zip(outline.parts, entries, strict=True):
        what = sentences(entry.get("what", ""), DAY_PART_LETTERS) or part.what
        actions = tuple(_texts(entry.get("actions"), ACTION_LETTERS))
        parts.append(part._replace(what=what, actions=actions))
    return DayPlan(parts, LANGUAGE)


def _picked(numbers: list[Any], offered: Sequence[Offered]) -> list[Offered]:
    """Return the things whose numbers, from 1, a reply gives, each once and in the order offered.

    Numbers that were not on offer are ignored.
    """
    given = {str(number).strip() for number in numbers}
    return [thing for number, thing in enumerate(offered, 1) if str(number) in given]


def _texts(value: Any, most_letters: int) -> list[str]:
    """Return the usable texts, cut to length, of what should be a list of texts."""
    if not isinstance(value, list):
        return []
    texts = [sentences(entry, most_letters) for entry in value if isinstance(entry, str)]
    return [text for text in texts if text]


def _feeling(reply: Reply) -> int:
    return LEANINGS.get(str(reply["feeling"]).lower(), NEUTRAL)
