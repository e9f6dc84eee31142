"""How many people are at home, at work, walking and so on through a run, as a stacked chart."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from ..base.text import DAY_S
from ..config.vocabulary import STATES
from ..runfile.reading import Run
from .charts import run_credit, tick_whole_numbers, titled_figure, write_figure
from .time_axis import mark_days
from .wording import people_and_dates

_AT_HOME = "at home"
_LEGEND_LABELS = {"keeping shop": "at work"}  # any other state goes by its own name


def write_chart(table: pd.DataFrame, run: Run, path: Path) -> None:
    """Save the chart of a run's `activity_table` at `path`, as PNG, PDF or SVG by its ending."""
    write_figure(activity_chart(table, run), run_credit(run), path)


def activity_chart(table: pd.DataFrame, run: Run) -> Figure:
    """A chart of a run's `activity_table`: a band for each state, as thick as the people in it are many."""
    # Those at home go on top, so that the bands of those who are out rest on the axis.
    states = [state for state in STATES if state != _AT_HOME and table[state].any()] + [_AT_HOME]
    everyone = int(table[states].sum(axis=1).max())
    # Each count holds until the next, and the last until the run's end. A slope would show parts of people.
    counts = pd.concat([table, table.tail(1).assign(time_s=run.duration_s)])

    figure = titled_figure(
        f"What people are doing: {people_and_dates(run)}", width_inches=10, height_inches=4.8
    )
    axes = figure.subplots()
    axes.stackplot(
        counts.time_s / DAY_S,
        counts[states].T,
        labels=[_LEGEND_LABELS.get(state, state) for state in states],
        colors=[STATES[state] for state in states],
        linewidth=0,
        step="post",
    )
    mark_days(axes, run.table("days"), midnight_colour="white")
    axes.set_ylim(0, max(everyone, 1))
    tick_whole_numbers(axes.yaxis)
    axes.set_ylabel("people" if everyone == run.agent_count else f"people, weighted up to {everyone:,}")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(states), frameon=False, fontsize=8)
    return figure
