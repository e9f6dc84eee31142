"""Gives layers the styles in styles/."""

from collections.abc import Callable
from functools import partial

from qgis.core import QgsMapLayer, QgsVectorLayer
from qgis.PyQt.QtGui import QColor, QIcon
from qgis.PyQt.QtXml import QDomDocument

from ..core.base.about import STYLES
from ..core.runfile.styles import style_text
from .legends import (
    classify_differences,
    drop_categories,
    fit_classes,
    fit_groups,
    mark_scenario_areas,
    scale_visits,
    tell_ferries_by_type,
)
from .route_lines import fit_day_lines, fit_trip_lines

WATER = QColor("#d6e6ee")
DIFFERENCE = "difference"
# The styles that follow the layer's figures, each with what makes it do so.
_FITTED_TO_FIGURES: dict[str, Callable[[QgsVectorLayer], None]] = {
    DIFFERENCE: classify_differences,
    "footfall": partial(fit_classes, unit="walks a day"),
    "water_traffic": partial(fit_classes, unit="a day"),
    "flows": partial(fit_classes, unit="trips, on the right of their way"),
    "visits": scale_visits,
    "day_lines": fit_day_lines,
    "trip_lines": fit_trip_lines,
    "scenario_areas": mark_scenario_areas,
    **dict.fromkeys(("economic", "social", "institutional"), fit_groups),
    "streets": tell_ferries_by_type,
}
STYLE_PROPERTY = "venice_sim/style"  # of a layer of a run or a comparison: the style by which it is found
_LOOK_PROPERTY = "venice_sim/look"  # of any layer: the style that it was last given
# Of an algorithm's output until it is in its run's group: the path of the run from which it was made.
UNPLACED_PROPERTY = "venice_sim/made_from"
# Of a run's layer: the values that the run cannot have, with commas between them.
ABSENT_PROPERTY = "venice_sim/absent"
_STYLES_BY_MEANS = ("positions", "trips", "streets")  # whose categories such values are


def icon() -> QIcon:
    """The plugin's icon."""
    return QIcon(str(STYLES / "icon.svg"))


def apply_style(layer: QgsMapLayer, style: str, *, is_venetian: bool = False) -> None:
    """Give a layer the style in styles/<style>.qml. If there is no such file, the layer stays as it is."""
    text = style_text(style, is_venetian=is_venetian)
    if not text:
        return
    # Not by `loadNamedStyle`, which prefers whatever style a GeoPackage holds.
    document = QDomDocument()
    document.setContent(text)
    layer.importNamedStyle(document)  # noqa: QGS201
    layer.setCustomProperty(_LOOK_PROPERTY, str(style))
    if style in _FITTED_TO_FIGURES and layer.isSpatial():  # the user may have saved it as a table
        _FITTED_TO_FIGURES[style](layer)
    if style in _STYLES_BY_MEANS and (absent := layer.customProperty(ABSENT_PROPERTY)):
        drop_categories(layer, absent.split(","))


def style_of(layer: QgsMapLayer) -> str:
    """The name of the style that the plugin last gave a layer. It is empty for a layer of the user's own."""
    # A project of an earlier release has only the property by which a run's layers are found.
    return str(layer.customProperty(_LOOK_PROPERTY) or layer.customProperty(STYLE_PROPERTY) or "")


def titled(title: str, synthetic: bool) -> str:
    """The title, with a warning after it if what it names comes from the invented sample city."""
    return f"{title} (synthetic)" if synthetic else title


def with_trips_counted(title: str, analysis: QgsVectorLayer) -> str:
    """The title of an analysis, with its conditions after it if it counts only some trips."""
    column = analysis.fields().indexOf("only")
    if column < 0:
        return title
    return title + "".join(f" ({conditions})" for conditions in analysis.uniqueValues(column, 1))
