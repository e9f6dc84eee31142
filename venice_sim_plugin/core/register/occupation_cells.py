"""Tidies a register's cells of occupations, which may hold lists or codes, into one form."""

import re
from functools import cache

import numpy as np
import pandas as pd

from ..base.text import fold
from ..config.assumptions import Assumptions

_LIST = re.compile(r"\[(.*)\]|\{(.*)\}|c?\((\s*['\"].*)\)|\(\d+:(.*)\)", re.DOTALL)  # the last is GDAL's
# An item of such a list: in double quotes, in single quotes, or bare.
_ITEM = re.compile(r"""\s*(?:"(.*?)"|'(.*?)'|([^,]*?))\s*(?:,|$|(?<=['"])\s+(?=['"]))""", re.DOTALL)
_SEPARATOR = re.compile(r"[,;|\r\n]|\s[/+]\s|(?<=[^\W\d]{3})/(?=[^\W\d]{3})")
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0")  # as a spreadsheet writes a code


def tidy_occupations(cells: pd.Series, assumptions: Assumptions) -> pd.Series:
    """Each cell as text, with commas between its occupations, and empty if it has only a mark for none.

    `['tourneur', 'tabacs']`, `tourneur|tabacs` and a real list all give "tourneur,tabacs". Under the files
    of release 0.1.0, the cells stay as they are.
    """
    phrasing = assumptions.trades.phrasing
    if phrasing is None:
        return cells

    @cache
    def tidy(text: str) -> str:
        entries = [entry for entry in _entries(text) if fold(entry) not in phrasing.blanks]
        is_tidy = entries == [part.strip() for part in text.split(",")]
        return text if is_tidy else ",".join(entries)

    return pd.Series([tidy(_as_text(cell)) for cell in cells.tolist()], index=cells.index, dtype=object)


def _as_text(cell: object) -> str:
    if isinstance(cell, list | tuple | np.ndarray):
        return "|".join(map(_as_text, cell))
    return "" if pd.isna([cell])[0] else str(cell).strip()


def _entries(text: str) -> list[str]:
    """The occupations in a cell, each as it was typed."""
    items = [text]
    if written_list := _LIST.fullmatch(text):
        inside = "".join(written_list.groups(default=""))
        items = ["".join(item).replace("\\'", "'") for item in _ITEM.findall(inside)]
    entries = []
    for item in items:
        code = _WHOLE_NUMBER.fullmatch(item)
        whole = code[1] if code else _IN_BRACKETS.sub(lambda remark: _SEPARATOR.sub(" ", remark[0]), item)
        entries += [" ".join(entry.split()) for entry in _SEPARATOR.split(whole)]
    return [re.sub(r"^(\d+)\.0$", r"\1", entry) for entry in entries if entry]
