"""What GDAL does not say of a GeoJSON file: which entries it passed over, and where the text is broken.

GDAL alone parses a sound file. Python's own parser is called only to say what is wrong with one.
"""

import json
import re
from pathlib import Path
from typing import Any

from ..base.errors import InputError

GEOJSON = (".geojson", ".json")
_OPENING_BYTES = 4096


def is_list_of_records(path: Path) -> bool:
    """Whether this is a .json file that holds a plain list of rows. GeoJSON opens with a brace instead."""
    if path.suffix.lower() != ".json":
        return False
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
    return opening.decode(json.detect_encoding(opening), "ignore").lstrip().startswith("[")


def refuse_skipped_features(path: Path, rows: int) -> None:
    """Refuse a GeoJSON file in which GDAL, having read so many `rows`, passed over others without a word.

    It does so with each entry whose type is not exactly "Feature". Any other kind of file passes.
    """
    if path.suffix.lower() not in GEOJSON or not path.is_file():
        return
    if not _seems_to_hold_more(path.read_bytes(), rows):
        return
    entries = _listed_entries(path)
    if len(entries) <= rows:
        return
    skipped = [number for number, entry in enumerate(entries, 1) if not _has_type(entry, "Feature")]
    if skipped:
        raise InputError(
            f"{len(skipped):,} of the {len(entries):,} rows in {path.name} would be lost, the first being "
            f'row {skipped[0]:,}. Open the file in a text editor, and give each "type": "Feature".'
        )


def syntax_fault(path: Path) -> str:
    """Words that say where a GeoJSON file stops being JSON. They are empty if no such place is found."""
    if path.suffix.lower() not in GEOJSON:
        return ""
    try:
        _parse(path)
    except json.JSONDecodeError as error:
        return f"a comma, quotation mark or bracket is wrong at or just before line {error.lineno:,}"
    except (OSError, ValueError, RecursionError):
        return ""
    return ""


def _seems_to_hold_more(content: bytes, rows: int) -> bool:
    """Whether a file seems to hold more features than `rows`, going by the two keys that each of them has.

    Counting those is far quicker than parsing. It may count too many, as when a column is called "geometry".
    """
    coordinate_systems = content.count(b'"crs"')  # which have properties too
    has_more_properties = _has_key_more_than(content, b'"properties"', rows + coordinate_systems)
    return has_more_properties or _has_key_more_than(content, b'"geometry"', rows)


def _has_key_more_than(content: bytes, quoted_word: bytes, times: int) -> bool:
    """Whether a word occurs more than so many times as a key, that is, with a colon after it."""
    if content.count(quoted_word) <= times:  # which is quicker than the pattern, and mostly settles it
        return False
    return len(re.findall(quoted_word + rb"\s*:", content)) > times


def _listed_entries(path: Path) -> list[Any]:
    """All that a file lists as its features, sound or not. It is empty if Python finds no such list."""
    try:
        collection = _parse(path)
    except (ValueError, RecursionError):  # GDAL forgives more slips than Python does
        return []
    if not _has_type(collection, "FeatureCollection"):
        return []
    entries = collection.get("features")
    return entries if isinstance(entries, list) else []


def _parse(path: Path) -> Any:
    return json.loads(path.read_text("utf-8-sig", "replace"), strict=False)


def _has_type(entry: object, geojson_type: str) -> bool:
    return isinstance(entry, dict) and entry.get("type") == geojson_type
