"""Layers to and from core tables, by way of plain values that any thread may hold."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsFields,
    QgsGeometry,
    QgsProcessingFeatureSource,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from . import compat

if TYPE_CHECKING:
    import pandas as pd

_KINDS = {"b": "bool", "i": "int", "u": "int", "f": "real", "M": "time"}


@dataclass(frozen=True)
class PlainTable:
    name: str
    columns: dict[str, str]  # each one's kind, as compat.field takes it
    rows: list[list[Any]]
    shapes: list[bytes | None] | None  # WKB; None for a table without geometry
    crs: str  # WKT or an EPSG code; empty if unknown

    @classmethod
    def from_source(cls, source: QgsFeatureSource, name: str) -> PlainTable:
        """Every feature, including those with invalid geometry: the core lists what it cannot use."""
        arguments = [QgsFeatureRequest()]
        if isinstance(source, QgsProcessingFeatureSource):
            arguments.append(QgsProcessingFeatureSource.Flag.FlagSkipGeometryValidityChecks)
        rows, shapes = [], []
        for feature in source.getFeatures(*arguments):
            rows.append([_plain(value) for value in feature.attributes()])
            shape = feature.geometry()
            if QgsWkbTypes.isCurvedType(shape.wkbType()):
                shape.convertToStraightSegment()
            if not shape.isNull() and QgsWkbTypes.hasM(shape.wkbType()):
                shape.get().dropMValue()  # noqa: QGS202
            shapes.append(None if shape.isEmpty() else bytes(shape.asWkb()))
        crs = source.sourceCrs()
        code = crs.authid() if crs.authid().startswith("EPSG:") else crs.toWkt()
        spatial = source.wkbType() != QgsWkbTypes.Type.NoGeometry
        return cls(
            name, dict.fromkeys(source.fields().names(), "text"), rows, shapes if spatial else None, code
        )

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, name: str) -> PlainTable:
        values = frame.drop(columns=["geometry", "fid"], errors="ignore")
        kinds = {str(column): _KINDS.get(dtype.kind, "text") for column, dtype in values.dtypes.items()}
        for column in (name for name, kind in kinds.items() if kind == "time"):
            values = values.assign(**{column: [_utc(each) for each in values[column]]})
        rows = values.astype(object).where(values.notna(), None).to_numpy().tolist()
        if "geometry" not in frame:
            return cls(name, kinds, rows, None, "")
        return cls(name, kinds, rows, frame.geometry.to_wkb().tolist(), f"EPSG:{frame.crs.to_epsg()}")

    def to_frame(self) -> pd.DataFrame:
        import geopandas as gpd
        import pandas as pd
        import shapely

        frame = pd.DataFrame(self.rows, columns=list(self.columns))
        if self.shapes is not None:
            shapes = shapely.from_wkb(self.shapes, on_invalid="ignore") if self.shapes else []
            frame = gpd.GeoDataFrame(frame, geometry=shapes, crs=self.crs or None)
        frame.attrs["name"] = self.name
        return frame

    @property
    def synthetic(self) -> bool:
        return "synthetic" in self.columns and any(
            row[list(self.columns).index("synthetic")] for row in self.rows[:1]
        )

    def fields(self) -> QgsFields:
        fields = QgsFields()
        for name, kind in self.columns.items():
            fields.append(compat.field(name, kind))
        return fields

    def qgis_crs(self) -> QgsCoordinateReferenceSystem:
        return QgsCoordinateReferenceSystem(self.crs)

    def features(self, multi: bool) -> Iterator[QgsFeature]:
        fields = self.fields()
        for index, row in enumerate(self.rows):
            feature = QgsFeature(fields)
            feature.setAttributes(row)
            if self.shapes and isinstance(wkb := self.shapes[index], bytes):
                shape = QgsGeometry()
                shape.fromWkb(wkb)
                if multi:
                    shape.convertToMultiType()  # noqa: QGS201
                feature.setGeometry(shape)
            yield feature


def _utc(time: datetime) -> QDateTime:
    """A memory layer takes no Python datetime."""
    return QDateTime(
        QDate(time.year, time.month, time.day), QTime(time.hour, time.minute, time.second), Qt.TimeSpec.UTC
    )


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, QDate | QTime | QDateTime):
        return value.toString(Qt.DateFormat.ISODate)
    if isinstance(value, list):
        return ",".join(map(str, value))
    return None if compat.is_null(value) else str(value)
