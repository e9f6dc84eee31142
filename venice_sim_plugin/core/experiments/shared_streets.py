"""Counts the footfall of two runs on one set of streets, though each may have had streets of its own."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..analysis.segments import ON_LINE_M, Matched, Segments, segments_of
from ..config.vocabulary import Means
from ..network.graph import as_xy

_NEAR_M = 25  # two drawings of one street lie no further apart
_STEP_M = 1  # the pieces into which walks are cut, where the streets are divided otherwise than in their run


def on_foot(lines: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The rows of a table of streets, or of legs, that are walked."""
    return lines[lines.means == Means.WALK].reset_index(drop=True)


def are_one_city(streets: gpd.GeoDataFrame, others: gpd.GeoDataFrame) -> bool:
    """Whether most streets of one network lie near those of the other. One may be a part of the other."""
    others = others.to_crs(streets.crs)
    if not np.isfinite(others.total_bounds).all():  # too far apart to share a coordinate system
        return False
    return max(_share_near(streets, others), _share_near(others, streets)) > 0.5


def are_the_same(streets: gpd.GeoDataFrame, others: gpd.GeoDataFrame) -> bool:
    """Whether two tables in one coordinate system have the same lines, in the same order."""
    return len(streets) == len(others) and bool(streets.geom_equals_exact(others, ON_LINE_M).all())


def joined(streets: gpd.GeoDataFrame, others: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The `streets`, and then whatever stretches of the `others` lie on none of them."""
    covered = shapely.union_all(streets.buffer(ON_LINE_M).to_numpy())
    shapely.prepare(covered)
    segments = segments_of(others)
    shapes = _as_lines(segments)
    is_new = ~shapely.covers(covered, shapes)
    pieces = gpd.GeoDataFrame({"line": segments.line[is_new]}, geometry=shapes[is_new], crs=streets.crs)
    if pieces.empty:
        return streets
    merged = pieces.dissolve("line").geometry
    stretches = gpd.GeoDataFrame(
        {"line_id": others.line_id.loc[merged.index]},
        geometry=shapely.line_merge(merged.to_numpy()),
        crs=streets.crs,
    )
    return pd.concat([streets, stretches.explode(index_parts=False)], ignore_index=True)


def passes_along(streets: gpd.GeoDataFrame, walks: gpd.GeoDataFrame) -> np.ndarray:
    """How many of the walks pass an average point of each street, wherever its vertices lie."""
    if walks.empty:
        return np.zeros(len(streets))
    walked = segments_of(walks)
    _, first_use, times_walked = np.unique(walked.middles, return_index=True, return_counts=True)
    in_steps = shapely.segmentize(_as_lines(walked.take(first_use)), _STEP_M)
    timeless = gpd.GeoDataFrame(geometry=in_steps, crs=streets.crs).assign(start_s=0, end_s=0)
    return Matched(streets, timeless).passes(times_walked)


def _as_lines(segments: Segments) -> np.ndarray:
    return np.asarray(shapely.linestrings(np.stack([as_xy(segments.starts), as_xy(segments.ends)], axis=1)))


def _share_near(streets: gpd.GeoDataFrame, others: gpd.GeoDataFrame) -> float:
    """The share of the streets whose middle is near one of the others."""
    middles = streets.interpolate(0.5, normalized=True).to_numpy()
    tree = shapely.STRtree(others.geometry.to_numpy())
    near, _ = tree.query_nearest(middles, max_distance=_NEAR_M, all_matches=False)
    return len(near) / len(streets)
