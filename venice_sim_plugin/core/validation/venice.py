"""The evidence that comes with Venice: the shops of 1808, and the guilds' counts of shops in 1773."""

import tomllib

import geopandas as gpd
import pandas as pd
import shapely

from ..analysis.claims import is_of_venice
from ..base.about import DATA
from ..base.text import fold
from ..config.columns import find_column
from ..runfile.reading import Run
from ..tables.coordinates import WGS84
from ..tables.frames import text
from .observations import Observations, read_observations
from .stretches import Stretches

SHOPS_OF_1808 = "shops of 1808"
SHOP_KINDS = ("shop", "hospitality")  # of a run's places
_USES_COLUMN = "building_functions"
_COLUMNS_OF_1808 = (_USES_COLUMN, "building_area", "district")  # the same authors' table of 1740 has no area
_SHOP = "bottega"
_RIALTO = shapely.Point(12.3359, 45.4380)
_AT_RIALTO_M = 500
_UNKNOWN_TRADE = "shopkeeper"


def is_the_real_venice(run: Run, lines: gpd.GeoDataFrame) -> bool:
    """Whether a run is of the city itself, and not of the sample city or of a town nearby."""
    if run.synthetic or not is_of_venice(run):
        return False
    rialto = gpd.GeoSeries([_RIALTO], crs=WGS84).to_crs(lines.crs).iloc[0]
    return bool(lines.distance(rialto).min() <= _AT_RIALTO_M)


def lists_buildings_of_1808(table: pd.DataFrame) -> bool:
    """Whether a table is that of the Sommarioni's buildings, whatever its file is called."""
    return all(find_column(map(str, table.columns), [name]) for name in _COLUMNS_OF_1808)


def shops_of_1808(buildings: gpd.GeoDataFrame, stretches: Stretches) -> Observations:
    """The buildings with a shop, against all the others. The table has a row for each owner of each."""
    return read_observations(buildings, stretches, column=_USES_COLUMN, kind=_SHOP, name=SHOPS_OF_1808)


def trades_against_1773(run: Run) -> pd.DataFrame:
    """A row for each guild, with its `shops_1773`, and the run's shops of its `trades` counted in two ways.

    `kept` are those with a keeper who takes part. `places` are all that can be visited, with a keeper or not.
    """
    kept_trades = _kept_shops(run).trade
    place_types = text(run.table("places"), "type").map(fold)
    all_trades = run.own_assumptions().trades
    rows = []
    for guild in tomllib.loads((DATA / "guilds_1773.toml").read_text("utf-8"))["guilds"]:
        spellings = [
            word for trade in all_trades if trade.english in guild["trades"] for word in trade.spellings
        ]
        rows.append(
            {
                "guild": guild["name"],
                "shops_1773": guild["shops"],
                "kept": int(kept_trades.isin(guild["trades"]).sum()),
                "places": int(place_types.isin(spellings).sum()),
                "trades": ", ".join(guild["trades"]),
                "source": f"Tassini 1887, page {guild['page']}",
                "note": guild.get("note", ""),
            }
        )
    return pd.DataFrame(rows)


def share_of_unknown_trades(run: Run) -> float:
    """The share of the run's kept shops whose trade the register does not give."""
    shops = _kept_shops(run)
    return float((shops.trade == _UNKNOWN_TRADE).mean()) if len(shops) else 0.0


def _kept_shops(run: Run) -> pd.DataFrame:
    """The run's shops with their keeper's trade. One that partners share is listed once."""
    if "shops" not in run.tables:
        return pd.DataFrame({"trade": []}, dtype=object)
    shops = run.plain_table("shops")
    return shops[(text(shops, "row_id") == "") | ~shops.duplicated(["row_id", "trade"])]
