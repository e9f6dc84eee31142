"""Puts a run into a project as a group of layers, and finds such groups and their layers again."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsLayerTreeGroup, QgsLayerTreeLayer, QgsProject, QgsVectorLayer
from qgis.PyQt.QtGui import QColor

from ..core.base.text import counted
from ..core.config.vocabulary import LANGUAGE
from .run_layers import MAP_LAYERS, RUN_PROPERTY, STYLE_PROPERTY, MapLayer, file_layer, run_path
from .styles import WATER, titled
from .temporal import set_project_time

if TYPE_CHECKING:
    from ..core.runfile.reading import Run


def add_run(project: QgsProject, run: Run, positions: QgsVectorLayer | None = None) -> QgsLayerTreeGroup:
    """Add the run as a group of layers. Earlier runs are hidden, so that nobody is drawn twice.

    `positions`, if given, is the layer People. Otherwise that reads from the run file, as the others do.
    """
    was_empty = project.count() == 0
    name = titled(_group_name(run), run.synthetic)
    hide_runs(project)
    group = project.layerTreeRoot().insertGroup(0, name)
    group.setCustomProperty(RUN_PROPERTY, str(run.path))
    set_project_time(project, run)  # first, or QGIS would read every position to find the span of time

    for style, map_layer in MAP_LAYERS.items():
        if not _run_has(run, map_layer):
            continue
        is_people = map_layer.table == "positions"
        layer = positions if is_people else None
        if layer is None:
            layer = file_layer(run, map_layer.table, style)
        project.addMapLayer(layer, addToLegend=False)  # noqa: QGS201
        node = group.addLayer(layer)
        node.setItemVisibilityChecked(map_layer.ticked)
        node.setExpanded(is_people or style == "voyages")

    if was_empty or not project.crs().isValid():
        top_layer = group.findLayers()[0].layer()
        project.setCrs(top_layer.crs())
    if "land" in run.tables:  # whatever is not land then looks like water
        project.setBackgroundColor(WATER)
    elif project.backgroundColor() == WATER:
        project.setBackgroundColor(QColor("white"))
    return group


def hide_runs(project: QgsProject) -> None:
    """Untick and fold the group of every run."""
    for group in _run_groups(project):
        group.setItemVisibilityChecked(False)
        group.setExpanded(False)


def shown_run(project: QgsProject) -> QgsLayerTreeGroup | None:
    """The group of the highest run that is ticked and still has its layer People, if there is one."""
    for group in _run_groups(project):
        if group.isVisible() and layer_in(group, "positions") is not None:
            return group
    return None


def layer_in(group: QgsLayerTreeGroup, style: str) -> QgsVectorLayer | None:
    """The layer of a run's group that MAP_LAYERS lists under this style, if the group has it."""
    for node in group.children():
        if isinstance(node, QgsLayerTreeLayer):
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


def _run_groups(project: QgsProject) -> list[QgsLayerTreeGroup]:
    groups = project.layerTreeRoot().findGroups(recursive=True)
    return [group for group in groups if group.customProperty(RUN_PROPERTY)]


def _run_has(run: Run, map_layer: MapLayer) -> bool:
    """Whether the run has what it takes for this layer."""
    if map_layer.table not in run.tables:
        return False
    if map_layer.needs_rows:
        return bool(run.rows(map_layer.table, "1 LIMIT 1"))  # as a condition, 1 is met by every row
    return True


def _group_name(run: Run) -> str:
    """A name that tells the run from others, such as "80 people, baker, 3 days, seed 1"."""
    settings = run.settings
    (agents,) = run.query("SELECT count(*) AS count FROM agents")
    parts = [
        counted(agents["count"], "person", "people"),
        settings.trade,
        settings.parish,
        Path(settings.scenario).stem,
    ]
    if run.info["branched_on"]:
        parts.append(f"branched on {run.info['branched_on']}")
    if settings.days > 1:
        parts.append(f"{settings.days} days")
    if settings.mind == LANGUAGE:
        parts.append(settings.model)
    parts.append(f"seed {settings.seed}")
    return ", ".join(part for part in parts if part)
