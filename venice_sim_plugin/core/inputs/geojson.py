"""What GDAL does not say of a GeoJSON file: which entries it passed over, and where the text is broken."""

import json
from pathlib import Path

from ..base.errors import InputError

GEOJSON = (".geojson", ".json")


def refuse_skipped_features(path: Path, rows: int) -> None:
    """`rows` is how many were read. The file is parsed again only if it seems to hold more."""
    if path.suffix.lower() not in GEOJSON or not path.is_file():
        return
    content = path.read_bytes()
    described = content.count(b'"properties"') - content.count(b'"crs"')  # which has properties too
    if max(described, content.count(b'"geometry"')) <= rows:
        return
    try:
        whole = json.loads(content.decode("utf-8-sig", "replace"), strict=False)
    except (ValueError, RecursionError):  # GDAL reads more dialects than Python does
        return
    entries = whole.get("features") if _is(whole, "FeatureCollection") else None
    if not isinstance(entries, list) or len(entries) <= rows:
        return
    if skipped := [n for n, each in enumerate(entries, 1) if not _is(each, "Feature")]:
        raise InputError(
            f"{len(skipped):,} of the {len(entries):,} rows in {path.name} would be lost, the first being "
            f'row {skipped[0]:,}. Open the file in a text editor, and give each "type": "Feature".'
        )


def syntax_fault(path: Path) -> str:
    """Where a GeoJSON file stops being JSON, if it does."""
    if path.suffix.lower() in GEOJSON:
        try:
            json.loads(path.read_text("utf-8-sig", "replace"), strict=False)
        except json.JSONDecodeError as error:
            return f"a comma, quotation mark or bracket is wrong at or just before line {error.lineno:,}"
        except (OSError, ValueError, RecursionError):
            return ""
    return ""


def _is(entry: object, kind: str) -> bool:
    return isinstance(entry, dict) and entry.get("type") == kind
