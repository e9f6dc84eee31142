"""Tests the study's four claims on a run, and says which of them its rules make true by themselves."""

import pandas as pd

from ..runfile.reading import Run
from ..tables.whereabouts import lies_in_venice
from .detour_claims import ARCHETYPES, SHORT, archetypes_differ, chosen_detours, detours_are_short
from .flows import whole_trips
from .home_claims import AT_SHOP, LOCAL, merchants_live_at_their_shop, movement_is_local
from .verdicts import NOT_APPLICABLE, Claim


def check_claims(run: Run) -> pd.DataFrame:
    """Test the study's four claims on a `run`.

    The table has a row for each `claim`, with the `verdict`, the figures that were `found`, and in `by_rule`
    what the method's own rules have to do with the result. Where the run's settings and assumptions left a
    claim no room to fail, the verdict is not "Holds" but "Follows from the rules", with the rule. The claims
    are about Venice, so in a run of another city none is tested, and each verdict says so.

    >>> check_claims(read_run("run.gpkg")).verdict
    """
    if not is_of_venice(run):
        return pd.DataFrame([of_another_city(claim) for claim in (AT_SHOP, LOCAL, SHORT, ARCHETYPES)])
    agents = run.table("agents")
    legs = run.table("trips")
    trips = whole_trips(legs).assign(place_kind=legs.groupby("trip_id").place_kind.last())
    detours = chosen_detours(run)
    claims = [
        merchants_live_at_their_shop(run, agents),
        movement_is_local(run, agents, trips),
        detours_are_short(run, trips, detours),
        archetypes_differ(run, agents, detours),
    ]
    return pd.DataFrame(claims)


def is_of_venice(run: Run) -> bool:
    """Whether a run is of the study's city. One of another may have asked for Venice's assumptions."""
    return run.is_venetian and lies_in_venice(run.table("streets"))


def of_another_city(claim: str) -> Claim:
    """How a claim fares in a run that is not of the study's city."""
    return Claim(claim=claim, verdict=NOT_APPLICABLE, found="The study's claims are about another city.")
