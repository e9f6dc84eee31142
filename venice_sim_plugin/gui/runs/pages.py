"""The HTML below the list of runs: where a run's people go, or a comparison's figures."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from qgis.core import QgsVectorLayer

from ...layers.keeping import page_of
from ...layers.translation import tr
from ..common.html import panel_html
from ..common.page_parts import Row

if TYPE_CHECKING:
    from ...core.experiments.comparison_file import Comparison

_MOST_PLACES = 30
_DIGITS = 3  # that count, in a baseline
_MOST_DECIMALS = 3


def destinations_page(visits: QgsVectorLayer) -> str:
    """The places in a layer of visits, which has the most visited first."""
    columns = ("place_id", "label", "english", "visits", "visitors")
    places = [{column: feature[column] or "" for column in columns} for feature in visits.getFeatures()]
    return panel_html("destinations.html", places=places[:_MOST_PLACES], more=len(places[_MOST_PLACES:]))


def comparison_page(comparison: Comparison) -> str:
    """A comparison's figures, with those that are beyond noise first."""
    figures: list[Row] = []
    for figure in sorted(comparison.figures, key=lambda figure: not figure.beyond_noise):
        decimals = _decimals(figure.baseline)
        interval = ""
        if figure.low is not None and figure.high is not None:
            low, high = (f"{bound:+,.{decimals}f}" for bound in (figure.low, figure.high))
            interval = tr("{low} to {high}").format(low=low, high=high)
        figures.append(
            {
                "label": figure.label,
                "baseline": f"{figure.baseline:,.{decimals}f}",
                "difference": f"{figure.difference:+,.{decimals}f}",
                "interval": interval,
                "beyond_noise": figure.beyond_noise,
            }
        )
    has_page = page_of(comparison.path).exists()
    return panel_html("comparison.html", comparison=comparison, figures=figures, has_page=has_page)


def _decimals(baseline: float) -> int:
    """How many decimals a figure of this size is shown with."""
    whole_digits = math.floor(math.log10(baseline)) + 1 if baseline > 0 else 1
    return min(max(_DIGITS - whole_digits, 0), _MOST_DECIMALS)
