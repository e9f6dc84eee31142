"""Finds passages about a place or a trade, with SQLite's full-text search.

To *ground* a prompt is to quote such passages in it, so that the model has a source to go by.
"""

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
from ..config.language_words import LanguageWords
from ..config.settings import Settings
from .texts import Passage, read_passages

_MOST_PASSAGES = 2  # in one prompt
_WORD = re.compile(r"[^\W\d_]{3,}")  # three letters or more
_LONGEST_EXACT_WORD = 6  # a longer one may have another ending
_SAINT = "san"  # stands for all the words for one

_CREATE_INDEX = (
    "CREATE VIRTUAL TABLE passages USING fts5(title, body, title_length UNINDEXED, size UNINDEXED)"
)
# Under a fitting heading: the closest, then the fullest entry, and its opening.
_BY_TITLE = "SELECT rowid FROM passages WHERE title MATCH ? ORDER BY title_length, size DESC, rowid LIMIT 1"
# Elsewhere: by SQLite's rank, BM25, which favours a short passage that has the rarer words often.
_ANYWHERE = "SELECT rowid FROM passages WHERE passages MATCH ? AND body != '' ORDER BY rank, rowid LIMIT 1"


class Library:
    """The passages that a job's prompts may quote. A *query* is the telling words of a name to look up."""

    def __init__(self, settings: Settings, words: LanguageWords, feedback: Feedback) -> None:
        self._year = settings.first_day.year
        self._words = words
        self._feedback = feedback
        self._index: sqlite3.Connection | None = None
        self._passages: list[Passage] = []  # in the order of the index's rows
        self._passage_for_query: dict[str, Passage | None] = {}
        self._quoted_for_query: dict[str, Passage] = {}  # those that went into a prompt

    @property
    def is_open(self) -> bool:
        """Whether it has texts, or an earlier run's passages, to quote from."""
        return bool(self._index or self._passage_for_query)

    def open(self, texts: str | Path | None, recorded: list[dict[str, Any]]) -> None:
        """Read a file or folder of texts. Without any, the passages `recorded` by an earlier run stand in."""
        if texts:
            self._read(Path(texts))
            return
        for row in recorded:
            passage = Passage(source=row["source"], heading=row["heading"], text=row["text"])
            self._passage_for_query[row["query"]] = passage
        if not recorded:
            self._feedback.info("There are no texts, so the prompts are not grounded.")

    def about(self, names: Sequence[str]) -> list[Passage]:
        """A passage for each of the first few names that have one. Those passages count as quoted."""
        passages: list[Passage] = []
        for name in names:
            words = self._telling_words(name)
            query = " ".join(words)
            is_specific = any(word != _SAINT for word in words)
            if self._index and is_specific and query not in self._passage_for_query:
                self._passage_for_query[query] = self._search(self._index, words)

            passage = self._passage_for_query.get(query)
            if passage and passage not in passages and len(passages) < _MOST_PASSAGES:
                self._quoted_for_query[query] = passage
                passages.append(passage)
        return passages

    def quoted(self, passages: list[Passage]) -> str:
        """The passages as a prompt shows them: as a list, under a line that says what they are."""
        if not passages:
            return ""
        lines = [self._words.passages_are]
        for passage in passages:
            lines.append(f"- {passage.heading}: {passage.text}" if passage.heading else f"- {passage.text}")
        return "\n".join(lines)

    def table(self) -> pd.DataFrame:
        """The run's table `passages`: each one that was quoted, with the query that found it."""
        rows = [
            (query, passage.source, passage.heading, passage.text)
            for query, passage in sorted(self._quoted_for_query.items())
        ]
        return pd.DataFrame(rows, columns=["query", "source", "heading", "text"], dtype=object)

    def _read(self, texts: Path) -> None:
        self._passages, held_back = read_passages(texts, self._year, self._words)
        self._index = sqlite3.connect(":memory:")
        try:
            self._index.execute(_CREATE_INDEX)
        except sqlite3.Error as error:
            raise InputError(
                f"This Python's SQLite cannot search text ({error}). Turn grounding off."
            ) from error

        passages_from_source = Counter(passage.source for passage in self._passages)
        for passage in self._passages:
            title_words = self._telling_words(passage.heading)
            row = {
                "title": " ".join(title_words),
                "body": "" if passage.of_dictionary else passage.text,  # an entry is found by its headword
                "title_length": len(title_words),
                "size": passages_from_source[passage.source],
            }
            self._index.execute("INSERT INTO passages VALUES (:title, :body, :title_length, :size)", row)
        self._feedback.info(
            f"Grounding: {counted(len(self._passages), 'passage')} from {texts.name}; "
            f"{counted(held_back, 'sentence')} held back as later than {self._year}."
        )

    def _telling_words(self, name: str) -> list[str]:
        """The words that set a name apart from others: all but the short and the common ones."""
        plain_name = self._words.saint.sub(_SAINT, fold(name))
        return [word for word in _WORD.findall(plain_name) if word not in self._words.common]

    def _search(self, index: sqlite3.Connection, words: list[str]) -> Passage | None:
        """The best passage that has all the words: in its heading if there is one such, or else anywhere."""
        row = index.execute(_BY_TITLE, [self._search_terms(words)]).fetchone()
        if not row:
            without_saint = [word for word in words if word != _SAINT]  # which prose writes in many ways
            row = index.execute(_ANYWHERE, [self._search_terms(without_saint)]).fetchone()
        if not row:
            return None
        (row_number,) = row
        return self._passages[row_number - 1]

    def _search_terms(self, words: list[str]) -> str:
        """The words in the syntax of SQLite's search, in which a star allows any ending."""
        terms = []
        for word in words:
            if len(word) > _LONGEST_EXACT_WORD:
                terms.append(f'"{word.rstrip(self._words.endings)}"*')
            else:
                terms.append(f'"{word}"')
        return " ".join(terms)
