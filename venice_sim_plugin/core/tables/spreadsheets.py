"""Makes a table fit to be saved as CSV or a workbook, and to be read back."""

import geopandas as gpd
import pandas as pd

from ..base.files import formulas_as_text
from ..config.folders import DELIMITED, WORKBOOKS
from .coordinates import WGS84

_DECIMALS_OF_A_DEGREE = 9  # about a tenth of a millimetre


def for_spreadsheet(table: pd.DataFrame, suffix: str) -> pd.DataFrame:
    """The table as it should be saved in a file with this suffix. Only spreadsheets need a change.

    They hold no geometry, so that becomes a column of WKT in degrees. In a CSV or TSV file, text that
    looks like a formula is also marked as text.
    """
    if suffix not in DELIMITED and suffix not in WORKBOOKS:
        return table
    if isinstance(table, gpd.GeoDataFrame):
        wkt = table.geometry.to_crs(WGS84).to_wkt(rounding_precision=_DECIMALS_OF_A_DEGREE)
        table = pd.DataFrame(table.drop(columns="geometry")).assign(WKT=wkt)
    if suffix in DELIMITED:
        return formulas_as_text(table)
    return table
