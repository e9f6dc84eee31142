"""A register's exploration as one self-contained web page."""

from collections.abc import Iterator
from pathlib import Path

import geopandas as gpd

from ..register.exploration import Exploration
from ..runfile.credits import credit_line
from ..runfile.summary import SYNTHETIC
from ..tables.frames import is_synthetic, xy
from .charts import bars, dots
from .page import Section, write_page

_SHOWN = 15


def write_exploration(found: Exploration, register: gpd.GeoDataFrame, preset: str, path: Path) -> None:
    credit = credit_line({"register": register})
    lead = f"{len(register):,} rows. {credit} {SYNTHETIC * is_synthetic(register)}"
    write_page(path, "The register", lead, _sections(found, register, preset), credit)


def _sections(found: Exploration, register: gpd.GeoDataFrame, preset: str) -> Iterator[Section]:
    at_shop, elsewhere, unknown = found.homes.merchants
    share = f"{at_shop / (at_shop + elsewhere):.0%}" if at_shop + elsewhere else "none"
    tables = {
        "Commonest owners": (
            found.owners,
            "rows",
            f"{found.owners.rows.sum():,} rows name an owner. One owner may stand under several spellings.",
        ),
        "Commonest trades": (
            found.trades,
            "rows",
            f"{found.trades.rows.sum():,} rows record a trade. Each counts under its main one.",
        ),
        "Namesakes": (
            found.namesakes,
            "merchants",
            f"The {preset} method splits {len(found.namesakes):,} names among several merchants.",
        ),
        "Living at the shop": (
            found.homes,
            "merchants",
            f"Of the {at_shop + elsewhere:,} merchants with a known home, {share} live at their shop; "
            f"{unknown:,} homes are unknown. The identity rule inflates this share, since it misses "
            "distant homes.",
        ),
    }
    for title, (table, unit, note) in tables.items():
        top = table.head(_SHOWN)
        yield Section(title, note, bars(list(top.iloc[:, 0]), list(top[unit]), unit), top)
    for name, rows in found.maps.items():
        note = "Rows by the uses that they record, over all rows in grey. A blank may be a gap in the source."
        yield Section(
            f"The {name} city",
            note,
            dots({group: xy(own) for group, own in rows.groupby("group")}, xy(register)),
            None,
        )
