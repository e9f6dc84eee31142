"""What a line's tags make of it: the rows of street_tags.csv.

A *tag* is a key with a value, such as highway=footway. OpenStreetMap describes every line so, and any column
of a layer serves as a key. A row's `tags` are conditions joined by +, each with its alternatives joined by |.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from ..base.text import split_list
from .assumption_files import parse_csv
from .entries import Entry

FILE_NAME = "street_tags.csv"
ANY_VALUE = "*"
_COLUMNS = ("tags", "use", "note")


class Use(StrEnum):
    """What a line of the network layer serves as."""

    WALK = "walk"
    FERRY = "ferry"
    WATERWAY = "waterway"  # no street, but boats may follow it
    BARRIER = "barrier"  # no street, and no gap is joined across it
    NO_STREET = "no street"


class Condition(NamedTuple):
    """A line meets this if any of the keys has any of the values. All are in lower case."""

    keys: tuple[str, ...]
    values: frozenset[str]


class TagRule(NamedTuple):
    """The use of the lines that meet all of some conditions: one row of street_tags.csv."""

    conditions: tuple[Condition, ...]
    use: Use

    @property
    def names_its_values(self) -> bool:
        """Whether it has no *, and so is unlikely to fit a column that means something else."""
        return not any(ANY_VALUE in condition.values for condition in self.conditions)


def tag_rules(texts: Mapping[str, str]) -> tuple[TagRule, ...]:
    """The rules in their order. `texts` has the text of each assumptions file, by its name."""
    return parse_csv(FILE_NAME, texts[FILE_NAME], _COLUMNS, _parse_rule)


def _parse_rule(row: Entry) -> TagRule:
    conditions = row.parsed("tags", lambda tags: tuple(map(_parse_condition, tags.split("+"))))
    use = row.word("use", [use.value for use in Use])
    return TagRule(conditions=conditions, use=Use(use))


def _parse_condition(text: str) -> Condition:
    keys, _, values = text.partition("=")
    if not (_alternatives(keys) and _alternatives(values)):
        raise ValueError(f"'{text.strip()}' is no tag such as highway=footway or railway=*")
    return Condition(keys=_alternatives(keys), values=frozenset(_alternatives(values)))


def _alternatives(text: str) -> tuple[str, ...]:
    return split_list(text.lower(), "|")
