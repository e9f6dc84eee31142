"""Fills in a template, and saves it as one web page that needs no other file."""

from base64 import b64encode
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from ..base.files import replacing
from ..base.output_kinds import PAGE
from ..base.templates import render
from ..base.text import counted, listed_in_words, some
from ..config.command import shown
from .charts import add_credit, png_bytes

_SPELT_OUT = str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r"})  # so that a cell stays on one line


@dataclass(frozen=True, kw_only=True)
class Section:
    """A heading on a page, with what stands under it. A template shows a list of them with `parts.sections`.

    >>> Section(title="The longest trips", note="In metres.", table=longest_trips)
    """

    title: str
    note: str = ""  # plain text, of which each line becomes a paragraph
    chart: Figure | None = None
    table: pd.DataFrame | None = None  # under a chart, it starts folded away


def write_page(path: Path, template: str, *, credit: str, **values: Any) -> None:
    """Fill in a `template`, such as "reports/voice.html", with the `values`, and save the page at `path`.

    The `credit` is printed on each chart, since a chart may be copied out of the page by itself. Besides the
    values, every template can use the credit and the functions that are named here.
    """
    html = render(
        template,
        credit=credit,
        picture_address=partial(_picture_address, credit=credit),
        cell_text=_cell_text,
        with_commas=_with_commas,
        percent=_percent,
        counted=counted,
        listed=listed_in_words,
        some=some,
        shown=shown,
        **values,
    )
    with replacing(path, PAGE) as draft:
        draft.write_text(html, encoding="utf-8")


def _picture_address(chart: Figure, credit: str) -> str:
    """An address for an <img> that holds the credited chart itself, as a PNG written in base64."""
    add_credit(chart, credit)
    return "data:image/png;base64," + b64encode(png_bytes(chart)).decode()


def _cell_text(value: object) -> str:
    """A value as a table shows it. A missing one is blank, and a fraction has two decimals."""
    if pd.isna(value):
        return ""
    if pd.api.types.is_float(value):
        return f"{value:.2f}"
    return str(value).translate(_SPELT_OUT).strip()


def _with_commas(number: float) -> str:
    """12345 as "12,345"."""
    return f"{number:,}"


def _percent(share: float, decimals: int = 0) -> str:
    """0.25 as "25%"."""
    return f"{share:.{decimals}%}"
