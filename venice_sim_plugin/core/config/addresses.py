"""How addresses are read, and what the user has ruled on the spellings of streets.

addresses.toml explains each entry. Only a register that is placed by its addresses needs these files, so
they are read on demand.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..base.text import fold
from .assumption_files import parse_csv, parse_toml
from .entries import Entry
from .shapes import WORDS

STREET_NAMES = "street_names.csv"
# What the user may write for a street, besides its name: the proposal is right, or no street is.
YES = "yes"
NO = "no"

_KEYS = (
    "articles",
    "telling_words",
    "number_signs",
    "number_suffixes",
    "street_words",
    "same_words",
    "directions",
    "limits",
    "columns",
)
_LIMITS = ("street_gap_m", "frontage_m", "house_m", "beside_numbers", "likeness")
_COLUMN_ROLES = ("street", "number", "address", "line_name")
_POSSESSIVE = re.compile(r"(?<=\w)['\u2019`]s\b")
_WORD = re.compile(r"[^\W_]+")
_LETTERS_WRITTEN_OUT = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae", "\N{SOFT HYPHEN}": None})


def plain_words(text: str) -> list[str]:
    """The words of a name, in lower case and with no accents or punctuation. King's is one word, kings."""
    folded = fold(text).translate(_LETTERS_WRITTEN_OUT)
    return _WORD.findall(_POSSESSIVE.sub("s", folded))


class AddressRules:
    """The contents of addresses.toml. Each table of words maps every form of a word to its full form."""

    def __init__(self, file: Entry) -> None:
        file.check_keys(_KEYS)
        self.articles = _word_set(file, "articles")
        self.telling_words = _word_set(file, "telling_words")
        self.number_signs = _word_set(file, "number_signs")
        self.number_suffixes = _word_set(file, "number_suffixes")

        street_words = file.table("street_words", ("before", "after", "joined"), default={})
        self.words_before = _full_forms(street_words, "before")
        self.words_after = _full_forms(street_words, "after")
        self.words_joined = _full_forms(street_words, "joined")
        self.same_words = _full_forms(file, "same_words")
        self.directions = _full_forms(file, "directions")

        limits = file.table("limits", _LIMITS, default={})
        self.street_gap_m = limits.number("street_gap_m", 0, 100_000, default=200)
        self.frontage_m = limits.number("frontage_m", 0, 1000, default=20)
        self.house_m = limits.number("house_m", 0, 100_000, default=100)
        self.beside_numbers = limits.whole("beside_numbers", 0, 1000, default=6)
        self.likeness = limits.number("likeness", 0, 1, default=0.75)

        columns = file.table("columns", _COLUMN_ROLES, default={})
        self.columns = {role: columns.names(role, default=[]) for role in _COLUMN_ROLES}


class Ruling(NamedTuple):
    """A row of street_names.csv: which street the user takes a spelling for."""

    spelling: str
    street: str  # a street's name, or NO, or empty if the user has not ruled


def read_address_rules(texts: Mapping[str, str]) -> AddressRules:
    """Parse addresses.toml, among the `texts` of the assumptions."""
    rules: AddressRules
    rules, _warnings = parse_toml("addresses.toml", texts["addresses.toml"], AddressRules)
    return rules


def read_rulings(texts: Mapping[str, str]) -> list[Ruling]:
    """The rows of street_names.csv that the user has filled in, among the `texts` of the assumptions."""
    rulings = parse_csv(STREET_NAMES, texts[STREET_NAMES], ("spelling", "proposed", "street"), _parse_ruling)
    return [ruling for ruling in rulings if ruling.street]


def _parse_ruling(row: Entry) -> Ruling:
    spelling = row.text("spelling")
    street = row.text("street")
    if street.lower() == YES:
        street = row.text("proposed", default="")
        if not street:
            raise row.fault(
                f"nothing is proposed for '{spelling}', so write the street's name, and not {YES}"
            )
    return Ruling(spelling, NO if street.lower() == NO else street)


def _as_one_word(text: str) -> str:
    return "".join(plain_words(text))


def _word_set(entry: Entry, key: str) -> frozenset[str]:
    return frozenset(map(_as_one_word, entry.get(key, WORDS, default=[]))) - {""}


def _full_forms(entry: Entry, key: str) -> dict[str, str]:
    """Each form in a table of words, with the word that it stands for. Of two such words, the first."""
    table = entry.table(key, default={})
    full_forms: dict[str, str] = {}
    for word in table:
        for form in (word, *table.get(word, WORDS)):
            full_forms.setdefault(_as_one_word(form), _as_one_word(word))
    full_forms.pop("", None)
    return full_forms
