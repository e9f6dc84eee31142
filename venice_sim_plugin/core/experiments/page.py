"""The page on what an experiment found, with its charts. It needs matplotlib."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..base.text import counted
from ..config.assumptions import Assumptions
from ..config.command import changed, command, shown
from ..config.numbers import find_number
from ..config.settings import SPECS
from ..reports.page import Section, write_page
from ..reports.unused_settings import without_unused
from ..runfile.summary import DISCLAIMER, SYNTHETIC
from ..tables.frames import is_synthetic
from .charts import difference_map, means_chart, ranking_chart
from .citation import cite_experiment
from .design import Design
from .findings import Findings
from .measure_names import MEASURES, PEOPLE
from .scenarios import file_name
from .statistics import NOISE

_MOST_MAPS = 12  # later comparisons get only a table
_COUNT_COLUMNS = ("mean", "low", "high", "baseline", "span", "level")  # which are in the measure's own unit
_SMALLEST_P = 0.001  # that a table spells out


def write_findings(
    findings: Findings,
    design: Design,
    path: Path,
    *,
    inputs: Mapping[str, pd.DataFrame],
    assumptions: Assumptions,
    credit: str,
    notes: list[str],
    own_mind: str = "",
) -> None:
    """Save the `findings` of the experiment of this `design` as a web page at `path`.

    `inputs` are the experiment's tables by role, and `credit` says whose data they are. The `notes` are shown
    first, as warnings. `own_mind` is the name of the user's own mind, if one chose the detours.
    """
    sections = [_summary_section(findings, assumptions), _means_section(findings)]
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
    write_code = _python_call if own_mind else _command_line
    notice = DISCLAIMER
    if is_synthetic(*inputs.values()):
        notice += f" {SYNTHETIC}"
    write_page(
        path,
        "reports/experiment.html",
        credit=f"{notice}\n{credit}",
        citation=cite_experiment(findings, design, inputs, assumptions),
        replaced_assumptions=list(assumptions.replaced),
        runs=len(findings.runs),
        seeds=design.seeds,
        notice=notice,
        own_mind=own_mind,
        warnings=notes,
        sections=sections,
        inputs=[f"{table.attrs.get('name', 'a layer')} ({role})" for role, table in inputs.items()],
        code_to_repeat=write_code(portable, own_assumptions=bool(assumptions.replaced)),
    )


def _with_measures_in_words(table: pd.DataFrame) -> pd.DataFrame:
    """The table, with each measure's description in place of its short name, and people in whole numbers."""
    if "seeds" in table and table.seeds.nunique() == 1:  # the head of the page gives their number
        table = table.drop(columns="seeds")
    counts_people = table.measure == PEOPLE
    for column in table.columns.intersection(_COUNT_COLUMNS):
        cells = zip(table[column], counts_people & table[column].notna(), strict=True)
        values = [round(value) if is_count else value for value, is_count in cells]
        table = table.assign(**{column: pd.Series(values, index=table.index, dtype=object)})
    return table.assign(measure=table.measure.map(MEASURES))


def _summary_section(findings: Findings, assumptions: Assumptions) -> Section:
    """What was found, and where each varied number of the assumptions is explained."""
    places = [_where_written(name, assumptions) for name in findings.factors if name not in SPECS]
    return Section(title="In short", note="\n".join([str(findings), *places]))


def _where_written(key: str, assumptions: Assumptions) -> str:
    number = find_number(assumptions, key)
    line = assumptions.texts[number.file].count("\n", 0, number.span.start) + 1
    explained_by = "The comments in that file say" if number.file.endswith(".toml") else "The manual says"
    return (
        f"{key} is a number of the assumptions, on line {line} of {number.file}, where it is {number.value}. "
        f"{explained_by} what it means. For where the files are, see docs/assumptions.md."
    )


def _means_section(findings: Findings) -> Section:
    """Each measure's mean over the seeds, for each combination of the settings' values."""
    note = (
        "Each mean has its 95% interval over the seeds. That covers chance alone: not the gaps in the "
        "register, nor any assumption that was not varied. Intervals that overlap do not show that two means "
        "are alike: the comparisons below are sharper, since they pair runs by seed."
    )
    if findings.factors:
        note += f" Rows are by {', '.join(findings.factors)}."
    return Section(
        title="Means",
        note=note,
        chart=means_chart(findings.means, findings.factors),
        table=_with_measures_in_words(findings.means),
    )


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
        chart=ranking_chart(shares),
        table=_with_measures_in_words(shares),
    )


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
        chart=difference_map(findings.maps[comparison], findings.areas[comparison], comparison)
        if number <= _MOST_MAPS
        else None,
        table=table.rename(columns={"mean": "difference"}),
    )


def _p_in_words(p_value: float) -> str:
    if math.isnan(p_value):
        return ""
    return f"under {_SMALLEST_P}" if p_value < _SMALLEST_P else f"{p_value:.3f}"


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


def _command_line(design: Design, *, own_assumptions: bool) -> str:
    """The command that runs the experiment again. FOLDER stands for wherever its inputs lie."""
    arguments = ["--data", "FOLDER", "--out", "experiment", "--seeds", str(design.seeds)]
    if own_assumptions:
        arguments += ["--assumptions", "ASSUMPTIONS"]
    for setting, values in design.factors.items():
        listed_values = ",".join(shown(value) for value in values)
        arguments += ["--vary", f"{setting}={listed_values}"]
    return command("experiment", design.settings, *arguments)


def _python_call(design: Design, *, own_assumptions: bool) -> str:
    """The Python that runs the experiment again with a mind, which the reader puts in place of the dots."""
    vary = {setting: list(values) for setting, values in design.factors.items()}
    settings = ", ".join(f"{name}={value!r}" for name, value in changed(design.settings).items())
    assumptions = "assumptions=api.Assumptions('ASSUMPTIONS'), " if own_assumptions else ""
    return (
        "from venice_sim import api\n"
        f"api.run_experiment('experiment', {vary!r}, seeds={design.seeds}, data='FOLDER', "
        f"settings=api.Settings({settings}), {assumptions}mind=...)"
    )
