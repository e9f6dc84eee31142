"""The x axis of a chart that runs through a run's days."""

import textwrap
from datetime import date

import pandas as pd
from matplotlib.axes import Axes

from ..base.text import DAY_MIN, clock
from ..config.almanac import DAY_NAMES
from .charts import chart_label

_MOST_DAY_LABELS = 8
_MOST_DAYS_WITH_TICKS = 14  # in a longer run they would crowd together
_TICKS_A_DAY = 4
_FEAST_LETTERS = 16  # on one line of a label
_CLOCK_TIMES_A_DAY = {1: 8, 2: 4, 3: 4}  # by the run's days; a longer run has no room for them


def mark_days(axes: Axes, days: pd.DataFrame, *, midnight_colour: str) -> None:
    """Label an x axis that counts days, and draw a line at each midnight. `days` is the run's table."""
    whole_height = axes.get_xaxis_transform()  # in which y runs from 0 at the bottom to 1 at the top
    axes.vlines(range(1, len(days)), 0, 1, colors=midnight_colour, linewidth=0.8, transform=whole_height)
    axes.set_xlim(0, len(days))
    if len(days) in _CLOCK_TIMES_A_DAY:
        _name_hours(axes, days)
    else:
        _name_days(axes, days)


def _name_hours(axes: Axes, days: pd.DataFrame) -> None:
    """Give the time every few hours, with each day's name under its noon."""
    times_a_day = _CLOCK_TIMES_A_DAY[len(days)]
    ticks = range(times_a_day * len(days) + 1)
    labels = [clock(tick % times_a_day * DAY_MIN // times_a_day) for tick in ticks]
    labels[-1] = clock(DAY_MIN)
    for number, day in enumerate(days.itertuples()):
        noon = number * times_a_day + times_a_day // 2
        labels[noon] += f"\n{_weekday(day.date)} {day.date}\n{chart_label(day.feast)}".rstrip()
    axes.set_xticks([tick / times_a_day for tick in ticks], labels=labels, size=8)
    axes.set_xlabel("time of day")


def _name_days(axes: Axes, days: pd.DataFrame) -> None:
    """Name the days under their noons: in a long run only every second or third day, and so on."""
    days_between_labels = 1 + (len(days) - 1) // _MOST_DAY_LABELS
    named_days = days[::days_between_labels]
    labels = [
        f"{_weekday(day.date)}\n{day.date}\n{textwrap.fill(chart_label(day.feast), _FEAST_LETTERS)}".rstrip()
        for day in named_days.itertuples()
    ]
    axes.set_xticks(named_days.index + 0.5, labels=labels, size=8)
    if len(days) > _MOST_DAYS_WITH_TICKS:
        axes.set_xlabel("day")
        return
    axes.set_xticks([tick / _TICKS_A_DAY for tick in range(_TICKS_A_DAY * len(days))], minor=True)
    axes.set_xlabel("day, with a tick every six hours")


def _weekday(iso_date: str) -> str:
    """The name of the day of the week, for a date such as "1740-06-01"."""
    return DAY_NAMES[date.fromisoformat(iso_date).weekday()].title()
