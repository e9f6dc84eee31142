"""What can be said of one of the study's claims, once it has been tested on a run."""

from typing import NamedTuple

HOLDS = "Holds"
# The figures agree with the claim, but the run's own rules left them little room to do otherwise.
BY_CONSTRUCTION = "Follows from the rules"
DOES_NOT_HOLD = "Does not hold"
NOT_SHOWN = "Not shown"
TOO_FEW = "Too few to tell"
UNTESTED = "Cannot be tested"
NOT_APPLICABLE = "Does not apply"

FEWEST_CASES = 30  # on which a claim is found to hold
MOSTLY = 0.75  # the share of cases of which a claim such as "movement is local" must be true
# A rule leaves such a claim free to fail only if it allows so many times what counts as local or short.
ROOM_TO_FAIL = 2


class Claim(NamedTuple):
    """One of the study's claims, and how it fares in a run."""

    claim: str
    verdict: str
    found: str  # the figures behind the verdict
    by_rule: str = ""  # how far the method's own rules bring that result about


def by_construction(rule: str) -> str:
    """The verdict on a claim that this `rule` makes true."""
    return f"{BY_CONSTRUCTION}: {rule}"


def verdict_on_most(share: float, count: int) -> str:
    """The verdict on a claim that is true of this `share` of so many cases."""
    if count < FEWEST_CASES:
        return TOO_FEW
    return HOLDS if share >= MOSTLY else DOES_NOT_HOLD
