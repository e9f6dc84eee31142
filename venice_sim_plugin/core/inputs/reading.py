"""Reads a file of any kind as a table."""

import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
import pyogrio
from pyogrio.errors import DataLayerError, DataSourceError

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.limits import MOST_BYTES, MOST_ROWS, check_rows
from ..base.paths import for_gdal
from ..config.folders import DELIMITED, WORKBOOKS
from ..config.settings import DEFAULTS
from .geojson import GEOJSON, refuse_skipped_features, syntax_fault
from .shapefiles import gdal_recoding, undeclared_encoding
from .sheets import read_delimited, read_workbook

# In a file of several layers, such as a run file, each role's layer has one of these names.
_LAYERS = {"merchants": ("personas", "merchants", "agents"), "network": ("network", "streets")}


def read_table(
    path: str | Path,
    role: str = "register",
    *,
    sheet: str = "",
    columns: Iterable[str] = (),
    encoding: str = DEFAULTS.encoding,
    feedback: Feedback = SILENT,
) -> pd.DataFrame:
    """A layer, a CSV or TSV file, or a spreadsheet, as a table that remembers the file's name.

    Of several layers or sheets it takes `sheet`, or else the one named after the `role`. The header is
    found by the usual names of columns, and by `columns`. Text that is not Unicode is taken as `encoding`.

    >>> register = read_register(read_table("catastici.xlsx"))
    """
    path, names = Path(path), (sheet,) if sheet else _LAYERS.get(role, (role,))
    if not path.is_file():
        raise InputError(f"The {role} file {path} does not exist. Check its name and folder.")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(
            f"{path.name} is over the limit of {MOST_BYTES // 10**9} GB. Keep only the part that you study."
        )
    try:
        if path.suffix.lower() in DELIMITED:
            table = read_delimited(path, columns, encoding, feedback)
        elif path.suffix.lower() in WORKBOOKS:
            table = read_workbook(path, names[0], columns, feedback)
        else:
            table = _read_layer(path, names, encoding, feedback)
    except (DataSourceError, DataLayerError, OSError, ValueError, RecursionError) as error:
        fault = syntax_fault(path) or str(error).split(";")[0].strip()
        raise InputError(
            f"The {role} file {path} cannot be read ({fault}). "
            "Check that it is whole, and save it as GeoPackage, GeoJSON, XLSX or CSV."
        ) from error
    table.attrs["name"] = path.name
    return table


def _read_layer(path: Path, names: tuple[str, ...], encoding: str, feedback: Feedback) -> pd.DataFrame:
    if path.suffix.lower() == ".json" and isinstance(records := json.loads(path.read_bytes()), list):
        check_rows(len(records), path.name)
        return pd.DataFrame(records).rename(columns=str)
    layer = None
    if path.suffix.lower() not in GEOJSON:  # which hold one layer, and are slow to open
        layers = [name for name, _ in pyogrio.list_layers(for_gdal(path)) if name != "layer_styles"]
        if len(layers := [name for name in names if name in layers][:1] or layers) > 1:
            raise InputError(
                f"{path} holds several layers. Name the right one '{names[0]}', or save it by itself."
            )
        layer = next(iter(layers), None)
    with gdal_recoding():
        undeclared = undeclared_encoding(path, encoding, feedback)
        table = pyogrio.read_dataframe(
            for_gdal(path), layer=layer, encoding=undeclared, max_features=MOST_ROWS + 1, on_invalid="ignore"
        )
    check_rows(len(table), path.name)
    refuse_skipped_features(path, len(table))
    return table
