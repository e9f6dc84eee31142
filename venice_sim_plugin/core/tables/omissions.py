"""Lists and reports the rows that a step could not use, so that none is dropped without a word."""

from collections.abc import Iterable

import geopandas as gpd
import pandas as pd
import shapely

from ..base.feedback import Feedback
from ..base.text import some

_IDS_IN_A_MESSAGE = 3


def left_out(
    step: str, rows: gpd.GeoDataFrame, ids: Iterable[str], names: Iterable[str], reason: str | Iterable[str]
) -> gpd.GeoDataFrame:
    """A table of the `rows` that a step could not use, with a point for each.

    `ids` and `names` have an entry for each row. `reason` is one for them all, or likewise one for each.
    """
    columns = {
        "step": [step] * len(rows),
        "row_id": list(ids),
        "name": list(names),
        "reason": [reason] * len(rows) if isinstance(reason, str) else list(map(str, reason)),
    }
    points = shapely.point_on_surface(rows.geometry.to_numpy())
    return gpd.GeoDataFrame(pd.DataFrame(columns, dtype=object), geometry=points, crs=rows.crs)


def report_left_out(rows: pd.DataFrame, feedback: Feedback) -> None:
    """Warn once for each reason in a table that `left_out` made, with the count and the first few ids."""
    for reason, group in rows.groupby("reason", sort=False):
        first_ids = some(list(group.row_id), _IDS_IN_A_MESSAGE)
        feedback.left_out(f"Left out, {reason}: {len(group):,} ({first_ids}).")
