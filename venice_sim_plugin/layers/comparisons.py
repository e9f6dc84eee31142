"""Puts a comparison into a project as a group of layers: the closure, the difference map and the land."""

from pathlib import Path

from qgis.core import (
    QgsFeatureRequest,
    QgsLayerTreeGroup,
    QgsProject,
    QgsVectorLayer,
)
from qgis.gui import QgsMapCanvas

from ..core.experiments.comparison_file import (
    FERRIES,
    LAND,
    NAMES,
    Comparison,
    areas_layer,
    difference_layer,
    read_comparison,
)
from .backdrop import uncover_backdrop
from .extents import zoom_to, zoom_to_box
from .legends import HAS_CHANGED
from .run_groups import fit_background, hide_runs, is_run, layer_in, result_groups
from .run_layers import COMPARISON_PROPERTY, open_table, run_path
from .run_names import number_groups
from .styles import DIFFERENCE, STYLE_PROPERTY, apply_style, titled
from .translation import tr

_CLOSURE = "scenario_areas"  # the style
_NUMBER_PROPERTY = "venice_sim/comparison_number"  # of a group: which of its file's comparisons it shows


def add_comparison(project: QgsProject, path: str | Path, number: int = 1) -> QgsLayerTreeGroup:
    """Add the file's comparison of this number, as the top group. Runs and other comparisons are hidden.

    `layer_in(group, "difference")` of run_groups.py finds its difference map.
    """
    comparison = read_comparison(path, number)
    streets = _file_layer(comparison, difference_layer(number), DIFFERENCE, tr("Difference in footfall"))
    layers = [streets]
    if areas_layer(number) in comparison.layers:
        layers.insert(0, _closure(comparison, number))
    if NAMES in comparison.layers:
        layers.append(_file_layer(comparison, NAMES, "names", tr("Names")))
    if FERRIES in comparison.layers:
        layers.append(_file_layer(comparison, FERRIES, "streets", tr("Ferries")))
    if LAND in comparison.layers:
        layers.append(_file_layer(comparison, LAND, "land", tr("Land")))

    if project.count() == 0 or not project.crs().isValid():
        project.setCrs(streets.crs())
    hide_runs(project)
    group = project.layerTreeRoot().insertGroup(0, titled(comparison.title, comparison.synthetic))
    group.setCustomProperty(COMPARISON_PROPERTY, str(comparison.path))
    for layer in layers:
        project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
        group.addLayer(layer)

    number_groups(project, [other for other in result_groups(project) if not is_run(other)])
    group.setCustomProperty(_NUMBER_PROPERTY, number)
    uncover_backdrop(project)
    fit_background(project)
    return group


def comparison_in(group: QgsLayerTreeGroup) -> Comparison:
    """The comparison that a group shows."""
    return read_comparison(comparison_file(group), int(group.customProperty(_NUMBER_PROPERTY, 1)))


def comparison_file(group: QgsLayerTreeGroup) -> Path:
    """The file of a comparison's group. The layers are asked first, since only their paths follow a move."""
    for layer in (node.layer() for node in group.findLayers()):
        if layer is not None and layer.customProperty(COMPARISON_PROPERTY):
            return Path(run_path(layer))
    return Path(group.customProperty(COMPARISON_PROPERTY))


def zoom_to_changes(canvas: QgsMapCanvas, group: QgsLayerTreeGroup) -> None:
    """Make the map show a comparison's closure and the streets that differ, or else all its streets."""
    streets: QgsVectorLayer = layer_in(group, DIFFERENCE)
    changed = list(streets.getFeatures(HAS_CHANGED))
    if not changed:
        zoom_to(canvas, streets)
        return
    closure = layer_in(group, _CLOSURE)
    areas = [] if closure is None else list(closure.getFeatures())
    shapes = [feature.geometry() for feature in changed + areas if feature.hasGeometry()]
    box = shapes[0].boundingBox()
    for shape in shapes:
        box.combineExtentWith(shape.boundingBox())
    zoom_to_box(canvas, streets, box)


def closure_in_memory(path: Path, number: int) -> QgsVectorLayer | None:
    """A comparison's closure, if it has one, as a layer that leaves the file free to be replaced."""
    comparison = read_comparison(path, number)
    if areas_layer(number) not in comparison.layers:
        return None
    on_disk = _closure(comparison, number)
    layer = on_disk.materialize(QgsFeatureRequest())
    layer.setRenderer(on_disk.renderer().clone())
    return layer


def _closure(comparison: Comparison, number: int) -> QgsVectorLayer:
    return _file_layer(comparison, areas_layer(number), _CLOSURE, tr("Scenario"))


def _file_layer(comparison: Comparison, table: str, style: str, title: str) -> QgsVectorLayer:
    """A styled layer that reads one table of the comparison's file."""
    layer = open_table(comparison.path, table)
    layer.setName(titled(title, comparison.synthetic))
    apply_style(layer, style)
    layer.setCustomProperty(COMPARISON_PROPERTY, str(comparison.path))
    layer.setCustomProperty(STYLE_PROPERTY, style)
    return layer
