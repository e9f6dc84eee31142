"""The methods report: one self-contained page that a referee can read. Needs matplotlib."""

import json
import tomllib
from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from ..analysis.activity import activity_table
from ..analysis.claims import check_claims, known_homes
from ..analysis.flows import parish_flows, place_visits
from ..analysis.footfall import footfall
from ..analysis.people import HOURS_COLUMNS, agent_measures
from ..base.about import DATA
from ..base.feedback import Feedback
from ..base.guard import Target, guard
from ..base.output_kinds import PAGE
from ..base.text import counted, some
from ..config.command import shown
from ..runfile.reading import Run
from ..tables.coordinates import WGS84
from ..tables.frames import text, xy
from .activity_chart import activity_chart
from .charts import COLOURS, bars, dots, line_map
from .methods_sources import repeating, sources, tally
from .page import Section, write_page

_TOP = 12
_CLASSES = (0, 1, 10, 100, 1000, np.inf)


def write_methods(run: Run, path: str | Path, feedback: Feedback) -> None:
    """The model in the ODD protocol's seven parts, the sources, the results, the claims and the limits."""
    guard([Target(Path(path), PAGE)], [run.path])
    words, facts = tomllib.loads((DATA / "report.toml").read_text("utf-8")), _facts(run)

    def filled(paragraphs: list[str]) -> str:
        kept = []
        for each in paragraphs:
            condition, _, rest = each.partition(": ")
            name, equals, value = condition.partition("=")
            if not (equals and name in facts):
                kept.append(each)
            elif facts[name] == value:
                kept.append(rest)
        return "\n".join(each.format_map(facts) for each in kept)

    sections = [
        Section(f"The model: {title}", filled(own), None, None) for title, own in words["odd"].items()
    ]
    for number, part in enumerate(parts := (sources, _results, _social_life, _claims)):
        feedback.progress(number / len(parts))
        sections += part(run)
    sections += [
        Section("Assumptions and limits", filled(words["other"]["limits"]), None, None),
        *repeating(run),
    ]
    lead = (
        f"{run.info['notice']} {run.info['summary'].splitlines()[0]} Made with Venice Sim "
        f"{run.info['version']}."
    )
    write_page(
        Path(path),
        f"Methods report: {run.path.stem}",
        lead,
        sections,
        f"{run.info['notice']}\n{run.info['credit']}",
    )


def _facts(run: Run) -> dict[str, str]:
    settings, agents, lines = run.settings, run.table("agents"), run.table("streets")
    days, resolved = run.table("days"), "links" in run.tables
    merchants = text(agents, "role").isin(["", "merchant"])
    invented, assigned = text(agents, "evidence") == "synthetic", text(agents, "role_basis") == "assigned"
    available, drawn = run.table("sample").available, int((~invented).sum())
    found = int(available.max() if settings.stratify == "none" else available.sum())
    return {name: shown(value) for name, value in asdict(settings).items()} | {
        "people": f"{len(agents):,}",
        "places": f"{len(run.table('places')):,}",
        "street_km": f"{lines.length[lines.means == 'walk'].sum() / 1000:,.1f}",
        "ferry_lines": f"{(lines.means == 'ferry').sum():,}",
        "crs": lines.crs.name,
        "span": counted(settings.days, "day"),
        "days_list": some(
            [f"{row.date} ({', '.join(filter(None, [row.kinds, row.feast]))})" for row in days.itertuples()],
            7,
        ),
        "scenario_title": run.info["scenario_title"] or "none",
        "language": run.info["language"],
        "resolved": "yes" if resolved else "no",
        "rule": settings.method.identity.name if resolved else "",
        "rare": "yes" if resolved and settings.link_rare_names else "no",
        "sampled": "cast" if run.scenario.story.people else "yes" if found > drawn else "no",
        "drawn": f"{drawn:,}",
        "sample": f"{drawn:,} of the {found:,}",
        "assumed": "yes" if assigned.any() else "no",
        "invented": f"{invented.sum():,}",
        "assigned": f"{assigned.sum():,}",
        "ferries": "none"
        if not settings.ferry_limit_m
        else "timed"
        if settings.method.ferries_differ_from_streets
        else "streets",
        "unknown_homes": "in a dwelling drawn nearby" if settings.draw_unknown_homes else "at the shop",
        "homes": tally(text(agents, "home_basis", "as given").mask(invented, "another's household")),
        "personas": tally(text(agents, "persona_by", "as given")),
        "unknown": f"{(merchants & ~known_homes(agents)).sum():,}",
        "own_files": ", ".join(json.loads(run.info["own_assumptions"])) or "none",
        "synthetic": "yes" if run.synthetic else "no",
    }


