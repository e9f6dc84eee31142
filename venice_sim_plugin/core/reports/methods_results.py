"""The results in the methods report: a section for each map, chart or table that the analyses give."""

import geopandas as gpd
import pandas as pd

from ..analysis.activity import activity_table
from ..analysis.canal_claim import check_canal_claim
from ..analysis.claims import check_claims
from ..analysis.flows import parish_flows, place_visits
from ..analysis.footfall import footfall
from ..analysis.known_homes import known_homes, recorded_homes
from ..analysis.people import HOURS_COLUMNS, agent_measures
from ..analysis.story_line import main_items
from ..analysis.verdicts import BY_CONSTRUCTION
from ..base.legend_classes import class_in_words, fitted_classes
from ..base.text import counted
from ..runfile.reading import Run
from ..tables.coordinates import WGS84
from ..tables.frames import text
from ..tables.geometry import xy
from .activity_chart import activity_chart
from .charts import ORANGE, VERMILION, LineGroup, bar_chart, line_map, point_map
from .page import Section
from .wording import people_and_dates

_ROWS_SHOWN = 12  # of each ranking
_UNUSED_STREET_COLOUR = "#d9d4c9"
_FOOTFALL_COLOURS = ("#f2c572", ORANGE, VERMILION, "#a03000", "#4d1400")  # of the classes, from the quietest


def movement_sections(run: Run) -> list[Section]:
    """The sections on where people live, what they do and where they go, in the page's order.

    Each comes from a function below. One that has nothing to show for this run gives None, and is left out.
    """
    agents = run.table("agents")
    measures = agent_measures(run)
    passers_by = footfall(run)
    of_whom = people_and_dates(run)
    sections = [
        _homes_section(agents, passers_by.streets, of_whom),
        _activity_section(run),
        _footfall_section(passers_by.streets, of_whom),
        _busiest_section("The busiest bridges", passers_by.bridges),
        _busiest_section("The busiest landings", passers_by.landings),
        _visits_section(run, of_whom),
        _flows_section(run, agents),
        _archetypes_section(measures, run.settings.days),
    ]
    return [section for section in sections if section is not None]


def _homes_section(agents: gpd.GeoDataFrame, streets: gpd.GeoDataFrame, of_whom: str) -> Section:
    """A map of the agents' homes, which tells those that the register records from all others."""
    if "work" in agents:  # a directory or a census, in which many keep no shop
        label, is_known = "home in the register", recorded_homes(agents)
    else:
        label, is_known = "merchant with a known home", known_homes(agents)
    groups = {label: agents[is_known], "anyone else": agents[~is_known]}
    homes = {name: xy(people) for name, people in groups.items() if len(people)}
    middles_of_streets = xy(streets.set_geometry(streets.centroid))
    return Section(
        title="Where people live",
        note="An unknown home is shown where the run put it.",
        chart=point_map(homes, backdrop=middles_of_streets, title=f"The homes of {of_whom}"),
    )


def _activity_section(run: Run) -> Section:
    """A chart of how many people are at home, at work, walking and so on, through the run."""
    return Section(
        title="Activity",
        note=(
            "Counted every ten minutes. A sample is weighted up, and rounded to whole people. The hours of "
            "work and rest are assumed, so the day's shape is no finding."
        ),
        chart=activity_chart(activity_table(run), run),
    )


def _footfall_section(streets: gpd.GeoDataFrame, of_whom: str) -> Section:
    """A map of the streets, the darker and wider the more they are walked, in the classes that QGIS shows."""
    passes = streets.a_day
    groups = [LineGroup(label="Nobody", lines=streets[passes == 0], colour=_UNUSED_STREET_COLOUR, width=0.3)]
    classes = fitted_classes(list(passes[passes > 0]), most=len(_FOOTFALL_COLOURS))
    for rank, (above, up_to) in enumerate(classes):
        groups.append(
            LineGroup(
                label=class_in_words(above, up_to),
                lines=streets[passes.between(above, up_to, inclusive="right")],
                colour=_FOOTFALL_COLOURS[rank - len(classes)],  # the busiest always have the darkest
                width=0.5 + 0.5 * rank,
            )
        )
    return Section(
        title="Footfall",
        note="How many times a day a simulated person passes along each street.",
        chart=line_map(groups, title=f"Footfall: {of_whom}", unit="walks a day"),
    )


def _busiest_section(title: str, ranked_points: gpd.GeoDataFrame) -> Section | None:
    """A table of the first few bridges or landings of a ranking, with where each lies in degrees."""
    if ranked_points.empty:
        return None
    busiest = ranked_points.head(_ROWS_SHOWN)
    table = pd.DataFrame(busiest.drop(columns=["geometry", "synthetic"]))
    degrees = xy(busiest.to_crs(WGS84))
    table["latitude, longitude"] = [f"{latitude:.5f}, {longitude:.5f}" for longitude, latitude in degrees]
    return Section(
        title=title, note="Over the whole run. Each is named by the nearest landmark.", table=table
    )


