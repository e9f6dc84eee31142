"""How well untidy input is read and mended, and how the cost grows with the register."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd

from .. import api
from ..venice_sim_plugin.core.base.text import tokens
from ..venice_sim_plugin.core.register.trades import Vocabulary
from .engine import SHARED, measured_run

EXTRACT, MOST_GROWTH = SHARED / "venice/catastici_1740_extract.geojson", 12
_REPAIRS = {
    "as given": api.Settings(repair="off"),
    "by default": api.Settings(),
    "with crossings": api.Settings(node_crossings=True),
    "with links of 10 m": api.Settings(node_crossings=True, link_pieces_m=10),
    "with links of 20 m": api.Settings(node_crossings=True, link_pieces_m=20),
}


def trade_agreement() -> dict[str, float]:
    """Every second parish by name, from the second on. Their free text must never be used for spellings."""
    rows = api.read_table(EXTRACT)
    rows = rows[rows.parish_std.isin(sorted(set(rows.parish_std))[1::2])]
    main = Vocabulary(api.Assumptions().trades).main
    standard, read = (
        api.read_register(each).trade for each in (rows, rows[["ten_name", "function", "geometry"]])
    )
    agree = standard.map(lambda cell: main(tokens(cell))) == read.map(lambda cell: main(tokens(cell)))
    groups = {"a standard trade": standard != "", "a trade read": read != "", "either": standard + read != ""}
    print(", ".join(f"{own.sum():,} rows with {name}" for name, own in groups.items()))
    return {f"of those with {name}": float(agree[own].mean()) for name, own in groups.items()}


def main() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data in {SHARED}.")
    shares = trade_agreement()
    print("The main trade agrees in " + ", ".join(f"{share:.1%} {name}" for name, share in shares.items()))
    streets = api.read_table(SHARED / "messy/1808_street_network_uncleaned.geojson")
    for name, settings in _REPAIRS.items():
        found = api.prepare_network(streets, settings=settings)
        print(
            f"Streets {name}: {len(found.components):,} components, the largest "
            f"{found.components.share[0]:.1%}; {found.repairs.change.value_counts().to_dict()}"
        )
    return int(min(shares.values()) < 0.9)


def _write_tenfold(path: Path) -> None:
    """Ten copies on the same streets, each row moved by some metres, with other surnames in each copy."""
    rows, copies, chance = api.read_table(EXTRACT), [], np.random.default_rng(1)
    for suffix in ("", *"bcdfglmnp"):
        x, y = rows.get_coordinates().to_numpy().T + chance.uniform(-10, 10, (2, len(rows))) * bool(suffix)
        names = rows.ten_name.str.replace(r"\b([A-Z]\w+)$", rf"\1{suffix}o" if suffix else r"\1", regex=True)
        copies.append(
            rows.assign(
                uid=rows.uid + suffix, ten_name=names, geometry=gpd.points_from_xy(x, y, crs=rows.crs)
            )
        )
    pd.concat(copies).to_file(path)


def tenfold() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data in {SHARED}.")
    growth = []
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as other:  # a child's peak memory starts from its parent's
            other.submit(_write_tenfold, large := Path(folder, "large.geojson")).result()
        for name, agents in (("500 of its merchants", 500), ("all its merchants", 0)):
            one, ten = (
                measured_run(Path(folder, "run.gpkg"), "--register", each, "--agents", agents)
                for each in (EXTRACT, large)
            )
            growth += [ten.seconds / one.seconds, ten.megabytes / one.megabytes]
            print(
                f"Ten times the register, and a day of {name}: {one.seconds:.0f} s to {ten.seconds:.0f} s "
                f"({growth[-2]:.1f} times), {one.megabytes:,.0f} MB to {ten.megabytes:,.0f} MB "
                f"({growth[-1]:.1f} times)"
            )
    return int(max(growth) > MOST_GROWTH)