def _results(run: Run) -> Iterator[Section]:
    people, passing = agent_measures(run), footfall(run)
    streets, days = passing.streets, run.settings.days
    known = people.agent_id.isin(run.table("agents").pipe(lambda each: each.agent_id[known_homes(each)]))
    homes = {"merchant with a known home": xy(people[known]), "anyone else": xy(people[~known])}
    backdrop = xy(streets.set_geometry(streets.centroid))
    yield Section(
        "Where people live", "An unknown home is shown where the run put it.", dots(homes, backdrop), None
    )
    yield Section(
        "Activity", "Weighted up, if the run is a sample.", activity_chart(activity_table(run), run), None
    )
    groups = {}
    for n, (low, high) in enumerate(pairwise(_CLASSES)):
        label = f"{low:,} or more" if n else "under 1"
        colour = ("#d9d4c9", "#f2c572", COLOURS[0], COLOURS[5], "#6b1d00")[n]
        groups[label] = streets[streets.a_day.between(low, high, "left")], colour, 0.3 + 0.45 * n**1.2
    yield Section("Footfall", "Simulated people passing in a day.", line_map(groups), None)
    for title, table in {"bridges": passing.bridges, "landings": passing.landings}.items():
        if len(table):
            note = "Over the whole run. Each is named by the nearest landmark."
            yield Section(f"The busiest {title}", note, None, _with_degrees(table[:_TOP]))
    if len(visits := place_visits(run)[:_TOP]):
        yield Section(
            "The most visited places",
            "Detours and customs together.",
            bars(
                list(
                    visits.label.mask(
                        visits.label.duplicated(keep=False), visits.label + " (" + visits.place_id + ")"
                    )
                ),
                list(visits.visits),
                "visits",
            ),
            None,
        )
    if (text(people, "parish") != "").any() and len(flows := parish_flows(run)):
        within = flows.from_parish == flows.to_parish
        note = (
            f"{flows.trips[within].sum() / flows.trips.sum():.0%} of trips stay within one parish. The "
            "largest other flows:"
        )
        yield Section(
            "Flows between parishes",
            note,
            None,
            flows[~within][["from_parish", "to_parish", "trips", "people"]][:_TOP],
        )
    daily = people[["walked_m", "detours", *HOURS_COLUMNS.values()]] / days
    table = daily.groupby(people.archetype).mean().reset_index()
    yield Section(
        "A day, by archetype", "Means for a person and day, in metres, detours and hours.", None, table
    )


def _social_life(run: Run) -> Iterator[Section]:
    if "milestones" not in run.tables:
        return
    talks = counted(int((run.table("conversations").outcome == "talked").sum()), "conversation")
    knowers = run.table("knowledge").groupby("item_id").size().rename_axis("news")
    yield Section(
        "Social life",
        f"{talks} and {counted(len(run.table('purchases')), 'purchase')}.",
        None,
        knowers.reset_index(name="people who know it at the end") if len(knowers) else None,
    )
    if len(milestones := run.table("milestones")):
        outcomes = milestones.groupby(["milestone", "outcome"], sort=False).size()
        yield Section("The episode's milestones", "", None, outcomes.reset_index(name="people"))


def _with_degrees(points: pd.DataFrame) -> pd.DataFrame:
    where = [f"{north:.5f}, {east:.5f}" for east, north in xy(points.to_crs(WGS84))]
    return pd.DataFrame(points.drop(columns=["geometry", "synthetic"])).assign(
        **{"latitude, longitude": where}
    )


def _claims(run: Run) -> Iterator[Section]:
    for row in check_claims(run).itertuples():
        yield Section(
            f"The study's claim: {row.claim.lower()}",
            f"{row.verdict}. {row.found}\n{row.by_rule}",
            None,
            None,
        )
