"""What an experiment found."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd

from .statistics import discoveries, interval, ranking, summarised
from .trial import MEASURES

MORE, FEWER, WITHIN = "more", "fewer", "within noise"
_ENOUGH_SEEDS = 10


@dataclass(frozen=True)
class Findings:
    """`low` and `high` bound a mean's 95% interval over the seeds.

    `differences` and `maps` compare each later value of the first factor with its first, seed by seed.
    """

    factors: list[str]
    runs: pd.DataFrame
    means: pd.DataFrame
    differences: pd.DataFrame
    ranking: pd.DataFrame
    maps: dict[str, gpd.GeoDataFrame]  # of footfall a day, by comparison

    def cautions(self) -> Iterator[str]:
        if (seeds := self.runs.seed.nunique()) < _ENOUGH_SEEDS:
            yield f"With only {seeds} seeds, real effects will pass for noise. Take {_ENOUGH_SEEDS} or more."
        for name in self.factors:
            others = [*(each for each in self.factors if each != name), "seed"]
            if self.runs.groupby(others)[list(self.means.measure.unique())].nunique().max(axis=None) < 2:
                yield f"{name} changed no measure in any run. Check that it applies with your other settings."
        for row in self.differences[
            (self.differences.measure == "people") & (self.differences["mean"] != 0)
        ].itertuples():
            sizes = f"{row.baseline + row.mean:,.0f} people with {row.baseline:,.0f}"
            yield f"'{row.comparison}' compares {sizes}, so its map mostly shows that."

    def __str__(self) -> str:
        lines = [f"{len(self.runs):,} runs, over {self.runs.seed.nunique()} seeds."]
        for number, (name, streets) in enumerate(self.maps.items(), 1):
            km = streets.length.groupby(streets.change).sum().reindex([MORE, FEWER], fill_value=0) / 1000
            change = f"more people on {km[MORE]:.1f} km of street, fewer on {km[FEWER]:.1f} km"
            if not km.any():
                change = "no single street's change can be told from chance; the measures may still differ"
            lines.append(f"{number}. {name}: {change}.")
        return "\n".join(lines)


def findings(
    cells: list[dict[str, str]], seeds: list[int], results: list[dict[str, Any]], streets: gpd.GeoDataFrame
) -> Findings:
    """The three lists have an entry for each run, cell after cell."""
    factors, figures = list(cells[0]), pd.DataFrame([each["measures"] for each in results], dtype=float)
    measures = [name for name in MEASURES if figures[name].fillna(0).any()]
    runs = pd.concat(
        [pd.DataFrame(cells, figures.index, dtype=object).assign(seed=seeds), figures[measures]], axis=1
    )
    rows: dict[tuple[str, ...], list[int]] = {}
    for number, values in enumerate(cells):
        rows.setdefault(tuple(values.values()), []).append(number)
    passing, means, differences, maps = np.array([each["footfall"] for each in results]), [], [], {}
    for cell, own in rows.items():
        labels = pd.DataFrame([cell] * len(measures), columns=factors, dtype=object)
        means.append(pd.concat([labels, _possible(summarised(runs.loc[own, measures]))], axis=1))
        if factors and (base := rows[cells[0][factors[0]], *cell[1:]]) is not own:
            name = f"{factors[0]} {cell[0]} against {cells[0][factors[0]]}"
            name += "".join(
                f", {factor} {value}" for factor, value in zip(factors[1:], cell[1:], strict=True)
            )
            table = summarised(runs.loc[own, measures] - runs.loc[base, measures].to_numpy())
            table.insert(0, "comparison", name)
            table.insert(2, "baseline", runs.loc[base, measures].mean().to_numpy())
            differences.append(table.assign(beyond_noise=(table.low > 0) | (table.high < 0)))
            maps[name] = _difference_map(passing[base], passing[own], streets).assign(comparison=name)
    columns = ["comparison", "measure", "baseline", "mean", "low", "high", "beyond_noise"]
    return Findings(
        factors,
        runs,
        pd.concat(means, ignore_index=True),
        pd.concat(differences, ignore_index=True) if differences else pd.DataFrame(columns=columns),
        ranking(runs, factors, measures),
        maps,
    )


def _possible(means: pd.DataFrame) -> pd.DataFrame:
    """No measure is below 0, and no percentage above 100."""
    most = np.where(means.measure.map(MEASURES).str.startswith("Percentage"), 100, np.inf)
    return means.assign(low=means.low.clip(lower=0), high=means.high.clip(upper=most))


def _difference_map(before: np.ndarray, after: np.ndarray, streets: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    mean, half, p = interval(after - before, counts=True)
    used, beyond = (before + after).any(axis=0), np.zeros(len(mean), bool)
    beyond[used] = discoveries(p[used])
    figures = {"baseline": before.mean(axis=0), "delta": mean, "low": mean - half, "high": mean + half}
    return streets[["line_id", "synthetic", "geometry"]].assign(
        **{name: values.round(2) for name, values in figures.items()},
        change=np.where(beyond, np.where(mean > 0, MORE, FEWER), WITHIN).astype(object),
    )
