"""Compares two run files, street by street and by an experiment's measures."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd

from ..analysis.footfall import street_footfall
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.guard import geopackage_target, guard
from ..base.output_kinds import DIFFERENCE_MAPS
from ..base.text import counted
from ..runfile.reading import Run, read_run
from .changes import FEWER, MORE, UNCHANGED
from .comparison_file import FERRIES, Comparison, read_comparison
from .comparison_writing import Comparisons, ferry_lines, write_comparisons
from .findings import DIFFERENCE_COLUMNS, areas_drawn
from .measures import measures_of_file
from .shared_streets import are_one_city, are_the_same, joined, on_foot, passes_along

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_NO_INTERVALS = (
    "With one run on each side there are no intervals, and any difference may be chance. To tell, run an "
    "experiment over several seeds."
)


def compare_runs(
    baseline: str | Path | Run,
    other: str | Path | Run,
    out: str | Path,
    *,
    baseline_name: str = "",
    other_name: str = "",
    feedback: Feedback = SILENT,
) -> Comparison:
    """Write how the run `other` differs from the run `baseline` to the GeoPackage `out`, and return that.

    The file is of the same kind as an experiment's maps.gpkg, but has no intervals. The runs may differ in
    their streets, days, people and coordinate system, but not in their city. In the title each goes by its
    file's name, unless it is given another.

    >>> print(compare_runs("open.gpkg", "closed.gpkg", "difference.gpkg"))
    """
    before, after = (run if isinstance(run, Run) else read_run(run) for run in (baseline, other))
    target = geopackage_target(out, DIFFERENCE_MAPS, "A comparison")
    guard([target], [before.path, after.path])
    title = _title(baseline_name.strip() or before.path.stem, other_name.strip() or after.path.stem)

    streets = _difference_map(before, after, feedback).assign(comparison=title)
    differences = _differences(before, after).assign(comparison=title)
    feedback.progress(0.9)
    areas = [table for run in (before, after) for table in _table_if_any(run, "scenario_areas", streets)]
    base_map = {}
    for name in ("land", "shore", "names"):
        tables = _table_if_any(before, name, streets) or _table_if_any(after, name, streets)
        if tables:
            base_map[name] = tables[0]
    base_map[FERRIES] = ferry_lines(before.table("streets"))
    cautions = _cautions(before, after)
    for caution in cautions:
        feedback.warn(caution)

    comparisons = Comparisons(
        maps={title: streets},
        areas={title: areas_drawn(areas)},
        scenarios={title: after.info["scenario_title"]} if _adds_only_a_scenario(before, after) else {},
        baselines={title: before.settings},
        differences=differences,
        base_map=base_map,
        seeds=1,
        synthetic=before.synthetic,
        is_venetian=before.is_venetian,
        cautions=cautions,
        credit=" ".join(dict.fromkeys(run.info["credit"] for run in (before, after))),
    )
    feedback.check()
    write_comparisons(comparisons, target.path)
    return read_comparison(target.path)


def _title(baseline_name: str, other_name: str) -> str:
    if baseline_name == other_name:
        baseline_name += " (the baseline)"
    return f"{other_name} against {baseline_name}"


def _adds_only_a_scenario(before: Run, after: Run) -> bool:
    """Whether the second run is the first with a scenario, and otherwise the same."""
    has_same_sources = all(before.info[key] == after.info[key] for key in ("inputs", "own_assumptions"))
    return has_same_sources and before.settings == replace(after.settings, scenario="")


def _table_if_any(run: Run, name: str, streets: gpd.GeoDataFrame) -> list[gpd.GeoDataFrame]:
    """A list of that table of the run, in the streets' coordinate system. It is empty if there is none."""
    return [run.table(name).to_crs(streets.crs)] if name in run.tables else []


def _difference_map(before: Run, after: Run, feedback: Feedback) -> gpd.GeoDataFrame:
    """The streets of both runs, with their change in footfall a day, in the baseline's coordinate system."""
    own_streets = [on_foot(run.table("streets")) for run in (before, after)]
    if before.synthetic != after.synthetic or not are_one_city(*own_streets):
        raise InputError(
            f"{before.path.name} and {after.path.name} are runs of different cities, so their streets cannot "
            "be compared. Choose two runs of one city."
        )
    streets = own_streets[0][["line_id", "geometry"]]
    others = own_streets[1].to_crs(streets.crs)
    share_their_streets = are_the_same(streets, others)
    if not share_their_streets:
        streets = joined(streets, others)

    a_day = []
    for run, its_streets in zip((before, after), own_streets, strict=True):
        feedback.check()
        walks = on_foot(run.table("trips"))
        if share_their_streets:
            passes = street_footfall(its_streets, walks, run.table("agents")).footfall.to_numpy()
        else:
            passes = passes_along(streets, walks.to_crs(streets.crs))
        a_day.append(passes / run.settings.days)
        feedback.progress(0.35 * len(a_day))

    delta = (a_day[1] - a_day[0]).round(2)
    return streets.assign(
        synthetic=before.synthetic,
        is_venetian=before.is_venetian,
        baseline=a_day[0].round(2),
        delta=delta,
        low=np.nan,
        high=np.nan,
        change=np.select([delta > 0, delta < 0], [MORE, FEWER], UNCHANGED).astype(object),
    )


def _differences(before: Run, after: Run) -> pd.DataFrame:
    """The change in each measure that is not 0 in both runs. The columns about noise stay empty."""
    measured = pd.DataFrame([measures_of_file(before), measures_of_file(after)], dtype=float)
    measured = measured.loc[:, measured.fillna(0).any()]
    baseline, other = measured.to_numpy()
    table = pd.DataFrame({"measure": measured.columns, "baseline": baseline, "mean": other - baseline})
    return table.assign(seeds=1).reindex(columns=DIFFERENCE_COLUMNS)


def _cautions(before: Run, after: Run) -> list[str]:
    """What a reader should know before trusting the comparison."""
    cautions = [_NO_INTERVALS]
    people_before, people_after = (run.agent_count for run in (before, after))
    if people_before != people_after:
        cautions.append(
            f"The run has {counted(people_after, 'person', 'people')} and the baseline {people_before:,}. "
            "Footfall is not scaled by that, so the map partly shows it."
        )
    weekdays_before, weekdays_after = (_weekday_shares(run) for run in (before, after))
    if weekdays_before != weekdays_after:
        cautions.append(
            f"The run covers {_days_in_words(after)}, and the baseline {_days_in_words(before)}. Days of the "
            "week differ in their customs, so the map partly shows that."
        )
    return cautions


def _weekdays(run: Run) -> list[str]:
    """The day of the week of each of the run's days."""
    settings = run.settings
    return [_WEEKDAYS[(settings.first_day + timedelta(days=day)).weekday()] for day in range(settings.days)]


def _weekday_shares(run: Run) -> dict[str, float]:
    weekdays = _weekdays(run)
    return {weekday: count / len(weekdays) for weekday, count in Counter(weekdays).items()}


def _days_in_words(run: Run) -> str:
    """Such as "a Wednesday", or "3 days from a Wednesday"."""
    first, *later = _weekdays(run)
    return f"{1 + len(later)} days from a {first}" if later else f"a {first}"
