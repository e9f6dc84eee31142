"""The page on how a run's minds speak and choose."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from ..analysis.significance import Z_95
from ..analysis.voice import VoiceReport
from ..config.vocabulary import LANGUAGE, NO_CHOICE, RULES
from ..runfile.reading import Run
from .charts import bar_chart
from .page import write_page


@dataclass(frozen=True, kw_only=True)
class _OrderEffect:
    """Whether a language model favours the option that it is shown first."""

    choices: int  # how many the model made
    share_first: float  # the share of them in which it took the first option
    share_expected: float  # what that would be if the order made no difference
    margin: float  # chance would keep the share within so much of the expected one, 19 times in 20
    chart: Figure  # how often it took the option at each position


def write_voice(report: VoiceReport, run: Run, path: Path) -> None:
    """Save the `report` that `report_voice` made of a run as a web page at `path`.

    The page's tables cover every mind. Its charts are of the language model and the user's own mind, and of
    the rules only where there is no other to chart.
    """
    minds = _minds_besides_the_rules(report, run)
    minds_that_thought = [mind for mind in minds if mind in set(report.wording.mind)]

    devout_charts = {}
    for mind in minds_that_thought or [RULES]:
        devout_charts[mind] = _devout_chart(report.wording[report.wording.mind == mind], mind)
    detour_charts = {}
    for mind in minds or [RULES]:
        choices = report.choices[report.choices.mind == mind]
        if not choices.empty:
            detour_charts[mind] = _detour_chart(choices, mind)

    write_page(
        path,
        "reports/voice.html",
        credit=_credit(run),
        run=run,
        report=report,
        devout_charts=devout_charts,
        detour_charts=detour_charts,
        order_effect=_order_effect(report.positions),
    )


def _minds_besides_the_rules(report: VoiceReport, run: Run) -> list[str]:
    """The names under which the report lists any language model, and any mind of the user's own."""
    minds = []
    if LANGUAGE in set(report.wording.mind):
        minds.append(LANGUAGE)
    if run.own_mind:
        # It chose every detour that the model did not, but may have signed its answers with any names.
        minds += [mind for mind in report.choices.mind.unique() if mind != LANGUAGE]
    return minds


def _credit(run: Run) -> str:
    """A line that says who did the thinking and choosing. A model goes by the name that its server gave."""
    models = []
    if "calls" in run.tables:
        models = sorted(set(run.table("calls").served_by) - {""})
    seed = run.info["seed"]
    if run.own_mind:
        return (
            f"Detours chosen by {run.own_mind}, a mind of the author's own. Other thoughts and choices by "
            f"{', '.join(models) or 'the rules'}, seed {seed}."
        )
    return f"Thoughts and choices by {', '.join(models) or 'the rules alone'}, seed {seed}."


def _devout_chart(wording: pd.DataFrame, mind: str) -> Figure:
    """For one mind's rows of the table `wording`, the share of each archetype's thoughts that are devout."""
    labels = [f"{row.archetype}: of {row.thoughts:,} thoughts" for row in wording.itertuples()]
    title = f"Thoughts with a devout word, by archetype (mind: {mind})"
    return _percentage_chart(labels, wording.devout, title=title, unit="per cent of thoughts")


def _detour_chart(choices: pd.DataFrame, mind: str) -> Figure:
    """For one mind's rows of the table `choices`, the share of each archetype's answers that are a detour."""
    labels = [f"{row.archetype}: of {row.questions:,} questions" for row in choices.itertuples()]
    nobody = pd.Series(0, index=choices.index)
    share_staying = choices.get(NO_CHOICE, default=nobody)  # there is no such column if nobody stayed put
    title = f"How often a detour was taken, by archetype (mind: {mind})"
    return _percentage_chart(labels, 1 - share_staying, title=title, unit="per cent of questions")


def _percentage_chart(labels: list[str], shares: pd.Series, *, title: str, unit: str) -> Figure:
    """A bar for each share from 0 to 1, as a whole percentage."""
    percentages = (100 * shares).round().astype(int)
    return bar_chart(labels, list(percentages), title=title, unit=unit)


def _order_effect(positions: pd.DataFrame) -> _OrderEffect | None:
    """Compare how often a model took the first option with what chance would give. None if no model chose."""
    if positions.empty:
        return None
    # The first row is for the first position, which was on offer in every choice.
    choices = positions.offered.iloc[0]
    share_first = positions.chosen.iloc[0] / choices
    share_expected = positions.expected.iloc[0] / choices
    standard_error = (share_expected * (1 - share_expected) / choices) ** 0.5

    labels = [f"option {position}" for position in positions.position]
    return _OrderEffect(
        choices=choices,
        share_first=share_first,
        share_expected=share_expected,
        margin=Z_95 * standard_error,
        chart=bar_chart(
            labels,
            list(positions.chosen),
            title="The language model's choices, by the option's position in the list",
            unit="times chosen",
        ),
    )
