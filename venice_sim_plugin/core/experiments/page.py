"""The page on what an experiment found, with its charts. It needs matplotlib."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..base.text import counted, listed_in_words
from ..config.command import changed, command, shown
from ..reports.charts import (
    BLUE,
    COLOURS,
    VERMILION,
    LineGroup,
    chart_label,
    line_map,
    list_rows_downwards,
    tick_whole_numbers,
    titled_figure,
)
from ..reports.page import Section, write_page
from ..reports.unused_settings import without_unused
from ..runfile.summary import DISCLAIMER, SYNTHETIC
from ..tables.frames import is_synthetic
from .changes import FEWER, MORE, WITHIN
from .design import Design
from .findings import Findings
from .measures import MEASURES
from .scenarios import file_name
from .statistics import INTERACTIONS, NOISE

_MOST_MAPS = 12  # later comparisons get only a table
_MOST_COMBINATIONS = 24  # of the settings' values; with more, the means get only a table
_PANELS_ACROSS = 3
_PEOPLE = "people"  # the one measure that counts them
_COUNT_COLUMNS = ("mean", "low", "high", "baseline", "span", "level")  # which are in the measure's own unit
_NOISE_COLOUR = "#c9c3b8"
_CLOSURE_COLOUR = "#a03278"
# The two sources of variance that are not a setting.
_COLOURS_OF_THE_REST = {NOISE: _NOISE_COLOUR, INTERACTIONS: "#6b6b6b"}
_REST_IN_WORDS = {NOISE: "chance", INTERACTIONS: "settings acting together"}
_SMALLEST_P = 0.001  # that a table spells out


def write_findings(
    findings: Findings,
    design: Design,
    inputs: Mapping[str, pd.DataFrame],
    credit: str,
    notes: list[str],
    path: Path,
    own_mind: str = "",
) -> None:
    """Save the `findings` of the experiment of this `design` as a web page at `path`.

    `inputs` are the experiment's tables by role, and `credit` says whose data they are. The `notes` are shown
    first, as warnings. `own_mind` is the name of the user's own mind, if one chose the detours.
    """
    sections = [_means_section(findings)]
    if findings.ranking.share.notna().any():
        sections.append(_ranking_section(findings.ranking))
    if not findings.ranking.empty:
        sections.append(_levels_section(findings.ranking))
    if findings.maps:
        sections.append(_verdicts_section(findings.differences))
    for number, comparison in enumerate(findings.maps, start=1):
        sections.append(_comparison_section(findings, comparison, number))

    portable = _without_folders(design)
    if not {"mind", "personas_by"} & set(design.factors):  # else some of the runs may ask a language model
        portable = replace(portable, settings=without_unused(portable.settings))
    notice = DISCLAIMER
    if is_synthetic(*inputs.values()):
        notice += f" {SYNTHETIC}"
    write_page(
        path,
        "reports/experiment.html",
        credit=f"{notice}\n{credit}",
        factors=findings.factors,
        runs=len(findings.runs),
        seeds=design.seeds,
        notice=notice,
        own_mind=own_mind,
        warnings=notes,
        sections=sections,
        inputs=[f"{table.attrs.get('name', 'a layer')} ({role})" for role, table in inputs.items()],
        code_to_repeat=_python_call(portable) if own_mind else _command_line(portable),
    )


def _with_measures_in_words(table: pd.DataFrame) -> pd.DataFrame:
    """The table, with each measure's description in place of its short name, and people in whole numbers."""
    if "seeds" in table and table.seeds.nunique() == 1:  # the head of the page gives their number
        table = table.drop(columns="seeds")
    counts_people = table.measure == _PEOPLE
    for column in table.columns.intersection(_COUNT_COLUMNS):
        cells = zip(table[column], counts_people & table[column].notna(), strict=True)
        values = [round(value) if is_count else value for value, is_count in cells]
        table = table.assign(**{column: pd.Series(values, index=table.index, dtype=object)})
    return table.assign(measure=table.measure.map(MEASURES))


def _means_section(findings: Findings) -> Section:
    """Each measure's mean over the seeds, for each combination of the settings' values."""
    note = (
        "Each mean has its 95% interval over the seeds. That covers chance alone: not the gaps in the "
        "register, nor any assumption that was not varied."
    )
    if findings.factors:
        note += f" Rows are by {', '.join(findings.factors)}."
    return Section(
        title="Means",
        note=note,
        chart=_means_chart(findings.means, findings.factors),
        table=_with_measures_in_words(findings.means),
    )


