"""What the methods report counts of a run's households, boats and social life.

The rules behind them are quoted by the templates straight from the run's own assumptions.
"""

import json
from collections import Counter
from dataclasses import dataclass

from ..analysis.story_line import WITNESSED
from ..config.customs import Custom, Each
from ..config.setting_specs import ON
from ..config.vocabulary import ROWING, Means
from ..config.who import HEAD
from ..runfile.reading import Run
from ..tables.frames import text


@dataclass(frozen=True, kw_only=True)
class HouseholdFacts:
    """A run's whole households. The templates know it as `households`."""

    mean_size: float
    people_by_relation: dict[str, int]  # to the head, commonest first
    people_by_rank: dict[str, int]
    needs: list[Custom]  # of households and workplaces; none if customs are off
    purchases: int


@dataclass(frozen=True, kw_only=True)
class BoatFacts:
    """A run's boats. The templates know it as `boats`."""

    by_kind: Counter[str]
    waterway_km: float
    has_own_waterways: bool  # whether the user gave them
    moorings: int
    rides: int  # of passengers, in private and hired boats
    rows_ferries: bool  # whether any boatman takes turns at a crossing
    loads_by_cargo: dict[str, int]  # that were wanted
    loads_by_outcome: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class SocialFacts:
    """A run's social life. The templates know it as `social`."""

    has_episode: bool
    story_items: int  # pieces of news, gatherings and the like that the scenario brings in
    things: list[str]  # the names of the objects that places hold


def household_facts(run: Run) -> HouseholdFacts | None:
    """Count a run's households; None if they do not take part whole."""
    agents = run.table("agents")
    relations = text(agents, "relation")
    heads = int((relations == HEAD).sum())
    if not heads:
        return None
    ranks = text(agents, "rank")
    customs = run.own_assumptions().customs if run.settings.keeps_customs else []
    return HouseholdFacts(
        mean_size=(relations != "").sum() / heads,
        people_by_relation=relations[relations != ""].value_counts().to_dict(),
        people_by_rank=ranks[ranks != ""].value_counts().to_dict(),
        needs=[custom for custom in customs if custom.each != Each.PERSON],
        purchases=sum(_tally(run, "purchases", "trade").values()),
    )


def boat_facts(run: Run) -> BoatFacts | None:
    """Count a run's boats and their work; None if it has none."""
    if "boats" not in run.tables:
        return None
    (rides,) = run.query(
        "SELECT count(*) AS count FROM trips WHERE means = ? AND state != ?", Means.BOAT, ROWING
    )
    return BoatFacts(
        by_kind=Counter(_tally(run, "boats", "kind")),
        waterway_km=float(run.table("waterways").length_m.sum()) / 1000,
        has_own_waterways="waterways" in json.loads(run.info["input_rows"]),
        moorings=sum(_tally(run, "moorings", "kind").values()),
        rides=rides["count"],
        rows_ferries=Means.FERRY in _tally(run, "voyages", "means"),
        loads_by_cargo=_tally(run, "loads", "cargo"),
        loads_by_outcome=_tally(run, "loads", "outcome"),
    )


def social_facts(run: Run) -> SocialFacts | None:
    """Count what a run's social life is given to work on; None if it has none."""
    if run.settings.social != ON:
        return None
    items_by_kind = _tally(run, "items", "kind")
    return SocialFacts(
        has_episode=run.scenario.story.episode is not None,
        story_items=sum(count for kind, count in items_by_kind.items() if kind != WITNESSED),
        things=list(_tally(run, "things", "thing")),
    )


def _tally(run: Run, table: str, column: str) -> dict[str, int]:
    """How many rows have each value of a column, commonest first. A run may lack the table."""
    if table not in run.tables:
        return {}
    sql = f"SELECT {column} AS value, count(*) AS count FROM {table} GROUP BY 1 ORDER BY 2 DESC, 1"  # nosec B608
    return {row["value"]: row["count"] for row in run.query(sql)}
