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
from .geojson import GEOJSON, is_list_of_records, refuse_skipped_features, syntax_fault
from .shapefiles import gdal_recoding, undeclared_encoding
from .sheets import read_delimited, read_workbook

# In a file of several layers, such as a run file, a role's layer is named after the role, or else thus.
_LAYER_NAMES = {"merchants": ("personas", "merchants", "agents"), "network": ("network", "streets")}
_STYLES_LAYER = "layer_styles"  # in which QGIS keeps a GeoPackage's styles
_BYTES_IN_A_GB = 10**9


def read_table(
    path: str | Path,
    role: str = "register",
    *,
    sheet: str = "",
    columns: Iterable[str] = (),
    encoding: str = DEFAULTS.encoding,
    feedback: Feedback = SILENT,
) -> pd.DataFrame:
    """Read a layer, a CSV or TSV file, or a spreadsheet, as a table that remembers the file's name.

    `role` says what the table is for, such as "register" or "network". Of several layers or sheets it takes
    `sheet`, or else the one named after the role. A sheet's header is found by the usual names of columns,
    and by any others in `columns`. Text that is not Unicode is taken as `encoding`. `feedback` is told of
    whatever had to be guessed.

    >>> register = read_register(read_table("catastici.xlsx"))
    """
    path = Path(path)
    _check_file(path, role)
    wanted_names = (sheet,) if sheet else _LAYER_NAMES.get(role, (role,))
    suffix = path.suffix.lower()
    try:
        if suffix in DELIMITED:
            table = read_delimited(path, columns, encoding, feedback)
        elif suffix in WORKBOOKS:
            table = read_workbook(path, wanted_names[0], columns, feedback)
        elif is_list_of_records(path):
            table = _read_records(path)
        else:
            table = _read_layer(path, wanted_names, encoding, feedback)
    except (DataSourceError, DataLayerError, OSError, ValueError, RecursionError) as error:
        first_clause = str(error).split(";")[0].strip()
        raise InputError(
            f"The {role} file {path} cannot be read ({syntax_fault(path) or first_clause}). "
            "Check that it is whole, and save it as GeoPackage, GeoJSON, XLSX or CSV."
        ) from error
    table.attrs["name"] = path.name
    return table


def _check_file(path: Path, role: str) -> None:
    """Refuse a file that is not there, or is too large."""
    if not path.is_file():
        raise InputError(f"The {role} file {path} does not exist. Check its name and folder.")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(
            f"{path.name} is over the limit of {MOST_BYTES // _BYTES_IN_A_GB} GB. "
            "Keep only the part that you study."
        )


def _read_records(path: Path) -> pd.DataFrame:
    """Read a JSON list that has an entry for each row."""
    records = json.loads(path.read_bytes())
    check_rows(len(records), path.name)
    return pd.DataFrame(records).rename(columns=str)


def _read_layer(path: Path, wanted_names: tuple[str, ...], encoding: str, feedback: Feedback) -> pd.DataFrame:
    """Read a GeoPackage, GeoJSON file, shapefile or the like, through GDAL."""
    layer = _choose_layer(path, wanted_names)
    with gdal_recoding():
        shapefile_encoding = undeclared_encoding(path, encoding, feedback)
        table = pyogrio.read_dataframe(
            for_gdal(path),
            layer=layer,
            encoding=shapefile_encoding,
            max_features=MOST_ROWS + 1,  # enough to see that there are too many
            on_invalid="ignore",
        )
    check_rows(len(table), path.name)
    refuse_skipped_features(path, len(table))
    return table


def _choose_layer(path: Path, wanted_names: tuple[str, ...]) -> str | None:
    """The first of the wanted names that a layer has, or else the only layer's. None leaves it to GDAL."""
    if path.suffix.lower() in GEOJSON:
        return None  # it holds one layer, and GDAL would parse the whole file to list that
    layers = [name for name, _ in pyogrio.list_layers(for_gdal(path)) if name != _STYLES_LAYER]
    for name in wanted_names:
        if name in layers:
            return name
    if len(layers) > 1:
        raise InputError(
            f"{path} holds several layers. Name the right one '{wanted_names[0]}', or save it by itself."
        )
    return layers[0] if layers else None
