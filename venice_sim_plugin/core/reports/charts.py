"""Bar charts and maps that any page can use, in colours that colour-blind readers can tell apart."""

import io
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..base.files import replacing
from ..base.output_kinds import DRAWING, PDF, SIGNATURE, picture_kind
from ..runfile.reading import Run

# Okabe and Ito's palette.
ORANGE = "#E69F00"
BLUE = "#0072B2"
PINK = "#CC79A7"
GREEN = "#009E73"
SKY_BLUE = "#56B4E9"
VERMILION = "#D55E00"
COLOURS = (ORANGE, BLUE, PINK, GREEN, SKY_BLUE, VERMILION)

_BACKDROP_COLOUR = "#e4dfd3"
_INK = "#2b2b2b"
_MARKERS = ("o", "s", "^", "D", "p", "*")  # matplotlib's circle, square, triangle, diamond, pentagon and star
_MANY_POINTS = 400  # a group with more is drawn in small dots
_LONGEST_LABEL = 55  # letters
_CREDIT_LETTERS_AN_INCH = 21
_TITLE_LETTERS_AN_INCH = 10
_MOST_COUNT_TICKS = 7
_TRUE_TYPE = 42  # the kind of font to embed in a PDF; publishers refuse matplotlib's usual Type 3


@dataclass(frozen=True, kw_only=True)
class LineGroup:
    """Lines that a map draws in one colour, under one entry of its legend."""

    label: str
    lines: gpd.GeoDataFrame
    colour: str
    width: float | pd.Series  # in points: one for all, or one for each line


def titled_figure(title: str, *, width_inches: float, height_inches: float) -> Figure:
    """An empty figure under a `title`, which says what it shows even when it is copied out of its page.

    A title that is too long for one line breaks after its colon.
    """
    figure = Figure(figsize=(width_inches, height_inches), layout="constrained")
    letters_a_line = round(_TITLE_LETTERS_AN_INCH * width_inches)
    parts = re.split(r"(?<=:) ", title, maxsplit=1) if len(title) > letters_a_line else [title]
    wrapped = "\n".join(textwrap.fill(part, letters_a_line, max_lines=2, placeholder=" …") for part in parts)
    figure.suptitle(_without_formulas(wrapped), size=11, weight="bold", color=_INK)
    return figure


