"""The page of an episode's measures, and the curve of news. Needs matplotlib."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from ..analysis.coordination import PAIR, Coordination
from ..analysis.spread import Spread
from ..base.text import DAY_S, day_and_time
from ..runfile.reading import Run
from .charts import COLOURS, credited, plain, write_png
from .page import Section, write_page

_MEASURES = {
    "Co-location": (
        "colocation",
        "percent",
        "The percentage of the time that two people were in one place or room.",
        "and",
    ),
    "Waiting": (
        "waiting",
        "minutes",
        "The minutes that each row's person waited for each column's.",
        "waited for",
    ),
    "Co-movement": (
        "comovement",
        "moves",
        "How often each row's person set out and each column's followed.",
        "was followed by",
    ),
    "Directives": (
        "directives",
        "given",
        "Invitations and requests from each row's person to each column's.",
        "asked",
    ),
}


def _caption(run: Run) -> str:
    return f"{run.info['notice']} Seed {run.info['seed']}.\n{run.info['credit']}"


def _matrix(table: pd.DataFrame, value: str, labels: list[str], verb: str) -> Figure:
    figure, count = Figure((7.5, 6.5), layout="constrained"), len(labels)
    axes, position = figure.subplots(), {label: n for n, label in enumerate(labels)}
    kinds = list(table.groupby("kind")) if "kind" in table else [("", table)]
    for n, (kind, rows) in enumerate(kinds):
        x, y = rows.other.map(position) + 0.44 * (n - (len(kinds) - 1) / 2), rows.who.map(position)
        sizes = (300 / count) ** 2 / len(kinds) ** 1.5 * (0.15 + 0.85 * rows[value] / table[value].max())
        axes.scatter(x, y, sizes, COLOURS[4 * (kind != "invitation")], linewidths=0, label=kind)
        for spot in zip(x, y, rows[value], strict=True):
            text = f"{spot[2]:.0f}" if spot[2] >= 0.5 else "<1"
            axes.text(*spot[:2], text, ha="center", va="center", size=min(8, 130 / count))
    names = [plain(each) for each in labels]
    axes.set_xticks(range(count), names, rotation=45, ha="left", size=8)
    axes.set_yticks(range(count), names, size=8)
    axes.set(xlim=(-0.6, count - 0.4), ylim=(count - 0.4, -0.6), xlabel=f"… {verb} …", axisbelow=True)
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.grid(color="#eee")
    if "kind" in table:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False, markerscale=0.6)
    return figure


def write_coordination(found: Coordination, run: Run, path: Path) -> None:
    sections = []
    for title, (name, value, note, verb) in _MEASURES.items():
        if (table := getattr(found, name)).empty:
            sections.append(Section(title, "There was none among these people.", None, None))
        else:
            chart = _matrix(table, value, list(found.labels.values()), verb)
            sections.append(Section(title, note, chart, table.drop(columns=PAIR)))
    if len(rows := found.milestones):
        times = {"start": rows.start_s.map(day_and_time), "end": rows.end_s.map(day_and_time)}
        shown = rows.assign(**times, in_order=rows.in_order.map({1: "yes", 0: "no"}))
        note = "A milestone is out of order if it began before its conditions held."
        sections.append(
            Section(
                "Milestones", note, None, shown[["milestone", "who", *times, "outcome", "in_order", "cause"]]
            )
        )
    lead = (
        f"From {day_and_time(found.start_s)} to {day_and_time(found.end_s)}, in one run. {run.info['notice']}"
    )
    write_page(path, run.info["scenario_title"] or "Social life", lead, sections, _caption(run))


def write_curve(spread: Spread, run: Run, path: Path) -> None:
    figure, days = Figure((8, 4.2), layout="constrained"), run.duration_s / DAY_S
    axes, people = figure.subplots(), run.query("SELECT count(*) AS n FROM agents")[0]["n"]
    for n, (item, rows) in enumerate(spread.curve.groupby("item_id", sort=False)):
        x, y = [*(rows.time_s / DAY_S), days], [*rows.knowers, rows.knowers.max()]
        axes.step(
            x,
            y,
            where="post",
            label=plain(item),
            color=COLOURS[n % len(COLOURS)],
            linestyle=("-", "--", ":")[n % 3],
        )
    axes.set(
        xlim=(0, days),
        ylim=(0, None),
        xlabel="days from the run's start",
        ylabel=f"people who know, of {people:,}",
    )
    axes.yaxis.get_major_locator().set_params(integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    if len(spread.curve):
        axes.legend(frameon=False)
    write_png(credited(figure, _caption(run)), path)
