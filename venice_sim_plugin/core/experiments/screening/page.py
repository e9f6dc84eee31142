"""The page on what a screening found, with its charts. It needs matplotlib."""

import textwrap
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ...config.command import command
from ...config.context import RunContext
from ...reports.charts import BLUE, VERMILION, list_rows_downwards, titled_figure
from ...reports.page import Section, write_page
from ...reports.unused_settings import without_unused
from ...runfile.summary import DISCLAIMER, SYNTHETIC
from ...tables.frames import is_synthetic
from ..findings import figure
from ..measure_names import MEASURES
from ..scenarios import file_name
from .ranges import TIME_REACH_MIN
from .request import Request
from .results import ESTABLISHED, Screening

_MOST_BARS = 20
_LABEL_LETTERS = 62  # on a line
_PALE_BLUE = "#a9c8de"


def write_screening(
    screening: Screening,
    request: Request,
    inputs: Mapping[str, pd.DataFrame],
    credit: str,
    warnings: list[str],
    context: RunContext,
    path: Path,
) -> None:
    """Save a screening as a web page. `inputs` are its tables by role, and `credit` says whose they are."""
    notice = f"{DISCLAIMER} {SYNTHETIC}" if is_synthetic(*inputs.values()) else DISCLAIMER
    numbers = screening.numbers
    write_page(
        path,
        "reports/sensitivity.html",
        credit=f"{notice}\n{credit}",
        notice=notice,
        numbers=len(numbers),
        screened=int((numbers.left_out == "").sum()),
        singly=int((numbers.key == numbers.ranked_as).sum()),
        runs=len(screening.runs),
        rounds=int(screening.runs["round"].max()),
        request=request,
        time_reach_min=TIME_REACH_MIN,
        warnings=warnings,
        sections=[_outcome_section(screening, outcome) for outcome in screening.outcomes],
        divided=_shown(
            screening.divided[screening.divided.measure.isin(screening.outcomes)], "measure", "round"
        ),
        left_out=_left_out(numbers),
        inputs=[f"{table.attrs.get('name', 'a layer')} ({role})" for role, table in inputs.items()],
        own_files=list(context.assumptions.replaced),
        code_to_repeat=_command_line(request, context),
    )


def _outcome_section(screening: Screening, outcome: str) -> Section:
    rows = screening.ranked(outcome)
    with_effect = rows[rows.mu_star > 0]
    return Section(
        title=MEASURES[outcome],
        note="\n".join(screening.reading(outcome)),
        chart=_chart(with_effect.head(_MOST_BARS), MEASURES[outcome]) if len(with_effect) else None,
        table=_shown(rows, "rank") if len(rows) else None,
    )


def _shown(rows: pd.DataFrame, *first_columns: str) -> pd.DataFrame:
    """Rows of effects for a reader. Small ones would vanish in the two decimals of other tables."""

    def figures(column: str) -> list[str]:
        return ["" if pd.isna(value) else figure(value) for value in rows[column]]

    ends = zip(figures("mu_star_low"), figures("mu_star_high"), strict=True)
    return rows[[*first_columns, "name", "numbers"]].assign(
        **{
            "range": list(map(_range_in_words, rows.itertuples())),
            "mu*": figures("mu_star"),
            "its interval": [f"{low} to {high}" for low, high in ends],
            "mu": figures("mu"),
            "sigma": figures("sigma"),
            "p_adjusted": figures("p_adjusted"),
            "verdict": rows.verdict,
        }
    )


def _range_in_words(row: Any) -> str:
    return f"{row.low} to {row.high}" if row.numbers == 1 else ""


def _chart(rows: pd.DataFrame, measure: str) -> Figure:
    """A bar for each effect with its interval, and a line for the upper bound on chance."""
    title = f"What moves it most: {measure[0].lower()}{measure[1:]}"
    chart = titled_figure(title, width_inches=9, height_inches=2.1 + 0.3 * len(rows))
    axes = chart.subplots()
    positions = range(len(rows))
    colours = [BLUE if verdict in ESTABLISHED else _PALE_BLUE for verdict in rows.verdict]
    reach = [rows.mu_star - rows.mu_star_low, rows.mu_star_high - rows.mu_star]
    axes.barh(positions, rows.mu_star, xerr=reach, color=colours, error_kw={"linewidth": 0.8})
    bound = axes.axvline(rows.chance.iloc[0], color=VERMILION, linestyle="--", linewidth=1)

    labels = [f"{row.name} ({_range_in_words(row) or f'{row.numbers} numbers'})" for row in rows.itertuples()]
    axes.set_yticks(positions, labels=[textwrap.fill(label, _LABEL_LETTERS) for label in labels])
    axes.set_xlabel("mean change over the whole range (mu*), with its 95% interval", size=8)
    axes.set_xlim(left=0)
    axes.tick_params(labelsize=7)
    list_rows_downwards(axes, len(rows), margin=0.6)
    keys = [Patch(color=BLUE), Patch(color=_PALE_BLUE), bound]
    meanings = ["more than chance", "undecided", "upper bound on chance"]
    axes.legend(keys, meanings, loc="lower right", frameon=False, fontsize=8)
    return chart


def _left_out(numbers: pd.DataFrame) -> pd.DataFrame:
    """How many numbers were left out for each reason, and in which files."""
    left_out = numbers[numbers.left_out != ""]
    rows = [
        (len(keys), reason, ", ".join(dict.fromkeys(key.partition(".")[0] for key in keys)))
        for reason, keys in left_out.groupby("left_out", sort=False).key
    ]
    return pd.DataFrame(sorted(rows, reverse=True), columns=["numbers", "why each is left out", "in"])


def _command_line(request: Request, context: RunContext) -> str:
    """The command that screens again. Words in capitals stand for wherever the inputs lie."""
    settings = without_unused(replace(context.settings, scenario=file_name(context.settings.scenario)))
    arguments = ["--data", "FOLDER", "--out", "sensitivity", *request.flags()]
    if context.assumptions.replaced:
        arguments += ["--assumptions", "ASSUMPTIONS"]
    return command("sensitivity", settings, *arguments)
