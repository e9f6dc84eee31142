"""A chart of how many people know each piece of news, as a run goes on."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..analysis.spread import Spread
from ..base.text import DAY_S
from ..runfile.reading import Run
from .charts import chart_label, colour_and_style, run_credit, tick_whole_numbers, titled_figure, write_figure
from .time_axis import mark_days
from .wording import people_and_dates

_LINE_STYLES = ("solid", "dashed", "dotted")


def write_curve(spread: Spread, run: Run, path: Path) -> None:
    """Save the curves of what `spread_of_news` found in a run at `path`, as PNG, PDF or SVG by its ending."""
    write_figure(spread_chart(spread, run), run_credit(run), path)


def spread_chart(spread: Spread, run: Run) -> Figure:
    """A chart with a line for each piece of news, which rises with the number of people who know it."""
    days = run.duration_s / DAY_S
    figure = titled_figure(
        f"How news spread among {people_and_dates(run)}", width_inches=8, height_inches=4.8
    )
    axes = figure.subplots()
    for index, (item_id, curve) in enumerate(spread.curve.groupby("item_id", sort=False)):
        _draw_curve(axes, curve, label=item_id, index=index, days=days)
    mark_days(axes, run.table("days"), midnight_colour="#ddd")
    axes.set_ylim(0, 1.05 * max([1, *spread.curve.knowers]))
    tick_whole_numbers(axes.yaxis)
    axes.set_ylabel("people who know")
    axes.spines[["top", "right"]].set_visible(False)
    if not spread.curve.empty:
        axes.legend(title="news", frameon=False, fontsize=8, title_fontsize=8)
    return figure


def _draw_curve(axes: Axes, curve: pd.DataFrame, *, label: str, index: int, days: float) -> None:
    """Draw one piece of news as a line that steps up as each person learns it, and goes on to the run's end.

    The curve's `index` among the others picks its colour and its style of line.
    """
    x = [*(curve.time_s / DAY_S), days]
    y = [*curve.knowers, curve.knowers.max()]
    colour, line_style = colour_and_style(index, _LINE_STYLES)
    axes.step(x, y, where="post", label=chart_label(label), color=colour, linestyle=line_style)