def tick_whole_numbers(axis: Axis) -> None:
    """Give an axis on which something is counted ticks such as 0, 1, 2 or 0, 20,000, and never 0.5."""
    axis.set_major_locator(MaxNLocator(_MOST_COUNT_TICKS, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def bar_chart(labels: Sequence[str], values: Sequence[int], *, title: str, unit: str) -> Figure:
    """A horizontal bar for each label, the first on top, with its value at its end. `unit` names the axis."""
    figure = titled_figure(title, width_inches=8, height_inches=1.5 + 0.25 * len(labels))
    axes = figure.subplots()
    rows = range(len(labels))
    bars = axes.barh(rows, values, color=BLUE)
    axes.bar_label(bars, labels=[f"{value:,}" for value in values], padding=3, size=8)

    axes.set_yticks(rows, labels=[chart_label(label) for label in labels], size=9)
    list_rows_downwards(axes, len(labels), margin=0.6)
    axes.set_xlim(0, 1.08 * max([1, *values]))  # with room for the longest bar's value
    tick_whole_numbers(axes.xaxis)
    axes.set_xlabel(unit)
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def point_map(groups: Mapping[str, np.ndarray], backdrop: np.ndarray, *, title: str) -> Figure:
    """A map of named `groups` of points, over pale `backdrop` points that give the city's shape.

    Points are rows of x and y. The largest group is drawn first, so that it hides no smaller one.
    """
    figure = titled_figure(title, width_inches=8, height_inches=5.9)
    axes = figure.subplots()
    backdrop_x, backdrop_y = backdrop.T
    axes.scatter(backdrop_x, backdrop_y, s=3, color=_BACKDROP_COLOUR, linewidths=0)

    largest_first = sorted(groups, key=lambda name: len(groups[name]), reverse=True)
    for index, name in enumerate(largest_first):
        points = groups[name]
        x, y = points.T
        colour, marker = colour_and_style(index, _MARKERS)
        axes.scatter(
            x,
            y,
            s=4 if len(points) > _MANY_POINTS else 18,  # each dot's area
            color=colour,
            marker=marker,
            linewidths=0,
            label=f"{chart_label(name)} ({len(points):,})",
        )
    _draw_scale_bar(axes)
    axes.set_aspect("equal")
    axes.set_axis_off()
    if groups:
        axes.legend(loc="upper right", fontsize=8, frameon=False)
    return figure


def line_map(groups: Sequence[LineGroup], *, title: str, unit: str) -> Figure:
    """A map of groups of lines, with a scale bar, and a legend under the heading `unit`.

    Later groups are drawn over earlier ones.
    """
    figure = titled_figure(title, width_inches=9, height_inches=6.3)
    axes = figure.subplots()
    legend_entries = []
    for group in groups:
        if len(group.lines) == 0:
            continue
        paths = [shapely.get_coordinates(line) for line in group.lines.geometry]
        widths = np.asarray(group.width)
        axes.add_collection(LineCollection(paths, colors=group.colour, linewidths=widths, capstyle="round"))
        legend_entries.append(_legend_entry(group))
    axes.autoscale()
    _draw_scale_bar(axes)
    axes.set_aspect("equal")
    axes.set_axis_off()
    axes.legend(
        handles=legend_entries, title=unit, loc="upper right", fontsize=8, title_fontsize=8, frameon=False
    )
    return figure


def _legend_entry(group: LineGroup) -> Line2D:
    """A line with no points, which shows only in the legend: in the group's colour and typical width."""
    width = max(1, float(np.median(group.width)))
    return Line2D([], [], color=group.colour, linewidth=width, label=chart_label(group.label))


def _draw_scale_bar(axes: Axes) -> None:
    """Draw a bar in a map's lower right corner: the longest of 1, 10, 100... metres that fits a quarter."""
    west, east = axes.get_xlim()
    south, _ = axes.get_ylim()
    quarter_of_width_m = (east - west) / 4
    bar_m = 10 ** np.floor(np.log10(quarter_of_width_m))
    axes.plot([east - bar_m, east], [south, south], color=_INK, linewidth=1.5)
    middle = (east - bar_m / 2, south)
    axes.annotate(
        f"{bar_m:,.0f} m", xy=middle, xytext=(0, 3), textcoords="offset points", ha="center", size=7
    )


def colour_and_style(index: int, styles: Sequence[str]) -> tuple[str, str]:
    """The colour, and the one of the `styles`, that tell a chart's group number `index` from the others.

    When the colours run out they are used again, each with the style after the one that it had before.
    """
    rounds, position = divmod(index, len(COLOURS))
    return COLOURS[position], styles[(position + rounds) % len(styles)]


def list_rows_downwards(axes: Axes, rows: int, *, margin: float) -> None:
    """Turn the y axis over, so that row 0 is on top, and leave a `margin` beyond the first and last rows."""
    last_row = rows - 1
    axes.set_ylim(bottom=last_row + margin, top=-margin)


def chart_label(text: str) -> str:
    """Text from the data, made fit for a chart: cut short if it is long, and never read as a formula."""
    if len(text) > _LONGEST_LABEL:
        text = text[: _LONGEST_LABEL - 1] + "…"
    return _without_formulas(text)


def _without_formulas(text: str) -> str:
    """The text with its dollar signs escaped, since matplotlib typesets what lies between two of them."""
    return text.replace("$", r"\$")


def run_credit(run: Run) -> str:
    """The small print for a chart of a run: that it is simulated, its seed, and whose data it rests on."""
    return f"{run.info['notice']} Seed {run.info['seed']}.\n{run.info['credit']}"


def add_credit(figure: Figure, credit: str) -> None:
    """Print the `credit` in small type under the figure, with each line wrapped to the figure's width."""
    letters_a_line = round(_CREDIT_LETTERS_AN_INCH * figure.get_figwidth())
    wrapped = "\n".join(textwrap.fill(line, letters_a_line) for line in credit.splitlines())
    figure.supxlabel(_without_formulas(wrapped), size=6, color="#555")


def png_bytes(figure: Figure) -> bytes:
    """The figure as the contents of a PNG file. A mark in it tells a later job that it may be replaced."""
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=200, metadata={"Comment": SIGNATURE})
    return image.getvalue()


def write_figure(figure: Figure, credit: str, path: Path) -> None:
    """Save the figure at `path` with its `credit`: as PDF or SVG if the name ends so, and else as PNG."""
    add_credit(figure, credit)
    kind = picture_kind(path)
    with replacing(path, kind) as draft:
        if kind is PDF:
            with rc_context({"pdf.fonttype": _TRUE_TYPE}):
                figure.savefig(draft, format="pdf", metadata={"Creator": SIGNATURE})
        elif kind is DRAWING:
            figure.savefig(draft, format="svg", metadata={"Creator": SIGNATURE})
        else:
            draft.write_bytes(png_bytes(figure))
