"""The HTML below the list of runs: where a run's people go, or a comparison's figures."""

import math

from qgis.core import QgsVectorLayer

from ...core.experiments.comparison_file import Comparison
from ...layers.keeping import page_of
from ...layers.legends import legend_entries
from ...layers.translation import tr
from ..common.html import panel_html
from ..common.page_parts import Row

_MOST_PLACES = 30
_DIGITS = 3  # that count, in a baseline
_MOST_DECIMALS = 3


def destinations_page(visits: QgsVectorLayer) -> str:
    """The places in a layer of visits, which has the most visited first."""
    columns = ("place_id", "label", "english", "visits", "visitors")
    places = [{column: feature[column] or "" for column in columns} for feature in visits.getFeatures()]
    return panel_html("destinations.html", places=places[:_MOST_PLACES], more=len(places[_MOST_PLACES:]))


def comparison_page(comparison: Comparison, streets: QgsVectorLayer | None) -> str:
    """A comparison's figures that differ, with those beyond noise first, and the legend of its `streets`."""
    figures: list[Row] = []
    for figure in sorted(comparison.figures, key=lambda figure: not figure.beyond_noise):
        if not (figure.difference or figure.low or figure.high):
            continue
        decimals = _decimals(figure.baseline)
        interval = ""
        if figure.low is not None and figure.high is not None:
            low, high = (f"{bound:+z,.{decimals}f}" for bound in (figure.low, figure.high))
            interval = tr("{low} to {high}").format(low=low, high=high)
        figures.append(
            {
                "label": figure.label,
                "baseline": f"{figure.baseline:,.{decimals}f}",
                "difference": f"{figure.difference:+z,.{decimals}f}",
                "interval": interval,
                "beyond_noise": figure.beyond_noise,
            }
        )
    legend = [] if streets is None else legend_entries(streets)
    has_page = page_of(comparison.path).exists()
    return panel_html(
        "comparison.html", comparison=comparison, figures=figures, legend=legend, has_page=has_page
    )


def _decimals(baseline: float) -> int:
    """How many decimals a figure of this size is shown with."""
    whole_digits = math.floor(math.log10(baseline)) + 1 if baseline > 0 else 1
    return min(max(_DIGITS - whole_digits, 0), _MOST_DECIMALS)
