"""A run's activity as a stacked chart. Needs matplotlib."""

from datetime import date
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from ..base.text import DAY_S, STATES
from ..config.almanac import DAY_NAMES
from ..runfile.reading import Run
from .charts import credited, write_png

_MOST_LABELS = 14
_LABELS = {"keeping shop": "at work"}


def activity_chart(table: pd.DataFrame, run: Run) -> Figure:
    figure, days = Figure((11, 4.4), layout="constrained"), run.table("days")
    axes, states = figure.subplots(), [*list(STATES)[1:], "at home"]
    labels, colours = [_LABELS.get(each, each) for each in states], [STATES[each] for each in states]
    axes.stackplot(table.time_s / DAY_S, table[states].T, labels=labels, colors=colours, linewidth=0)
    axes.vlines(range(len(days)), 0, 1, "white", linewidth=0.8, transform=axes.get_xaxis_transform())
    shown = days[:: 1 + len(days) // _MOST_LABELS]
    names = [f"{DAY_NAMES[date.fromisoformat(day).weekday()].title()}\n{day}" for day in shown.date]
    axes.set_xticks(
        shown.index + 0.5,
        [f"{name}\n{feast}" for name, feast in zip(names, shown.feast, strict=True)],
        size=8,
    )
    axes.set_xticks([n / 4 for n in range(4 * min(len(days), _MOST_LABELS))], minor=True)
    axes.set(xlim=(0, len(days)), ylim=(0, table[states].sum(axis=1).max()), ylabel="people")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=len(states), frameon=False)
    return figure


def write_chart(table: pd.DataFrame, run: Run, path: Path) -> None:
    note = f"Ticks: six hours. {run.info['notice']} Seed {run.info['seed']}.\n{run.info['credit']}"
    write_png(credited(activity_chart(table, run), note), path)
