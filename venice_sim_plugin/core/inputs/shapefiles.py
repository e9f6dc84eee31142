"""Finds the encoding of a shapefile's text, where GDAL cannot.

A shapefile keeps its columns in a .dbf file. Their encoding, or *code page*, may be declared in that file's
header or in a .cpg file beside it. GDAL decodes a shapefile that declares one.
"""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyogrio

from ..base.decoding import decode
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.paths import for_gdal

_GDAL_OPTION = "SHAPE_ENCODING"
# The bytes of a .dbf file's header that give its own length, and the code page.
_HEADER_LENGTH = slice(8, 10)
_CODE_PAGE = slice(29, 30)
_WHATEVER_THE_SYSTEM_USES = b"\x57"  # a code page that declares nothing, though GDAL takes it for Latin-1


@contextmanager
def gdal_recoding() -> Iterator[None]:
    """Have GDAL decode shapefiles within this block. QGIS switches that off for its whole process."""
    before = pyogrio.get_gdal_config_option(_GDAL_OPTION)
    pyogrio.set_gdal_config_options({_GDAL_OPTION: None})
    try:
        yield
    finally:
        pyogrio.set_gdal_config_options({_GDAL_OPTION: before})


def refuse_without_index(path: Path) -> None:
    """Refuse a shapefile that has lost its .shx file, without which it cannot be opened."""
    has_index = path.with_suffix(".shx").exists() or path.with_suffix(".SHX").exists()
    if path.suffix.lower() == ".shp" and not has_index:
        raise InputError(
            f"{path.name} lacks {path.stem}.shx. A shapefile is several files of one name: copy them all."
        )


def undeclared_encoding(path: Path, encoding: str, feedback: Feedback) -> str | None:
    """The encoding of a shapefile for which GDAL knows none. It is None for any other file.

    Unless the .cpg file tells, it is UTF-8 if the text reads as that, and else the user's `encoding`.
    """
    if path.suffix.lower() != ".shp" or not path.with_suffix(".dbf").exists():
        return None
    dbf_content = path.with_suffix(".dbf").read_bytes()
    cpg_path = path.with_suffix(".cpg")

    declares_nothing = dbf_content[_CODE_PAGE] == _WHATEVER_THE_SYSTEM_USES and not cpg_path.exists()
    gdal_decodes_it = pyogrio.read_info(for_gdal(path))["encoding"] == "UTF-8"
    if gdal_decodes_it and not declares_nothing:
        return None
    return _encoding_named_in(cpg_path) or _encoding_of_rows(dbf_content, path.name, encoding, feedback)


def _encoding_named_in(cpg_path: Path) -> str | None:
    """The encoding that a .cpg file declares in words that GDAL lacks, such as "ANSI 1250", if any."""
    try:
        last_word = cpg_path.read_text("ascii").split()[-1]
        return codecs.lookup(last_word).name
    except (OSError, LookupError, ValueError):
        return None


def _encoding_of_rows(dbf_content: bytes, file_name: str, encoding: str, feedback: Feedback) -> str:
    """The encoding in which the rows of a .dbf file can be read."""
    header_length = int.from_bytes(dbf_content[_HEADER_LENGTH], "little")
    rows = dbf_content[header_length:].replace(b"\0", b" ")
    decoded = decode(rows, file_name, encoding, feedback)
    return codecs.lookup(decoded.encoding).name