def _means_chart(means: pd.DataFrame, factors: list[str]) -> Figure | None:
    """A panel for each measure, with a row for each combination. None if there are too many to read."""
    measures = list(means.measure.unique())
    combinations = len(means) // len(measures)
    if combinations > _MOST_COMBINATIONS:
        return None

    panels_down = math.ceil(len(measures) / _PANELS_ACROSS)
    panel_height_inches = 0.7 + 0.2 * combinations
    title = "Means over the seeds, with their 95% intervals"
    if factors:
        title += f", by {listed_in_words(factors)}"
    figure = titled_figure(title, width_inches=9, height_inches=1.1 + panel_height_inches * panels_down)
    panels = figure.subplots(panels_down, _PANELS_ACROSS, sharey=True, squeeze=False).ravel()
    for measure, axes in zip(measures, panels, strict=False):
        _draw_means(axes, means[means.measure == measure], factors, title=MEASURES[measure])
        if measure == _PEOPLE:
            tick_whole_numbers(axes.xaxis)
    for spare_axes in panels[len(measures) :]:
        spare_axes.set_axis_off()
    return figure


def _draw_means(axes: Axes, means: pd.DataFrame, factors: list[str], *, title: str) -> None:
    """Draw one measure's means as dots, each on a line that spans its interval."""
    rows = range(len(means))
    reach_below = (means["mean"] - means.low).abs()
    reach_above = (means.high - means["mean"]).abs()
    axes.errorbar(means["mean"], rows, xerr=[reach_below, reach_above], fmt="o", markersize=3, color=BLUE)
    labels = [chart_label(", ".join(values)) for values in means[factors].to_numpy()]
    axes.set_yticks(rows, labels=labels)
    axes.set_title(title, size=8)
    axes.tick_params(labelsize=7)
    list_rows_downwards(axes, len(means), margin=0.5)


def _ranking_section(ranking: pd.DataFrame) -> Section:
    """Which of the varied settings make the most difference to each measure."""
    shares = ranking.dropna(subset="share").drop(columns=["level", "level_sd"])
    return Section(
        title="Which assumptions matter",
        note=(
            "How much of each measure's variance each setting explains, among runs with the same seed and "
            f"over the values tried. Wider values would explain more. Chance, or {NOISE} in the table, is "
            "how far the settings' effects differ from one seed to another."
        ),
        chart=_ranking_chart(shares),
        table=_with_measures_in_words(shares),
    )


def _ranking_chart(ranking: pd.DataFrame) -> Figure:
    """A bar for each measure, divided among the factors by the share of its variance that each explains."""
    shares = ranking.pivot_table(values="share", index="measure", columns="factor", sort=False)
    percentages = shares.fillna(0) * 100
    weightiest_first = sorted(percentages.columns, key=lambda factor: -percentages[factor].sum())
    varied_settings = [factor for factor in weightiest_first if factor not in _COLOURS_OF_THE_REST]
    the_rest = [factor for factor in weightiest_first if factor in _COLOURS_OF_THE_REST]

    title = "How much of each measure's variance within a seed each setting explains"
    figure = titled_figure(title, width_inches=8, height_inches=1.7 + 0.3 * len(percentages))
    axes = figure.subplots()
    labels = [MEASURES[measure] for measure in percentages.index]
    filled_so_far = np.zeros(len(percentages))
    for index, factor in enumerate(varied_settings + the_rest):
        colour = _COLOURS_OF_THE_REST.get(factor, COLOURS[index % len(COLOURS)])
        label = _REST_IN_WORDS.get(factor, factor)
        axes.barh(labels, percentages[factor], left=filled_so_far, label=label, color=colour)
        filled_so_far = filled_so_far + percentages[factor].to_numpy()

    axes.set(xlim=(0, 100), xlabel="percentage of the variance between runs with the same seed")
    list_rows_downwards(axes, len(percentages), margin=0.5)
    axes.tick_params(labelsize=8)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False, fontsize=8)
    return figure


def _levels_section(ranking: pd.DataFrame) -> Section:
    """How far each measure moves from seed to seed, in all the seed's runs alike."""
    levels = ranking.drop_duplicates("measure")[["measure", "level", "level_sd", "seeds"]]
    levels.insert(3, "as a percentage", 100 * levels.level_sd / levels.level)
    return Section(
        title="How much the level moves from seed to seed",
        note=(
            "Another seed gives other people, and so raises or lowers a measure in all its runs. That makes "
            "the level of any single run uncertain, but drops out of the comparisons."
        ),
        table=_with_measures_in_words(levels).rename(columns={"level_sd": "standard deviation"}),
    )


