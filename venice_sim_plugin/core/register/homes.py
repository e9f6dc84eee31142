"""The columns that say where someone lives and works, and on which rows that rests."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np

from ..base.text import join_ids
from ..config.assumptions import Assumptions
from ..config.corrections import CORRECTED
from ..tables.coordinates import WGS84
from ..tables.frames import text
from .row_keys import Row

# The values of the column `home_basis`.
HOUSE_ROW = "house row"  # a dwelling that they rent
HOUSE_AND_SHOP_ROW = "house-and-shop row"  # a shop of theirs that is also a dwelling
FIRST_ROW = "first row"  # whichever of their rows comes first, as in the study
DRAWN_HOME = "drawn"  # a house near their shop, drawn by the seed
UNKNOWN_HOME = "unknown"  # they are put at their workplace
KNOWN_HOMES = (HOUSE_ROW, HOUSE_AND_SHOP_ROW, CORRECTED)

# Someone whose home is nearer than this to a shop of theirs lives at the shop.
SAME_SPOT_M = 0.5


class Home(NamedTuple):
    """The row at which someone is taken to live, and why."""

    row: Row
    basis: str


def shops_text(degrees: Iterable[Sequence[float]]) -> str:
    """Shops as WKT in longitude and latitude, which stays right however the layer is reprojected."""
    points = [f"({longitude:.8f} {latitude:.8f})" for longitude, latitude in degrees]
    return f"MULTIPOINT ({', '.join(points)})"


def commutes_m(people: gpd.GeoDataFrame) -> np.ndarray:
    """The whole metres, as the crow flies, from each home to the nearest of its person's workplaces."""
    cells = text(people, "shops")
    workplaces = gpd.GeoSeries.from_wkt(cells.where(cells != "", None), crs=WGS84).to_crs(people.crs)
    return np.asarray(people.distance(workplaces).fillna(0).round().astype(np.int64))


def home_and_work_columns(
    home: Home, shops: Mapping[str, Sequence[float]], assumptions: Assumptions, *, works_at_home: bool
) -> dict[str, Any]:
    """The cells that merchants and householders share. `shops` has each workplace's degrees, by row id."""
    if home.basis in (UNKNOWN_HOME, DRAWN_HOME):
        lives_at_shop = "unknown"
    elif works_at_home:
        lives_at_shop = "yes"
    else:
        lives_at_shop = "no"
    return {
        "parish": home.row.parish,
        "sestiere": home.row.sestiere,
        "community": assumptions.wording.community(home.row.parish),
        "home_basis": home.basis,
        "home_row": "" if home.basis == UNKNOWN_HOME else home.row.id,
        "rent": home.row.amount,
        "lives_at_shop": lives_at_shop,
        "shop_count": len(shops),
        "shop_rows": join_ids(shops),
        "shops": shops_text(shops.values()) if shops else "",
        "evidence": "attested",
        "origin": home.row.origin,
        "synthetic": home.row.synthetic,
    }
