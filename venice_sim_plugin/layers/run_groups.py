"""Puts a run into a project as a group of layers, and finds such groups and their layers again."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsLayerTreeGroup, QgsMapLayer, QgsProject, QgsRenderContext, QgsVectorLayer
from qgis.PyQt.QtGui import QColor

from .backdrop import uncover_backdrop
from .colouring import stand_out
from .run_layers import (
    COMPARISON_PROPERTY,
    MAP_LAYERS,
    RUN_PROPERTY,
    MapLayer,
    file_layer,
    run_path,
)
from .run_names import group_title, number_groups
from .sources import ROLE_PROPERTY
from .styles import STYLE_PROPERTY, WATER
from .temporal import set_project_time

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

_DIAGNOSTICS = "Checks on the data"  # the name of a run's subgroup
_FEW_PEOPLE = 200  # up to so many are drawn larger, over fainter places
_FAINT = 0.35
_NO_WATER = QColor("white")


def add_run(project: QgsProject, run: Run, positions: QgsVectorLayer | None = None) -> QgsLayerTreeGroup:
    """Add the run as a group of layers. Earlier runs are hidden, so that nobody is drawn twice.

    `positions`, if given, is the layer People. Otherwise that reads from the run file, as the others do.
    """
    was_empty = project.count() == 0
    hide_runs(project)
    group = project.layerTreeRoot().insertGroup(0, group_title(run))
    group.setCustomProperty(RUN_PROPERTY, str(run.path))
    set_project_time(project, run)  # first, or QGIS would read every position to find the span of time

    for style, map_layer in MAP_LAYERS.items():
        if not _run_has(run, map_layer):
            continue
        is_people = map_layer.table == "positions"
        layer = positions if is_people else None
        if layer is None:
            is_clipped = style == "land" and "shore" in run.tables
            layer = file_layer(run, "shore" if is_clipped else map_layer.table, style)
        project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
        node = (_diagnostics(group) if map_layer.diagnostic else group).addLayer(layer)
        node.setItemVisibilityChecked(map_layer.ticked)
        node.setExpanded(is_people or style == "voyages")

    if was_empty or not project.crs().isValid():
        top_layer = group.findLayers()[0].layer()
        project.setCrs(top_layer.crs())
    if len(run.rows("agents", "1 LIMIT ?", _FEW_PEOPLE + 1)) <= _FEW_PEOPLE:
        _make_people_stand_out(group)
    number_groups(project, run_groups(project))
    uncover_backdrop(project)
    fit_background(project)
    return group


def fit_background(project: QgsProject) -> None:
    """Make the map's background water while land is shown, and white while a run is shown without any.

    A colour that the user has chosen stays.
    """
    if project.backgroundColor() not in (WATER, _NO_WATER):
        return
    if any(map(_is_land, project.layerTreeRoot().checkedLayers())):
        colour = WATER
    elif any(group.isVisible() for group in result_groups(project)):
        colour = _NO_WATER
    else:
        return
    if colour != project.backgroundColor():
        project.setBackgroundColor(colour)


def hide_runs(project: QgsProject) -> None:
    """Untick and fold the group of every run and comparison."""
    for group in result_groups(project):
        group.setItemVisibilityChecked(False)
        group.setExpanded(False)


def shown_run(project: QgsProject) -> QgsLayerTreeGroup | None:
    """The group of the highest run that is ticked and still has its layer People, if there is one."""
    for group in run_groups(project):
        if group.isVisible() and layer_in(group, "positions") is not None:
            return group
    return None


def layer_in(group: QgsLayerTreeGroup, style: str) -> QgsVectorLayer | None:
    """The layer of a run's group that MAP_LAYERS lists under this style, if the group has it."""
    for node in group.findLayers():
        layer = node.layer()
        if layer is not None and layer.customProperty(STYLE_PROPERTY) == style:
            return layer
    return None


def run_file(group: QgsLayerTreeGroup) -> Path:
    """The file of the group's run.

    The layers are asked first: if the project is moved, QGIS updates their paths but not the group's.
    """
    for node in group.findLayers():
        layer = node.layer()
        if layer is not None and layer.customProperty(RUN_PROPERTY) and layer.providerType() == "ogr":
            return Path(run_path(layer))
    return Path(group.customProperty(RUN_PROPERTY))


def result_groups(project: QgsProject) -> list[QgsLayerTreeGroup]:
    """The groups of the project's runs and comparisons, from the top."""
    groups = project.layerTreeRoot().findGroups(recursive=True)
    return [group for group in groups if is_run(group) or group.customProperty(COMPARISON_PROPERTY)]


def run_groups(project: QgsProject) -> list[QgsLayerTreeGroup]:
    """The groups of the project's runs, from the top."""
    return list(filter(is_run, result_groups(project)))


def is_run(group: QgsLayerTreeGroup) -> bool:
    """Whether a group holds a run."""
    return bool(group.customProperty(RUN_PROPERTY))


def _make_people_stand_out(group: QgsLayerTreeGroup) -> None:
    """Draw a run's people larger, and its places fainter."""
    stand_out(layer_in(group, "positions"))
    if (places := layer_in(group, "places")) is not None:
        # Not by the layer's opacity, for which QGIS prints the whole map as pixels.
        for symbol in places.renderer().symbols(QgsRenderContext()):
            symbol.setOpacity(_FAINT)


def _diagnostics(group: QgsLayerTreeGroup) -> QgsLayerTreeGroup:
    """A run's folded subgroup, which is made when it is first asked for."""
    subgroup = group.findGroup(_DIAGNOSTICS)
    if subgroup is None:
        subgroup = group.addGroup(_DIAGNOSTICS)
        subgroup.setExpanded(False)
    return subgroup


def _is_land(layer: QgsMapLayer) -> bool:
    return "land" in (layer.customProperty(STYLE_PROPERTY), layer.customProperty(ROLE_PROPERTY))


def _run_has(run: Run, map_layer: MapLayer) -> bool:
    """Whether the run has what it takes for this layer."""
    if map_layer.table not in run.tables:
        return False
    if map_layer.needs_rows:
        return bool(run.rows(map_layer.table, "1 LIMIT 1"))  # as a condition, 1 is met by every row
    return True
