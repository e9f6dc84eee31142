"""Makes a run's People and Trails show one instant.

QGIS scans a memory layer whole for each frame, and a run file nearly so. While a run plays, the two layers
therefore hold only the present: a point for each person, and the legs under way. Whatever needs other
times, such as a layout or a saved project, gets the same layers with their source set back to the file.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsExpressionContextUtils,
    QgsFeature,
    QgsGeometry,
    QgsLayerTreeGroup,
    QgsLineString,
    QgsMemoryProviderUtils,
    QgsPoint,
    QgsVectorLayer,
)

from .run_groups import layer_in
from .run_layers import LIVE_VARIABLE, RUN_PROPERTY, read_from_file, set_source
from .temporal import moment

if TYPE_CHECKING:
    import numpy as np

    from ..core.analysis.playback import Frame, Playback


class LiveLayers:
    """Keeps the layers People and Trails of a run's group at one frame, by changing only what differs."""

    def __init__(self, playback: Playback, group: QgsLayerTreeGroup) -> None:
        self._playback = playback
        self._group = group
        self._run_start = moment(playback.run, 0)
        self._shown: Frame | None = None  # the frame that the layers hold
        self._moved_to_memory: set[str] = set()  # the tables whose memory layer was made here
        self._leg_feature_ids: dict[int, int] = {}  # of the legs in Trails, by their row in the frame's day

    def show(self, frame: Frame) -> None:
        """Make the layers hold this frame. The user may have removed either of them."""
        people = layer_in(self._group, "positions")
        if people is not None:
            if not self._is_live(people, "positions"):
                self._move_to_memory(people, "positions")
                _add_blank_features(people, count=len(frame.rows))
            self._update_people(people, frame)

        trails = layer_in(self._group, "trips")
        if trails is not None:
            if not self._is_live(trails, "trips"):
                self._move_to_memory(trails, "trips")
            self._update_trails(trails, frame)
        self._shown = frame

    def use_file(self) -> None:
        """Make the layers read the whole run from its file again, until the next `show`."""
        for table in ("positions", "trips"):
            layer = layer_in(self._group, table)
            if layer is not None:
                read_from_file(layer)

    def _is_live(self, layer: QgsVectorLayer, table: str) -> bool:
        """Whether the layer holds only a frame. One that came here already in memory holds the whole run."""
        return layer.providerType() == "memory" and table in self._moved_to_memory

    def _move_to_memory(self, layer: QgsVectorLayer, table: str) -> None:
        """Make the layer an empty memory layer, with the same fields and style."""
        empty = QgsMemoryProviderUtils.createMemoryLayer("", layer.fields(), layer.wkbType(), layer.crs())
        layer.setCustomProperty(RUN_PROPERTY, str(self._playback.run.path))
        set_source(layer, empty.source(), "memory")
        QgsExpressionContextUtils.setLayerVariable(layer, LIVE_VARIABLE, True)
        self._moved_to_memory.add(table)
        self._shown = None

    def _update_people(self, layer: QgsVectorLayer, frame: Frame) -> None:
        """Rewrite the attributes of those who are in a new event, and the points of those who have moved.

        Each person keeps one feature, numbered from 1 in the agents' order, and so stays selected.
        """
        shown = self._shown
        if shown is None:
            in_new_event = list(range(len(frame.rows)))
            moved = in_new_event
        else:
            # An event is known by its start, since one that passes midnight has another row on the next day.
            in_new_event = _differing(_starts_of_events(frame), _starts_of_events(shown))
            moved = _differing(frame.points, shown.points)

        provider = layer.dataProvider()
        field_names = provider.fields().names()
        rows = frame.rows.tolist()
        attributes = {}
        for agent in in_new_event:
            values = self._attributes(field_names, frame, rows[agent])
            attributes[agent + 1] = dict(enumerate(values))  # QGIS takes them by the field's index
        provider.changeAttributeValues(attributes)  # noqa: QGS201

        points = frame.points.tolist()
        geometries = {}
        for agent in moved:
            point = points[agent]
            geometries[agent + 1] = QgsGeometry(QgsPoint(point.real, point.imag))
        provider.changeGeometryValues(geometries)  # noqa: QGS202

    def _update_trails(self, layer: QgsVectorLayer, frame: Frame) -> None:
        """Remove the legs that have ended, and add those that have begun."""
        provider = layer.dataProvider()
        if self._shown is None or self._shown.day is not frame.day:  # each day numbers its rows afresh
            provider.truncate()
            self._leg_feature_ids = {}

        is_moving = frame.day.moving[frame.rows]
        under_way = set(frame.rows[is_moving].tolist())
        ended = set(self._leg_feature_ids) - under_way
        provider.deleteFeatures([self._leg_feature_ids.pop(row) for row in ended])  # noqa: QGS202

        begun = under_way - set(self._leg_feature_ids)
        fields = provider.fields()
        for row in begun:
            leg = QgsFeature(fields)
            leg.setAttributes(self._attributes(fields.names(), frame, row))
            leg.setGeometry(QgsGeometry(line_string(frame.day.paths.whole(row))))
            _succeeded, added = provider.addFeatures([leg])
            self._leg_feature_ids[row] = added[0].id()

    def _attributes(self, field_names: list[str], frame: Frame, row: int) -> list[Any]:
        """The values for these fields, from the event in one row of the frame's day."""
        event = frame.day.event(row)
        event["start_time"] = self._run_start.addSecs(event["start_s"])
        event["end_time"] = self._run_start.addSecs(event["end_s"])
        return [event.get(name) for name in field_names]


def line_string(points: np.ndarray) -> QgsLineString:
    """The line through points that are given as complex numbers, x + iy."""
    return QgsLineString(points.real.tolist(), points.imag.tolist())


def _add_blank_features(layer: QgsVectorLayer, count: int) -> None:
    provider = layer.dataProvider()
    provider.addFeatures([QgsFeature(provider.fields()) for _ in range(count)])  # noqa: QGS202


def _starts_of_events(frame: Frame) -> np.ndarray:
    starts_s: np.ndarray = frame.day.columns["start_s"][frame.rows]
    return starts_s


def _differing(values: np.ndarray, others: np.ndarray) -> list[int]:
    """The positions at which two arrays differ."""
    (positions,) = (values != others).nonzero()
    return positions.tolist()
