"""The encoding of a shapefile's text. GDAL decodes one that declares its code page."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyogrio

from ..base.decoding import decode
from ..base.feedback import Feedback
from ..base.paths import for_gdal

_OPTION = "SHAPE_ENCODING"
# In a .dbf file's header: where its own length stands, and the code page.
_HEADER_LENGTH, _CODE_PAGE = slice(8, 10), slice(29, 30)
_WHATEVER_THE_SYSTEM_USES = b"\x57"  # a code page that declares nothing, though GDAL takes it for Latin-1


@contextmanager
def gdal_recoding() -> Iterator[None]:
    """QGIS switches GDAL's decoding of shapefiles off for its whole process. Within this block it is on."""
    before = pyogrio.get_gdal_config_option(_OPTION)
    pyogrio.set_gdal_config_options({_OPTION: None})
    try:
        yield
    finally:
        pyogrio.set_gdal_config_options({_OPTION: before})


def undeclared_encoding(path: Path, encoding: str, feedback: Feedback) -> str | None:
    """The encoding of a shapefile for which GDAL knows none: UTF-8, or else the user's. Otherwise None."""
    attributes = path.with_suffix(".dbf")
    if path.suffix.lower() != ".shp" or not attributes.exists():
        return None
    content = attributes.read_bytes()
    vague = content[_CODE_PAGE] == _WHATEVER_THE_SYSTEM_USES and not path.with_suffix(".cpg").exists()
    if pyogrio.read_info(for_gdal(path))["encoding"] == "UTF-8" and not vague:  # GDAL decodes it
        return None
    with suppress(OSError, LookupError, ValueError):  # declared in words that GDAL lacks, like "ANSI 1250"
        return codecs.lookup(path.with_suffix(".cpg").read_text("ascii").split()[-1]).name
    records = content[int.from_bytes(content[_HEADER_LENGTH], "little") :].replace(b"\0", b" ")
    return codecs.lookup(decode(records, path.name, encoding, feedback).encoding).name
