"""The shapes that a value in a TOML file can be asked to have, such as text or a list of sentences."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple


class Shape(NamedTuple):
    """A test of a value, and the words for it in a message."""

    description: str  # to follow "must be"
    fits: Callable[[Any], bool]


def is_number(value: object) -> bool:
    """Whether the value is a number. To `isinstance`, true and false would be numbers too."""
    return type(value) in (int, float)


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_list_of(value: object, item_fits: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(item_fits, value))


def _is_word_list(value: object) -> bool:
    return _is_list_of(value, _is_text)


def _is_text_pair(value: Any) -> bool:
    return _is_word_list(value) and len(value) == 2


ANYTHING = Shape("anything", lambda _: True)
TEXT = Shape("text in quotes", _is_text)
FLAG = Shape("true or false", lambda value: isinstance(value, bool))
DATE = Shape("a date such as 1740-06-01, unquoted", lambda value: type(value) is date)  # with no time of day
LIST = Shape("a list", lambda value: isinstance(value, list))
TABLE = Shape("a table", lambda value: isinstance(value, dict))
WORDS = Shape("a list of words in quotes", _is_word_list)
SENTENCES = Shape("a list of sentences in quotes", lambda value: _is_word_list(value) and len(value) > 0)
TEXT_PAIRS = Shape('a list of pairs such as [["a", "b"]]', lambda value: _is_list_of(value, _is_text_pair))
NUMBER_PAIR = Shape("a list of two numbers", lambda value: _is_list_of(value, is_number) and len(value) == 2)
WORDS_BY_NAME = Shape(
    "a table with a list of words in quotes for each name",
    lambda value: isinstance(value, dict) and all(map(_is_word_list, value.values())),
)
