"""How well untidy input is read and mended, and how the cost grows with the register."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd

from .. import api
from ..venice_sim_plugin.core.base.text import tokens
from ..venice_sim_plugin.core.register.trades import Vocabulary
from .measuring import extract, measured_run, real_file

MOST_GROWTH = 12
LEAST_AGREEMENT = 0.9
_REPAIRS = {
    "as given": api.Settings(repair="off"),
    "by default": api.Settings(),
    "with crossings": api.Settings(node_crossings=True),
    "with links of 10 m": api.Settings(node_crossings=True, link_pieces_m=10),
    "with links of 20 m": api.Settings(node_crossings=True, link_pieces_m=20),
}


def trade_agreement(register_file: Path) -> dict[str, float]:
    """How often the trade read from a row's free text is its standard trade.

    It is measured on every second parish by name, from the second on, whose free text must never be used
    to find spellings.
    """
    rows = api.read_table(register_file)
    held_out = sorted(set(rows.parish_std))[1::2]
    rows = rows[rows.parish_std.isin(held_out)]
    vocabulary = Vocabulary(api.Assumptions().trades)

    def main_trade(cell: str) -> object:
        return vocabulary.main(tokens(cell))

    standard = api.read_register(rows).trade
    from_text = api.read_register(rows[["ten_name", "function", "geometry"]]).trade
    agrees = standard.map(main_trade) == from_text.map(main_trade)
    groups = {
        "a standard trade": standard != "",
        "a trade read": from_text != "",
        "either": (standard != "") | (from_text != ""),
    }
    print(", ".join(f"{in_group.sum():,} rows with {name}" for name, in_group in groups.items()))
    return {f"of those with {name}": float(agrees[in_group].mean()) for name, in_group in groups.items()}


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    shares = trade_agreement(extract())
    print("The main trade agrees in " + ", ".join(f"{share:.1%} {name}" for name, share in shares.items()))
    streets = api.read_table(real_file("messy/1808_street_network_uncleaned.geojson"))
    for name, settings in _REPAIRS.items():
        network = api.prepare_network(streets, settings=settings)
        print(
            f"Streets {name}: {len(network.components):,} components, the largest "
            f"{network.components.share[0]:.1%}; {network.repairs.change.value_counts().to_dict()}"
        )
    return min(shares.values()) < LEAST_AGREEMENT


def _write_tenfold(path: Path) -> None:
    """Ten copies on the same streets, each row moved by some metres, with other surnames in each copy."""
    rows = api.read_table(extract())
    random = np.random.default_rng(1)
    copies = []
    for letter in ("", *"bcdfglmnp"):
        x, y = rows.get_coordinates().to_numpy().T
        east, north = random.uniform(-10, 10, (2, len(rows)))
        if not letter:  # the extract itself
            copies.append(rows)
            continue
        names = rows.ten_name.str.replace(r"\b([A-Z]\w+)$", rf"\1{letter}o", regex=True)
        points = gpd.points_from_xy(x + east, y + north, crs=rows.crs)
        copies.append(rows.assign(uid=rows.uid + letter, ten_name=names, geometry=points))
    pd.concat(copies).to_file(path)


def tenfold() -> bool:
    """Print the figures, and return whether one is over its limit."""
    growth = []
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.geojson")
        with ProcessPoolExecutor(1) as other:  # a child's peak memory starts from its parent's
            other.submit(_write_tenfold, large).result()
        for name, agents in (("500 of its merchants", 500), ("all its merchants", 0)):
            one, ten = (
                measured_run(Path(folder, "run.gpkg"), "--register", register, "--agents", agents)
                for register in (extract(), large)
            )
            growth += [ten.seconds / one.seconds, ten.megabytes / one.megabytes]
            print(
                f"Ten times the register, and a day of {name}: {one.seconds:.0f} s to {ten.seconds:.0f} s "
                f"({growth[-2]:.1f} times), {one.megabytes:,.0f} MB to {ten.megabytes:,.0f} MB "
                f"({growth[-1]:.1f} times)"
            )
    return max(growth) > MOST_GROWTH
