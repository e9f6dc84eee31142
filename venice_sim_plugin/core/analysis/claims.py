"""Tests the study's four claims on a run, and says how much of each the rules produce by themselves."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..base.chance import keyed_generator
from ..config.vocabulary import Mode
from ..runfile.reading import Run
from ..tables.frames import text, xy
from .flows import whole_trips

_SHUFFLES, _LOCAL_M, _SHORT_MIN, _ABOUT = 999, 1000, 15, 0.05
_CLAIMED, _FEWEST = 0.55, 30
_UNTESTED, _TOO_FEW = "Cannot be tested", "Too few to tell"
# The study puts a home for which it finds no house at the first row, and counts it as found.
_NOT_FOUND = ("unknown", "drawn", "first row")


class Claim(NamedTuple):
    claim: str
    verdict: str
    found: str
    by_rule: str


def known_homes(agents: pd.DataFrame) -> pd.Series:
    """The merchants whose home rests on a row of the register."""
    keeps_shop = text(agents, "role").isin(["", "merchant"]) & (text(agents, "evidence") != "synthetic")
    return (
        keeps_shop
        & text(agents, "lives_at_shop").isin(["yes", "no"])
        & ~text(agents, "home_basis").isin(_NOT_FOUND)
    )


def check_claims(run: Run) -> pd.DataFrame:
    """A row for each claim, with the verdict, the figures, and what the rules have to do with it.

    >>> check_claims(read_run("run.gpkg")).verdict
    """
    agents, trips = run.table("agents"), whole_trips(run.table("trips"))
    known = agents[known_homes(agents)]
    return pd.DataFrame(
        [
            _at_shop(run, agents, known),
            _local(run, known, trips),
            _short(run, trips),
            _archetypes(run, agents),
        ]
    )


def _wilson(hits: int, count: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z = 1.96
    middle, half = hits + z**2 / 2, z * (hits * (count - hits) / count + z**2 / 4) ** 0.5
    return (middle - half) / (count + z**2), (middle + half) / (count + z**2)


def _mostly(share: float, count: int) -> str:
    return _TOO_FEW if count < _FEWEST else "Holds" if share >= 0.75 else "Does not hold"


def _reach(run: Run) -> str:
    settings = run.settings
    metres = settings.link_distance_m * (1 / settings.link_threshold - 1)
    return (
        f"never links two rows over {metres:,.0f} m apart" + ", rare names aside" * settings.link_rare_names
    )


def _at_shop(run: Run, agents: pd.DataFrame, known: pd.DataFrame) -> Claim:
    claim, merchants = (
        "About 55% of merchants live at their shop",
        agents[text(agents, "role").isin(["", "merchant"])],
    )
    if known.empty:
        return Claim(claim, _UNTESTED, "No home is known.", "")
    there, unknown = int((known.lives_at_shop == "yes").sum()), len(merchants) - len(known)
    share = there / len(known)
    found = f"{share:.0%} do: {there:,} of the {len(known):,} whose home is known."
    if unknown:
        found += (
            f" Of all {len(merchants):,}, between {there / len(merchants):.0%} and "
            f"{(there + unknown) / len(merchants):.0%} do, as the {unknown:,} unknown homes fall."
        )
    rows = text(known, "home_basis")
    if "as published" in set(rows):
        by_rule = (
            "These merchants come from the study's file, which does not tell a found home from one put at "
            "the shop."
        )
    else:
        by_rule = (
            f"Largely the identity rule's work. It {_reach(run)}, so a distant home is lost, while a house "
            f"with a shop needs no link at all: {(rows == 'house-and-shop row').sum():,} known homes are "
            "such rows."
        )
        if fallen := int((text(merchants, "home_basis") == "first row").sum()):
            by_rule += (
                f" For {fallen:,} it found no house, and took the first row, mostly the shop, as the home."
            )
    low, high = _wilson(there, len(known))
    found += f" Chance alone would allow {low:.0%} to {high:.0%} among known homes."
    if low > _CLAIMED + _ABOUT or high < _CLAIMED - _ABOUT:
        verdict = f"Does not hold: it is {'higher' if share > _CLAIMED else 'lower'}"
    else:
        verdict = "Holds" if abs(share - _CLAIMED) <= _ABOUT and len(known) >= _FEWEST else _TOO_FEW
    return Claim(claim, verdict, found, by_rule)


def _local(run: Run, known: pd.DataFrame, trips: pd.DataFrame) -> Claim:
    claim, own = "Movement is local", trips[trips.agent_id.isin(known.agent_id)]
    if own.empty:
        return Claim(claim, _UNTESTED, "Nobody with a known home makes a trip.", "")
    share = (own.length_m <= _LOCAL_M).mean()
    found = (
        f"For those whose home is known, the median trip is {own.length_m.median():,.0f} m, and {share:.0%} "
        f"of {len(own):,} trips are of {_LOCAL_M:,} m or less (taken as local if three in four are)."
    )
    shops = run.table("shops").merge(
        pd.DataFrame(xy(known), columns=["x", "y"]).assign(agent_id=known.agent_id.to_numpy())
    )
    apart = (
        pd.Series(np.hypot(*(xy(shops) - shops[["x", "y"]].to_numpy()).T))
        .groupby(shops.agent_id.to_numpy())
        .min()
    )
    by_rule = (
        f"For journeys to work it is produced by the identity rule, which {_reach(run)}: the furthest known "
        f"home is {apart.max():,.0f} m from its nearest shop."
    )
    if "links" in run.tables and len(links := run.table("links").query("f_houses > 0")):
        cut = links[~links.joined.astype(bool)]
        by_rule += (
            f" It keeps {len(cut):,} of {len(links):,} pairs of namesakes apart, a median "
            f"{cut.metres.median():,.0f} m from each other; any of them who are one person would travel that "
            "far."
        ) * bool(len(cut))
    return Claim(claim, _mostly(share, len(own)), found, by_rule)


def _short(run: Run, trips: pd.DataFrame) -> Claim:
    claim, own = "Detours are short", trips[trips["mode"] == Mode.DETOURING]
    if own.empty:
        return Claim(claim, _UNTESTED, "Nobody makes one.", "")
    share = (own.minutes <= _SHORT_MIN).mean()
    found = (
        f"The median way there is {own.length_m.median():,.0f} m and {own.minutes.median():.0f} minutes; "
        f"{share:.0%} of {len(own):,} take {_SHORT_MIN} minutes or less (taken as short if three in four do)."
    )
    by_rule = (
        f"Not the identity rule's work, but the detour rule's: nothing over {run.settings.reach_min:g} "
        "minutes away is offered, landmarks aside. The rule mind also prefers what is near."
    )
    return Claim(claim, _mostly(share, len(own)), found, by_rule)


def detour_kinds(run: Run) -> pd.DataFrame:
    """Each person's detours, by kind of place."""
    stays = run.table("stays")
    stays = stays[stays["mode"] == Mode.AT_DETOUR]
    return pd.crosstab(stays.agent_id, stays.place_kind)


