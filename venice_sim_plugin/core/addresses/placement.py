"""A register that has been placed by its addresses, and what the log says of it."""

from collections import Counter
from dataclasses import dataclass

import geopandas as gpd
import pandas as pd

from ..base.feedback import Feedback
from ..base.text import counted, some
from ..config.addresses import NO, STREET_NAMES
from ..tables.frames import texts
from ..tables.geometry import located
from .exactness import CONFIRMED, NOT_PLACED, PLACED_AT, PLACED_BY, PROPOSED, Exactness

_MANY_ROWS = 20  # to put at one point, for want of any other on their street


@dataclass(frozen=True, kw_only=True)
class Placement:
    """A register that has been placed by its addresses. As text, it gives the shares by exactness."""

    # Every row, in its order and with its own columns, and with placed_by, placed_at and not_placed.
    register: gpd.GeoDataFrame
    spellings: pd.DataFrame  # of its streets, to fill in and give back as street_names.csv

    @property
    def placed(self) -> gpd.GeoDataFrame:
        """The rows that have a point."""
        return self.register[located(self.register)].drop(columns=NOT_PLACED)

    @property
    def unplaced(self) -> pd.DataFrame:
        """The rows that have none, with the reason in not_placed."""
        rows = self.register[~located(self.register)]
        return pd.DataFrame(rows.drop(columns=[PLACED_BY, PLACED_AT, "geometry"]))

    def __str__(self) -> str:
        total = len(self.register)
        placed_by = texts(self.placed, PLACED_BY)
        counts = Counter(way.partition(",")[0] for way in placed_by)
        shares = [f"{way} {_share(counts[way], total)}" for way in Exactness if counts[way]]
        sentences = [f"Of {counted(total, 'row')}, {_share(len(placed_by), total)} are placed"]
        if shares:
            sentences[0] += f": {', '.join(shares)}"
        for mark in (CONFIRMED, PROPOSED):
            if count := sum(way.endswith(mark) for way in placed_by):
                sentences.append(f"Placed through a{mark.lstrip(',')}: {_share(count, total)}")
        return ". ".join(sentences) + "."


def report(placement: Placement, feedback: Feedback) -> None:
    """Give the shares placed, the reasons for the rest, and what the user can do about them."""
    feedback.info(str(placement))
    reasons = Counter(texts(placement.unplaced, NOT_PLACED))
    if reasons:
        listed = "; ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        feedback.warn(f"Rows not placed: {listed}.")

    spellings = placement.spellings
    waiting = spellings[spellings.finding == "proposed"]
    if len(waiting):
        pairs = [f"{row.proposed} for {row.spelling}" for row in waiting.itertuples()]
        feedback.warn(
            f"Near spellings are proposed for {counted(int(waiting.rows.sum()), 'row')}: {some(pairs, 3)}. "
            f"Place addresses lists them all. Confirm them in {STREET_NAMES}, or set accept_street_spellings."
        )
    thin = spellings[(spellings.known_by == "1 point") & (spellings.rows >= _MANY_ROWS)]
    if len(thin):
        names = [f"{row.spelling} ({row.rows:,} rows, at {row.matched})" for row in thin.itertuples()]
        feedback.warn(f"Many rows rest on a street of which one point is known. Check {some(names, 3)}.")
    misdirected = spellings[(spellings.finding == "not known") & ~spellings.street.isin(["", NO])]
    if len(misdirected):
        feedback.warn(f"{STREET_NAMES} names streets that are not known: {some(list(misdirected.street))}.")


def _share(count: int, total: int) -> str:
    return f"{count:,} ({count / total:.0%})"
