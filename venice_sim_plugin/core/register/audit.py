"""How complete the register is, parish by parish."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.feedback import SILENT, Feedback
from ..base.text import split_ids
from ..config.assumptions import Assumptions
from ..config.columns import find_column
from ..config.settings import DEFAULTS, Settings
from ..network.prepare import tidy_lines
from ..tables.frames import is_synthetic, located, metric_polygons, text
from .merchants import KNOWN_HOMES, resolve_merchants
from .row_keys import keyed_rows

NO_PARISH = "(no parish)"
# A parish is thin if fewer than this share of its shop rows name a person, or a trade.
THIN_SHARE = 0.5


def audit_data(
    register: gpd.GeoDataFrame,
    network: gpd.GeoDataFrame,
    *,
    parishes: gpd.GeoDataFrame | None = None,
    merchants: pd.DataFrame | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> gpd.GeoDataFrame:
    """By parish, how many rows have a tenant, a trade, a known home and a street nearby.

    With `parishes`, rows are counted in the polygon where they lie, so a parish with no rows shows too.
    Without, they are counted under the parish that they name, drawn as the outline of its rows.
    Known homes are those of `merchants`; if not given, they are found by the default method.

    >>> audit_data(register, streets).query("gap != ''")
    """
    assumptions = assumptions or Assumptions()
    rows = keyed_rows(register, DEFAULTS, assumptions)
    lines = tidy_lines(network, None, assumptions)[0].to_crs(rows.crs)
    streets = shapely.STRtree(lines.geometry[lines.means == "walk"].to_numpy())
    near = streets.query_nearest(rows.geometry.to_numpy(), max_distance=settings.door_limit_m)[0]
    feedback.progress(0.3)
    housed: set[str] = set()
    if merchants is None and (rows.shop & (rows.key != "") & located(rows)).any():
        merchants = resolve_merchants(register, assumptions=assumptions).merchants
    if merchants is not None:
        housed = {
            row
            for ids in merchants.shop_rows[merchants.home_basis.isin(KNOWN_HOMES)]
            for row in split_ids(ids)
        }
    feedback.progress(0.8)
    counts = pd.DataFrame(
        {
            "rows": True,
            "with_location": located(rows),
            "with_tenant": rows.key != "",
            "near_street": np.isin(np.arange(len(rows)), near),
            "shop_rows": rows.shop,
            "shops_with_tenant": rows.shop & (rows.key != ""),
            "shops_with_trade": rows.trade != "",
            "shops_with_home": rows["id"].isin(housed),
        }
    )
    parish, shapes = _parishes(rows, parishes)
    table = counts.groupby(parish).sum().reindex(shapes.index, fill_value=0).astype(int)
    for name in ("tenant", "trade", "home"):
        table[f"{name}_share"] = (table[f"shops_with_{name}"] / table.shop_rows.replace(0, np.nan)).round(3)
    gaps = {
        "no rows": table.rows == 0,
        "few tenants": table.tenant_share < THIN_SHARE,
        "few trades": table.trade_share < THIN_SHARE,
        "far from streets": table.near_street < table.rows * THIN_SHARE,
    }
    table["gap"] = [", ".join(name for name, found in gaps.items() if found[each]) for each in table.index]
    table["synthetic"] = is_synthetic(register)
    feedback.info(
        ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.sum().items()) + "."
    )
    feedback.info(
        f"{(table.gap != '').sum()} of {len(table)} parishes have a gap: see the column of that name."
    )
    return gpd.GeoDataFrame(table, geometry=shapes, crs=rows.crs).rename_axis("parish").reset_index()


def _parishes(rows: gpd.GeoDataFrame, polygons: gpd.GeoDataFrame | None) -> tuple[pd.Series, gpd.GeoSeries]:
    """Each row's parish, and each parish's shape."""
    if polygons is None:
        parish = text(rows, "parish", NO_PARISH)
        shapes = rows.geometry.groupby(parish).agg(lambda points: points.union_all().convex_hull.buffer(10))
    else:
        polygons = metric_polygons(polygons, "parishes", rows.crs)
        names = text(polygons, find_column(polygons.columns, ("parish", "name")), NO_PARISH)
        row, polygon = polygons.sindex.query(rows.geometry, predicate="intersects", sort=True)
        parish = pd.Series(names.to_numpy()[polygon], index=row).groupby(level=0).first()
        parish = parish.reindex(rows.index, fill_value=NO_PARISH)
        shapes = polygons.buffer(0).groupby(names).agg(lambda parts: parts.union_all())
        shapes = shapes.reindex(shapes.index.union(parish.unique()))
    return parish, gpd.GeoSeries(shapes, crs=rows.crs)
