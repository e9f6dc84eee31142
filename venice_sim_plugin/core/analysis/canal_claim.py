"""Tests the study's claim that economic places cluster on the canals. Houses are the control.

In a city of islands nearly everything lies near water. So the claim holds only if shops, stores and taverns
lie nearer to it than plain houses do.
"""

import numpy as np
import pandas as pd
import shapely

from ..network.doors import islands_of
from ..register.place_details import FROM_REGISTER
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy
from .blocks import FEWEST_BLOCKS, RESAMPLES, blocks_of, draw_blocks
from .claims import is_of_venice, of_another_city
from .significance import Interval
from .verdicts import DOES_NOT_HOLD, FEWEST_CASES, HOLDS, NOT_SHOWN, TOO_FEW, UNTESTED, Claim

_CLAIM = "Economic places cluster on the canals"
_ON_A_CANAL_M = 15  # from the water's edge
_CLUSTERING = 0.05  # the least by which their share must exceed the houses' to deserve that word
_BLOCK_M = 200  # neighbours are alike, so squares of this size are drawn whole
_STORES = ("MAGAZZINO", "FONDACO", "BANCO")


def check_canal_claim(run: Run) -> Claim:
    """Compare how many of a `run`'s economic places, and of its plain houses, lie by the water.

    The result has a `claim`, a `verdict` and the figures that were `found`. Each point counts once. The
    houses are the homes of those who take part, so the population `city` or `everyone` gives the most.

    >>> check_canal_claim(read_run("run.gpkg")).verdict
    """
    if not is_of_venice(run):
        return of_another_city(_CLAIM)
    islands = islands_of(run.table("land")) if "land" in run.tables else np.array([])
    if len(islands) < 2:
        return Claim(claim=_CLAIM, verdict=UNTESTED, found="The run has no islands.")
    places, agents = run.table("places"), run.table("agents")
    is_economic = text(places, "kind").isin(["shop", "hospitality"]) | text(places, "type").isin(_STORES)
    economic = _points(places[is_economic & (text(places, "source") == FROM_REGISTER)])
    houses = _points(agents[text(agents, "home_basis") == "house row"])
    if min(len(economic), len(houses)) < FEWEST_CASES:
        found = f"There are {len(economic):,} economic places and {len(houses):,} plain houses."
        return Claim(claim=_CLAIM, verdict=TOO_FEW, found=found)

    points = np.concatenate([economic, houses])
    shores = shapely.STRtree(shapely.boundary(islands))
    near, _ = shores.query(shapely.points(points), "dwithin", _ON_A_CANAL_M)
    table = pd.DataFrame(
        {
            "is_house": np.arange(len(points)) >= len(economic),
            "is_near": np.isin(np.arange(len(points)), near),
            "block": blocks_of(points, _BLOCK_M),
        }
    )
    economic_share, house_share = table.groupby("is_house").is_near.mean()
    interval = _interval_of_difference(table, run.settings.seed)
    found = (
        f"Within {_ON_A_CANAL_M} m of the water lie {economic_share:.0%} of {len(economic):,} shops, "
        f"stores and taverns, and {house_share:.0%} of {len(houses):,} plain houses. The difference is "
        f"{100 * (economic_share - house_share):+.1f} points; {100 * interval.low:+.1f} to "
        f"{100 * interval.high:+.1f} when squares of {_BLOCK_M} m are drawn afresh {RESAMPLES} times."
    )
    remark = "No rule of the model enters it: it rests on the register's points and the land's outline."
    verdict = _verdict(interval) if table.block.nunique() >= FEWEST_BLOCKS else TOO_FEW
    return Claim(claim=_CLAIM, verdict=verdict, found=found, by_rule=remark)


def _points(table: pd.DataFrame) -> np.ndarray:
    points = xy(table)
    return np.unique(points[np.isfinite(points).all(axis=1)], axis=0)


def _interval_of_difference(table: pd.DataFrame, seed: int) -> Interval:
    """The 95% interval of the economic places' share less the houses', by a bootstrap of whole blocks."""
    by_block = table.groupby(["block", "is_house"]).is_near.agg(["sum", "size"]).unstack(fill_value=0)
    times_drawn = draw_blocks(len(by_block), seed)
    with np.errstate(invalid="ignore"):  # a draw may hold nothing of one sort
        shares = (times_drawn @ by_block["sum"].to_numpy()) / (times_drawn @ by_block["size"].to_numpy())
    return Interval(*np.nanquantile(shares[:, 0] - shares[:, 1], [0.025, 0.975]))


def _verdict(interval: Interval) -> str:
    if interval.high < _CLUSTERING:
        return DOES_NOT_HOLD
    return HOLDS if interval.low > 0 else NOT_SHOWN
