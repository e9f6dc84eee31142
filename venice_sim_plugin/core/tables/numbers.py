"""Reads a column of numbers as people type them: 12.5, 12,5, 1.200,5 or 1 200."""

import re

import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.text import fold

_IGNORED = str.maketrans({"\u2212": "-"} | dict.fromkeys(" '\u2019°"))
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_FORMS = {
    mark: re.compile(rf"[+-]?(\d*|[1-9]\d{{0,2}}(\{other}\d{{3}})+)(\{mark}\d*)?(?<=[\d{mark}])(e[+-]?\d+)?")
    for mark, other in (".,", ",.")
}


def numbers(cells: pd.Series, what: str, decimal_if_unsure: bool = False) -> np.ndarray:
    """NaN for a cell that is no number. Whether 1.200 has a decimal mark is told from the other cells."""
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(float, na_value=np.nan)
    codes, values = pd.factorize(cells.astype(str).fillna(""))
    texts = [fold(each).translate(_IGNORED) for each in values]
    marks = [[mark for mark, form in _FORMS.items() if form.fullmatch(each)] for each in texts]
    shown = {own[0] for own in marks if len(own) == 1}
    found = []
    for text, own in zip(texts, marks, strict=True):
        if _EITHER_WAY.fullmatch(text):
            if len(shown) != 1 and not decimal_if_unsure:
                raise InputError(
                    f"In {what}, {text} could have a decimal mark or a mark for thousands. Write it as "
                    f"{text[:-4]}{text[-3:]} or as {text}0."
                )
            own = list(shown) if len(shown) == 1 else [text[-4]]
        found.append(_value(text, own[0]) if own and any(map(str.isdigit, text)) else np.nan)
    return np.array(found, float)[codes]


def _value(text: str, mark: str) -> float:
    return float(text.replace("," if mark == "." else ".", "").replace(",", "."))