def _archetypes(run: Run, agents: pd.DataFrame) -> Claim:
    """Archetypes are shuffled among people, not among detours: one person's are not independent."""
    claim, kinds = "Archetypes differ", detour_kinds(run)
    groups, names = pd.factorize(agents.set_index("agent_id").archetype.fillna("").reindex(kinds.index))
    if min(len(names), len(kinds.columns)) < 2:
        return Claim(claim, _UNTESTED, "There are too few archetypes or kinds of detour.", "")
    counts, chance = kinds.to_numpy(), keyed_generator(run.settings.seed, "shuffle", "")

    def chi_square(labels: np.ndarray) -> float:
        table = np.array([np.bincount(labels, column, len(names)) for column in counts.T])
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        return float(((table - expected) ** 2 / expected).sum())

    real = chi_square(groups)
    p = (1 + sum(chi_square(chance.permutation(groups)) >= real for _ in range(_SHUFFLES))) / (1 + _SHUFFLES)
    strength = (real / counts.sum() / (min(len(names), len(kinds.columns)) - 1)) ** 0.5
    found = (
        f"In the kinds of place chosen, Cramér's V is {strength:.2f}; p = {p:.3f} over {_SHUFFLES} "
        "shuffles of archetypes among people."
    )
    by_rule = (
        "Not the identity rule's work. The rule mind is given each archetype's likings, so this tests no "
        "fact about the city."
    )
    if run.settings.mind == "language":
        by_rule += " A language mind is given the personality, and may or may not follow it."
    return Claim(claim, "Holds" if p <= 0.05 else "Not shown", found, by_rule)
