"""The page on how some people act together: a chart of pairs for each measure, and the milestones."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..analysis.coordination import PAIR, Coordination
from ..base.text import day_and_time
from ..config.setting_specs import ON
from ..runfile.reading import Run
from .charts import ORANGE, SKY_BLUE, chart_label, list_rows_downwards, run_credit, titled_figure
from .page import Section, write_page

# Sizes on a chart of pairs, in points. Each is divided among the people, so that a larger cast still fits.
_CIRCLES_ACROSS_PT = 300  # the largest circles' diameters, added up over one row
_TYPE_ACROSS_PT = 130  # likewise for the size of the numbers in them
_LARGEST_TYPE_PT = 8

_SMALLEST_AREA = 0.15  # of the largest circle's, so that the least value can still be seen
_BETWEEN_KINDS = 0.44  # of a cell's width, between the circles that share a cell
_GRID_MARGIN = 0.6  # of a cell, around the grid


@dataclass(frozen=True, kw_only=True)
class _Measure:
    """One of the four measures, and the words in which the page presents it."""

    title: str
    chart_title: str  # with the unit of the numbers in the circles
    note: str
    pairs: pd.DataFrame  # a row for each pair of people: see `Coordination`
    column: str  # the column of `pairs` that is charted
    verb: str  # what a row's person did to a column's


def write_coordination(coordination: Coordination, run: Run, path: Path) -> None:
    """Save what `measure_coordination` found in a run as a web page at `path`."""
    people = list(coordination.labels.values())
    sections = [_measure_section(measure, people) for measure in _measures(coordination)]
    if not coordination.milestones.empty:
        sections.append(_milestones_section(coordination.milestones, is_gated=run.settings.gating == ON))
    write_page(
        path,
        "reports/coordination.html",
        credit=run_credit(run),
        run=run,
        start=day_and_time(coordination.start_s),
        end=day_and_time(coordination.end_s),
        people_measured=len(people),
        people_in_run=len(run.table("agents")),
        sections=sections,
    )


def _measures(coordination: Coordination) -> list[_Measure]:
    """The four measures with their words, in the page's order."""
    return [
        _Measure(
            title="Co-location",
            chart_title="Who was with whom, in per cent of the time",
            note="The percentage of the time that two people were in one place or room.",
            pairs=coordination.colocation,
            column="percent",
            verb="was with",
        ),
        _Measure(
            title="Waiting",
            chart_title="Who waited for whom, in minutes",
            note="The minutes that each row's person waited for each column's.",
            pairs=coordination.waiting,
            column="minutes",
            verb="waited for",
        ),
        _Measure(
            title="Co-movement",
            chart_title="Who was followed by whom, in moves together",
            note="How often each row's person set out and each column's followed.",
            pairs=coordination.comovement,
            column="moves",
            verb="was followed by",
        ),
        _Measure(
            title="Directives",
            chart_title="Who asked whom, in invitations and requests",
            note="Invitations and requests from each row's person to each column's.",
            pairs=coordination.directives,
            column="given",
            verb="asked",
        ),
    ]


def _measure_section(measure: _Measure, people: list[str]) -> Section:
    """One measure as a chart and as a table, which names the `people` by their labels and not their ids."""
    if measure.pairs.empty:
        return Section(title=measure.title, note="There was none among these people.")
    return Section(
        title=measure.title,
        note=measure.note,
        chart=_pairs_chart(measure, people),
        table=measure.pairs.drop(columns=PAIR),
    )


def _milestones_section(milestones: pd.DataFrame, *, is_gated: bool) -> Section:
    """A table of who reached each milestone of the episode, when, and with what outcome."""
    in_words = milestones.assign(
        start=milestones.start_s.map(day_and_time),
        end=milestones.end_s.map(day_and_time),
        in_order=milestones.in_order.map({1: "yes", 0: "no"}),
    )
    note = "A milestone is out of order if it began before its conditions held."
    if is_gated:
        note += " In this run the rules allow none to be, so their order is no finding (the setting gating)."
    return Section(
        title="Milestones",
        note=note,
        table=in_words[["milestone", "who", "start", "end", "outcome", "in_order", "cause"]],
    )


def _pairs_chart(measure: _Measure, people: list[str]) -> Figure:
    """A grid with a row and a column for each of the `people`, and a circle for each pair's value.

    Directives come in two kinds, invitations and requests. Each kind has its own colour, and a pair's two
    circles stand side by side in its cell.
    """
    pairs = measure.pairs
    has_kinds = "kind" in pairs.columns
    pairs_by_kind = list(pairs.groupby("kind")) if has_kinds else [("", pairs)]
    position_of = {person: index for index, person in enumerate(people)}
    largest_value = pairs[measure.column].max()
    middle_index = (len(pairs_by_kind) - 1) / 2

    figure = titled_figure(measure.chart_title, width_inches=7.5, height_inches=6.8)
    axes = figure.subplots()
    for index, (kind, pairs_of_kind) in enumerate(pairs_by_kind):
        shift_in_cell = _BETWEEN_KINDS * (index - middle_index)  # 0 if there is only one kind
        x = pairs_of_kind.other.map(position_of) + shift_in_cell
        y = pairs_of_kind.who.map(position_of)
        values = pairs_of_kind[measure.column]
        areas = _circle_areas(values / largest_value, people=len(people), kinds=len(pairs_by_kind))
        colour = ORANGE if kind == "invitation" else SKY_BLUE
        axes.scatter(x, y, s=areas, c=colour, linewidths=0, label=kind)
        _write_values(axes, x, y, values, people=len(people))

    _draw_grid(axes, people, measure.verb)
    if has_kinds:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False, markerscale=0.6)
    return figure


def _circle_areas(shares: pd.Series, *, people: int, kinds: int) -> pd.Series:
    """The size of each circle, as matplotlib takes it, for values given as `shares` of the largest.

    The largest circle about fills its cell, in a grid for so many `people`. It is smaller where several
    `kinds` share a cell.
    """
    diameter_pt = _CIRCLES_ACROSS_PT / people
    largest_area = diameter_pt**2 / kinds**1.5  # with two kinds, each circle is about 0.6 times as wide
    return largest_area * (_SMALLEST_AREA + (1 - _SMALLEST_AREA) * shares)


def _write_values(axes: Axes, x: pd.Series, y: pd.Series, values: pd.Series, *, people: int) -> None:
    """Write each value, as a whole number, in its circle at `x` and `y`. The more people, the smaller."""
    type_size = min(_LARGEST_TYPE_PT, _TYPE_ACROSS_PT / people)
    for circle_x, circle_y, value in zip(x, y, values, strict=True):
        number = "<1" if value < 0.5 else f"{value:.0f}"
        axes.text(circle_x, circle_y, number, ha="center", va="center", size=type_size)


def _draw_grid(axes: Axes, people: list[str], verb: str) -> None:
    """Name the `people` down the left side and along the top, and put the `verb` above, as in "… asked …"."""
    positions = range(len(people))
    labels = [chart_label(person) for person in people]
    axes.set_xticks(positions, labels=labels, rotation=45, ha="left", size=8)
    axes.set_yticks(positions, labels=labels, size=8)
    last_column = len(people) - 1
    axes.set_xlim(left=-_GRID_MARGIN, right=last_column + _GRID_MARGIN)
    list_rows_downwards(axes, len(people), margin=_GRID_MARGIN)

    axes.set_xlabel(f"… {verb} …")
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.set_axisbelow(True)  # the grid's lines go behind the circles
    axes.grid(color="#eee")
