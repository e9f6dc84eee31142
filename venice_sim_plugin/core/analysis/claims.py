"""Tests the study's four claims on a run, and says how much of each the rules produce by themselves."""

from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_generator
from ..config.settings import Settings
from ..config.vocabulary import LANGUAGE, NO_CHOICE, RULES, Mode
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy
from ..tables.whereabouts import lies_in_venice
from .flows import whole_trips
from .significance import SHUFFLES, Interval, shuffle_test, wilson_interval

# The claims.
_AT_SHOP = "About 55% of merchants live at their shop"
_LOCAL = "Movement is local"
_SHORT = "Detours are short"
_ARCHETYPES = "Archetypes differ"

# What the study's words are taken to mean.
_CLAIMED_AT_SHOP = 0.55  # the share of merchants who live at their shop
_ABOUT = 0.05  # how far a share may be from that
_LOCAL_M = 1000  # the longest local trip
_SHORT_MIN = 15  # the longest way to a short detour
_MOSTLY = 0.75  # the share of trips that must be local, or short

FEWEST_CASES = 30  # on which a claim is found to hold
_SIGNIFICANT_P = 0.05

# Verdicts.
HOLDS = "Holds"
DOES_NOT_HOLD = "Does not hold"
NOT_SHOWN = "Not shown"
TOO_FEW = "Too few to tell"
UNTESTED = "Cannot be tested"
NOT_APPLICABLE = "Does not apply"

# The values of `home_basis` that say that no home was found. The study puts a home for which it finds no
# house at the first row, and counts it as found.
_HOME_NOT_FOUND = ("unknown", "drawn", "first row")


class Claim(NamedTuple):
    """One of the study's claims, and how it fares in a run."""

    claim: str
    verdict: str
    found: str  # the figures behind the verdict
    by_rule: str = ""  # how far the method's own rules bring that result about


def check_claims(run: Run) -> pd.DataFrame:
    """Test the study's four claims on a `run`.

    The table has a row for each `claim`, with the `verdict`, the figures that were `found`, and in `by_rule`
    what the method's own rules have to do with the result. The claims are about Venice, so in a run of
    another city none is tested, and each verdict says so.

    >>> check_claims(read_run("run.gpkg")).verdict
    """
    if not is_of_venice(run):
        return pd.DataFrame([of_another_city(claim) for claim in (_AT_SHOP, _LOCAL, _SHORT, _ARCHETYPES)])
    agents = run.table("agents")
    trips = whole_trips(run.table("trips"))
    with_known_home = agents[known_homes(agents)]
    claims = [
        _merchants_live_at_their_shop(run, agents[is_merchant(agents)], with_known_home),
        _movement_is_local(run, with_known_home, trips),
        _detours_are_short(run, trips),
        _archetypes_differ(run, agents),
    ]
    return pd.DataFrame(claims)


def is_of_venice(run: Run) -> bool:
    """Whether a run is of the study's city. One of another may have asked for Venice's assumptions."""
    return run.is_venetian and lies_in_venice(run.table("streets"))


def of_another_city(claim: str) -> Claim:
    """How a claim fares in a run that is not of the study's city."""
    return Claim(claim=claim, verdict=NOT_APPLICABLE, found="The study's claims are about another city.")


def is_merchant(agents: pd.DataFrame) -> pd.Series:
    """For each agent, whether they are a merchant. So is anyone with no role."""
    return text(agents, "role").isin(["", "merchant"])


def known_homes(agents: pd.DataFrame) -> pd.Series:
    """For each agent, whether they are a merchant whose home rests on a row of the register."""
    return is_merchant(agents) & recorded_homes(agents)


def recorded_homes(agents: pd.DataFrame) -> pd.Series:
    """For each agent, whatever their role, whether their home rests on a row of the register."""
    is_in_register = text(agents, "evidence") != "synthetic"
    has_home = text(agents, "lives_at_shop").isin(["yes", "no"])
    home_was_found = ~text(agents, "home_basis").isin(_HOME_NOT_FOUND)
    return is_in_register & has_home & home_was_found


