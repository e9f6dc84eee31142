"""Keeps the register's words out of a page that is to be published without its rows.

Leaving out the rows is not enough: people think and talk of their landlord, their street and their rent,
and a place's label is its row's wording.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from ..analysis.biography import Biography
from ..analysis.evidence import is_recorded
from ..analysis.rows import Row, rows_if_any
from ..base.text import fold
from ..runfile.reading import Run

GAP = "[…]"
_WORD = re.compile(r"\d+:\d\d|\w+")  # a time of day is one word, so that its digits are taken for no rent
_QUOTED_OF_AGENT = ("street", "landlord", "shop_landlord", "rent", "parish", "trade_as_recorded")
_Phrase = tuple[str, ...]  # of folded words
_Span = tuple[int, int]  # from one word or letter, up to but not another


class Quoting:
    """How a page quotes the register. This one quotes all of it."""

    def text(self, text: str | None) -> str:
        """A generated text, such as what someone is doing, as the page may show it."""
        return text or ""

    def speech(self, words: str | None) -> str:
        """What someone thinks or says, as the page may show it."""
        return words or ""

    def conversation(self, text: str | None) -> str:
        """Lines of speech, each after its speaker's name."""
        lines = [line.partition(": ") for line in (text or "").split("\n")]
        return "\n".join(self.text(speaker) + colon + self.speech(words) for speaker, colon, words in lines)

    def place(self, place_id: str, label: str | None) -> str:
        """What the page may call a place."""
        return self.text(label)

    def biography(self, biography: Biography) -> Biography:
        """As much of a biography as the page may show."""
        return biography


class Withholding(Quoting):
    """Quotes no owner, address, rent, age, or wording of a property. Names, trades and parishes remain."""

    def __init__(self, run: Run) -> None:
        rows = rows_if_any(run, "register_rows")
        agents = run.rows("agents", "1")
        places = run.rows("places", "1")
        from_register = [place for place in places if place.get("source") == "register"]
        landmarks = [place for place in places if place.get("source") != "register"]
        self._kind_of_place = {place["place_id"]: place.get("english") or "" for place in from_register}

        owners = _phrases(rows, "owner") | _phrases(agents, "landlord", "shop_landlord")
        withheld = (
            owners
            | _phrases(rows, "address", "function", "rent")
            | _phrases(agents, "street")
            | _phrases(from_register, "label")
        )
        kept = (
            _phrases(agents, "name", "trade", "parish", "sestiere")
            | _phrases(places, "english", "parish", "sestiere")
            | _phrases(landmarks, "label")
        )
        self._text_with_gaps = cache(_Eraser(withheld, kept).erase)
        self._speech_with_gaps = cache(_Eraser(withheld, kept - owners).erase)

    def text(self, text: str | None) -> str:
        """The text with a gap for each cell of the register in it."""
        return self._text_with_gaps(text or "")

    def speech(self, words: str | None) -> str:
        """As `text`, but an owner's name is withheld even if it is a tenant's too."""
        return self._speech_with_gaps(words or "")

    def place(self, place_id: str, label: str | None) -> str:
        """A place of the register goes by its kind, such as "coffee house"."""
        return self._kind_of_place.get(place_id) or self.text(label)

    def biography(self, biography: Biography) -> Biography:
        """The biography without its rows, and without the facts that were copied from them."""
        agent = biography.agent | dict.fromkeys(_QUOTED_OF_AGENT, "")
        if is_recorded(agent, "age"):
            agent["age"] = None
        return replace(
            biography,
            agent=agent,
            register_rows=[],
            links=[],
            destinations={key: self.place(key, label) for key, label in biography.destinations.items()},
        )


class _Eraser:
    """Puts a gap for each of the `withheld` phrases, unless it lies within one that is `kept`."""

    def __init__(self, withheld: set[_Phrase], kept: set[_Phrase]) -> None:
        self._withheld = withheld
        self._kept = kept
        self._beginnings = {
            phrase[:length] for phrase in withheld | kept for length in range(1, len(phrase) + 1)
        }

    def erase(self, text: str) -> str:
        """The text with its gaps. Phrases that overlap or touch leave one gap."""
        matches = list(_WORD.finditer(text))
        words = tuple(fold(match[0]) for match in matches)
        gaps: list[_Span] = []
        for start, end in self._quotations(words):
            if _counts_nothing(text, matches[start:end]):
                continue
            first_letter, end_letter = matches[start].start(), matches[end - 1].end()
            if gaps and first_letter <= gaps[-1][1] + 1:
                first_letter, earlier_end = gaps.pop()
                end_letter = max(end_letter, earlier_end)
            gaps.append((first_letter, end_letter))
        for first_letter, end_letter in reversed(gaps):
            text = text[:first_letter] + GAP + text[end_letter:]
        return text

    def _quotations(self, words: _Phrase) -> Iterator[_Span]:
        """The withheld phrases. "in campo" is none in "in Campo San Vio", if that square's name is kept."""
        kept_spans = self._spans(self._kept, words)
        for start, end in self._spans(self._withheld, words):
            lies_within = any(first <= start and end <= last for first, last in kept_spans)
            ends_within = any(first < end < last for first, last in kept_spans)
            if not (lies_within or ends_within):
                yield start, end

    def _spans(self, phrases: set[_Phrase], words: _Phrase) -> list[_Span]:
        """Wherever one of the phrases stands among the words, in order."""
        spans = []
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                if words[start:end] not in self._beginnings:
                    break
                if words[start:end] in phrases:
                    spans.append((start, end))
        return spans


def _counts_nothing(text: str, words: list[re.Match[str]]) -> bool:
    """Whether the words are one number that no unit follows. That is an age or a day, and not a rent."""
    is_number = len(words) == 1 and words[0][0].isdigit()
    return is_number and not text.startswith(" ", words[0].end())


def _phrases(rows: Iterable[Row], *columns: str) -> set[_Phrase]:
    """The different cells of some columns, each as its words."""
    cells = {str(row.get(column) or "") for row in rows for column in columns}
    return {tuple(map(fold, _WORD.findall(cell))) for cell in cells} - {()}
