"""Has the core read the file behind a layer, where QGIS would misread it.

In a CSV file or a workbook, QGIS stumbles over titles and accents. In a file of OpenStreetMap, it puts some
streets among the polygons.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProviderRegistry, QgsVectorLayer

from ..core.base.feedback import Feedback
from ..core.config.folders import DELIMITED, OPENSTREETMAP, WORKBOOKS
from .sources import spreadsheet_drawn_by

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True)
class SourceFile:
    """The file behind a layer. It holds only text, so any thread may read it."""

    file: str
    sheet_name: str  # which sheet or layer of the file; it may be empty
    crs: str  # the coordinate system that the user has given the layer, if any

    @classmethod
    def behind(cls, layer: QgsVectorLayer) -> SourceFile | None:
        """The spreadsheet or map that a layer shows. None for other files, or if the layer differs."""
        parts = QgsProviderRegistry.instance().decodeUri("ogr", layer.source())
        if _differs_from_file(layer):
            return None
        if drawn := spreadsheet_drawn_by(layer):
            return cls(file=str(drawn), sheet_name="", crs=layer.crs().authid())
        ending = Path(parts["path"]).suffix.lower()
        if ending not in (*DELIMITED, *WORKBOOKS, *OPENSTREETMAP):
            return None
        return cls(
            file=parts["path"],
            sheet_name=parts.get("layerName") or "",
            crs=layer.crs().authid() if layer.isSpatial() else "",
        )

    def read(self, role: str, *, columns: Iterable[str], encoding: str, feedback: Feedback) -> pd.DataFrame:
        """The rows, as the input with this role. The names in `columns` help to find the header row."""
        from ..core.inputs.reading import read_table

        table = read_table(
            self.file, role, sheet=self.sheet_name, columns=columns, encoding=encoding, feedback=feedback
        )
        table.attrs["crs"] = self.crs
        return table


def _differs_from_file(layer: QgsVectorLayer) -> bool:
    """Whether the layer has unsaved edits, a filter, or fields that are joined or virtual."""
    has_more_fields = layer.fields().count() != layer.dataProvider().fields().count()
    return bool(layer.isModified() or layer.subsetString() or has_more_fields)
