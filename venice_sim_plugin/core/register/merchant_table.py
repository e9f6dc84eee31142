"""Makes the table of merchants from their rows: a name, a main trade and a home for each."""

from collections import defaultdict
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..base.chance import keyed_uniform
from ..base.text import join_ids, tokens
from ..config.context import RunContext
from ..config.roles import MERCHANT
from ..config.settings import Settings
from ..network.graph import as_complex
from ..tables.coordinates import WGS84
from ..tables.geometry import xy
from .homes import (
    DRAWN_HOME,
    FIRST_ROW,
    HOUSE_AND_SHOP_ROW,
    HOUSE_ROW,
    KNOWN_HOMES,
    SAME_SPOT_M,
    UNKNOWN_HOME,
    Home,
    home_and_work_columns,
)
from .inferred_trades import RECORDED
from .livelihoods import ATTESTED, shopkeepers_trade
from .names import without_preamble
from .partners import partner_id, partners_named
from .row_keys import Row
from .trades import Vocabulary


class _Houses:
    """The register's plain houses, among which a home is drawn for a merchant who has none."""

    def __init__(self, rows: gpd.GeoDataFrame, context: RunContext) -> None:
        self._context = context
        self._points = xy(rows)
        self._houses = _as_list(rows[rows.house])
        self._tree = KDTree(self._points[np.flatnonzero(rows.house)])
        self._unlet = {house.Index for house in self._houses if not house.tenant}

    def draw(self, agent_id: str, shop: Row) -> Home | None:
        """One of the houses within `home_radius_m` of the shop; None if there is none.

        Where every other house has its household, one that has no tenant is preferred, and drawn only once.
        """
        settings = self._context.settings
        community_of = self._context.assumptions.wording.community
        in_reach = self._tree.query_ball_point(
            self._points[shop.Index], settings.home_radius_m, return_sorted=True
        )
        houses = [self._houses[index] for index in in_reach]
        # Where someone lives decides their community, so a drawn home must not change it.
        community = community_of(shop.parish)
        houses = [house for house in houses if community_of(house.parish) == community]
        if not houses:
            return None
        if settings.has_whole_households:
            houses = [house for house in houses if house.Index in self._unlet] or houses
        house = houses[int(keyed_uniform(settings.seed, "home", agent_id) * len(houses))]
        self._unlet.discard(house.Index)
        return Home(house, DRAWN_HOME)


def merchant_table(
    rows: gpd.GeoDataFrame, shops: gpd.GeoDataFrame, vocabulary: Vocabulary, context: RunContext
) -> gpd.GeoDataFrame:
    """A row for each `agent_id` in `rows`, at the merchant's home. `shops` has the rows of their shops."""
    settings = context.settings
    points = xy(rows)
    complex_points = as_complex(points).tolist()
    degrees_of_shop = dict(zip(shops.index, xy(shops.to_crs(WGS84)).tolist(), strict=True))
    has_houses_to_let = "listing" not in rows  # each house of a directory is somebody's home
    draws_homes = settings.draw_unknown_homes or (settings.has_whole_households and has_houses_to_let)
    houses = _Houses(rows, context) if draws_homes else None

    rows_by_agent = defaultdict(list)
    for row in _as_list(rows[rows.agent_id != ""]):
        rows_by_agent[row.agent_id].append(row)

    merchants = []
    home_points = []
    for agent_id, tenant_rows in sorted(rows_by_agent.items()):
        shop_rows = [row for row in tenant_rows if row.Index in degrees_of_shop]
        own_home = _home_of(tenant_rows, shop_rows, settings)
        for number, name in enumerate(_names_of(tenant_rows, shop_rows, vocabulary, context), start=1):
            own_id = partner_id(agent_id, number)
            home = own_home
            if houses and home.basis == UNKNOWN_HOME:
                home = houses.draw(own_id, shop=home.row) or home
            home_point = complex_points[home.row.Index]
            to_nearest_shop_m = min(abs(complex_points[row.Index] - home_point) for row in shop_rows)
            home_and_work = home_and_work_columns(
                home,
                {row.id: degrees_of_shop[row.Index] for row in shop_rows},
                context.assumptions,
                works_at_home=to_nearest_shop_m < SAME_SPOT_M,
            )
            merchant = {
                "agent_id": own_id,
                "name": name,
                **_trade_columns(shop_rows, vocabulary),
                **home_and_work,
                "source_rows": join_ids(row.id for row in tenant_rows),
                # Partners who rent a dwelling together share it.
                "household_id": agent_id if home.basis in KNOWN_HOMES else own_id,
            }
            merchants.append(merchant)
            home_points.append(points[home.row.Index])
    geometry = shapely.points(np.reshape(home_points, (-1, 2)))  # two columns, even if there is nobody
    return gpd.GeoDataFrame(merchants, geometry=geometry, crs=rows.crs)


def _as_list(rows: gpd.GeoDataFrame) -> list[Row]:
    return list(pd.DataFrame(rows.drop(columns="geometry")).astype(object).itertuples())


def _home_of(tenant_rows: list[Row], shop_rows: list[Row], settings: Settings) -> Home:
    """The merchant's plain house, or else another dwelling of theirs, or else their first shop."""
    for row in tenant_rows:
        if row.house:
            return Home(row, HOUSE_ROW)
    if settings.method.identity.first_row_is_home:
        first = tenant_rows[0]
        return Home(first, HOUSE_AND_SHOP_ROW if first.dwelling and first.shop else FIRST_ROW)
    for row in shop_rows + tenant_rows:  # a dwelling at the shop comes before any other
        if row.dwelling:
            return Home(row, HOUSE_AND_SHOP_ROW if row.shop else HOUSE_ROW)
    return Home(shop_rows[0], UNKNOWN_HOME)


def _names_of(
    tenant_rows: list[Row], shop_rows: list[Row], vocabulary: Vocabulary, context: RunContext
) -> list[str]:
    """The name, or the partners' names, on the merchant's first shop, or else on the first row with one."""
    named_rows = [row for row in shop_rows + tenant_rows if row.key]
    return names_on(named_rows[0], vocabulary, context)


def names_on(row: Row, vocabulary: Vocabulary, context: RunContext) -> list[str]:
    """The name of each person on a row. One with no name, or of a recorded household, has one person."""
    rule = context.settings.method.identity
    wording = context.assumptions.wording
    entry: str = row.tenant
    if getattr(row, "unnamed", "") or getattr(row, "household_row", ""):
        return [entry]
    if rule.tidies_names:
        entry = without_preamble(entry, wording)
    return partners_named(entry, wording, vocabulary.spellings) if rule.splits_partners else [entry]


def _trade_columns(shop_rows: list[Row], vocabulary: Vocabulary) -> dict[str, Any]:
    """The cells that say what a merchant does. Their trade is the one that their shops name most often."""
    trade = shopkeepers_trade((word for row in shop_rows for word in tokens(row.trade)), vocabulary)
    bases = [row.trade_basis for row in shop_rows if trade in map(vocabulary.lookup, tokens(row.trade))]
    recorded = [word for row in shop_rows if row.trade_basis == RECORDED for word in tokens(row.trade)]
    return {
        "role": MERCHANT,
        "trade": trade.english,
        "category": trade.category,
        "trade_as_recorded": ",".join(dict.fromkeys(recorded)),
        "trade_basis": RECORDED if RECORDED in bases else next(iter(bases), ""),
        "role_basis": ATTESTED,
    }
