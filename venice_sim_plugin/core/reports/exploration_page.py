"""The page on what a register says before anything is simulated."""

from pathlib import Path

import geopandas as gpd
import pandas as pd

from ..register.exploration import Exploration
from ..runfile.credits import credit_line
from ..runfile.summary import SYNTHETIC
from ..tables.frames import is_synthetic
from ..tables.geometry import xy
from .charts import bar_chart, point_map
from .page import Section, write_page

_ROWS_SHOWN = 15


def write_exploration(exploration: Exploration, register: gpd.GeoDataFrame, method: str, path: Path) -> None:
    """Save what `explore_register` found in a `register` as a web page at `path`.

    `method`, "default" or "published", is that by which the rows were made into merchants.
    """
    sections = [_owners_section(exploration.owners)] if len(exploration.owners) else []
    sections += [
        _trades_section(exploration.trades),
        _namesakes_section(exploration.namesakes, method),
        _homes_section(exploration.homes),
    ]
    for name, rows in exploration.maps.items():
        sections.append(_map_section(name, rows, register))
    write_page(
        path,
        "reports/exploration.html",
        credit=credit_line({"register": register}),
        rows=len(register),
        notice=SYNTHETIC if is_synthetic(register) else "",
        sections=sections,
    )


def _owners_section(owners: pd.DataFrame) -> Section:
    """The owners who are named in the most rows."""
    note = f"{owners.rows.sum():,} rows name an owner. One owner may stand under several spellings."
    return _top_rows_section(
        "Commonest owners",
        note,
        owners,
        count_column="rows",
        chart_title="The owners named in the most rows of the register",
    )


def _trades_section(trades: pd.DataFrame) -> Section:
    """The trades that are recorded in the most rows."""
    note = f"{trades.rows.sum():,} rows record a trade. Each counts under its main one."
    return _top_rows_section(
        "Commonest trades",
        note,
        trades,
        count_column="rows",
        chart_title="The trades recorded in the most rows of the register",
    )


def _namesakes_section(namesakes: pd.DataFrame, method: str) -> Section:
    """The names that are taken to belong to several different merchants."""
    note = f"The {method} method splits {len(namesakes):,} names among several merchants."
    return _top_rows_section(
        "Namesakes",
        note,
        namesakes,
        count_column="merchants",
        chart_title="The names taken to belong to the most merchants",
    )


def _homes_section(homes: pd.DataFrame) -> Section:
    """How many merchants live at their shop, elsewhere, or nobody knows where: the three rows of `homes`."""
    at_shop, elsewhere, unknown = homes.merchants
    known = at_shop + elsewhere
    share_at_shop = f"{at_shop / known:.0%}" if known else "none"
    note = (
        f"Of the {known:,} merchants with a known home, {share_at_shop} live at their shop; {unknown:,} "
        "homes are unknown. The identity rule inflates this share, since it misses distant homes."
    )
    return _top_rows_section(
        "Living at the shop",
        note,
        homes,
        count_column="merchants",
        chart_title="Where the register's merchants live",
    )


def _top_rows_section(
    title: str, note: str, table: pd.DataFrame, *, count_column: str, chart_title: str
) -> Section:
    """A section with a table's first rows, also as bars. The table's first column names the bars."""
    top_rows = table.head(_ROWS_SHOWN)
    name_column = table.columns[0]
    chart = bar_chart(
        list(top_rows[name_column]), list(top_rows[count_column]), title=chart_title, unit=count_column
    )
    return Section(title=title, note=note, chart=chart, table=top_rows)


def _map_section(name: str, rows: gpd.GeoDataFrame, register: gpd.GeoDataFrame) -> Section:
    """One map, such as the "economic" one, of the `rows` by their `group`, over the whole register."""
    points_by_group = {group: xy(rows_of_group) for group, rows_of_group in rows.groupby("group")}
    return Section(
        title=f"The {name} city",
        note="Rows by the uses that they record, over all rows in grey. A blank may be a gap in the source.",
        chart=point_map(
            points_by_group, backdrop=xy(register), title=f"The {name} city: rows of the register, by use"
        ),
    )
