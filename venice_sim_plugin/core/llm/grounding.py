"""Finds passages about a place or a trade, with SQLite's full-text search."""

import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import counted, fold
from ..config.assumptions import LanguageWords
from ..config.settings import Settings
from .texts import Passage, read_passages

_MOST_PASSAGES = 2
_COLUMNS = ("source", "heading", "text")
_INDEX = "CREATE VIRTUAL TABLE passages USING fts5(title, body, title_length UNINDEXED, size UNINDEXED)"
# Under a fitting heading: the closest, then the fullest entry, and its opening. Elsewhere: by BM25.
_BY_TITLE = "SELECT rowid FROM passages WHERE title MATCH ? ORDER BY title_length, size DESC, rowid LIMIT 1"
_ANYWHERE = "SELECT rowid FROM passages WHERE passages MATCH ? AND body != '' ORDER BY rank, rowid LIMIT 1"
_SAINT = "san"  # stands for all the words for one


class Library:
    def __init__(self, settings: Settings, words: LanguageWords, feedback: Feedback) -> None:
        self._year, self._words, self._feedback = settings.first_day.year, words, feedback
        self._index: sqlite3.Connection | None = None
        self._passages: list[Passage] = []
        self._found: dict[str, Passage | None] = {}
        self._used: dict[str, Passage] = {}

    def __bool__(self) -> bool:
        return bool(self._index or self._found)

    def open(self, texts: str | Path | None, recorded: list[dict[str, Any]]) -> None:
        """Without texts, the passages that an earlier run found stand in for them."""
        if not texts:
            self._found = {row["query"]: Passage(*(row[name] for name in _COLUMNS)) for row in recorded}
            if not recorded:
                self._feedback.info("There are no texts, so the prompts are not grounded.")
            return
        self._passages, held = read_passages(Path(texts), self._year, self._words)
        self._index = sqlite3.connect(":memory:")
        try:
            self._index.execute(_INDEX)
        except sqlite3.Error as error:
            raise InputError(
                f"This Python's SQLite cannot search text ({error}). Turn grounding off."
            ) from error
        sizes = Counter(each.source for each in self._passages)
        for source, heading, text, of_dictionary in self._passages:
            title = self._telling(heading)
            row = " ".join(title), "" if of_dictionary else text, len(title), sizes[source]
            self._index.execute("INSERT INTO passages VALUES (?, ?, ?, ?)", row)
        self._feedback.info(
            f"Grounding: {counted(len(self._passages), 'passage')} from {Path(texts).name}; "
            f"{counted(held, 'sentence')} held back as later than {self._year}."
        )

    def about(self, things: Sequence[str]) -> list[Passage]:
        """A passage for each of the first things that have one."""
        passages: list[Passage] = []
        for thing in things:
            words = self._telling(thing)
            if (query := " ".join(words)) not in self._found and self._index and set(words) - {_SAINT}:
                self._found[query] = self._search(self._index, words)
            passage = self._found.get(query)
            if passage and passage not in passages and len(passages) < _MOST_PASSAGES:
                passages.append(self._used.setdefault(query, passage))
        return passages

    def _telling(self, name: str) -> list[str]:
        words = re.findall(r"[^\W\d_]{3,}", self._words.saint.sub(_SAINT, fold(name)))
        return [each for each in words if each not in self._words.common]

    def _search(self, index: sqlite3.Connection, words: list[str]) -> Passage | None:
        """It must have all the words. A long one may have another ending."""
        terms = [f'"{each.rstrip(self._words.endings)}"*' if len(each) > 6 else f'"{each}"' for each in words]
        in_prose = [each for each in terms if each != f'"{_SAINT}"']
        for sql, wanted in ((_BY_TITLE, terms), (_ANYWHERE, in_prose)):
            if row := index.execute(sql, [" ".join(wanted)]).fetchone():
                return self._passages[row[0] - 1]
        return None

    def quoted(self, passages: list[Passage]) -> str:
        lines = [f"- {each.heading + ': ' if each.heading else ''}{each.text}" for each in passages]
        return "\n".join([self._words.passages_are, *lines]) if lines else ""

    def table(self) -> pd.DataFrame:
        rows = [(query, *passage[:3]) for query, passage in sorted(self._used.items())]
        return pd.DataFrame(rows, columns=["query", *_COLUMNS], dtype=object)