def _merchants_live_at_their_shop(run: Run, merchants: pd.DataFrame, with_known_home: pd.DataFrame) -> Claim:
    """Test the first claim on those whose home is known, and say how far the others could move the share."""
    claim = _AT_SHOP
    if with_known_home.empty:
        return Claim(claim=claim, verdict=UNTESTED, found="No home is known.")
    known = len(with_known_home)
    unknown = len(merchants) - known
    at_shop = int((with_known_home.lives_at_shop == "yes").sum())
    share = at_shop / known
    interval = wilson_interval(at_shop, known)

    figures = f"{share:.0%} do: {at_shop:,} of the {known:,} whose home is known."
    if unknown:
        least = at_shop / len(merchants)
        most = (at_shop + unknown) / len(merchants)
        figures += (
            f" Of all {len(merchants):,}, between {least:.0%} and {most:.0%} do, as the {unknown:,} unknown "
            "homes fall."
        )
    figures += f" Chance alone would allow {interval.low:.0%} to {interval.high:.0%} among known homes."
    return Claim(
        claim=claim,
        verdict=_verdict_on_share_at_shop(share, interval, known),
        found=figures,
        by_rule=_why_homes_are_at_shops(run.settings, merchants, with_known_home),
    )


def _verdict_on_share_at_shop(share: float, interval: Interval, count: int) -> str:
    """The claim fails only if the share's whole interval lies outside what counts as about 55%."""
    if interval.low > _CLAIMED_AT_SHOP + _ABOUT:
        return f"{DOES_NOT_HOLD}: it is higher"
    if interval.high < _CLAIMED_AT_SHOP - _ABOUT:
        return f"{DOES_NOT_HOLD}: it is lower"
    if abs(share - _CLAIMED_AT_SHOP) <= _ABOUT and count >= FEWEST_CASES:
        return HOLDS
    return TOO_FEW


def _why_homes_are_at_shops(
    settings: Settings, merchants: pd.DataFrame, with_known_home: pd.DataFrame
) -> str:
    """A remark on how the rule that turns rows into merchants favours homes at the shop."""
    home_basis = text(with_known_home, "home_basis")
    if "as published" in set(home_basis):
        return (
            "These merchants come from the study's file, which does not tell a found home from one put at "
            "the shop."
        )
    in_one_row = (home_basis == "house-and-shop row").sum()
    remark = (
        f"Largely the identity rule's work. It {_limit_of_links(settings)}, so a distant home is lost, while "
        f"a house with a shop needs no link at all: {in_one_row:,} known homes are such rows."
    )
    at_first_row = int((text(merchants, "home_basis") == "first row").sum())
    if at_first_row:
        remark += (
            f" For {at_first_row:,} it found no house, and took the first row, mostly the shop, as the home."
        )
    return remark


def _limit_of_links(settings: Settings) -> str:
    """Words that say how far apart two rows of one person can be, to follow "the identity rule"."""
    # A link scores 1 / (1 + metres / link_distance_m) at most. Here that has fallen to the threshold.
    metres = settings.link_distance_m * (1 / settings.link_threshold - 1)
    words = f"never links two rows over {metres:,.0f} m apart"
    if settings.link_rare_names:
        words += ", rare names aside"
    return words


def _movement_is_local(run: Run, with_known_home: gpd.GeoDataFrame, all_trips: pd.DataFrame) -> Claim:
    """Test the second claim on the trips of those whose home is known."""
    claim = _LOCAL
    trips = all_trips[all_trips.agent_id.isin(with_known_home.agent_id)]
    if trips.empty:
        return Claim(claim=claim, verdict=UNTESTED, found="Nobody with a known home makes a trip.")
    share = (trips.length_m <= _LOCAL_M).mean()
    figures = (
        f"For those whose home is known, the median trip is {trips.length_m.median():,.0f} m, and "
        f"{share:.0%} of {len(trips):,} trips are of {_LOCAL_M:,} m or less (taken as local if three in four "
        "are)."
    )
    return Claim(
        claim=claim,
        verdict=_verdict_on_most(share, len(trips)),
        found=figures,
        by_rule=_why_journeys_to_work_are_short(run, with_known_home),
    )


def _why_journeys_to_work_are_short(run: Run, with_known_home: gpd.GeoDataFrame) -> str:
    """A remark on how the rule that turns rows into merchants keeps a home near its shop."""
    furthest_m = _metres_to_nearest_shop(with_known_home, run.table("shops")).max()
    remark = (
        f"For journeys to work it is produced by the identity rule, which {_limit_of_links(run.settings)}: "
        f"the furthest known home is {furthest_m:,.0f} m from its nearest shop."
    )
    if "links" not in run.tables:
        return remark
    links = run.table("links")
    links = links[links.f_houses > 0]  # two plain houses are never one person's, however near they are
    kept_apart = links[~links.joined.astype(bool)]
    if len(kept_apart):
        remark += (
            f" It keeps {len(kept_apart):,} of {len(links):,} pairs of namesakes apart, a median "
            f"{kept_apart.metres.median():,.0f} m from each other; any of them who are one person would "
            "travel that far."
        )
    return remark


