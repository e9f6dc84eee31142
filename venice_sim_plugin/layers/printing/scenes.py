"""A scene is what a map shows: a project's ticked layers, an area, and a moment of a run or a comparison."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsLayerTreeGroup,
    QgsMapLayer,
    QgsMapLayerStyle,
    QgsProject,
    QgsRectangle,
    QgsReferencedRectangle,
    QgsVectorLayer,
)

from ...core.base.errors import InputError
from ...core.experiments.comparison_file import Comparison
from ..backdrop import backdrop_of
from ..comparisons import comparison_in
from ..extents import with_margin
from ..run_groups import is_run, result_groups, run_file
from ..run_layers import CROWDS, RUN_PROPERTY, open_table, read_from_file
from ..styles import STYLE_PROPERTY, style_of
from ..translation import tr

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

DOTS = ("positions", "trips")  # the styles of the layers whose place Crowds takes
MOVING = (*DOTS, CROWDS, "voyages", "conversations")  # those that change with the clock
_BEYOND_ANY_MAP_M = 1e8
_MOST_OF_THE_CITY = 0.75  # of its width


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that a sheet shows."""

    project: QgsProject
    source: Run | Comparison  # whose notice and credits the sheet carries
    layers: list[QgsMapLayer]  # from the top
    area: QgsReferencedRectangle  # in the source's own system of metres
    seconds: int = 0  # the moment, from the run's start
    until_s: int = 0  # of an animation, its end

    def layer(self, style: str) -> QgsVectorLayer | None:
        """The scene's layer of a run or a comparison that has this style, if there is one."""
        return next((layer for layer in self.layers if layer.customProperty(STYLE_PROPERTY) == style), None)

    def without(self, *styles: str) -> Scene:
        """The scene with none of the layers that have these styles."""
        kept = [layer for layer in self.layers if layer.customProperty(STYLE_PROPERTY) not in styles]
        return replace(self, layers=kept)

    @property
    def shows_a_moment(self) -> bool:
        """Whether anything is drawn as it is at one time, and not only figures of the whole run."""
        has_still_crowds = any(style_of(layer) == CROWDS for layer in self.layers)
        return has_still_crowds or any(self.layer(style) is not None for style in MOVING)

    @property
    def run(self) -> Run | None:
        """The source, unless that is a comparison."""
        return None if isinstance(self.source, Comparison) else self.source


def shown_result(project: QgsProject) -> QgsLayerTreeGroup:
    """The group of the highest run or comparison that is ticked. It is an error if none is."""
    for group in result_groups(project):
        if group.isVisible():
            return group
    raise InputError(tr("No run is shown, and no comparison. Make one, or tick one in the Layers panel."))


def read_result(group: QgsLayerTreeGroup) -> Run | Comparison:
    """The run or the comparison whose layers are in this group."""
    if not is_run(group):
        return comparison_in(group)
    from ...core.runfile.reading import read_run

    return read_run(run_file(group))


def scene_of(
    project: QgsProject, source: Run | Comparison, *, view: QgsReferencedRectangle | None, seconds: int = 0
) -> Scene:
    """The project's ticked layers, in the order in which the map draws them.

    The area is the part of the `view` in which they have anything to draw. With no view, it is where the
    source's people go.
    """
    root = project.layerTreeRoot()
    ticked = root.checkedLayers()
    layers = [layer for layer in root.layerOrder() if layer in ticked and layer.isValid()]
    own_area = _own_area(source)
    area = own_area if view is None else _part_with_layers(view, layers, own_area, project)
    return Scene(project=project, source=source, layers=layers, area=area, seconds=seconds)


def with_own_copies(scene: Scene) -> Scene:
    """The scene with copies of the layers that the dock changes as it plays. These read the whole run."""
    layers = []
    for layer in scene.layers:
        if layer.customProperty(STYLE_PROPERTY) in MOVING and layer.customProperty(RUN_PROPERTY):
            layer = _copy_of(layer)
        layers.append(layer)
    return replace(scene, layers=layers)


def _copy_of(layer: QgsVectorLayer) -> QgsVectorLayer:
    copy = layer.clone()
    style = QgsMapLayerStyle()  # with the temporal settings, which a clone lacks
    style.readFromLayer(layer)
    style.writeToLayer(copy)
    read_from_file(copy)
    return copy


def _own_area(source: Run | Comparison) -> QgsReferencedRectangle:
    """Where the people go. If that is most of the city, it is all of it."""
    table = source.map_layer if isinstance(source, Comparison) else "positions"
    layer = open_table(source.path, table)
    area = layer.extent()
    if not isinstance(source, Comparison) and "shore" in source.tables:
        city = open_table(source.path, "shore").extent()
        if area.width() > _MOST_OF_THE_CITY * city.width():
            area.combineExtentWith(city)
    return QgsReferencedRectangle(with_margin(area, layer), layer.crs())


def _part_with_layers(
    view: QgsReferencedRectangle,
    layers: list[QgsMapLayer],
    own_area: QgsReferencedRectangle,
    project: QgsProject,
) -> QgsReferencedRectangle:
    """The view, less any sides on which it is empty. A backdrop does not count, since it may be the world."""
    crs = own_area.crs()
    in_view = _in_system(view, view.crs(), crs, project)
    covered = QgsRectangle(own_area)
    backdrop = backdrop_of(project)
    for layer in layers:
        if layer is not backdrop and not layer.extent().isEmpty():
            covered.combineExtentWith(
                _in_system(with_margin(layer.extent(), layer), layer.crs(), crs, project)
            )
    area = in_view.intersect(covered)
    if area.isEmpty():
        raise InputError(tr("None of the ticked layers lies in this part of the map. Zoom to one of them."))
    return QgsReferencedRectangle(area, crs)


def _in_system(
    box: QgsRectangle,
    its_crs: QgsCoordinateReferenceSystem,
    crs: QgsCoordinateReferenceSystem,
    project: QgsProject,
) -> QgsRectangle:
    """A rectangle in another coordinate system. One that reaches too far for it becomes all of it."""
    try:
        return QgsCoordinateTransform(its_crs, crs, project).transformBoundingBox(box)
    except QgsCsException:
        return QgsRectangle(-_BEYOND_ANY_MAP_M, -_BEYOND_ANY_MAP_M, _BEYOND_ANY_MAP_M, _BEYOND_ANY_MAP_M)
