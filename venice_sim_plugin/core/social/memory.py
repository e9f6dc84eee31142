"""Memories, and their retrieval by recency, importance and relevance, after Park et al."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..base.text import HOUR_S, day_and_time, fold, join_ids
from ..config.vocabulary import RULES
from ..runfile.social_rows import MemoryRow

# The feeling that a memory leaves towards its subject. Feelings are summed into attitudes.
GOOD = 1
NEUTRAL = 0
BAD = -1

_STEM_LETTERS = 5  # so that "baker" finds "bakery"
_WORD = re.compile(r"[^\W\d_]+")  # a run of letters, in any alphabet
_CACHED_TEXTS = 200_000


class MemoryKind(StrEnum):
    """What a memory is of. The assumptions give each kind its words and importance, under [remembered]."""

    SELF = "self"  # what they know of themselves from the start
    # Arriving somewhere.
    HOME = "home"
    WORK = "work"
    VISIT = "visit"
    NOTICED = "noticed"  # the state of a thing
    SOLD_OUT = "sold_out"  # a shop had none of what they came for
    UNSERVED = "unserved"  # or nobody to serve them
    NOT_IN = "not_in"  # the one on whom they called
    # Meeting someone.
    SAW = "saw"  # an acquaintance, without talking
    STRANGER = "stranger"  # seen at a place, without talking
    MET = "met"  # a first conversation
    TALK = "talk"
    REBUFFED = "rebuffed"  # the other would not talk
    REFUSED = "refused"  # they themselves would not talk
    BOUGHT = "bought"
    SOLD = "sold"
    QUARREL = "quarrel"
    RECOMMENDED = "recommended"  # the other praised a place
    OPINION = "opinion"  # or warned of one, or spoke of a person
    # Learning news. These four are also the values of the column `how` in the table `knowledge`.
    KNEW = "knew"  # as one of its holders
    HEARD = "heard"
    SEEN = "seen"  # a place's state, or something that happened
    VOICE = "voice"
    # Invitations and requests. The first two are also the values of the column `answer` in `directives`.
    ACCEPTED = "accepted"
    DECLINED = "declined"
    TURNED_DOWN = "turned_down"  # the other declined
    # Their own doings and thoughts.
    RESOLVED = "resolved"  # to go somewhere because of news
    ATTENDED = "attended"  # a gathering
    DID = "did"  # a milestone
    GAVE_UP = "gave_up"  # a milestone
    PLAN = "plan"
    REFLECTION = "reflection"


class SubjectKind(StrEnum):
    """The sorts of thing that a memory can be about."""

    PERSON = "person"
    PLACE = "place"
    NEWS = "news"
    SELF = "self"  # one topic of what they know of themselves


class Subject(NamedTuple):
    """The person, place or piece of news that a memory is about."""

    kind: SubjectKind
    id: str
    label: str  # how a sentence names it


@dataclass(slots=True)
class Memory:
    """One sentence that someone remembers."""

    time_s: int
    kind: str  # a MemoryKind
    text: str
    importance: int  # from 1 to 10
    about: Subject | None = None
    feeling: int = NEUTRAL  # towards its subject
    evidence: tuple[int, ...] = ()  # of a reflection: the numbers of the memories from which it is drawn
    mind: str = RULES  # which worded it
    number: int = 0  # its place in the agent's stream, from 1; set when it is stored
    recalled_s: int = 0  # when it was last recalled, or else made
    retold: int = 0  # how often they have brought it up in talk

    def as_row(self, agent_id: str) -> MemoryRow:
        """Return it as a row of the table `memories`."""
        return MemoryRow(
            agent_id=agent_id,
            memory_id=self.number,
            time_s=self.time_s,
            kind=self.kind,
            text=self.text,
            importance=self.importance,
            about=self.about.id if self.about else "",
            feeling=self.feeling,
            evidence=join_ids(map(str, self.evidence)),
            mind=self.mind,
        )


def scores(memories: Sequence[Memory], relevance: Sequence[float], now_s: int, decay: float) -> np.ndarray:
    """Score memories for retrieval, in an array with a column for each memory.

    The three rows are recency, importance and relevance, each scaled from 0 to 1 over these memories.
    Recency is multiplied by `decay` for each hour since the memory was last recalled.
    """
    hours = (now_s - np.array([memory.recalled_s for memory in memories])) / HOUR_S
    recency = decay**hours
    importance = [memory.importance for memory in memories]
    rows = np.array([recency, importance, relevance])
    rows -= rows.min(axis=1, keepdims=True)
    spread = rows.max(axis=1, keepdims=True)
    return rows / np.where(spread > 0, spread, 1)


def best(memory_scores: np.ndarray, count: int) -> list[int]:
    """Return the positions of the memories whose three `scores` have the highest sums, the best first.

    Among equals, the later memory comes first.
    """
    worst_first = memory_scores.sum(axis=0).argsort(kind="stable")
    best_first = worst_first[::-1]
    return list(best_first[:count].tolist())


class Lexicon:
    """Measures relevance without a language model, by the word stems that two texts share."""

    def __init__(self, common_words: frozenset[str]) -> None:
        self._common_words = common_words
        self._stems = lru_cache(_CACHED_TEXTS)(self._find_stems)

    def relevance(self, query: str, memories: Sequence[Memory]) -> list[float]:
        """Return, for each memory, the cosine between its set of stems and the query's: from 0 to 1."""
        query_stems = self._stems(query)
        cosines: list[float] = []
        for memory in memories:
            stems = self._stems(memory.text)
            if query_stems.isdisjoint(stems):
                cosines.append(0)
            else:
                cosines.append(len(query_stems & stems) / math.sqrt(len(query_stems) * len(stems)))
        return cosines

    def _find_stems(self, text: str) -> frozenset[str]:
        words = _WORD.findall(fold(text))
        return frozenset(word[:_STEM_LETTERS] for word in words if word not in self._common_words)


def numbers_of(memories: Iterable[Memory]) -> str:
    """Return the numbers of some memories as one cell, in order and each once."""
    return join_ids(map(str, sorted({memory.number for memory in memories})))


def listed(memories: Sequence[Memory], heading: str) -> str:
    """Write memories as a dated list under a heading, for a prompt. With none, the text is empty."""
    if not memories:
        return ""
    lines = [f"- ({day_and_time(memory.time_s)}) {memory.text}" for memory in memories]
    return "\n".join([heading, *lines])
