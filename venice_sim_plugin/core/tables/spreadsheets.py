"""Makes a table fit to be saved as CSV or a workbook, and to be read back."""

import geopandas as gpd
import pandas as pd

from ..base.files import formulas_as_text
from ..config.folders import DELIMITED, WORKBOOKS
from .coordinates import WGS84


def for_spreadsheet(table: pd.DataFrame, suffix: str) -> pd.DataFrame:
    """Those hold no geometry, so it becomes a column of WKT in degrees. Other formats need no change."""
    if suffix not in (*DELIMITED, *WORKBOOKS):
        return table
    if isinstance(table, gpd.GeoDataFrame):
        shapes = table.geometry.to_crs(WGS84).to_wkt(rounding_precision=9)
        table = pd.DataFrame(table.drop(columns="geometry")).assign(WKT=shapes)
    return formulas_as_text(table) if suffix in DELIMITED else table
