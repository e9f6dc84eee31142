"""Measures what minds change: each faculty switched off in a parish, and what social life costs."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from .. import api
from ..venice_sim_plugin.core.base.text import DAY_S
from .measuring import measured_run, venice, within, yardstick_seconds

PARISH = "San Polo"  # of 1,278 people; the mean is 975
LARGEST_PARISH = "San Moise"
SEEDS = (1, 2, 3)
_ADULT = "age >= 16"
_PLEASANT_KINDS = ("hospitality", "religious", "outdoor", "landmark")


class Effects(NamedTuple):
    """How a run differs from one of the same seed with a faculty off.

    The counts are of stays on the days after a reason arose in the full run. Chance that is only reshuffled
    would make them alike.
    """

    changed_share: float  # of the adults, whose stays differ in any way
    elsewhere_share: float  # of the adults, whose places of some day differ
    calls_on_friends: int  # stays at the home or shop of someone whom a reflection has praised
    calls_on_friends_when_off: int
    returns: int  # stays at a place of leisure where a visit went well
    returns_when_off: int


def effects(full: api.Run, off: api.Run) -> Effects:
    """Compare a run with its twin, in which one faculty is off."""
    adult_ids = full.table("agents").query(_ADULT).agent_id
    stays, stays_off = (
        run.table("stays").assign(day=lambda rows: rows.start_s // DAY_S) for run in (full, off)
    )

    def share_who_differ(*columns: str) -> float:
        rows, rows_off = (
            set(table[["agent_id", *columns]].itertuples(index=False)) for table in (stays, stays_off)
        )
        return float(adult_ids.isin({row.agent_id for row in rows ^ rows_off}).mean())

    good = full.table("memories").query("feeling == 1").assign(since=lambda rows: rows.time_s // DAY_S)
    own_places = stays[stays.activity.isin(["HOME", "SHOP"]) & (stays["mode"] == "ROUTINE")]
    own_places = own_places[["agent_id", "place_id"]].drop_duplicates().rename(columns={"agent_id": "about"})
    friends_places = good.query("kind == 'reflection'").merge(own_places, on="about")
    pleasant_ids = stays.place_id[stays.place_kind.isin(_PLEASANT_KINDS)]
    liked_places = good[(good.kind == "visit") & good.about.isin(pleasant_ids)].rename(
        columns={"about": "place_id"}
    )
    return Effects(
        changed_share=share_who_differ("start_s", "end_s", "place_id"),
        elsewhere_share=share_who_differ("day", "place_id"),
        calls_on_friends=_later_visits(stays, friends_places),
        calls_on_friends_when_off=_later_visits(stays_off, friends_places),
        returns=_later_visits(stays, liked_places),
        returns_when_off=_later_visits(stays_off, liked_places),
    )


def _later_visits(stays: pd.DataFrame, reasons: pd.DataFrame) -> int:
    """How many visits someone pays to a place on the days after their first reason to."""
    first = reasons.groupby(["agent_id", "place_id"], as_index=False).since.min()
    visits = stays[stays.state == "visiting"].merge(first, on=["agent_id", "place_id"])
    return int((visits.day > visits.since).sum())


def faculties() -> bool:
    """Print each faculty's effect over three days, and return whether one changes too few days."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:

        def run(name: str, **changes: object) -> api.Run:
            settings = api.Settings(population="everyone", parish=PARISH, social="on", days=3, **changes)  # type: ignore[arg-type]
            return api.read_run(
                api.run(Path(folder, f"{name}.gpkg"), data=venice(), settings=settings, reuse=True).path
            )

        for seed in SEEDS:
            full = run("full", seed=seed)
            _print_talk_and_reflection(full)
            for faculty in ("memory", "reflection", "planning"):
                rows.append(
                    {"off": faculty, **effects(full, run("off", seed=seed, **{faculty: "off"}))._asdict()}
                )
    table = pd.DataFrame(rows).groupby("off", sort=False)
    print(table.mean().round(2).T.to_string())
    return bool(table.changed_share.min().min() < 0.1)


def _print_talk_and_reflection(run: api.Run) -> None:
    adult_ids = run.table("agents").query(_ADULT).agent_id
    reflections = run.table("memories").query(f"kind == 'reflection' and time_s < {2 * DAY_S}")
    talks = run.table("conversations")
    # Only those who pass in the street may leave it at a greeting.
    in_earnest = (talks.outcome == "talked") & (talks.occasion != "street")
    print(
        f"{adult_ids.isin(reflections.agent_id).mean():.0%} of {len(adult_ids):,} adults reflect by day 2. "
        f"{in_earnest.mean():.0%} of {len(talks):,} conversations are more than a greeting or a refusal, and "
        f"the median lasts {(talks.end_s - talks.start_s).median() / 60:.1f} minutes."
    )


def costs() -> bool:
    """Time a social day of everyone and two parishes' weeks, and return whether one is over its limit."""
    social = ("--population", "everyone", "--social", "on")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run.gpkg")
        before_s = yardstick_seconds()
        weeks = {
            name: measured_run(out, *social, "--parish", name, "--days", 7)
            for name in (PARISH, LARGEST_PARISH)
        }
        longer = {days: measured_run(out, *social, "--parish", PARISH, "--days", days) for days in (21, 42)}
        day = measured_run(out, *social)
        yardstick_s = min(before_s, yardstick_seconds())

    for days, run in {7: weeks[PARISH], **longer}.items():
        print(f"{PARISH} for {days} days: {run.seconds:.0f} s, {run.megabytes:,.0f} MB of memory")
    print(f"A social day of everyone: {day.seconds:.0f} s, and a file of {day.file_megabytes:,.0f} MB")
    kept = [
        within(f"A week of {name}", run.seconds / yardstick_s, 10, "yardsticks")
        for name, run in weeks.items()
    ]
    kept.append(within("A social day of everyone", day.seconds / yardstick_s, 60, "yardsticks"))
    kept.append(within("Its memory", day.megabytes, 6000, "MB"))
    return not all(kept)
