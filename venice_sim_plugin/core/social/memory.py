"""The memory stream, and retrieval by recency, importance and relevance."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..base.text import day_and_time, fold
from ..config.vocabulary import RULES

REFLECTION = "reflection"
_STEM = 5  # letters, so that "baker" finds "bakery"
_WORD = re.compile(r"[^\W\d_]+")


class Subject(NamedTuple):
    kind: str  # person, place or news
    id: str
    label: str


@dataclass(slots=True)
class Memory:
    time_s: int
    kind: str
    text: str
    importance: int
    about: Subject | None = None
    feeling: int = 0  # about its subject: -1, 0 or 1
    evidence: tuple[int, ...] = ()
    mind: str = RULES
    number: int = 0  # from 1, in the person's stream
    recalled_s: int = 0


def scores(memories: Sequence[Memory], relevance: Sequence[float], now_s: int, decay: float) -> np.ndarray:
    """Rows of recency, importance and relevance, each scaled from 0 to 1 over these memories."""
    hours = (now_s - np.array([each.recalled_s for each in memories])) / 3600
    parts = np.array([decay**hours, [each.importance for each in memories], relevance])
    parts -= parts.min(axis=1, keepdims=True)
    spread = parts.max(axis=1, keepdims=True)
    return parts / np.where(spread > 0, spread, 1)


def best(parts: np.ndarray, count: int) -> list[int]:
    """The positions with the highest sum of scores; among equals, the later first."""
    return list(parts.sum(axis=0).argsort(kind="stable")[::-1][:count].tolist())


class Lexicon:
    """Relevance without a model: the cosine between two sets of word stems."""

    def __init__(self, common: frozenset[str]) -> None:
        self._common, self.stems = common, lru_cache(200_000)(self._stems)

    def _stems(self, text: str) -> frozenset[str]:
        return frozenset(word[:_STEM] for word in _WORD.findall(fold(text)) if word not in self._common)

    def relevance(self, query: str, memories: Sequence[Memory]) -> list[float]:
        wanted, stems = self.stems(query), self.stems
        return [
            0
            if wanted.isdisjoint(own := stems(each.text))
            else len(wanted & own) / math.sqrt(len(wanted) * len(own))
            for each in memories
        ]


def listed(memories: Sequence[Memory], lead: str) -> str:
    """For a prompt."""
    lines = (f"- ({day_and_time(m.time_s)}) {m.text}" for m in memories)
    return "\n".join([lead, *lines]) if memories else ""
