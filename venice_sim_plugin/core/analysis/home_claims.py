"""The study's two claims on homes: that most merchants live at their shop, and that movement is local.

Both rest on the identity rule, which decides which house is a shopkeeper's.
"""

import geopandas as gpd
import numpy as np
import pandas as pd

from ..config.settings import Settings
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy
from .known_homes import is_merchant, known_homes
from .significance import Interval, wilson_interval
from .verdicts import (
    DOES_NOT_HOLD,
    FEWEST_CASES,
    HOLDS,
    ROOM_TO_FAIL,
    TOO_FEW,
    UNTESTED,
    Claim,
    by_construction,
    verdict_on_most,
)

AT_SHOP = "About 55% of merchants live at their shop"
LOCAL = "Movement is local"

# What the study's words are taken to mean.
_CLAIMED_AT_SHOP = 0.55  # the share of merchants who live at their shop
_ABOUT = 0.05  # how far a share may be from that
_LOCAL_M = 1000  # the longest local trip
_FEW = 0.05  # the share of homes that corrections, or chains of links, might put beyond the rule's limit


def merchants_live_at_their_shop(run: Run, agents: pd.DataFrame) -> Claim:
    """Test the claim on those whose home is known, and say how far the others could move the share."""
    merchants = agents[is_merchant(agents)]
    with_known_home = agents[known_homes(agents)]
    if with_known_home.empty:
        return Claim(claim=AT_SHOP, verdict=UNTESTED, found="No home is known.")
    known = len(with_known_home)
    unknown = len(merchants) - known
    at_shop = int((with_known_home.lives_at_shop == "yes").sum())
    share = at_shop / known
    interval = wilson_interval(at_shop, known)
    least = at_shop / len(merchants)
    most = (at_shop + unknown) / len(merchants)

    figures = f"{share:.0%} do: {at_shop:,} of the {known:,} whose home is known."
    if unknown:
        figures += (
            f" Of all {len(merchants):,}, between {least:.0%} and {most:.0%} do, as the {unknown:,} unknown "
            "homes fall."
        )
    figures += f" Chance alone would allow {interval.low:.0%} to {interval.high:.0%} among known homes."

    verdict = _verdict_on_share_at_shop(share, interval, known)
    if verdict == HOLDS and _are_the_studys_own(with_known_home):
        verdict = by_construction("the study's own file, from which it took that figure")
    elif verdict == HOLDS and not (_is_about_as_claimed(least) and _is_about_as_claimed(most)):
        verdict += " among known homes only"
    remark = _why_homes_are_at_shops(run.settings, merchants, with_known_home)
    return Claim(claim=AT_SHOP, verdict=verdict, found=figures, by_rule=remark)


def _verdict_on_share_at_shop(share: float, interval: Interval, count: int) -> str:
    """The claim fails only if the share's whole interval lies outside what counts as about 55%."""
    if interval.low > _CLAIMED_AT_SHOP + _ABOUT:
        return f"{DOES_NOT_HOLD}: it is higher"
    if interval.high < _CLAIMED_AT_SHOP - _ABOUT:
        return f"{DOES_NOT_HOLD}: it is lower"
    if _is_about_as_claimed(share) and count >= FEWEST_CASES:
        return HOLDS
    return TOO_FEW


def _why_homes_are_at_shops(
    settings: Settings, merchants: pd.DataFrame, with_known_home: pd.DataFrame
) -> str:
    """A remark on how the rule that turns rows into merchants favours homes at the shop."""
    if _are_the_studys_own(with_known_home):
        return (
            "These merchants come from the study's file, which does not tell a found home from one put at "
            "the shop."
        )
    in_one_row = (text(with_known_home, "home_basis") == "house-and-shop row").sum()
    remark = (
        f"Largely the identity rule's work. It {_limit_of_links(settings)}, so a distant home is lost, while "
        f"a house with a shop needs no link at all: such rows give {in_one_row:,} of the known homes."
    )
    at_first_row = int((text(merchants, "home_basis") == "first row").sum())
    if at_first_row:
        remark += (
            f" For {at_first_row:,} it found no house, and took the first row, mostly the shop, as the home."
        )
    return remark


def _is_about_as_claimed(share: float) -> bool:
    return abs(share - _CLAIMED_AT_SHOP) <= _ABOUT


