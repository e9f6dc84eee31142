"""How to cite an experiment: a paragraph on its design and statistics, and the references."""

from collections.abc import Mapping

import pandas as pd

from ..base.about import version
from ..base.text import counted, listed_in_words
from ..config.assumptions import Assumptions
from ..config.scenario import read_scenario
from ..config.setting_specs import ON
from ..reports.citation import GAPS_IN_REFERENCES, Citation
from ..reports.cited_data import CitedData, cited_tables
from ..reports.references import works_behind
from ..reports.wording import on_one_line
from .design import Design
from .findings import Findings


def cite_experiment(
    findings: Findings, design: Design, inputs: Mapping[str, pd.DataFrame], assumptions: Assumptions
) -> Citation:
    """The citation of the experiment of this `design`. `inputs` are its tables, by role."""
    all_settings = [run.settings for run in design.planned_runs()[:: design.seeds]]
    scenarios = [read_scenario(name) for name in {settings.scenario for settings in all_settings}]
    works = works_behind(
        version(),
        follows_the_study=assumptions.is_venetian or any(settings.published for settings in all_settings),
        social=any(settings.social == ON for settings in all_settings),
        episode=any(scenario.story.episode for scenario in scenarios),
    )
    data = cited_tables(inputs)
    reminders = [
        "Describe the model too. The methods report of one run with the baseline's settings does that.",
        *(cited.to_check for cited in data.values() if cited.to_check),
        GAPS_IN_REFERENCES,
    ]
    return Citation(
        title=f"An experiment on {', '.join(findings.factors) or 'the seed'}",
        methods=on_one_line(" ".join([*_design(findings, data), *_statistics(findings)])),
        references=(*works, *dict.fromkeys(cited.reference for cited in data.values())),
        to_fill_in=tuple(map(on_one_line, reminders)),
    )


def _design(findings: Findings, data: Mapping[str, CitedData]) -> list[str]:
    runs = findings.runs
    sources = listed_in_words(list(dict.fromkeys(cited.phrase for cited in data.values())))
    seeds = f"{runs.seed.nunique():,} seeds ({runs.seed.min()} to {runs.seed.max()})"
    sentences = [f"Venice Sim {version()} was run {len(runs):,} times on {sources}."]
    if not findings.factors:
        return [*sentences, f"The runs differed only in their {seeds}."]
    varied = [f"{name} ({', '.join(runs[name].unique())})" for name in findings.factors]
    each = "value" if len(varied) == 1 else "combination"
    return [*sentences, f"Each {each} of {listed_in_words(varied)} was run with the same {seeds}."]


def _statistics(findings: Findings) -> list[str]:
    intervals = "Intervals are 95% intervals by Student's t over the seeds, and cover chance alone."
    if not findings.maps:
        return [intervals]
    tests = counted(findings.differences.p_value.count(), "test")
    return [
        "Differences from the baseline were taken seed by seed.",
        intervals,
        f"The p-values of the measures were adjusted for all {tests} by Holm's method, and those of each "
        "map's streets by Benjamini and Hochberg's, both at 5%.",
        "Shares of variance treat the seed as a block.",
    ]
