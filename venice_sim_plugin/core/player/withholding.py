"""Keeps the register's words out of a page that is to be published without its rows.

Leaving out the rows is not enough: people think and talk of their landlord, their street and their rent,
and a place's label is its row's wording.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from ..analysis.biography import Biography, Row
from ..base.text import fold
from ..runfile.reading import Run

GAP = "[…]"
_WORD = re.compile(r"\d+:\d\d|\w+")  # a time of day is one word, so that its digits are taken for no rent
_QUOTED_OF_AGENT = ("street", "landlord", "shop_landlord", "rent", "parish", "trade_as_recorded")
_Phrase = tuple[str, ...]  # of folded words


class Quoting:
    """How a page quotes the register. This one quotes all of it."""

    def text(self, text: str | None) -> str:
        """A generated text, such as a thought, as the page may show it."""
        return text or ""

    def place(self, place_id: str, label: str | None) -> str:
        """What the page may call a place."""
        return self.text(label)

    def biography(self, biography: Biography) -> Biography:
        """As much of a biography as the page may show."""
        return biography


class Withholding(Quoting):
    """Quotes no owner, address, rent, or wording of a property. Names, trades and parishes remain."""

    def __init__(self, run: Run) -> None:
        places = run.rows("places", "1")
        from_register = [place for place in places if place.get("source") == "register"]
        self._kind_of_place = {place["place_id"]: place.get("english") or "" for place in from_register}

        rows = run.rows("register_rows", "1") if "register_rows" in run.tables else []
        agents = run.rows("agents", "1")
        self._withheld = (
            _phrases(rows, "owner", "address", "function", "rent")
            | _phrases(agents, "street", "landlord", "shop_landlord")
            | _phrases(from_register, "label")
        )
        landmarks = [place for place in places if place["place_id"] not in self._kind_of_place]
        self._kept = (
            _phrases(agents, "name", "trade", "parish", "sestiere")
            | _phrases(places, "english", "parish", "sestiere")
            | _phrases(landmarks, "label")
        )
        self._beginnings = {
            phrase[:length] for phrase in self._withheld | self._kept for length in range(1, len(phrase) + 1)
        }
        self._with_gaps = cache(self._put_gaps)

    def text(self, text: str | None) -> str:
        """The text with a gap for each cell of the register in it."""
        return self._with_gaps(text or "")

    def place(self, place_id: str, label: str | None) -> str:
        """A place of the register goes by its kind, such as "coffee house"."""
        return self._kind_of_place.get(place_id) or self.text(label)

    def biography(self, biography: Biography) -> Biography:
        """The biography without its rows, and without the facts that were copied from them."""
        return replace(
            biography,
            agent=biography.agent | dict.fromkeys(_QUOTED_OF_AGENT, ""),
            register_rows=[],
            links=[],
            destinations={key: self.place(key, label) for key, label in biography.destinations.items()},
        )

    def _put_gaps(self, text: str) -> str:
        """Go through the words. The longest phrase that starts at one decides whether it is withheld."""
        matches = list(_WORD.finditer(text))
        words = tuple(fold(match[0]) for match in matches)
        pieces = []
        copied = 0  # letters of the text
        start = 0
        while start < len(words):
            phrase = self._longest_phrase(words[start:])
            if phrase in self._withheld and phrase not in self._kept:
                pieces += [text[copied : matches[start].start()], GAP]
                copied = matches[start + len(phrase) - 1].end()
            start += len(phrase)
        return "".join([*pieces, text[copied:]])

    def _longest_phrase(self, words: _Phrase) -> _Phrase:
        """The longest known phrase with which these words begin, or else the first of them."""
        longest = words[:1]
        for length in range(1, len(words) + 1):
            phrase = words[:length]
            if phrase not in self._beginnings:
                break
            if phrase in self._withheld or phrase in self._kept:
                longest = phrase
        return longest


def _phrases(rows: Iterable[Row], *columns: str) -> set[_Phrase]:
    """The different cells of some columns, each as its words."""
    cells = {str(row.get(column) or "") for row in rows for column in columns}
    return {tuple(map(fold, _WORD.findall(cell))) for cell in cells} - {()}
