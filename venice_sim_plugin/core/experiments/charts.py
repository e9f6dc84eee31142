"""The charts and maps of an experiment's page."""

import math
import textwrap

import geopandas as gpd
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..base.text import listed_in_words
from ..reports.charts import (
    BLUE,
    COLOURS,
    VERMILION,
    LineGroup,
    chart_label,
    line_map,
    list_rows_downwards,
    tick_whole_numbers,
    titled_figure,
)
from .changes import FEWER, MORE, WITHIN
from .measure_names import MEASURES, PEOPLE
from .statistics import INTERACTIONS, NOISE

_MOST_COMBINATIONS = 24  # of the settings' values; with more, the means get only a table
_PANELS_ACROSS = 3
_NOISE_COLOUR = "#c9c3b8"
_CLOSURE_COLOUR = "#a03278"
# The two sources of variance that are not a setting.
_COLOURS_OF_THE_REST = {NOISE: _NOISE_COLOUR, INTERACTIONS: "#6b6b6b"}
_REST_IN_WORDS = {NOISE: "chance", INTERACTIONS: "settings acting together"}
_PANEL_TITLE_LETTERS = 36  # on a line
_SHORT_NAME_LETTERS = 28  # of a factor, if two are to stand side by side in a legend


def means_chart(means: pd.DataFrame, factors: list[str]) -> Figure | None:
    """A panel for each measure, with a row for each combination. None if there are too many to read."""
    measures = list(means.measure.unique())
    combinations = len(means) // len(measures)
    if combinations > _MOST_COMBINATIONS:
        return None

    panels_down = math.ceil(len(measures) / _PANELS_ACROSS)
    panel_height_inches = 0.85 + 0.2 * combinations
    title = "Means over the seeds, with their 95% intervals"
    if factors:
        title += f", by {listed_in_words(factors)}"
    figure = titled_figure(title, width_inches=9, height_inches=1.1 + panel_height_inches * panels_down)
    panels = figure.subplots(panels_down, _PANELS_ACROSS, sharey=True, squeeze=False).ravel()
    for measure, axes in zip(measures, panels, strict=False):
        _draw_means(axes, means[means.measure == measure], factors, title=MEASURES[measure])
        if measure == PEOPLE:
            tick_whole_numbers(axes.xaxis)
    for spare_axes in panels[len(measures) :]:
        spare_axes.set_axis_off()
    return figure


def _draw_means(axes: Axes, means: pd.DataFrame, factors: list[str], *, title: str) -> None:
    """Draw one measure's means as dots, each on a line that spans its interval."""
    rows = range(len(means))
    reach_below = (means["mean"] - means.low).abs()
    reach_above = (means.high - means["mean"]).abs()
    axes.errorbar(means["mean"], rows, xerr=[reach_below, reach_above], fmt="o", markersize=3, color=BLUE)
    labels = [chart_label(", ".join(values)) for values in means[factors].to_numpy()]
    axes.set_yticks(rows, labels=labels)
    axes.set_title(textwrap.fill(title, _PANEL_TITLE_LETTERS), size=8)
    axes.tick_params(labelsize=7)
    list_rows_downwards(axes, len(means), margin=0.5)


def ranking_chart(ranking: pd.DataFrame) -> Figure:
    """A bar for each measure, divided among the factors by the share of its variance that each explains."""
    shares = ranking.pivot_table(values="share", index="measure", columns="factor", sort=False)
    percentages = shares.fillna(0) * 100
    weightiest_first = sorted(percentages.columns, key=lambda factor: -percentages[factor].sum())
    varied_settings = [factor for factor in weightiest_first if factor not in _COLOURS_OF_THE_REST]
    the_rest = [factor for factor in weightiest_first if factor in _COLOURS_OF_THE_REST]

    title = "How much of each measure's variance within a seed each setting explains"
    height_inches = 1.5 + 0.3 * len(percentages) + 0.15 * len(weightiest_first)
    figure = titled_figure(title, width_inches=8, height_inches=height_inches)
    axes = figure.subplots()
    labels = [MEASURES[measure] for measure in percentages.index]
    filled_so_far = np.zeros(len(percentages))
    for index, factor in enumerate(varied_settings + the_rest):
        colour = _COLOURS_OF_THE_REST.get(factor, COLOURS[index % len(COLOURS)])
        label = chart_label(_REST_IN_WORDS.get(factor, factor))
        axes.barh(labels, percentages[factor], left=filled_so_far, label=label, color=colour)
        filled_so_far = filled_so_far + percentages[factor].to_numpy()

    axes.set(xlim=(0, 100), xlabel="percentage of the variance between runs with the same seed")
    list_rows_downwards(axes, len(percentages), margin=0.5)
    axes.tick_params(labelsize=8)
    are_long = max(map(len, varied_settings)) > _SHORT_NAME_LETTERS
    across = 1 if are_long else 2
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=across, frameon=False, fontsize=8)
    return figure


def difference_map(streets: gpd.GeoDataFrame, areas: gpd.GeoDataFrame, comparison: str) -> Figure:
    """A map of where footfall falls and rises. The greater a street's change, `delta`, the wider it is."""
    share_of_greatest = streets.delta.abs() / max(1, streets.delta.abs().max())
    widths = 0.4 + 3.6 * np.sqrt(share_of_greatest)  # from 0.4 to 4 points
    has_fewer = streets.change == FEWER
    has_more = streets.change == MORE
    greatest_fall = -streets.delta[has_fewer].to_numpy().min(initial=0)
    greatest_rise = streets.delta[has_more].to_numpy().max(initial=0)

    unchanged = LineGroup(
        label="within seed noise", lines=streets[streets.change == WITHIN], colour=_NOISE_COLOUR, width=0.3
    )
    quieter = LineGroup(
        label=f"fewer (by up to {math.ceil(greatest_fall):,})",
        lines=streets[has_fewer],
        colour=BLUE,
        width=widths[has_fewer],
    )
    busier = LineGroup(
        label=f"more (by up to {math.ceil(greatest_rise):,})",
        lines=streets[has_more],
        colour=VERMILION,
        width=widths[has_more],
    )
    groups = [unchanged, quieter, busier]
    if len(areas):
        outlines = gpd.GeoDataFrame(geometry=areas.boundary.explode(index_parts=False))
        groups.append(
            LineGroup(label="closed, or under curfew", lines=outlines, colour=_CLOSURE_COLOUR, width=1.5)
        )
    return line_map(groups, title=f"The change in footfall: {comparison}", unit="walks a day")
