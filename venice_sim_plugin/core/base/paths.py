"""Hands any legal path to SQLite and to GDAL, each of which reads some characters as syntax."""

import os
import sqlite3
from functools import cache
from pathlib import Path, PurePath
from urllib.parse import quote

from .errors import InputError

_literal_paths: set[str] = set()  # which pyogrio is to take as they stand


def split_layer(source: str | Path) -> tuple[Path, str]:
    """The file and the layer in a source such as "a.gpkg|layername=b". The layer is empty if none is named.

    That is how QGIS writes a source. It may add a type of geometry, which says nothing more.
    """
    file, _, layer = str(source).partition("|layername=")
    return Path(file), layer.partition("|geometrytype=")[0]


def sqlite_address(path: PurePath) -> str:
    """An absolute path as SQLite's URI. `as_uri` names a Windows share as a host, which SQLite refuses."""
    slashed = path.as_posix()
    if not slashed.startswith("/"):  # a drive letter
        slashed = f"/{slashed}"
    return "file://" + quote(os.fsencode(slashed), safe="/:")


def read_only_database(path: Path, immutable: bool = False) -> sqlite3.Connection:
    """Open a database to read. An `immutable` one ignores any log of unsaved changes, and starts none."""
    option = "immutable=1" if immutable else "mode=ro"
    return sqlite3.connect(f"{sqlite_address(path.resolve())}?{option}", uri=True)


def for_gdal(path: Path) -> str:
    """The name under which pyogrio opens this very file. It would take `new!final.gpkg` for `final.gpkg`."""
    from pyogrio.util import vsi_path

    name = str(path.absolute())
    right_readings = (name, f"/vsizip/{name}")  # the file itself, or the contents of a zip file
    if vsi_path(name) not in right_readings:
        _allow_literal_paths()
        _literal_paths.add(name)
    if vsi_path(name) not in right_readings:
        raise InputError(f"This version of pyogrio cannot open {path}. Take any !, ; and ? out of the path.")
    return name


@cache
def _allow_literal_paths() -> None:
    """pyogrio parses every path as a URI, and has no escape. This adds one, and changes no other path."""
    from pyogrio import util

    parse_uri = getattr(util, "_parse_uri", None)  # private, so another version may lack it
    if parse_uri is None:
        return

    def parse_unless_literal(name: str) -> object:
        if name in _literal_paths:
            return name, "", ""  # the path, with no archive and no scheme
        return parse_uri(name)

    util._parse_uri = parse_unless_literal
