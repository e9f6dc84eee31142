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

from .runs import LIVE_VARIABLE, RUN_PROPERTY, layer_in, set_source, to_file
from .temporal import moment

if TYPE_CHECKING:
    from ..core.analysis.playback import Frame, Playback


class LiveLayers:
    def __init__(self, playback: Playback, group: QgsLayerTreeGroup) -> None:
        self._playback, self._group = playback, group
        self._midnight = moment(playback.run, 0)
        self._shown: Frame | None = None
        self._filled: set[str] = set()  # the tables whose memory layer was made here
        self._legs: dict[int, int] = {}  # feature ids, by row of the day

    def show(self, frame: Frame) -> None:
        for table, fill in (("positions", self._fill_people), ("trips", self._fill_trails)):
            if (layer := layer_in(self._group, table)) is not None:
                if layer.providerType() != "memory" or table not in self._filled:
                    self._to_memory(layer, table, frame)
                fill(layer, frame, self._shown if self._shown and self._shown.day is frame.day else None)
        self._shown = frame

    def use_file(self) -> None:
        for table in ("positions", "trips"):
            if (layer := layer_in(self._group, table)) is not None:
                to_file(layer)

    def _to_memory(self, layer: QgsVectorLayer, table: str, frame: Frame) -> None:
        empty = QgsMemoryProviderUtils.createMemoryLayer("", layer.fields(), layer.wkbType(), layer.crs())
        layer.setCustomProperty(RUN_PROPERTY, str(self._playback.run.path))
        set_source(layer, empty.source(), "memory")
        QgsExpressionContextUtils.setLayerVariable(layer, LIVE_VARIABLE, True)
        self._filled.add(table)
        self._shown = None
        if table == "positions":
            layer.dataProvider().addFeatures([QgsFeature(layer.dataProvider().fields()) for _ in frame.rows])  # noqa: QGS202

    def _values(self, names: list[str], frame: Frame, row: int) -> list[Any]:
        episode = frame.day.episode(row)
        episode |= {f"{edge}_time": self._midnight.addSecs(episode[f"{edge}_s"]) for edge in ("start", "end")}
        return [episode.get(name) for name in names]

    def _fill_people(self, layer: QgsVectorLayer, frame: Frame, before: Frame | None) -> None:
        """Each person keeps one feature, numbered from 1 in the agents' order, and so stays selected."""
        provider, rows, points = layer.dataProvider(), frame.rows.tolist(), frame.points.tolist()
        changed = (frame.rows != before.rows).nonzero()[0].tolist() if before else range(len(rows))
        moved = (frame.points != before.points).nonzero()[0].tolist() if before else changed
        names = provider.fields().names()
        provider.changeAttributeValues(  # noqa: QGS201
            {n + 1: dict(enumerate(self._values(names, frame, rows[n]))) for n in changed}
        )
        provider.changeGeometryValues(  # noqa: QGS202
            {n + 1: QgsGeometry(QgsPoint(points[n].real, points[n].imag)) for n in moved}
        )

    def _fill_trails(self, layer: QgsVectorLayer, frame: Frame, before: Frame | None) -> None:
        provider = layer.dataProvider()
        if not before:
            provider.truncate()
            self._legs = {}
        under_way = set(frame.rows[frame.day.moving[frame.rows]].tolist())
        provider.deleteFeatures([self._legs.pop(row) for row in set(self._legs) - under_way])  # noqa: QGS202
        for row in under_way - set(self._legs):
            leg = QgsFeature(provider.fields())
            leg.setAttributes(self._values(provider.fields().names(), frame, row))
            leg.setGeometry(QgsGeometry(line(frame.day.paths.whole(row))))
            self._legs[row] = provider.addFeatures([leg])[1][0].id()


def line(path: Any) -> QgsLineString:
    return QgsLineString(path.real.tolist(), path.imag.tolist())
