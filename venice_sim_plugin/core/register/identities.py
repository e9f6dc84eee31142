"""Joins linked rows into identities. An identity is all the rows that are taken to be one tenant's."""

import numpy as np
import pandas as pd
from networkx.utils import UnionFind

from ..base.errors import InputError
from ..config.corrections import What
from ..network.graph import components
from .verdicts import PAIR


def join_rows(rows: pd.DataFrame, links: pd.DataFrame, threshold: float) -> np.ndarray:
    """For each row, a number that it shares with the other rows of its identity.

    Every row starts as an identity of its own. A "same" verdict joins two, and so does any link that scores
    at least `threshold`, unless that would bring together two rows that are ruled "different". Links are
    taken best first, so such a verdict cuts the weakest link of a chain between its rows.
    """
    ruled_same = links[links.verdict == What.SAME]
    identities = components(len(rows), ruled_same[PAIR].to_numpy())
    ruled_different = _pairs(links[links.verdict == What.DIFFERENT])
    for row_a, row_b in ruled_different:
        if identities[row_a] == identities[row_b]:
            raise InputError(
                f"{rows['id'][row_a]} and {rows['id'][row_b]} are ruled different, but 'same' verdicts make "
                "them one person. Remove one of those verdicts."
            )

    # The order matters only in a group that would hold two rows which are ruled different.
    strong = links[(links.score >= threshold) & (links.verdict == "")]
    groups = components(len(rows), np.concatenate([ruled_same[PAIR], strong[PAIR]]))
    contested = [groups[row_a] for row_a, row_b in ruled_different if groups[row_a] == groups[row_b]]
    is_contested = np.isin(groups[strong.position_a], contested)
    joining = _best_first(strong[is_contested], ruled_same, ruled_different)
    return components(len(rows), np.concatenate([ruled_same[PAIR], strong[~is_contested][PAIR], joining]))


def _best_first(
    strong: pd.DataFrame, ruled_same: pd.DataFrame, ruled_different: list[tuple[int, int]]
) -> np.ndarray:
    """The pairs of rows that the strong links join, best first, without bringing different rows together."""
    identity_of = UnionFind()  # `identity_of[row]` is one row that stands for the whole identity
    for row_a, row_b in _pairs(ruled_same):
        identity_of.union(row_a, row_b)

    joining = []
    for row_a, row_b in _pairs(strong.sort_values("score", ascending=False, kind="stable")):
        to_join = {identity_of[row_a], identity_of[row_b]}
        to_keep_apart = ({identity_of[first], identity_of[second]} for first, second in ruled_different)
        if len(to_join) == 2 and to_join not in to_keep_apart:
            identity_of.union(row_a, row_b)
            joining.append((row_a, row_b))
    return np.array(joining, int).reshape(-1, 2)


def _pairs(links: pd.DataFrame) -> list[tuple[int, int]]:
    """The positions of each link's two rows."""
    return list(links[PAIR].itertuples(index=False, name=None))
