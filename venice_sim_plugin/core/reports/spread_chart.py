"""A chart of how many people know each piece of news, as a run goes on."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..analysis.spread import Spread
from ..base.text import DAY_S
from ..runfile.reading import Run
from .charts import chart_label, colour_and_style, run_credit, write_png

_LINE_STYLES = ("solid", "dashed", "dotted")


def write_curve(spread: Spread, run: Run, path: Path) -> None:
    """Save the curves of what `spread_of_news` found in a run as a picture at `path`."""
    days = run.duration_s / DAY_S
    people = len(run.table("agents"))

    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.subplots()
    for index, (item_id, curve) in enumerate(spread.curve.groupby("item_id", sort=False)):
        _draw_curve(axes, curve, label=item_id, index=index, days=days)
    axes.set_xlim(0, days)
    axes.set_ylim(bottom=0)
    axes.set_xlabel("days from the run's start")
    axes.set_ylabel(f"people who know, of {people:,}")
    axes.yaxis.get_major_locator().set_params(integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    if not spread.curve.empty:
        axes.legend(frameon=False)
    write_png(figure, run_credit(run), path)


def _draw_curve(axes: Axes, curve: pd.DataFrame, *, label: str, index: int, days: float) -> None:
    """Draw one piece of news as a line that steps up as each person learns it, and goes on to the run's end.

    The curve's `index` among the others picks its colour and its style of line.
    """
    x = [*(curve.time_s / DAY_S), days]
    y = [*curve.knowers, curve.knowers.max()]
    colour, line_style = colour_and_style(index, _LINE_STYLES)
    axes.step(x, y, where="post", label=chart_label(label), color=colour, linestyle=line_style)
