"""Precision and recall of the identity rule on the sample city's planted namesakes."""

from itertools import combinations

import geopandas as gpd
import pandas as pd

from ..api import Settings, read_register, resolve_merchants
from ..venice_sim_plugin.core.base.text import split_ids
from ..venice_sim_plugin.core.config.folders import SAMPLE_CITY

METHODS = {"default": Settings(), "published": Settings(preset="published")}


def joined_pairs(settings: Settings) -> tuple[int, int, int]:
    """Pairs of planted rows: rightly joined, all joined, and all that are truly one person's."""
    truth = pd.read_csv(SAMPLE_CITY / "sample_truth.csv").query("planted")
    register = read_register(gpd.read_file(SAMPLE_CITY / "sample_register.geojson"))
    people = resolve_merchants(register, settings=settings).merchants.source_rows.map(split_ids)
    joined = {pair for rows in people for pair in combinations(sorted(set(rows) & set(truth.uid)), 2)}
    true = {pair for _, rows in truth.groupby("person").uid for pair in combinations(sorted(rows), 2)}
    return len(joined & true), len(joined), len(true)


def main() -> None:
    """Print the figures, which have no limit."""
    for name, settings in METHODS.items():
        right, joined, true = joined_pairs(settings)
        print(
            f"Identity, {name}: precision {right / joined:.2f} ({right} of {joined} joined pairs), "
            f"recall {right / true:.2f} (of {true} true pairs)"
        )