def _verdicts_section(differences: pd.DataFrame) -> Section:
    """How to read the comparisons that follow."""
    return Section(
        title="Which differences are more than chance",
        note=(
            f"The tables below test {counted(differences.p_value.count(), 'difference')}. Each has its 95% "
            "interval and its p_value, which judge it as if it were the only one. But among many, some pass "
            "such a test by luck. So p_adjusted allows for their number, by Holm's method, and a difference "
            "is beyond noise only if that is under 0.05. If nothing had any effect, at most one experiment "
            "in twenty would then show a difference beyond noise.\n"
            "That is why an interval can exclude zero, and the difference still be within noise. Within "
            "noise means not shown, and not that there is no effect: more seeds may settle it."
        ),
    )


def _comparison_section(findings: Findings, comparison: str, number: int) -> Section:
    """How one value of the first setting differs from its first value: in footfall, and in each measure."""
    differences = findings.differences[findings.differences.comparison == comparison]
    table = _with_measures_in_words(differences).drop(columns="comparison")
    for column in ("p_value", "p_adjusted"):
        table[column] = table[column].map(_p_in_words)
    table["beyond_noise"] = table.beyond_noise.map({True: "yes", False: "no"})
    return Section(
        title=f"{number}. {comparison}",
        note=(
            "The change in footfall, seed by seed. Of the streets in colour, about one in twenty may still "
            f"be noise. The map is the layer difference_{number} of maps.gpkg."
        ),
        chart=_difference_map(findings.maps[comparison], findings.areas[comparison], comparison)
        if number <= _MOST_MAPS
        else None,
        table=table.rename(columns={"mean": "difference"}),
    )


def _p_in_words(p_value: float) -> str:
    if math.isnan(p_value):
        return ""
    return f"under {_SMALLEST_P}" if p_value < _SMALLEST_P else f"{p_value:.3f}"


def _difference_map(streets: gpd.GeoDataFrame, areas: gpd.GeoDataFrame, comparison: str) -> Figure:
    """A map of where fewer and more people pass. The greater a street's change, `delta`, the wider it is."""
    share_of_greatest = streets.delta.abs() / max(1, streets.delta.abs().max())
    widths = 0.4 + 3.6 * np.sqrt(share_of_greatest)  # from 0.4 to 4 points
    has_fewer = streets.change == FEWER
    has_more = streets.change == MORE
    greatest_fall = -streets.delta[has_fewer].to_numpy().min(initial=0)
    greatest_rise = streets.delta[has_more].to_numpy().max(initial=0)

    unchanged = LineGroup(
        label="within seed noise", lines=streets[streets.change == WITHIN], colour=_NOISE_COLOUR, width=0.3
    )
    quieter = LineGroup(
        label=f"fewer (by up to {math.ceil(greatest_fall):,})",
        lines=streets[has_fewer],
        colour=BLUE,
        width=widths[has_fewer],
    )
    busier = LineGroup(
        label=f"more (by up to {math.ceil(greatest_rise):,})",
        lines=streets[has_more],
        colour=VERMILION,
        width=widths[has_more],
    )
    groups = [unchanged, quieter, busier]
    if len(areas):
        outlines = gpd.GeoDataFrame(geometry=areas.boundary.explode(index_parts=False))
        groups.append(
            LineGroup(label="closed, or under curfew", lines=outlines, colour=_CLOSURE_COLOUR, width=1.5)
        )
    return line_map(groups, title=f"The change in footfall: {comparison}", unit="passers-by a day")


def _without_folders(design: Design) -> Design:
    """The design with each scenario under its file's name, by which it is found in the data folder."""
    factors = dict(design.factors)
    chosen = file_name(design.settings.scenario)
    if "scenario" in factors:
        factors["scenario"] = [file_name(scenario) for scenario in factors["scenario"]]
        if factors == {"scenario": ["", chosen]} and "," in chosen:
            factors = {}  # which means the same, and --vary would split the name
        else:
            chosen = ""
    return replace(design, settings=replace(design.settings, scenario=chosen), factors=factors)


def _command_line(design: Design) -> str:
    """The command that runs the experiment again. FOLDER stands for wherever its inputs lie."""
    arguments = ["--data", "FOLDER", "--out", "experiment", "--seeds", str(design.seeds)]
    for setting, values in design.factors.items():
        listed_values = ",".join(shown(value) for value in values)
        arguments += ["--vary", f"{setting}={listed_values}"]
    return command("experiment", design.settings, *arguments)


def _python_call(design: Design) -> str:
    """The Python that runs the experiment again with a mind, which the reader puts in place of the dots."""
    vary = {setting: list(values) for setting, values in design.factors.items()}
    settings = ", ".join(f"{name}={value!r}" for name, value in changed(design.settings).items())
    return (
        "from venice_sim import api\n"
        f"api.run_experiment('experiment', {vary!r}, seeds={design.seeds}, data='FOLDER', "
        f"settings=api.Settings({settings}), mind=...)"
    )
