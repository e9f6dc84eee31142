"""How an occupation of several words is put together. occupation_words.toml explains each entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ..base.text import fold
from .entries import Entry
from .shapes import TEXT_PAIRS, WORDS
from .trades_and_places import Work, parse_work

Words = tuple[str, ...]

_KEYS = ("blanks", "links", "conjunctions", "whereabouts", "remarks", "plurals", "other_forms", "qualifier")
_QUALIFIER_KEYS = ("before", "after", "rest", "means", "called", "work", "category", "covers_list")
_WORD = re.compile(r"[^\W_]+|&")
_POSSESSIVE = re.compile(r"(?<=\w\w)['\u2019]s\b")
_WHOLE_NUMBER = re.compile(r"0*(\d+?)(\.0+)?")
_SHORTEST_STEM = 2  # what is left of a word without its ending


class Rest(StrEnum):
    """What the words beside a qualifier are taken for."""

    OCCUPATION = "occupation"
    GOODS = "goods"  # or a shopkeeper's trade
    IGNORED = "ignored"


@dataclass(frozen=True)
class Qualifier:
    """Words that stand before or after an occupation, such as "ancien" or "marchand de"."""

    before: tuple[Words, ...]
    after: tuple[Words, ...]
    rest: Rest
    means: str  # the occupation, if the rest names none
    called: str  # what is put before the English name of the rest's occupation, if that changes
    work: Work | None  # of the changed occupation
    category: str  # likewise
    covers_list: bool  # whether it bears on all of "baker and grocer"

    def rests(self, words: Words) -> Iterator[Words]:
        """What is left of the words, for each way in which they begin or end with this qualifier."""
        for marker in self.before:
            if len(words) > len(marker) and words[: len(marker)] == marker:
                yield words[len(marker) :]
        for marker in self.after:
            if len(words) > len(marker) and words[-len(marker) :] == marker:
                yield words[: -len(marker)]


@dataclass(frozen=True)
class Phrasing:
    """The contents of occupation_words.toml."""

    blanks: frozenset[str]  # what a cell may hold that stands for nothing
    links: frozenset[str]
    conjunctions: frozenset[str]
    whereabouts: frozenset[str]  # words such as "at", which lead in to where someone works
    remarks: frozenset[str]  # words such as "employing", with which the occupation is over
    plurals: tuple[tuple[str, str], ...]  # an ending, and the singular's
    other_forms: tuple[tuple[str, str], ...]  # an ending, and that of the listed form
    qualifiers: tuple[Qualifier, ...]

    def forms(self, word: str) -> list[str]:
        """The word, and then each form of which it may be the plural or the feminine."""
        singulars = [word, *_with_other_endings(word, self.plurals)]
        others = [form for singular in singulars for form in _with_other_endings(singular, self.other_forms)]
        return list(dict.fromkeys(singulars + others))


def parse_phrasing(file: Entry) -> Phrasing | None:
    """Read occupation_words.toml. An empty one, as release 0.1.0 has, gives None."""
    file.check_keys(_KEYS)
    if not list(file):
        return None

    def folded(key: str) -> frozenset[str]:
        return frozenset(map(fold, file.get(key, WORDS, default=[])))

    def endings(key: str) -> tuple[tuple[str, str], ...]:
        return tuple((fold(ending), fold(usual)) for ending, usual in file.get(key, TEXT_PAIRS, default=[]))

    return Phrasing(
        blanks=folded("blanks"),
        links=folded("links"),
        conjunctions=folded("conjunctions"),
        whereabouts=folded("whereabouts"),
        remarks=folded("remarks"),
        plurals=endings("plurals"),
        other_forms=endings("other_forms"),
        qualifiers=tuple(map(_parse_qualifier, file.tables("qualifier", _QUALIFIER_KEYS))),
    )


def words_of(occupation: str) -> Words:
    """An occupation's words, folded and without punctuation. A code stays whole."""
    text = fold(occupation).replace("œ", "oe")
    if number := _WHOLE_NUMBER.fullmatch(text):  # a spreadsheet makes 1110 or 1110.0 of 01110
        return (number[1],)
    if any(map(str.isdigit, text)) and " " not in text:
        return (text,)
    return tuple(_WORD.findall(_POSSESSIVE.sub("s", text)))


def key_of(occupation: str) -> str:
    """What "Shoe-maker", "shoe maker" and "shoemaker" share."""
    return "".join(words_of(occupation))


def _parse_qualifier(entry: Entry) -> Qualifier:
    def markers(key: str) -> tuple[Words, ...]:
        found = filter(None, map(words_of, entry.get(key, WORDS, default=[])))
        return tuple(sorted(found, key=len, reverse=True))

    qualifier = Qualifier(
        before=markers("before"),
        after=markers("after"),
        rest=Rest(entry.word("rest", tuple(Rest), default=Rest.OCCUPATION)),
        means=entry.text("means", default=""),
        called=entry.text("called", default=""),
        work=parse_work(entry),
        category=entry.text("category", default=""),
        covers_list=entry.flag("covers_list", default=False),
    )
    if (qualifier.work or qualifier.category) and words_of(qualifier.called) not in qualifier.before:
        raise entry.fault("to change the work or the category, called must be one of the words in before")
    return qualifier


def _with_other_endings(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [
        word.removesuffix(ending) + usual
        for ending, usual in endings
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM
    ]
