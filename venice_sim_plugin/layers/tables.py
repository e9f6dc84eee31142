"""Turns layers into the core's data frames and back, by way of plain values that any thread may hold."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureIterator,
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsFields,
    QgsGeometry,
    QgsProcessingFeatureSource,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from . import compat
from .compat import FieldKind

if TYPE_CHECKING:
    import pandas as pd

# By the letter with which NumPy gives a type's kind. Any other is text.
_FIELD_KINDS = {
    "b": FieldKind.BOOLEAN,
    "i": FieldKind.INTEGER,
    "u": FieldKind.INTEGER,
    "f": FieldKind.REAL,
    "M": FieldKind.TIME,
}


@dataclass(frozen=True, kw_only=True)
class PlainTable:
    """A table that is neither a layer nor a data frame, so that it can pass between threads.

    Layers belong to QGIS's threads, and data frames to the core's: see threads.py.
    """

    name: str  # for messages
    columns: dict[str, FieldKind]  # the kinds matter only when the table is written as a layer
    rows: list[list[Any]]
    shapes: list[bytes | None] | None = None  # each row's geometry as WKB; None for a table without geometry
    crs: str = ""  # an EPSG code or WKT; empty if it is unknown

    @classmethod
    def from_source(cls, source: QgsFeatureSource, name: str) -> PlainTable:
        """Read the features of a layer, or of an algorithm's input."""
        rows = []
        shapes = []
        for feature in _all_features(source):
            rows.append([_plain_value(value) for value in feature.attributes()])
            shapes.append(_plain_shape(feature.geometry()))

        has_geometry = source.wkbType() != QgsWkbTypes.Type.NoGeometry
        crs = source.sourceCrs()
        return cls(
            name=name,
            columns=dict.fromkeys(source.fields().names(), FieldKind.TEXT),
            rows=rows,
            shapes=shapes if has_geometry else None,
            crs=crs.authid() if crs.authid().startswith("EPSG:") else crs.toWkt(),
        )

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, name: str) -> PlainTable:
        """Take the values of a data frame, but for any `fid`: a GeoPackage numbers its own rows."""
        values = frame.drop(columns=["geometry", "fid"], errors="ignore")
        columns = {}
        for column, dtype in values.dtypes.items():
            columns[str(column)] = _FIELD_KINDS.get(dtype.kind, FieldKind.TEXT)
        for column, kind in columns.items():
            if kind == FieldKind.TIME:
                values[column] = [_qt_time(time) for time in values[column]]
        with_none_for_missing = values.astype(object).where(values.notna(), None)
        rows = with_none_for_missing.to_numpy().tolist()

        if "geometry" not in frame:
            return cls(name=name, columns=columns, rows=rows)
        return cls(
            name=name,
            columns=columns,
            rows=rows,
            shapes=frame.geometry.to_wkb().tolist(),
            crs=f"EPSG:{frame.crs.to_epsg()}",
        )

    def to_frame(self) -> pd.DataFrame:
        """The table as a DataFrame or, if it has geometry, a GeoDataFrame. Call this in the core's thread."""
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
        """Whether the table comes from the sample city, as its first row says."""
        if "synthetic" not in self.columns or not self.rows:
            return False
        first_row = dict(zip(self.columns, self.rows[0], strict=False))
        return bool(first_row["synthetic"])

    def fields(self) -> QgsFields:
        """The columns, as the fields of a new layer."""
        fields = QgsFields()
        for name, kind in self.columns.items():
            fields.append(compat.field(name, kind))
        return fields

    def qgis_crs(self) -> QgsCoordinateReferenceSystem:
        """The coordinate system, as QGIS takes it."""
        return QgsCoordinateReferenceSystem(self.crs)

    def features(self, *, as_multipart: bool) -> Iterator[QgsFeature]:
        """The rows as features. With `as_multipart`, a polygon becomes a multipolygon of one part."""
        fields = self.fields()
        for index, row in enumerate(self.rows):
            feature = QgsFeature(fields)
            feature.setAttributes(row)
            wkb = self.shapes[index] if self.shapes else None
            if isinstance(wkb, bytes):
                shape = QgsGeometry()
                shape.fromWkb(wkb)
                if as_multipart:
                    shape.convertToMultiType()  # noqa: QGS201
                feature.setGeometry(shape)
            yield feature


def _all_features(source: QgsFeatureSource) -> QgsFeatureIterator:
    """Every feature, including those with invalid geometry: the core lists what it cannot use."""
    if isinstance(source, QgsProcessingFeatureSource):
        unchecked = QgsProcessingFeatureSource.Flag.FlagSkipGeometryValidityChecks
        return source.getFeatures(QgsFeatureRequest(), unchecked)
    return source.getFeatures(QgsFeatureRequest())


def _plain_shape(shape: QgsGeometry) -> bytes | None:
    """A geometry as WKB that shapely can read, which is to say with no curves and no M values."""
    if QgsWkbTypes.isCurvedType(shape.wkbType()):
        shape.convertToStraightSegment()
    if not shape.isNull() and QgsWkbTypes.hasM(shape.wkbType()):
        shape.get().dropMValue()  # noqa: QGS202
    if shape.isEmpty():
        return None
    return bytes(shape.asWkb())


def _plain_value(value: Any) -> str | int | float | None:
    """An attribute as a number, text or None."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, QDate | QTime | QDateTime):
        return str(value.toString(Qt.DateFormat.ISODate))
    if isinstance(value, list):
        return ",".join(str(item) for item in value)
    if isinstance(value, dict):  # such as the tags that Overpass keeps together
        return json.dumps(value, default=str, ensure_ascii=False)
    if compat.is_null(value):
        return None
    return str(value)


def _qt_time(time: datetime) -> QDateTime:
    """The time as Qt's, in UTC. A memory layer takes no Python datetime."""
    day = QDate(time.year, time.month, time.day)
    time_of_day = QTime(time.hour, time.minute, time.second)
    return QDateTime(day, time_of_day, Qt.TimeSpec.UTC)
