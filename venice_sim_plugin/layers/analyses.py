"""Puts the layers that are made from a run into that run's group, and clears the map for them."""

from pathlib import Path

from qgis.core import QgsLayerTreeGroup, QgsLayerTreeLayer, QgsProject, QgsVectorLayer

from .run_groups import layer_in, run_file, run_groups
from .run_layers import ANALYSIS_PROPERTY, CROWDS
from .run_names import number_groups
from .styles import STYLE_PROPERTY, UNPLACED_PROPERTY, apply_style

_ABOVE_ANALYSES = ("positions", "voyages", "trips", CROWDS, "conversations")  # by their styles
_HIDING_ANALYSES = ("trips", "voyages", "conversations", CROWDS, "places")  # besides the people
_SET_ASIDE_PROPERTY = "venice_sim/set_aside"  # of such a layer's node, while it is unticked for an analysis


def add_analysis(project: QgsProject, group: QgsLayerTreeGroup, path: str, *, title: str, style: str) -> None:
    """Open a file as one of a run's analyses, in place of any that was opened so with this style."""
    if (earlier := analysis_in(group, style)) is not None:
        project.removeMapLayer(earlier)
    layer = QgsVectorLayer(path, title, "ogr")
    apply_style(layer, style)
    layer.setCustomProperty(ANALYSIS_PROPERTY, style)
    project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
    _insert(project, group, QgsLayerTreeLayer(layer))


def analysis_in(group: QgsLayerTreeGroup, style: str) -> QgsVectorLayer | None:
    """The layer that `add_analysis` has put into the group with this style, if there is one."""
    layers = [node.layer() for node in group.findLayers() if node.layer() is not None]
    return next((layer for layer in layers if layer.customProperty(ANALYSIS_PROPERTY) == style), None)


def gather_analyses(project: QgsProject) -> None:
    """Move each layer that the toolbox has just made from a run into that run's group, if it has one."""
    for node in project.layerTreeRoot().findLayers():
        layer = node.layer()
        if layer is None or not (path := layer.customProperty(UNPLACED_PROPERTY)):
            continue
        layer.removeCustomProperty(UNPLACED_PROPERTY)  # from now on it stays wherever the user puts it
        for group in run_groups(project):
            if run_file(group).resolve() == Path(path).resolve():
                _insert(project, group, node.clone())
                node.parent().removeChildNode(node)
                break


def show_people(group: QgsLayerTreeGroup, shown: bool) -> None:
    """Untick a run's people, and all else that would hide an analysis; or tick them again."""
    people = group.findLayer(layer_in(group, "positions"))
    if people.itemVisibilityChecked() != shown:
        people.setItemVisibilityChecked(shown)
        people.setExpanded(shown)
    for node in group.findLayers():
        is_in_the_way = node.layer() and node.layer().customProperty(STYLE_PROPERTY) in _HIDING_ANALYSES
        if shown and node.customProperty(_SET_ASIDE_PROPERTY):
            node.removeCustomProperty(_SET_ASIDE_PROPERTY)
            node.setItemVisibilityChecked(True)
        elif not shown and is_in_the_way and node.itemVisibilityChecked():
            node.setCustomProperty(_SET_ASIDE_PROPERTY, True)
            node.setItemVisibilityChecked(False)


def _insert(project: QgsProject, group: QgsLayerTreeGroup, node: QgsLayerTreeLayer) -> None:
    """Put a layer under the people, and over the places and streets."""
    position = 0
    for number, child in enumerate(group.children(), start=1):
        layer = child.layer() if isinstance(child, QgsLayerTreeLayer) else None
        if layer is not None and layer.customProperty(STYLE_PROPERTY) in _ABOVE_ANALYSES:
            position = number
    group.insertChildNode(position, node)
    number_groups(project, run_groups(project))
