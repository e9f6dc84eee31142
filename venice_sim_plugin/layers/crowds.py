"""The layer Crowds, which stands in for the dots of a large run while the map is zoomed out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import (
    QgsFeature,
    QgsGeometry,
    QgsLayerTreeGroup,
    QgsProject,
    QgsVectorLayer,
)

from .run_groups import layer_in, run_groups
from .run_layers import CROWDS, RUN_PROPERTY, file_layer, set_source
from .run_names import number_groups

if TYPE_CHECKING:
    from ..core.analysis.crowds import Crowds
    from ..core.analysis.playback import Frame, Playback

# From so many people on, the layer is ticked at first. Whole households crowd a map sooner.
_MANY_PEOPLE = 10_000
_MANY_WITH_HOUSEHOLDS = 3_000
_PEOPLE_FIELD = 0


def add_crowds_layer(playback: Playback, group: QgsLayerTreeGroup) -> None:
    """Put the layer under the people and their trails, unless the run's group has it already."""
    if layer_in(group, CROWDS) is not None:
        return
    run = playback.run
    layer = file_layer(run, "streets", CROWDS)
    QgsProject.instance().addMapLayer(layer, addToLegend=False)  # noqa: QGS201
    above = [style for style in ("positions", "trips") if layer_in(group, style) is not None]
    node = group.insertLayer(len(above), layer)
    has_households = "relation" in playback.agents and playback.agents.relation.any()
    many = _MANY_WITH_HOUSEHOLDS if has_households else _MANY_PEOPLE
    is_crowded = len(playback.agents) >= many
    node.setItemVisibilityChecked(is_crowded)
    node.setExpanded(is_crowded)
    number_groups(QgsProject.instance(), run_groups(QgsProject.instance()))


class CrowdsLayer:
    """Keeps the layer at one frame. While it reads from the run file, which has no counts, it is blank."""

    def __init__(self, playback: Playback, group: QgsLayerTreeGroup) -> None:
        self._playback = playback
        self._group = group
        self._crowds: Crowds | None = None  # made when it is first needed
        self._shown: list[float] = []  # the value of each street in the layer

    @property
    def is_ticked(self) -> bool:
        """Whether the user wants crowds. They may have unticked the layer, or removed it."""
        layer = layer_in(self._group, CROWDS)
        return layer is not None and bool(self._group.findLayer(layer).itemVisibilityChecked())

    def show(self, frame: Frame) -> None:
        """Make the layer hold the crowds of this frame."""
        layer = layer_in(self._group, CROWDS)
        if layer is None:
            return
        if self._crowds is None:
            from ..core.analysis.crowds import Crowds

            self._crowds = Crowds(self._playback)
        if layer.providerType() != "memory" or not self._shown:
            self._move_to_memory(layer, self._crowds)
        values = self._crowds.at(frame).round(1).tolist()
        changes = {
            number: {_PEOPLE_FIELD: value}
            for number, (value, shown) in enumerate(zip(values, self._shown, strict=True), start=1)
            if value != shown
        }
        self._shown = values
        if changes:
            layer.dataProvider().changeAttributeValues(changes)  # noqa: QGS201
            layer.triggerRepaint()

    def _move_to_memory(self, layer: QgsVectorLayer, crowds: Crowds) -> None:
        """Make the layer a memory layer with a feature for each street, numbered from 1, and nobody on it."""
        layer.setCustomProperty(RUN_PROPERTY, str(self._playback.run.path))
        set_source(layer, f"LineString?crs={layer.crs().authid()}&field=people:double", "memory")
        features = []
        for street in crowds.streets:
            feature = QgsFeature(layer.fields())
            geometry = QgsGeometry()
            geometry.fromWkb(street.wkb)
            feature.setGeometry(geometry)
            feature.setAttributes([0.0])
            features.append(feature)
        layer.dataProvider().addFeatures(features)  # noqa: QGS202
        self._shown = [0.0] * len(features)
