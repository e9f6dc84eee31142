"""The few figures by which an experiment compares its runs."""

from typing import TypedDict

import pandas as pd

from ..analysis.flows import whole_trips
from ..analysis.footfall import main_bridge_walks, street_footfall
from ..analysis.known_homes import known_homes
from ..config.vocabulary import Means, Mode
from ..runfile.reading import Run
from ..runfile.summary import Summary, counts_in_file
from ..tables.frames import text

# The tables of a run that the figures are made from.
TABLES_MEASURED = ("agents", "trips", "streets", "places", "land")


class Figures(TypedDict):
    """What an experiment keeps of one run, in plain values that JSON can hold."""

    measures: dict[str, float | None]  # None where a run has nothing to measure
    footfall: list[float]  # walks a day, for each street in order
    credit: str
    language: str  # how much a language model answered
    warnings: list[str]


def figures_of(run: Run, summary: Summary, warnings: list[str]) -> Figures:
    """Measure a run."""
    agents = run.table("agents")
    legs = run.table("trips")
    daily_footfall = street_footfall(run.table("streets"), legs, agents).footfall / summary.days
    return Figures(
        measures=_measures(run, summary, agents, legs),
        footfall=daily_footfall.round(3).tolist(),
        credit=run.info["credit"],
        language=summary.language,
        warnings=warnings,
    )


def measures_of_file(run: Run) -> dict[str, float | None]:
    """The measures of a run that was made earlier, by any release."""
    return _measures(run, counts_in_file(run), run.table("agents"), run.table("trips"))


def _measures(
    run: Run, summary: Summary, agents: pd.DataFrame, legs: pd.DataFrame
) -> dict[str, float | None]:
    trips = whole_trips(legs)
    people = summary.agents
    person_days = people * summary.days
    travel_s = (legs.end_s - legs.start_s).sum() + summary.ferry_rides * run.settings.ferry_wait_s
    lives_at_shop = text(agents, "lives_at_shop")[known_homes(agents)] == "yes"
    pieces_of_news = max(1, len(summary.knowers))
    bridge_walks = main_bridge_walks(run)
    values = {
        "people": people,
        "travel_min": travel_s / 60 / person_days,
        "walked_km": legs.length_m[legs.means == Means.WALK].sum() / 1000 / person_days,
        "ferry_rides": 100 * summary.ferry_rides / person_days,
        "ferry_users": 100 * trips.agent_id[trips.ferry].nunique() / people,
        "boat_rides": 100 * summary.boat_rides / person_days,
        "bridge_walks": None if bridge_walks is None else 100 * bridge_walks / person_days,
        "trips": len(trips) / person_days,
        "trip_m": trips.length_m.median(),
        "detours": summary.detours / person_days,
        "detour_m": trips.length_m[trips["mode"] == Mode.DETOURING].median(),
        "purchases": 100 * summary.purchases / person_days,
        "at_shop": 100 * lives_at_shop.mean(),
        "cut_off": 100 * (summary.waited + summary.gave_up) / person_days,
        "conversations": summary.conversations / person_days,
        "knowers": 100 * summary.knowers.total() / people / pieces_of_news,
    }
    return {name: None if pd.isna(value) else round(float(value), 6) for name, value in values.items()}
