"""Joins linked rows into identities. An identity is all the rows that are taken to be one tenant's."""

import numpy as np
import pandas as pd
from networkx.utils import UnionFind

from ..base.errors import InputError
from .verdicts import DIFFERENT, PAIR, SAME


def join_rows(rows: pd.DataFrame, links: pd.DataFrame, threshold: float) -> np.ndarray:
    """For each row, a number that it shares with the other rows of its identity.

    Every row starts as an identity of its own. A "same" verdict joins two, and so does any link that scores
    at least `threshold`, unless that would bring together two rows that are ruled "different". Links are
    taken best first, so such a verdict cuts the weakest link of a chain between its rows.
    """
    identity_of = UnionFind()  # `identity_of[row]` is one row that stands for the whole identity
    for row_a, row_b in _pairs(links[links.verdict == SAME]):
        identity_of.union(row_a, row_b)

    ruled_different = _pairs(links[links.verdict == DIFFERENT])
    for row_a, row_b in ruled_different:
        if identity_of[row_a] == identity_of[row_b]:
            raise InputError(
                f"{rows['id'][row_a]} and {rows['id'][row_b]} are ruled different, but 'same' verdicts make "
                "them one person. Remove one of those verdicts."
            )

    strong = links[(links.score >= threshold) & (links.verdict == "")]
    for row_a, row_b in _pairs(strong.sort_values("score", ascending=False, kind="stable")):
        to_join = {identity_of[row_a], identity_of[row_b]}
        to_keep_apart = ({identity_of[first], identity_of[second]} for first, second in ruled_different)
        if to_join not in to_keep_apart:
            identity_of.union(row_a, row_b)

    identities = np.arange(len(rows))
    linked_rows = list(identity_of)
    identities[linked_rows] = [identity_of[row] for row in linked_rows]
    return identities


def _pairs(links: pd.DataFrame) -> list[tuple[int, int]]:
    """The positions of each link's two rows."""
    return list(links[PAIR].itertuples(index=False, name=None))
