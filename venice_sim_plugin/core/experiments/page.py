"""An experiment as one web page. Needs matplotlib."""

from collections.abc import Mapping
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ..config.command import command, shown
from ..reports.charts import COLOURS, line_map, plain
from ..reports.page import Section, write_page
from ..runfile.summary import DISCLAIMER, SYNTHETIC
from ..tables.frames import is_synthetic
from .design import Design
from .findings import FEWER, MORE, WITHIN, Findings
from .trial import MEASURES

_MOST_MAPS, _MOST_CELLS = 12, 24
_INTERVALS = (
    "Each mean has its 95% interval over the seeds. That covers chance alone: not the gaps in the register, "
    "nor any assumption that was not varied."
)


def difference_chart(streets: gpd.GeoDataFrame) -> Figure:
    widths = 0.4 + 3.6 * np.sqrt(streets.delta.abs() / max(1, streets.delta.abs().max()))
    groups = {
        label: (streets[own := streets.change == change], colour, 0.3 if change == WITHIN else widths[own])
        for change, label, colour in (
            (WITHIN, "within seed noise", "#c9c3b8"),
            (
                FEWER,
                "fewer a day (by up to "
                f"{-streets.delta[streets.change == FEWER].to_numpy().min(initial=0):,.0f})",
                COLOURS[1],
            ),
            (
                MORE,
                "more a day (by up to "
                f"{streets.delta[streets.change == MORE].to_numpy().max(initial=0):,.0f})",
                COLOURS[5],
            ),
        )
    }
    return line_map(groups)


def _means_chart(found: Findings) -> Figure | None:
    groups = list(found.means.groupby("measure", sort=False))
    if (count := len(groups[0][1])) > _MOST_CELLS:
        return None
    figure = Figure((9, 0.8 + (0.7 + 0.2 * count) * (lines := -(-len(groups) // 3))), layout="constrained")
    grid = figure.subplots(lines, 3, sharey=True, squeeze=False).ravel()
    for axes, (measure, rows) in zip(grid, groups, strict=False):
        axes.errorbar(
            rows["mean"],
            range(count),
            xerr=(rows[["low", "high"]].T - rows["mean"]).abs(),
            fmt="o",
            ms=3,
            color=COLOURS[1],
        )
        axes.set_yticks(range(count), [plain(", ".join(each)) for each in rows[found.factors].to_numpy()])
        axes.set_title(MEASURES[measure], size=8)
        axes.tick_params(labelsize=7)
        axes.set_ylim(count - 0.5, -0.5)
    for axes in grid[len(groups) :]:
        axes.set_axis_off()
    return figure


def _ranking_chart(ranking: pd.DataFrame) -> Figure:
    shares = ranking.pivot_table("share", "measure", "factor", sort=False).fillna(0) * 100
    figure = Figure((8, 1.4 + 0.3 * len(shares)), layout="constrained")
    axes, reached = figure.subplots(), np.zeros(len(shares))
    for n, name in enumerate(sorted(shares, key=lambda name: (name.startswith("("), -shares[name].sum()))):
        colour = {"(seed)": "#c9c3b8", "(interactions)": "#6b6b6b"}.get(name, COLOURS[n % len(COLOURS)])
        axes.barh(
            [MEASURES[each] for each in shares.index], shares[name], left=reached, label=name, color=colour
        )
        reached = reached + shares[name].to_numpy()
    axes.set(xlim=(0, 100), ylim=(len(shares) - 0.5, -0.5), xlabel="percentage of the variance between runs")
    axes.tick_params(labelsize=8)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False, fontsize=8)
    return figure


def _worded(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(measure=table.measure.map(MEASURES))


def write_findings(
    found: Findings,
    design: Design,
    inputs: Mapping[str, pd.DataFrame],
    credit: str,
    notes: list[str],
    path: Path,
    own_mind: str = "",
) -> None:
    sections = [
        Section(
            "Means",
            _INTERVALS + f" Rows are by {', '.join(found.factors)}." * bool(found.factors),
            _means_chart(found),
            _worded(found.means),
        )
    ]
    if len(found.ranking) and found.factors:
        note = (
            "How much of each measure's variance each setting explains, over the values tried. Wider values "
            "would explain more."
        )
        sections.append(
            Section("Which assumptions matter", note, _ranking_chart(found.ranking), _worded(found.ranking))
        )
    for number, (name, streets) in enumerate(found.maps.items(), 1):
        note = (
            "The change in footfall, seed by seed. Of the streets in colour, about one in twenty may still "
            f"be noise. The map is the layer difference_{number} of maps.gpkg."
        )
        rows = _worded(found.differences[found.differences.comparison == name]).drop(columns="comparison")
        chart = difference_chart(streets) if number <= _MOST_MAPS else None
        sections.append(
            Section(f"{number}. {name}", note, chart, rows.rename(columns={"mean": "difference"}))
        )
    if notes:
        sections.insert(0, Section("Warnings", "\n".join(notes), None, None))
    flags = [
        part
        for name, values in design.factors.items()
        for part in ("--vary", f"{name}={','.join(map(shown, values))}")
    ]
    names = ", ".join(f"{table.attrs.get('name', 'a layer')} ({role})" for role, table in inputs.items())
    repeat = command(
        "experiment",
        design.settings,
        "--data",
        "FOLDER",
        "--out",
        "experiment",
        "--seeds",
        str(design.seeds),
        *flags,
    )
    note = f"The inputs were {names}."
    if own_mind:
        note += f" The detours were chosen by {own_mind}, a mind of the author's own. Give it from Python."
        repeat = ""
    sections.append(Section("To repeat it", note, None, None, repeat))
    notice = f"{DISCLAIMER} {SYNTHETIC * is_synthetic(*inputs.values())}".strip()
    lead = f"{len(found.runs):,} runs: {design.seeds} seeds for each combination. {notice}"
    write_page(
        path,
        f"An experiment on {', '.join(found.factors) or 'the seed'}",
        lead,
        sections,
        f"{notice}\n{credit}",
    )
