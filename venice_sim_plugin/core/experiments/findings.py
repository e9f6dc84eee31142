"""What an experiment found: means, differences from the baseline, and maps of those."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.text import counted
from ..config.settings import Settings
from ..tables.geometry import located
from .changes import FEWER, MORE, WITHIN
from .design import PlannedRun
from .measure_names import MEASURES, PEOPLE, PERCENTAGES
from .measures import Figures
from .statistics import discoveries, interval, paired_differences, ranking, summarised, with_verdicts

_ENOUGH_SEEDS = 10
_SEE_THE_MEASURES = "; the measures may still differ"
_SWITCHED_ON = ("on", "true")
_MEAN_COLUMNS = ["measure", "mean", "low", "high", "seeds"]
DIFFERENCE_COLUMNS = [
    *("comparison", "measure", "baseline", "mean", "low", "high"),
    *("beyond_noise", "p_value", "p_adjusted", "seeds"),
]


@dataclass(frozen=True)
class Findings:
    """An experiment's tables and maps. `low` and `high` bound a mean's 95% interval over the seeds.

    `differences` and `maps` compare each later value of the first factor with its first, seed by seed. A
    difference is `beyond_noise` if its p-value stays under 0.05 when it is adjusted for the whole table.
    """

    factors: list[str]  # the settings that were varied
    runs: pd.DataFrame  # each run's values, seed and measures
    means: pd.DataFrame  # of each measure, for each combination of values
    differences: pd.DataFrame
    ranking: pd.DataFrame  # of the factors, by their share of each measure's variance within seeds
    maps: dict[str, gpd.GeoDataFrame]  # of footfall a day, by comparison
    areas: dict[str, gpd.GeoDataFrame]  # of the scenarios on either side, by comparison
    sides: dict[str, tuple[Settings, Settings]]  # of each comparison's baseline, and of its other side

    def cautions(self) -> Iterator[str]:
        """What a reader should know before trusting the findings."""
        seeds = self.runs.seed.nunique()
        if seeds < _ENOUGH_SEEDS:
            yield f"With only {seeds} seeds, real effects will pass for noise. Take {_ENOUGH_SEEDS} or more."
        for name in self.factors:
            if not self._has_effect(name):
                yield f"{name} changed no measure in any run. Check that it applies with your other settings."
        partial = self.means[self.means.seeds.between(1, seeds - 1)]
        for measure in partial.measure.unique():
            yield f"'{MEASURES[measure]}' is missing in some runs, so its figures rest on fewer seeds."
        differences = self.differences
        for row in differences[(differences.measure == PEOPLE) & (differences["mean"] != 0)].itertuples():
            sizes = f"{row.baseline + row.mean:,.0f} people with {row.baseline:,.0f}"
            yield f"'{row.comparison}' compares {sizes}, so its map mostly shows that."

    def _has_effect(self, factor: str) -> bool:
        """Whether any two runs that differ only in this factor differ in any measure."""
        all_else = [*(name for name in self.factors if name != factor), "seed"]
        measures = list(self.means.measure.unique())
        return bool(self.runs.groupby(all_else)[measures].nunique().max(axis=None) > 1)

    def __str__(self) -> str:
        lines = [f"{len(self.runs):,} runs, over {self.runs.seed.nunique()} seeds."]
        for number, (comparison, streets) in enumerate(self.maps.items(), 1):
            on_streets = change_in_words(streets).removesuffix(_SEE_THE_MEASURES)
            lines += [f"{number}. {comparison}: {on_streets}.", *self._measures_in_words(comparison)]
        return "\n".join(lines)

    def _measures_in_words(self, comparison: str) -> list[str]:
        """A line for each measure whose difference is beyond noise, and one for the others."""
        rows = self.differences[self.differences.comparison == comparison]
        lines = [
            f"   {MEASURES[row.measure]}: {'up' if row.mean > 0 else 'down'} by {figure(abs(row.mean))} from "
            f"{figure(row.baseline)}, beyond noise."
            for row in rows[rows.beyond_noise].itertuples()
        ]
        if undecided := (~rows.beyond_noise & (rows["mean"].abs() > 0)).sum():
            differ = counted(int(undecided), "measure differs", "measures differ")
            lines.append(f"   {differ} within noise, which more seeds may settle.")
        return lines


def figure(number: float) -> str:
    """A number to three significant figures, with no exponent."""
    return str(np.format_float_positional(number, precision=3, fractional=False, trim="-"))


def change_in_words(streets: gpd.GeoDataFrame) -> str:
    """On how much street a difference map has more footfall, and on how much less."""
    km = streets.length.groupby(streets.change).sum().reindex([MORE, FEWER], fill_value=0) / 1000
    if km.any():
        return f"more footfall on {km[MORE]:.1f} km of street, less on {km[FEWER]:.1f} km"
    if (streets.change == WITHIN).any():
        return f"no single street's change can be told from chance{_SEE_THE_MEASURES}"
    return "every street has the same footfall as in the baseline"


def areas_drawn(tables: Sequence[gpd.GeoDataFrame]) -> gpd.GeoDataFrame:
    """The rows of some tables `scenario_areas` that have a shape. One that several share is listed once."""
    drawn = [table[located(table)] for table in tables if located(table).any()]
    if not drawn:
        return gpd.GeoDataFrame(geometry=[])
    areas = pd.concat(drawn, ignore_index=True)
    described = pd.concat([areas[["name", "what", "period"]], areas.bounds.round()], axis=1)
    return areas[~described.duplicated()]


def draw_findings(
    planned: list[PlannedRun],
    figures: list[Figures],
    streets: gpd.GeoDataFrame,
    areas_by_scenario: Mapping[str, gpd.GeoDataFrame],
) -> Findings:
    """The findings from the `figures` of each planned run."""
    factors = list(planned[0].values)
    measured = pd.DataFrame([run["measures"] for run in figures], dtype=float)
    measures = [name for name in MEASURES if measured[name].fillna(0).any()]  # but for those always 0
    grid = pd.DataFrame([run.values for run in planned], measured.index, dtype=object)
    runs = pd.concat([grid.assign(seed=[run.settings.seed for run in planned]), measured[measures]], axis=1)
    footfall = np.array([run["footfall"] for run in figures])

    # Each combination of values has a row of `runs` for each seed, in the same order of seeds.
    rows_by_values: dict[tuple[str, ...], list[int]] = {}
    for row, run in enumerate(planned):
        rows_by_values.setdefault(tuple(run.values.values()), []).append(row)
    first_values = next(iter(rows_by_values))

    means = []
    differences = []
    maps = {}
    areas = {}
    sides = {}
    for values, rows in rows_by_values.items():
        labels = pd.DataFrame([values] * len(measures), columns=factors, dtype=object)
        own_means = _within_bounds(summarised(runs.loc[rows, measures]))[_MEAN_COLUMNS]
        means.append(pd.concat([labels, own_means], axis=1))

        baseline_values = (*first_values[:1], *values[1:])  # the same but for the first factor
        if values != baseline_values:
            baseline_rows = rows_by_values[baseline_values]
            comparison = _comparison_name(factors, values, baseline_values)
            paired = paired_differences(runs.loc[baseline_rows, measures], runs.loc[rows, measures])
            differences.append(paired.assign(comparison=comparison))
            changes = _difference_map(footfall[baseline_rows], footfall[rows], streets)
            maps[comparison] = changes.assign(comparison=comparison)
            sides[comparison] = (planned[baseline_rows[0]].settings, planned[rows[0]].settings)
            areas[comparison] = areas_drawn([areas_by_scenario[side.scenario] for side in sides[comparison]])

    return Findings(
        factors=factors,
        runs=runs,
        means=pd.concat(means, ignore_index=True),
        differences=_judged_together(differences),
        ranking=ranking(runs, factors, measures),
        maps=maps,
        areas=areas,
        sides=sides,
    )


def _comparison_name(factors: list[str], values: tuple[str, ...], baseline_values: tuple[str, ...]) -> str:
    """Such as "ferry_limit_m 0 against 550, preset default", or "rialto-closed against none"."""
    parts = [_contrast(factors[0], values[0], baseline_values[0])]
    parts += [_condition(factor, value) for factor, value in zip(factors[1:], values[1:], strict=True)]
    return ", ".join(parts)


def _contrast(factor: str, value: str, baseline_value: str) -> str:
    """Two values of a factor in words."""
    if factor == "scenario":
        return f"{value} against {baseline_value}"
    if factor == "use_corrections":
        return f"{_condition(factor, value)} against {_with_or_without(baseline_value)}"
    return f"{_condition(factor, value)} against {baseline_value}"


def _condition(factor: str, value: str) -> str:
    """One value of a factor in words."""
    if factor == "use_corrections":
        return f"{_with_or_without(value)} corrections"
    return f"{factor} {value}"


def _with_or_without(switch: str) -> str:
    return "with" if switch in _SWITCHED_ON else "without"


def _judged_together(differences: list[pd.DataFrame]) -> pd.DataFrame:
    """The differences of all the comparisons as one table, with verdicts that allow for its size."""
    if not differences:
        return pd.DataFrame(columns=DIFFERENCE_COLUMNS)
    return with_verdicts(pd.concat(differences, ignore_index=True))[DIFFERENCE_COLUMNS]


def _within_bounds(means: pd.DataFrame) -> pd.DataFrame:
    """The intervals cut to what is possible: no measure is below 0, and no percentage above 100."""
    most = np.where(means.measure.isin(PERCENTAGES), 100, np.inf)
    return means.assign(low=means.low.clip(lower=0), high=means.high.clip(upper=most))


def _difference_map(before: np.ndarray, after: np.ndarray, streets: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The streets with their change in footfall. Both arrays have a row a seed, and a column a street."""
    mean, half_width, p_value = interval(after - before, counts=True)
    is_used = (before + after).any(axis=0)  # streets that nobody walks would only dilute the test
    beyond_noise = np.zeros(len(mean), bool)
    beyond_noise[is_used] = discoveries(p_value[is_used])
    direction = np.where(mean > 0, MORE, FEWER)
    return streets[["line_id", "synthetic", "geometry"]].assign(
        baseline=before.mean(axis=0).round(2),
        delta=mean.round(2),
        low=(mean - half_width).round(2),
        high=(mean + half_width).round(2),
        change=np.where(beyond_noise, direction, WITHIN).astype(object),
    )
