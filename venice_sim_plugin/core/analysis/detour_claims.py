"""The study's two claims on detours: that they are short, and that archetypes differ in them."""

import numpy as np
import pandas as pd

from ..base.chance import keyed_generator
from ..config.vocabulary import LANGUAGE, NO_CHOICE, RULES, Mode
from ..runfile.reading import Run
from .significance import SHUFFLES, shuffle_test
from .verdicts import (
    FEWEST_CASES,
    HOLDS,
    MOSTLY,
    NOT_SHOWN,
    ROOM_TO_FAIL,
    TOO_FEW,
    UNTESTED,
    Claim,
    by_construction,
    verdict_on_most,
)

SHORT = "Detours are short"
ARCHETYPES = "Archetypes differ"

_SHORT_MIN = 15  # the longest way to a short detour
_SIGNIFICANT_P = 0.05


def chosen_detours(run: Run) -> pd.DataFrame:
    """Each detour's `agent_id`, the `mind` that chose it, and the `kind` of its place."""
    rows = run.query(
        "SELECT agent_id, mind, choice FROM decisions WHERE kind = 'detour' AND choice != ?", NO_CHOICE
    )
    detours = pd.DataFrame(rows, columns=["agent_id", "mind", "choice"])
    return detours.assign(kind=detours.choice.map(run.table("places").set_index("place_id").kind))


def detours_are_short(run: Run, all_trips: pd.DataFrame, detours: pd.DataFrame) -> Claim:
    """Test the claim on the trips that lead to a detour's place. Each has the `place_kind` of that."""
    trips = all_trips[all_trips["mode"] == Mode.DETOURING]
    if trips.empty:
        return Claim(claim=SHORT, verdict=UNTESTED, found="Nobody makes one.")
    is_short = trips.minutes <= _SHORT_MIN
    verdict = verdict_on_most(is_short.mean(), len(trips))
    figures = (
        f"The median way there is {trips.length_m.median():,.0f} m and {trips.minutes.median():.0f} minutes; "
        f"{is_short.mean():.0%} of {len(trips):,} take {_SHORT_MIN} minutes or less (taken as short if three "
        "in four do)."
    )

    reach_min = run.settings.reach_min
    if reach_min < ROOM_TO_FAIL * _SHORT_MIN:
        is_free = trips.place_kind == "landmark"  # for which the reach does not hold
        if is_free.any():
            figures += f" Of the {is_free.sum():,} to landmarks, {is_short[is_free].mean():.0%} do."
        are_mostly_free = is_free.mean() >= MOSTLY
        if verdict == HOLDS and not are_mostly_free:
            verdict = by_construction(f"the reach of detours, which is set to {reach_min:g} minutes")

    remark = f"Nothing over {reach_min:g} minutes away is offered, landmarks aside (the setting reach_min)."
    if run.own_mind:
        remark += f" The run does not say whether the author's own mind, {run.own_mind}, prefers near or far."
        remark += _share_of_the_rules(detours, "prefers what is near")
    else:
        remark += " The rule mind also prefers what is near."
    remark += " No source records a detour, so this tests no fact about the city."
    return Claim(claim=SHORT, verdict=verdict, found=figures, by_rule=remark)


def archetypes_differ(run: Run, agents: pd.DataFrame, detours: pd.DataFrame) -> Claim:
    """Test the claim on the kinds of place to which people make detours.

    The rule mind is told how archetypes differ. So if another mind chose enough detours, only those count.
    """
    by_other_minds = detours[detours.mind != RULES]
    leaves_out_the_rules = len(by_other_minds) >= FEWEST_CASES
    tested = by_other_minds if leaves_out_the_rules else detours
    counts = pd.crosstab(tested.agent_id, tested.kind)  # a row for each person, and a column for each kind
    archetype_of_row = agents.set_index("agent_id").archetype.fillna("").reindex(counts.index)
    archetype_numbers, archetypes = pd.factorize(archetype_of_row)
    if len(archetypes) < 2 or len(counts.columns) < 2:
        found = "There are too few archetypes or kinds of detour."
        return Claim(claim=ARCHETYPES, verdict=UNTESTED, found=found)

    generator = keyed_generator(run.settings.seed, "shuffle", "")
    association = shuffle_test(counts.to_numpy(), archetype_numbers, generator)
    whose = " that the rules did not choose" if leaves_out_the_rules else ""
    figures = (
        f"In the kinds of place of the {len(tested):,} detours{whose}, Cramér's V is "
        f"{association.cramers_v:.2f}; p = {association.p_value:.3f} over {SHUFFLES} shuffles of archetypes "
        "among people."
    )
    likings_differ = _likings_differ(run, list(archetypes))
    if len(tested) < FEWEST_CASES:
        verdict = TOO_FEW
    elif association.p_value > _SIGNIFICANT_P:
        verdict = NOT_SHOWN
    elif likings_differ and not leaves_out_the_rules:
        verdict = by_construction("the likings that archetypes.toml gives to each archetype")
    else:
        verdict = HOLDS
    remark = _why_archetypes_differ(run, detours, likings_differ=likings_differ)
    return Claim(claim=ARCHETYPES, verdict=verdict, found=figures, by_rule=remark)


def _likings_differ(run: Run, names: list[str]) -> bool:
    """Whether the rule mind weighs the kinds of place in other proportions for some of these archetypes."""
    known = run.own_assumptions().archetypes
    indifferent = dict.fromkeys(next(iter(known.values())).likes, 1)  # as for an unknown archetype
    likings = pd.DataFrame([known[name].likes if name in known else indifferent for name in names])
    proportions = likings.div(likings.sum(axis=1), axis=0).fillna(0)
    return not np.allclose(proportions, proportions.iloc[0])


def _why_archetypes_differ(run: Run, detours: pd.DataFrame, *, likings_differ: bool) -> str:
    """A remark on what the run's minds are told of each person's archetype."""
    if run.own_mind:
        told = f"The author's own mind, {run.own_mind}, is given each person's archetype to heed or ignore"
    elif likings_differ:
        told = "The rule mind is given each archetype's likings"
    else:
        told = "The rule mind is given the same likings for all, but the archetypes' hours are assumed"
    remark = f"{told}, so this tests no fact about the city."
    if run.own_mind:
        remark += _share_of_the_rules(detours, "is given each archetype's likings")
    if run.settings.mind == LANGUAGE:
        remark += " A language mind is given the personality, and may or may not follow it."
    return remark


def _share_of_the_rules(detours: pd.DataFrame, what_they_do: str) -> str:
    """A sentence on the detours that the user's own mind left to the rules. Without any, it is empty."""
    by_rules = (detours.mind == RULES).sum()
    if by_rules == 0:
        return ""
    share = f"{by_rules:,} of the {len(detours):,} detours"
    return f" The rule mind, which {what_they_do}, chose {share} on its behalf."
