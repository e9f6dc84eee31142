"""One self-contained web page of charts and tables."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from ..base.files import replacing
from ..base.output_kinds import PAGE
from .charts import credited, png

_STYLE = """body { font: 15px/1.5 sans-serif; color: #2b2b2b; background: white;
max-width: 52em; margin: 2em auto }
pre { white-space: pre-wrap; background: #f4f1ea; padding: 8px } h2 { font-size: 19px }
img { max-width: 100% } table { border-collapse: collapse; font-size: 13px }
th, td { text-align: left; padding: 2px 12px; border-bottom: 1px solid #ddd }"""


class Section(NamedTuple):
    title: str
    note: str
    chart: Figure | None
    table: pd.DataFrame | None
    code: str = ""


def write_page(path: Path, title: str, lead: str, sections: Iterable[Section], credit: str) -> None:
    """`credit` goes on each chart, which may be copied by itself."""
    parts = [f'<!DOCTYPE html><meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>']
    parts += [f"<h1>{escape(title)}</h1>", f"<p>{escape(lead)}</p>"]
    for heading, note, chart, table, code in sections:
        parts.append(f"<h2>{escape(heading)}</h2>")
        parts += [f"<p>{escape(line)}</p>" for line in note.splitlines()]
        parts += [f"<pre>{escape(code)}</pre>"] * bool(code)
        if chart is not None:
            image = b64encode(png(credited(chart, credit))).decode()
            parts.append(f'<img alt="{escape(heading)}" src="data:image/png;base64,{image}">')
        if table is not None:
            figures = table.to_html(index=False, border=0, na_rep="", float_format="{:.2f}".format)
            parts.append(f"<details{' open' * (chart is None)}><summary>Table</summary>{figures}</details>")
    with replacing(path, PAGE) as draft:
        draft.write_text("\n".join(parts), encoding="utf-8")
