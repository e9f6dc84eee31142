"""How many people are at home, at work, walking and so on through a run, as a stacked chart."""

from datetime import date
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..base.text import DAY_S, STATES
from ..config.almanac import DAY_NAMES
from ..runfile.reading import Run
from .charts import run_credit, write_png

_AT_HOME = "at home"
_LEGEND_LABELS = {"keeping shop": "at work"}  # any other state goes by its own name
_MOST_DAY_LABELS = 14
_TICKS_A_DAY = 4
_MOST_DAYS_WITH_TICKS = 14  # in a longer run they would crowd together


def write_chart(table: pd.DataFrame, run: Run, path: Path) -> None:
    """Save the chart of a run's `activity_table` as a picture at `path`."""
    caption = run_credit(run)
    if run.settings.days <= _MOST_DAYS_WITH_TICKS:
        caption = f"Ticks: six hours. {caption}"
    write_png(activity_chart(table, run), caption, path)


def activity_chart(table: pd.DataFrame, run: Run) -> Figure:
    """A chart of a run's `activity_table`: a band for each state, as thick as the people in it are many."""
    # Those at home go on top, so that the bands of those who are out rest on the axis.
    states = [state for state in STATES if state != _AT_HOME and table[state].any()] + [_AT_HOME]
    days = run.table("days")
    everyone = table[states].sum(axis=1).max()

    figure = Figure(figsize=(11, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.stackplot(
        table.time_s / DAY_S,
        table[states].T,
        labels=[_LEGEND_LABELS.get(state, state) for state in states],
        colors=[STATES[state] for state in states],
        linewidth=0,
    )
    _mark_days(axes, days)
    axes.set(xlim=(0, len(days)), ylim=(0, everyone), ylabel="people")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(states), frameon=False)
    return figure


def _mark_days(axes: Axes, days: pd.DataFrame) -> None:
    """On an x axis that counts days, draw a line at each midnight, name the days, and tick off their hours.

    In a long run only every second or third day is named, and so on, and there are no ticks.
    """
    midnights = range(len(days))
    whole_height = axes.get_xaxis_transform()  # in which y runs from 0 at the bottom to 1 at the top
    axes.vlines(midnights, ymin=0, ymax=1, colors="white", linewidth=0.8, transform=whole_height)

    days_between_labels = 1 + len(days) // _MOST_DAY_LABELS
    named_days = days[::days_between_labels]
    noons = named_days.index + 0.5
    labels = [f"{_weekday(day.date)}\n{day.date}\n{day.feast}" for day in named_days.itertuples()]
    axes.set_xticks(noons, labels=labels, size=8)

    if len(days) <= _MOST_DAYS_WITH_TICKS:
        ticks = [tick / _TICKS_A_DAY for tick in range(_TICKS_A_DAY * len(days))]
        axes.set_xticks(ticks, minor=True)


def _weekday(iso_date: str) -> str:
    """The name of the day of the week, for a date such as "1740-06-01"."""
    return DAY_NAMES[date.fromisoformat(iso_date).weekday()].title()