def _metres_to_nearest_shop(agents: gpd.GeoDataFrame, shops: gpd.GeoDataFrame) -> pd.Series:
    """For each of the agents who has a shop, how far their nearest is from home, as the crow flies."""
    homes = pd.DataFrame(xy(agents), columns=["home_x", "home_y"])
    homes["agent_id"] = agents.agent_id.to_numpy()
    shops = shops.merge(homes, on="agent_id")
    shop_x, shop_y = xy(shops).T
    metres = np.hypot(shop_x - shops.home_x, shop_y - shops.home_y)
    return metres.groupby(shops.agent_id).min()


def _detours_are_short(run: Run, all_trips: pd.DataFrame) -> Claim:
    """Test the third claim on the trips that lead to a detour's place."""
    claim = _SHORT
    trips = all_trips[all_trips["mode"] == Mode.DETOURING]
    if trips.empty:
        return Claim(claim=claim, verdict=UNTESTED, found="Nobody makes one.")
    share = (trips.minutes <= _SHORT_MIN).mean()
    figures = (
        f"The median way there is {trips.length_m.median():,.0f} m and {trips.minutes.median():.0f} minutes; "
        f"{share:.0%} of {len(trips):,} take {_SHORT_MIN} minutes or less (taken as short if three in four "
        "do)."
    )
    remark = (
        f"Not the identity rule's work, but the detour rule's: nothing over {run.settings.reach_min:g} "
        "minutes away is offered, landmarks aside."
    )
    if run.own_mind:
        remark += f" The run does not say whether the author's own mind, {run.own_mind}, prefers near or far."
        remark += _share_of_the_rules(run, "prefers what is near")
    else:
        remark += " The rule mind also prefers what is near."
    return Claim(claim=claim, verdict=_verdict_on_most(share, len(trips)), found=figures, by_rule=remark)


def _share_of_the_rules(run: Run, what_they_do: str) -> str:
    """A sentence on the detours that the user's own mind left to the rules. Without any, it is empty."""
    detours = run.query("SELECT mind FROM decisions WHERE kind = 'detour' AND choice != ?", NO_CHOICE)
    by_rules = sum(detour["mind"] == RULES for detour in detours)
    if by_rules == 0:
        return ""
    share = f"{by_rules:,} of the {len(detours):,} detours"
    return f" The rule mind, which {what_they_do}, chose {share} on its behalf."


def _verdict_on_most(share: float, count: int) -> str:
    """The verdict on a claim that is true of this `share` of so many trips."""
    if count < FEWEST_CASES:
        return TOO_FEW
    return HOLDS if share >= _MOSTLY else DOES_NOT_HOLD


def _archetypes_differ(run: Run, agents: pd.DataFrame) -> Claim:
    """Test the fourth claim on the kinds of place to which people make detours."""
    claim = _ARCHETYPES
    stays = run.table("stays")
    detours = stays[stays["mode"] == Mode.AT_DETOUR]
    # A row for each person, and a column for each kind of place.
    counts = pd.crosstab(detours.agent_id, detours.place_kind)
    archetype_of_row = agents.set_index("agent_id").archetype.fillna("").reindex(counts.index)
    archetype_numbers, archetypes = pd.factorize(archetype_of_row)
    if len(archetypes) < 2 or len(counts.columns) < 2:
        return Claim(claim=claim, verdict=UNTESTED, found="There are too few archetypes or kinds of detour.")

    generator = keyed_generator(run.settings.seed, "shuffle", "")
    association = shuffle_test(counts.to_numpy(), archetype_numbers, generator)
    figures = (
        f"In the kinds of place chosen, Cramér's V is {association.cramers_v:.2f}; "
        f"p = {association.p_value:.3f} over {SHUFFLES} shuffles of archetypes among people."
    )
    return Claim(
        claim=claim,
        verdict=HOLDS if association.p_value <= _SIGNIFICANT_P else NOT_SHOWN,
        found=figures,
        by_rule=_why_archetypes_differ(run),
    )


def _why_archetypes_differ(run: Run) -> str:
    """A remark on what the run's minds are told of each person's archetype."""
    if run.own_mind:
        told = f"The author's own mind, {run.own_mind}, is given each person's archetype to heed or ignore"
    else:
        told = "The rule mind is given each archetype's likings"
    remark = f"Not the identity rule's work. {told}, so this tests no fact about the city."
    if run.own_mind:
        remark += _share_of_the_rules(run, "is given each archetype's likings")
    if run.settings.mind == LANGUAGE:
        remark += " A language mind is given the personality, and may or may not follow it."
    return remark
