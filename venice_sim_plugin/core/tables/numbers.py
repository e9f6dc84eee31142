"""Reads a column of numbers as people type them: 12.5, 12,5, 1.200,5 or 1 200.

Either the point or the comma is the *decimal mark*, and the other may group the thousands. Most cells can be
read in only one of the two ways. A cell such as 1.200 can be read in both, and so follows its column.
"""

import re

import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.text import fold

# A typographic minus becomes a hyphen. Spaces, apostrophes and the degree sign are dropped.
_TIDYING = str.maketrans({"\u2212": "-", " ": None, "'": None, "\u2019": None, "°": None})
_THOUSANDS_MARK_FOR = {".": ",", ",": "."}  # by the decimal mark
_AMBIGUOUS = re.compile(r"(?P<before>[+-]?[1-9]\d{0,2})(?P<mark>[.,])(?P<after>\d{3})")


def _number_pattern(decimal_mark: str) -> re.Pattern[str]:
    """The pattern of a number that is written with this decimal mark."""
    thousands_mark = _THOUSANDS_MARK_FOR[decimal_mark]
    return re.compile(
        rf"""
        [+-]?
        (\d* | [1-9]\d{{0,2}} ([{thousands_mark}]\d{{3}})+)  # the whole part, plain or in groups of three
        ([{decimal_mark}]\d*)?                               # the fraction
        (?<=[\d{decimal_mark}])                              # the two are not both empty
        (e[+-]?\d+)?                                         # a power of ten
        """,
        re.VERBOSE,
    )


_PATTERNS = {decimal_mark: _number_pattern(decimal_mark) for decimal_mark in _THOUSANDS_MARK_FOR}


def numbers(cells: pd.Series, column_name: str, decimal_if_unsure: bool = False) -> np.ndarray:
    """The number in each cell, or NaN for a cell that holds none.

    If the other cells do not settle what the mark in 1.200 is, the column is refused under its
    `column_name`. With `decimal_if_unsure`, the mark is taken as a decimal mark instead.
    """
    if cells.dtype.kind in "iuf":  # integers, unsigned integers or floats
        return cells.to_numpy(float, na_value=np.nan)

    # Each different text is read once. `text_of_cell` says which of them each cell has.
    text_of_cell, different_texts = pd.factorize(cells.astype(str).fillna(""))
    texts = [fold(text).translate(_TIDYING) for text in different_texts]
    possible_marks = [_possible_decimal_marks(text) for text in texts]
    column_mark = _decimal_mark_of_column(possible_marks)

    values = []
    for text, marks in zip(texts, possible_marks, strict=True):
        ambiguous = _AMBIGUOUS.fullmatch(text)
        if not ambiguous:
            is_number = marks and any(letter.isdigit() for letter in text)
            values.append(_read_number(text, marks[0]) if is_number else np.nan)
        elif column_mark:
            values.append(_read_number(text, column_mark))
        elif decimal_if_unsure:
            values.append(_read_number(text, ambiguous["mark"]))
        else:
            whole = ambiguous["before"] + ambiguous["after"]
            row = np.argmax(text_of_cell == texts.index(text)) + 1
            raise InputError(
                f"In {column_name}, {text} could have a decimal mark or a mark for thousands (row {row} "
                f"under the header). If it is for thousands, write {whole}. If it is a decimal mark, add a 0 "
                "after the last decimal."
            )
    return np.array(values, float)[text_of_cell]


def _possible_decimal_marks(text: str) -> list[str]:
    """The decimal marks with which a text reads as a number: none, one or both."""
    return [mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(text)]


def _decimal_mark_of_column(possible_marks: list[list[str]]) -> str | None:
    """The mark of the cells that read in only one way. None if there are no such cells, or they disagree."""
    certain_marks = {marks[0] for marks in possible_marks if len(marks) == 1}
    return certain_marks.pop() if len(certain_marks) == 1 else None


def _read_number(text: str, decimal_mark: str) -> float:
    ungrouped = text.replace(_THOUSANDS_MARK_FOR[decimal_mark], "")
    return float(ungrouped.replace(decimal_mark, "."))
