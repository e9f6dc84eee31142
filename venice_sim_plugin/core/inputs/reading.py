"""Reads a file of any kind as a table."""

import json
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import pandas as pd
import pyogrio
from pyogrio.errors import DataLayerError, DataSourceError

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.geopackages import STYLES_LAYER
from ..base.limits import MOST_BYTES, MOST_ROWS, check_rows
from ..base.paths import for_gdal, split_layer
from ..base.text import listed_in_words
from ..config.context import RunContext
from ..config.folders import DELIMITED, OPENSTREETMAP, WORKBOOKS
from ..config.settings import DEFAULTS
from .geojson import GEOJSON, is_list_of_records, refuse_skipped_features, syntax_fault
from .layers import Shapes, choose_layer, named_layer, usual_names
from .osm import read_osm
from .shapefiles import gdal_recoding, refuse_without_index, undeclared_encoding
from .sheets import read_delimited, read_workbook

_BYTES_IN_A_GB = 10**9
_FEATURES_LOOKED_AT = 1000  # to tell what a layer holds, if it does not say
_SHAPES_BY_WORD = {
    "Point": Shapes.POINTS,
    "String": Shapes.LINES,
    "Curve": Shapes.LINES,
    "Polygon": Shapes.POLYGONS,
    "Surface": Shapes.POLYGONS,
}
_PYOGRIO_VERSION = tuple(map(int, pyogrio.__version__.split(".")[:2]))
_READS_LISTS = _PYOGRIO_VERSION >= (0, 12)  # before, it skipped their columns

# A column that mixes lists with single words stays text, which is as it should be.
warnings.filterwarnings("ignore", "Could not parse column .* as JSON")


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
    the one that `path` names, as in "city.gpkg|layername=edges", or `sheet`, or the one named after the role,
    or else the only one that suits it. A sheet's header is found by the usual names of columns, and by any
    others in `columns`. Text that is not Unicode is taken as `encoding`. `feedback` is told of whatever had
    to be guessed.

    >>> register = read_register(read_table("catastici.xlsx"))
    """
    path, layer = split_layer(path)
    _check_file(path, role)
    suffix = path.suffix.lower()
    try:
        if suffix in DELIMITED:
            table = read_delimited(path, columns, encoding, feedback)
        elif suffix in WORKBOOKS:
            sheet = _existing(path, layer) or sheet or usual_names(role)[0]
            table = read_workbook(path, sheet, columns, feedback)
        elif suffix in OPENSTREETMAP:
            table = read_osm(path, role, _existing(path, layer or sheet))
            check_rows(len(table), path.name)
        elif is_list_of_records(path):
            table = _read_records(path)
        else:
            table = _read_layer(path, _layer_to_read(path, role, layer, sheet, feedback), encoding, feedback)
    except (DataSourceError, DataLayerError, OSError, ValueError, RecursionError) as error:
        first_clause = str(error).split(";")[0].strip()
        raise InputError(
            f"The {role} file {path} cannot be read ({syntax_fault(path) or first_clause}). "
            "Check that it is whole, and save it as GeoPackage, GeoJSON, XLSX or CSV."
        ) from error
    table.attrs["name"] = f"{path.name}|layername={layer}" if layer else path.name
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


def _read_layer(path: Path, layer: str | None, encoding: str, feedback: Feedback) -> pd.DataFrame:
    """Read a GeoPackage, GeoJSON file, shapefile or the like, through GDAL."""
    with gdal_recoding():
        read = partial(
            pyogrio.read_dataframe,
            for_gdal(path),
            layer=layer,
            encoding=undeclared_encoding(path, encoding, feedback),
            max_features=MOST_ROWS + 1,  # enough to see that there are too many
            on_invalid="ignore",
        )
        table = _with_lists(read) if path.suffix.lower() in GEOJSON else read()
    check_rows(len(table), path.name)
    refuse_skipped_features(path, len(table))
    return table


def _with_lists(read: Callable[..., pd.DataFrame]) -> pd.DataFrame:
    """Read a GeoJSON file. Its lists come as text if pyogrio cannot take them, as when of booleans."""
    if _READS_LISTS:
        with suppress(ValueError):
            return read()
    return read(ARRAY_AS_STRING="YES")


def _layer_to_read(path: Path, role: str, layer: str, sheet: str, feedback: Feedback) -> str | None:
    """The `layer`, which the file must have, or `sheet` if it has that, or else the role's."""
    if path.suffix.lower() in GEOJSON:
        return None  # it holds one layer, and GDAL would parse the whole file to list that
    refuse_without_index(path)
    if layer:
        return _existing(path, layer)
    types = _geometry_types(path)
    if len(types) <= 1:
        return next(iter(types), None)
    if found := named_layer(types, sheet):
        return found
    shapes = {name: _shapes_in(path, name, stated) for name, stated in types.items()}
    chosen = choose_layer(shapes, role, path.name)
    if chosen not in usual_names(role):
        feedback.info(f"Of the layers of {path.name}, '{chosen}' is read as the {role}.")
    return chosen


def _existing(path: Path, layer: str) -> str:
    """A layer's name as the file spells it. One that it lacks is refused, and an empty one stays empty."""
    if not layer:
        return ""
    layers = _geometry_types(path)
    if found := named_layer(layers, layer):
        return found
    raise InputError(f"{path.name} has no layer '{layer}'. Its layers are {listed_in_words(list(layers))}.")


def _geometry_types(path: Path) -> dict[str, str | None]:
    """The type of geometry that each layer states, by its name."""
    return {name: stated for name, stated in pyogrio.list_layers(for_gdal(path)) if name != STYLES_LAYER}


def _shapes_in(path: Path, layer: str, stated_type: str | None) -> set[Shapes]:
    """What a layer holds, by the type of geometry that it states, or else by its first features."""
    if stated_type is None:
        return {Shapes.NONE}
    types = stated_type
    if not any(word in stated_type for word in _SHAPES_BY_WORD):
        first = pyogrio.read_dataframe(
            for_gdal(path), layer=layer, columns=[], max_features=_FEATURES_LOOKED_AT, on_invalid="ignore"
        )
        types = " ".join(first.geom_type.dropna().unique())
    return {shapes for word, shapes in _SHAPES_BY_WORD.items() if word in types}


def as_table(
    source: str | Path | pd.DataFrame, role: str, fields: Mapping[str, str], context: RunContext
) -> pd.DataFrame:
    """An input as a table, which is read from its file unless it is one already."""
    if isinstance(source, pd.DataFrame):
        return source
    return read_table(
        source, role, columns=fields.values(), encoding=context.settings.encoding, feedback=context.feedback
    )
