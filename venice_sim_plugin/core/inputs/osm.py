"""Reads OpenStreetMap's own files, .osm and .osm.pbf, through GDAL.

GDAL sorts a map into layers. It gives a few tags a column, and packs the rest into `other_tags`. A way that
closes on itself may count as a polygon, so not every street is in the layer `lines`.
"""

import warnings
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pyogrio

from ..base.errors import InputError
from ..base.limits import MOST_ROWS
from ..base.paths import for_gdal
from ..tables.tags import Tags

_HAS_ADDRESS = "other_tags LIKE '%\"addr:housenumber\"=>%'"
# For a role, the layers that are read together, each with the condition that its features must meet.
_PARTS_BY_ROLE: dict[str, dict[str, str | None]] = {
    "network": {
        "lines": None,
        "multilinestrings": 'other_tags LIKE \'%"route"=>"ferry"%\'',
        "multipolygons": "other_tags LIKE '%\"highway\"=>%' OR man_made = 'pier'",
    },
    "waterways": {"lines": None},
    "addresses": {"points": _HAS_ADDRESS, "multipolygons": _HAS_ADDRESS},
}
_ADDRESS_KEYS = ("addr:street", "addr:housenumber")

# An extract cuts through the polygons at its edge, of which GDAL complains.
warnings.filterwarnings("ignore", "organizePolygons")


def read_osm(path: Path, role: str, layer: str) -> gpd.GeoDataFrame:
    """The features that serve for a role, or else those of the `layer`, if one is named."""
    if not layer and role not in _PARTS_BY_ROLE:
        raise InputError(
            f"{path.name} is a whole map, which can serve as the network, the waterways or the addresses. "
            f"For the {role}, open it in QGIS, select the features that you need, and save those."
        )
    is_usual_layer = not layer or (role, layer) == ("network", "lines")
    conditions = _PARTS_BY_ROLE[role] if is_usual_layer else {layer: None}
    parts = [_read_part(path, name, condition) for name, condition in conditions.items()]
    filled = [part.dropna(axis="columns", how="all") for part in parts if len(part)]
    if not filled:
        raise InputError(
            f"{path.name} holds nothing for the {role}. If it comes from Overpass, its nodes must stand "
            "before its ways: end the query with (._;>;); out; or export it as GeoJSON."
        )

    table = pd.concat(filled, ignore_index=True)
    if role == "addresses":
        tags = Tags(table)
        for key in _ADDRESS_KEYS:
            table[key] = ["".join(entries) for entries in tags.as_written(key)]
    return table


def _read_part(path: Path, layer: str, condition: str | None) -> gpd.GeoDataFrame:
    return pyogrio.read_dataframe(
        for_gdal(path),
        layer=layer,
        where=condition,
        max_features=MOST_ROWS + 1,
        on_invalid="ignore",
        USE_CUSTOM_INDEXING="NO",  # which needs rising ids. A file that was edited in JOSM has others
    )