def _visits_section(run: Run, of_whom: str) -> Section | None:
    """A chart of the most visited places. Places that share a label are told apart by their ids.

    An id comes first, since a long label loses its end.
    """
    places = place_visits(run).head(_ROWS_SHOWN)
    if places.empty:
        return None
    labels = list(places.label)
    bar_labels = []
    for place in places.itertuples():
        is_shared = labels.count(place.label) > 1
        bar_labels.append(f"({place.place_id}) {place.label}" if is_shared else place.label)
    return Section(
        title="The most visited places",
        note=(
            "Visits of every kind: detours, customs, and any that a routine or an appointment calls for. A "
            "place that a custom names is busy because the assumptions send people there."
        ),
        chart=bar_chart(
            bar_labels,
            list(places.visits),
            title=f"The most visited places: {of_whom}",
            unit="visits, over the run",
        ),
    )


def _flows_section(run: Run, agents: pd.DataFrame) -> Section | None:
    """The share of trips that stay within a parish, and a table of the largest flows between two."""
    if (text(agents, "parish") == "").all():
        return None
    flows = parish_flows(run)
    if flows.empty:
        return None
    is_within_parish = flows.from_parish == flows.to_parish
    share_within = flows.trips[is_within_parish].sum() / flows.trips.sum()
    largest_between = flows[~is_within_parish].head(_ROWS_SHOWN)
    return Section(
        title="Flows between parishes",
        note=f"{share_within:.0%} of trips stay within one parish. The largest other flows:",
        table=largest_between[["from_parish", "to_parish", "trips", "people"]],
    )


def _archetypes_section(measures: pd.DataFrame, days: int) -> Section:
    """A table of each archetype's average day, from the totals that `agent_measures` gives for each agent."""
    columns = ["walked_m", "detours", *HOURS_COLUMNS.values()]
    means = (measures[columns] / days).groupby(measures.archetype).mean()
    return Section(
        title="A day, by archetype",
        note=(
            "Means for a person and day, in metres, detours and hours. Each archetype's hours and likings "
            "are assumed, so their differences are no finding."
        ),
        table=means.loc[:, means.any()].reset_index(),
    )


def social_sections(run: Run) -> list[Section]:
    """The sections on talk, news and any episode. A run without social life has none."""
    if "milestones" not in run.tables:  # every social run has this table, even with no episode
        return []
    sections = [_social_life_section(run)]
    milestones = run.table("milestones")
    if not milestones.empty:
        people_by_outcome = milestones.groupby(["milestone", "outcome"], sort=False).size()
        table = people_by_outcome.reset_index(name="people")
        note = "The scenario scripts them, so that they were done shows only that the script can be kept."
        sections.append(Section(title="The episode's milestones", note=note, table=table))
    return sections


def _social_life_section(run: Run) -> Section:
    """How often people talked and bought, and a table of how many came to know the main pieces of news."""
    conversations = int((run.table("conversations").outcome == "talked").sum())
    purchases = len(run.table("purchases"))
    rows = [(item["item_id"], item["text"], item["knowers"]) for item in main_items(run) if item["knowers"]]
    table = pd.DataFrame(rows, columns=["news", "text", "people who learnt it"])
    note = f"{counted(conversations, 'conversation')} and {counted(purchases, 'purchase')}."
    if rows:
        note += (
            " Those who learnt a piece of news include any who saw it, or were given it by the scenario. How "
            "far it went follows from the assumed chances of talk, and varies widely with the seed."
        )
    return Section(
        title="Social life",
        note=note,
        table=None if table.empty else table,
    )


def claim_sections(run: Run) -> list[Section]:
    """A section for each of the study's claims: the verdict and figures, and then the rules' part in it."""
    note = (
        f"The thresholds are this software's, since the study gives none. '{BY_CONSTRUCTION}' means that the "
        "figures agree with a claim, but that this run's rules left them little room to do otherwise. Such "
        "a result is no evidence for the claim."
    )
    if run.synthetic:
        note += " The city is synthetic, so no verdict here says anything about the real one."
    sections = [Section(title="The study's claims", note=note)]
    for result in (*check_claims(run).itertuples(), check_canal_claim(run)):
        title = f"The study's claim: {result.claim.lower()}"
        sections.append(Section(title=title, note=f"{result.verdict}. {result.found}\n{result.by_rule}"))
    return sections
