"""How complete the register is, parish by parish."""

from dataclasses import replace
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from scipy.spatial import KDTree

from ..base.feedback import SILENT, Feedback
from ..base.text import split_ids
from ..config.assumptions import Assumptions
from ..config.columns import find_column
from ..config.context import RunContext
from ..config.settings import DEFAULTS, Settings
from ..config.vocabulary import Means
from ..network.tidying import tidy_lines
from ..tables.frames import is_synthetic, text
from ..tables.geometry import located, metric_polygons, xy
from ..tables.whereabouts import assumptions_for
from .filling import DISTRICT_COLUMNS, name_of_polygon
from .homes import KNOWN_HOMES
from .merchants import read_tenants
from .row_keys import keyed_rows
from .years import years_in

NO_PARISH = "(no parish)"
# A parish has a gap if fewer than this share of its shop rows name a person or a trade, or of all its rows
# have a street nearby.
THIN_SHARE = 0.5
_OUTLINE_MARGIN_M = 10  # so that a parish of one or two rows has an area too


class _Parishes(NamedTuple):
    """The parishes by which rows are counted."""

    of_row: pd.Series  # the name of each row's parish
    shapes: gpd.GeoSeries  # by name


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
    """Count, by parish, how many rows have a tenant, a trade, a known home and a street nearby.

    The column `gap` names what a parish lacks.

    - `register` is a table from `read_register`.
    - `network` has the streets.
    - `parishes` are polygons. With them, rows are counted where they lie, so a parish with no rows shows too.
      Without, rows are counted under the parish that they name, which is drawn as their outline.
    - `merchants` are those whose homes count as known. If not given, they are found by the default method.
    - `settings` say how near a street must be, by their `door_limit_m`.
    - `assumptions` give the words for trades, titles and uses; by default, the built-in ones.
    - `feedback` receives the messages and the progress.

    >>> audit_data(register, streets).query("gap != ''")
    """
    assumptions = assumptions_for(assumptions, network)
    context = RunContext(settings=replace(DEFAULTS, year=settings.year), assumptions=assumptions)
    if settings.year and "year" in register:
        is_of_the_year = [settings.year in years_in(cell) for cell in register.year]
        register = register[is_of_the_year].reset_index(drop=True)
    rows = keyed_rows(register, DEFAULTS, assumptions)
    is_near_street = _lie_near_a_street(rows, network, settings.door_limit_m, assumptions)
    feedback.progress(0.3)

    is_named_shop = rows.shop & (rows.key != "")
    if merchants is None and (is_named_shop & located(rows)).any():
        merchants = read_tenants(register, None, [], context).resolution.merchants
    feedback.progress(0.8)

    flags = pd.DataFrame(
        {
            "rows": True,
            "with_location": located(rows),
            "with_tenant": rows.key != "",
            "near_street": is_near_street,
            "shop_rows": rows.shop,
            "shops_with_tenant": is_named_shop,
            "shops_with_trade": rows.shop & (rows.trade != ""),
            "shops_with_home": rows["id"].isin(_shops_with_known_home(merchants)),
        }
    )
    by_parish = _parishes_as_named(rows) if parishes is None else _parishes_as_drawn(rows, parishes)
    table = flags.groupby(by_parish.of_row).sum().reindex(by_parish.shapes.index, fill_value=0).astype(int)
    shop_counts = table.shop_rows.replace(0, np.nan)  # a parish with no shops has no shares
    for name in ("tenant", "trade", "home"):
        table[f"{name}_share"] = (table[f"shops_with_{name}"] / shop_counts).round(3)
    table["gap"] = _gaps(table)
    table["synthetic"] = is_synthetic(register)

    totals = [f"{count:,} {name.replace('_', ' ')}" for name, count in flags.sum().items()]
    feedback.info(f"{', '.join(totals)}.")
    with_gap = (table.gap != "").sum()
    feedback.info(f"{with_gap} of {len(table)} parishes have a gap: see the column of that name.")
    layer = gpd.GeoDataFrame(table, geometry=by_parish.shapes, crs=rows.crs)
    return layer.rename_axis("parish").reset_index()


def _lie_near_a_street(
    rows: gpd.GeoDataFrame, network: gpd.GeoDataFrame, limit_m: float, assumptions: Assumptions
) -> np.ndarray:
    lines = tidy_lines(network, None, assumptions).lines.to_crs(rows.crs)
    streets = lines.geometry[lines.means == Means.WALK].to_numpy()

    # Most rows are near a corner, which is quick to tell. Only the others are measured to the lines.
    has_point = located(rows)
    is_near = np.zeros(len(rows), bool)
    to_corner_m, _corners = KDTree(shapely.get_coordinates(streets)).query(xy(rows)[has_point])
    is_near[has_point] = to_corner_m < limit_m
    others = np.flatnonzero(~is_near)
    near_others, _ = shapely.STRtree(streets).query_nearest(
        rows.geometry.to_numpy()[others], max_distance=limit_m
    )
    is_near[others[near_others]] = True
    return is_near


def _shops_with_known_home(merchants: pd.DataFrame | None) -> set[str]:
    """The row ids of the shops whose keeper's home the register gives."""
    row_ids: set[str] = set()
    if merchants is not None:
        for shop_rows in merchants.shop_rows[merchants.home_basis.isin(KNOWN_HOMES)]:
            row_ids.update(split_ids(shop_rows))
    return row_ids


def _parishes_as_named(rows: gpd.GeoDataFrame) -> _Parishes:
    """The parishes that the rows name, each drawn as the outline of its rows."""
    of_row = text(rows, "parish", NO_PARISH)
    outlines = rows.geometry.groupby(of_row).agg(
        lambda points: points.union_all().convex_hull.buffer(_OUTLINE_MARGIN_M)
    )
    return _Parishes(of_row, gpd.GeoSeries(outlines, crs=rows.crs))


def _parishes_as_drawn(rows: gpd.GeoDataFrame, polygons: gpd.GeoDataFrame) -> _Parishes:
    """The parishes of a layer of polygons, and one with no shape for any rows that lie outside them all."""
    polygons = metric_polygons(polygons, "parishes", rows.crs)
    names = text(polygons, find_column(polygons.columns, DISTRICT_COLUMNS["parish"]), NO_PARISH)
    of_row = name_of_polygon(rows, polygons, names, outside=NO_PARISH)
    valid_shapes = polygons.buffer(0)  # mends an outline that crosses itself
    shapes = valid_shapes.groupby(names).agg(lambda parts: parts.union_all())
    shapes = shapes.reindex(shapes.index.union(of_row.unique()))
    return _Parishes(of_row, gpd.GeoSeries(shapes, crs=rows.crs))


def _gaps(table: pd.DataFrame) -> list[str]:
    """For each parish, what it lacks, in words; empty if nothing."""
    has_gap = {
        "no rows": table.rows == 0,
        "few tenants": table.tenant_share < THIN_SHARE,
        "few trades": table.trade_share < THIN_SHARE,
        "far from streets": table.near_street < table.with_location * THIN_SHARE,
        "few locations": table.with_location < table.rows * THIN_SHARE,
    }
    return [", ".join(gap for gap in has_gap if has_gap[gap][parish]) for parish in table.index]