def _are_the_studys_own(merchants: pd.DataFrame) -> bool:
    return bool((text(merchants, "home_basis") == "as published").any())


def _longest_link_m(settings: Settings) -> float:
    """How far apart two rows can lie, and still be scored as one person's."""
    # A link scores 1 / (1 + metres / link_distance_m) at most. Here that has fallen to the threshold.
    return settings.link_distance_m * (1 / settings.link_threshold - 1)


def _limit_of_links(settings: Settings) -> str:
    """Words that say how far apart two rows of one person can be, to follow "the identity rule"."""
    words = f"never links two rows over {_longest_link_m(settings):,.0f} m apart"
    if settings.link_rare_names:
        words += ", rare names aside"
    return words


def movement_is_local(run: Run, agents: gpd.GeoDataFrame, all_trips: pd.DataFrame) -> Claim:
    """Test the claim on the trips of those whose home is known.

    Only the way to work comes from the register; all other trips come from rules that favour what is near.
    So where most trips are local, the verdict rests on those ways to work that could have been long.
    """
    with_known_home = agents[known_homes(agents)]
    trips = all_trips[all_trips.agent_id.isin(with_known_home.agent_id)]
    if trips.empty:
        return Claim(claim=LOCAL, verdict=UNTESTED, found="Nobody with a known home makes a trip.")
    share = (trips.length_m <= _LOCAL_M).mean()
    verdict = verdict_on_most(share, len(trips))
    figures = (
        f"For those whose home is known, the median trip is {trips.length_m.median():,.0f} m, and "
        f"{share:.0%} of {len(trips):,} trips are of {_LOCAL_M:,} m or less (taken as local if three in four "
        "are)."
    )

    to_work_m = _metres_to_nearest_shop(with_known_home, run.table("shops"))
    live_elsewhere = with_known_home.agent_id[with_known_home.lives_at_shop == "no"]
    free_m = _free_to_be_long(run, to_work_m[to_work_m.index.isin(live_elsewhere)])
    if free_m.empty:
        verdict_on_register = by_construction(f"the identity rule, which {_limit_of_links(run.settings)}")
    else:
        free_share = (free_m <= _LOCAL_M).mean()
        verdict_on_register = verdict_on_most(free_share, len(free_m))
        figures += (
            f" Of the {len(free_m):,} who live away from their shop and could have been found far from it, "
            f"{free_share:.0%} live within {_LOCAL_M:,} m, as the crow flies."
        )
    return Claim(
        claim=LOCAL,
        verdict=verdict_on_register if verdict == HOLDS else verdict,
        found=figures,
        by_rule=_why_movement_is_local(run, to_work_m.max()),
    )


def _free_to_be_long(run: Run, to_work_m: pd.Series) -> pd.Series:
    """Those of the ways to work, by agent, that the identity rule would have allowed to be long."""
    settings = run.settings
    longest_m = _longest_link_m(settings)
    if longest_m >= ROOM_TO_FAIL * _LOCAL_M:
        return to_work_m
    if "links" not in run.tables:
        # The people were given ready-made. If many live beyond the rule's limit, it did not make them.
        is_rules_work = (to_work_m > longest_m).mean() <= _FEW
        return to_work_m.iloc[:0] if is_rules_work else to_work_m
    links = run.table("links")
    at_any_distance = links[links.joined.astype(bool) & (links.f_distance == 1) & (links.metres > 1)]
    with_rare_name = at_any_distance.agent_id_a if settings.link_rare_names else []
    return to_work_m[to_work_m.index.isin(with_rare_name)]


def _why_movement_is_local(run: Run, furthest_m: float) -> str:
    """A remark on how the rules keep a home near its shop, and all other trips near both."""
    remark = (
        "Only the way to work rests on the register: detours and errands follow rules that favour what is "
        f"near. The identity rule {_limit_of_links(run.settings)}, and the furthest known home is "
        f"{furthest_m:,.0f} m from its nearest shop."
    )
    if "links" not in run.tables:
        return f"{remark} These people were given ready-made, so another rule may have made them."
    links = run.table("links")
    links = links[links.f_houses > 0]  # two plain houses are never one person's, however near they are
    kept_apart = links[~links.joined.astype(bool)]
    if len(kept_apart):
        remark += (
            f" The rule keeps {len(kept_apart):,} of {len(links):,} pairs of namesakes apart, a median "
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
