"""Makes a run's People and Trails show one instant.

QGIS scans a memory layer whole for each frame, and a run file nearly so. While a run plays, the two layers
therefore hold only the present: a point for each person, and the legs under way. Whatever needs other
times, such as a layout or a saved project, gets the same layers with their source set back to the file.

Where the layer Crowds is ticked, they hold only those who can be seen, and nobody once it is zoomed out.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsExpressionContextUtils,
    QgsFeature,
    QgsGeometry,
    QgsLayerTreeGroup,
    QgsLineString,
    QgsMapSettings,
    QgsMemoryProviderUtils,
    QgsPoint,
    QgsVectorLayer,
)

from .colouring import Colouring, colouring_of
from .crowds import CrowdsLayer
from .run_groups import layer_in
from .run_layers import CROWDS, CROWDS_BEYOND_SCALE, LIVE_VARIABLE, RUN_PROPERTY, read_from_file, set_source
from .temporal import moment

if TYPE_CHECKING:
    import numpy as np

    from ..core.analysis.playback import Frame, Playback

_MARGIN_M = 20


class LiveLayers:
    """Keeps the layers People and Trails of a run's group at one frame, by changing only what differs."""

    def __init__(self, playback: Playback, group: QgsLayerTreeGroup) -> None:
        self._playback = playback
        self._group = group
        self._run_start = moment(playback.run, 0)
        self._shown: Frame | None = None  # the frame that the layers hold
        self._moved_to_memory: set[str] = set()  # the tables whose memory layer was made here
        self._crowds = CrowdsLayer(playback, group)
        self._person_feature_ids: dict[int, int] = {}  # of those in People, by their agent
        self._leg_feature_ids: dict[int, int] = {}  # of the legs in Trails, by their row in the frame's day

    @property
    def has_crowds(self) -> bool:
        """Whether the layer Crowds is ticked."""
        return self._crowds.is_ticked

    def show(self, frame: Frame, view: QgsMapSettings | None = None) -> None:
        """Make the layers hold this frame, for a `view` or with everyone. Any may have been removed."""
        people = layer_in(self._group, "positions")
        agents = list(range(len(frame.rows)))
        if people is None and view is None:  # an animation of the crowds alone
            self._crowds.show(frame)
        elif view is not None and people is not None and self._crowds.is_ticked:
            if view.scale() >= CROWDS_BEYOND_SCALE:
                self._crowds.show(frame)
                agents = []
            else:
                agents = _agents_in_view(frame, view, people)

        if people is not None:
            if not self._is_live(people, "positions"):
                self._move_to_memory(people, "positions")
                self._person_feature_ids = {}
            self._update_people(people, frame, agents)

        trails = layer_in(self._group, "trips")
        if trails is not None:
            if not self._is_live(trails, "trips"):
                self._move_to_memory(trails, "trips")
            self._update_trails(trails, frame, agents)
        if self._shown is None:
            for boats in self._layers("voyages"):  # which stay with the file, since they are few
                QgsExpressionContextUtils.setLayerVariable(boats, LIVE_VARIABLE, True)
        self._shown = frame

    def repaint(self) -> None:
        """Have the map draw the two layers again, as it does by itself only when the clock moves."""
        for layer in self._layers("positions", "trips"):
            layer.triggerRepaint()

    def use_file(self) -> None:
        """Make the layers read the whole run from its file again, until the next `show`."""
        for layer in self._layers("positions", "trips", CROWDS):
            read_from_file(layer)
        for boats in self._layers("voyages"):
            QgsExpressionContextUtils.setLayerVariable(boats, LIVE_VARIABLE, False)

    def _layers(self, *styles: str) -> list[QgsVectorLayer]:
        return [layer for style in styles if (layer := layer_in(self._group, style)) is not None]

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

    def _update_people(self, layer: QgsVectorLayer, frame: Frame, agents: list[int]) -> None:
        """Make the layer hold these agents, by rewriting only those events and points that are new.

        Each person keeps one feature for as long as they are in the layer, and so stays selected.
        """
        provider = layer.dataProvider()
        feature_ids = self._person_feature_ids
        gone = feature_ids.keys() - agents
        provider.deleteFeatures([feature_ids.pop(agent) for agent in gone])  # noqa: QGS202
        new = [agent for agent in agents if agent not in feature_ids]
        _succeeded, added = provider.addFeatures([QgsFeature(provider.fields()) for _ in new])
        feature_ids.update(zip(new, (feature.id() for feature in added), strict=True))

        shown = self._shown
        in_new_event: Iterable[int] = agents
        moved: Iterable[int] = agents
        if shown is not None and agents:
            # An event is known by its start, since one that passes midnight has another row on the next day.
            in_new_event = {*new, *_differing(_starts_of_events(frame), _starts_of_events(shown), agents)}
            moved = {*new, *_differing(frame.points, shown.points, agents)}

        field_names = provider.fields().names()
        attributes = {}
        for agent in in_new_event:
            values = self._attributes(field_names, frame, frame.rows.item(agent))
            attributes[feature_ids[agent]] = dict(enumerate(values))  # QGIS takes them by the field's index
        provider.changeAttributeValues(attributes)  # noqa: QGS201

        geometries = {}
        for agent in moved:
            point = frame.points.item(agent)
            geometries[feature_ids[agent]] = QgsGeometry(QgsPoint(point.real, point.imag))
        provider.changeGeometryValues(geometries)  # noqa: QGS202

    def _update_trails(self, layer: QgsVectorLayer, frame: Frame, agents: list[int]) -> None:
        """Remove the legs that have ended, and add those that have begun."""
        provider = layer.dataProvider()
        if self._shown is None or self._shown.day is not frame.day:  # each day numbers its rows afresh
            provider.truncate()
            self._leg_feature_ids = {}

        rows = frame.rows[agents]
        under_way = set(rows[frame.day.moving[rows]].tolist())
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


def _agents_in_view(frame: Frame, view: QgsMapSettings, people: QgsVectorLayer) -> list[int]:
    """Those who can be seen in the map's view, or just beyond its edge."""
    box = view.mapToLayerCoordinates(people, view.visibleExtent()).buffered(_MARGIN_M)
    bounds = (box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum())
    return frame.seen_within(*bounds, all_of_them=colouring_of(people) == Colouring.BY_KNOWLEDGE)


def _starts_of_events(frame: Frame) -> np.ndarray:
    starts_s: np.ndarray = frame.day.columns["start_s"][frame.rows]
    return starts_s


def _differing(values: np.ndarray, others: np.ndarray, agents: list[int]) -> list[int]:
    """Those of the agents for whom two arrays differ."""
    return list(compress(agents, (values != others)[agents].tolist()))
