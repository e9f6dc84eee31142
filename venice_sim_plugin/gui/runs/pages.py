"""The HTML below the list of runs: where a run's people go, or a comparison's figures."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from qgis.core import QgsVectorLayer

from ...core.experiments.comparison_file import Comparison, Figure
from ...layers.keeping import page_of
from ...layers.translation import tr
from ..common.html import panel_html
from ..common.page_parts import Row

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

_VISIT_COLUMNS = ("place_id", "label", "english", "visits", "visitors")
_MOST_PLACES = 30
_DIGITS = 3  # that count, in a baseline
_MOST_DECIMALS = 3


def destinations_page(visits: QgsVectorLayer, run: Run) -> str:
    """The places in a run's layer of visits, which has the most visited first."""
    from ...core.analysis.place_day import labelled

    places = []
    for feature in islice(visits.getFeatures(), _MOST_PLACES):
        (place,) = run.rows("places", "place_id = ?", feature["place_id"]) or [{}]
        places.append(place | {column: feature[column] or "" for column in _VISIT_COLUMNS})
    return panel_html(
        "destinations.html", places=labelled(run, places), more=visits.featureCount() - len(places)
    )


def comparison_page(comparison: Comparison) -> str:
    """Those of a comparison's figures that differ, with those beyond noise first."""
    figures: list[Row] = []
    for figure in sorted(comparison.figures, key=lambda figure: not figure.beyond_noise):
        if not (figure.difference or figure.low or figure.high):
            continue
        decimals = _decimals(figure)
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
    has_page = page_of(comparison.path).exists()
    return panel_html("comparison.html", comparison=comparison, figures=figures, has_page=has_page)


def _decimals(figure: Figure) -> int:
    """The fewest decimals that give the first figure three digits, and round none to 0."""
    values = [value for value in (figure.baseline, figure.difference, figure.low, figure.high) if value]
    if all(value.is_integer() for value in values):
        return 0
    for decimals in range(_MOST_DECIMALS):
        has_digits = abs(values[0]) * 10**decimals >= 10 ** (_DIGITS - 1)
        if has_digits and all(round(value, decimals) for value in values):
            return decimals
    return _MOST_DECIMALS
