"""A layer that is a CSV file or a workbook is read by the core: QGIS would misread titles and accents."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from qgis.core import QgsProviderRegistry, QgsVectorLayer

from ..core.base.feedback import Feedback
from ..core.config.folders import DELIMITED, WORKBOOKS

if TYPE_CHECKING:
    import pandas as pd


class Sheet(NamedTuple):
    file: str
    name: str  # of the sheet in a workbook
    crs: str  # that the user has given the layer

    @classmethod
    def behind(cls, layer: QgsVectorLayer) -> Sheet | None:
        """None unless the layer shows just what such a file holds."""
        parts = QgsProviderRegistry.instance().decodeUri("ogr", layer.source())
        changed = (
            layer.isModified()
            or layer.subsetString()
            or layer.fields().count() != layer.dataProvider().fields().count()
        )
        if changed or Path(parts["path"]).suffix.lower() not in (*DELIMITED, *WORKBOOKS):
            return None
        return cls(
            parts["path"], parts.get("layerName") or "", layer.crs().authid() if layer.isSpatial() else ""
        )

    def read(self, role: str, columns: Iterable[str], encoding: str, feedback: Feedback) -> pd.DataFrame:
        from ..core.inputs.reading import read_table

        table = read_table(
            self.file, role, sheet=self.name, columns=columns, encoding=encoding, feedback=feedback
        )
        table.attrs["crs"] = self.crs
        return table
