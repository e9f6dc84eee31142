"""The report on a run's voice, as a web page."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from ..analysis.voice import VoiceReport
from ..config.vocabulary import NO_CHOICE
from ..runfile.reading import Run
from .charts import bars
from .page import Section, write_page


def write_voice(report: VoiceReport, run: Run, path: Path) -> None:
    served = sorted(set(run.table("calls").served_by) - {""}) if "calls" in run.tables else []
    credit = f"Thoughts and choices by {', '.join(served) or 'the rules alone'}, seed {run.info['seed']}."
    lead = f"{credit} {run.info['summary']} All thoughts are invented, and say nothing about these people."
    write_page(path, "How the minds speak and choose", lead, _sections(report), credit)


def _sections(report: VoiceReport) -> Iterator[Section]:
    yield Section(
        "Variety, length and wording",
        "The columns give the mean number of words, the shares of different thoughts and of different pairs "
        "of words (both fall as a group grows), and the shares of thoughts with a devout or a poetic word "
        "from the English lists in language.toml. The rules think on ferries, and wherever the model did "
        "not.",
        None,
        report.wording,
    )
    mind = "language" if (report.wording.mind == "language").any() else "rules"
    own = report.wording[report.wording.mind == mind]
    yield Section(
        "Devout wording",
        f"Thoughts of the {mind} mind that hold a devout word, by archetype.",
        bars(_labels(own, "thoughts"), list((100 * own.devout).round().astype(int)), "per cent"),
        None,
    )
    if len(own := report.choices[report.choices.mind == mind]):
        went = 100 * (1 - own.get(NO_CHOICE, pd.Series(0, own.index)))
        yield Section(
            "Choices by archetype",
            f"How often the {mind} mind took a detour when asked. The table has each kind of place.",
            bars(_labels(own, "questions"), list(went.round().astype(int)), "per cent"),
            report.choices,
        )
    if len(positions := report.positions):
        share, even = (positions[name].iloc[0] / positions.offered.iloc[0] for name in ("chosen", "expected"))
        count = positions.offered.iloc[0]
        margin = 1.96 * (even * (1 - even) / count) ** 0.5
        yield Section(
            "Choices by position",
            f"The options were shuffled. The model took the first in {share:.0%} of {count:,} choices. One "
            f"that ignored their order would take it in {even:.0%}, give or take {margin:.0%} (19 times in "
            "20). A wider gap means that an option's position sways the model.",
            bars([f"option {n}" for n in positions.position], list(positions.chosen), "times chosen"),
            positions,
        )


def _labels(table: pd.DataFrame, count: str) -> list[str]:
    return [f"{name}: of {n:,} {count}" for name, n in zip(table.archetype, table[count], strict=True)]
