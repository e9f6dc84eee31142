"""Times whole runs from start to file, from the merchants' day to a week of 130,000 people."""

import os
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import pyogrio
import qgis.utils

from .. import api
from ..tools import desktop
from ..venice_sim_plugin.core.base.text import DAY_S
from ..venice_sim_plugin.core.register.names import name_key, usual_spelling
from .measuring import (
    FIXED_ASSUMPTIONS,
    FIXED_JITTER_MIN,
    FIXED_WORK,
    ROUNDS,
    extract,
    measured_run,
    run_in_yardsticks,
    venice,
    within,
    yardstick_seconds,
)

_FILLED_CITY = (*FIXED_WORK, "--population", "city", "--fill-to", 130_000)
MOST_REGISTER_SECONDS = 1
_FRAMES_EACH_SIDE_OF_MIDNIGHT = 15


def register() -> bool:
    """Print the figures, and return whether one is over its limit."""
    opening = []
    resolving = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        table = pyogrio.read_dataframe(extract())
        opening.append(time.perf_counter() - start)
        name_key.cache_clear()  # or only the first round would read the names
        usual_spelling.cache_clear()
        merchants = api.resolve_merchants(api.read_register(table)).merchants
        resolving.append(time.perf_counter() - start - opening[-1])
    print(f"{len(table):,} rows to {len(merchants):,} merchants, best of {ROUNDS}: {min(resolving):.2f} s")
    print(
        f"That is {min(resolving) / min(opening):.2f} of the {min(opening):.2f} s that GDAL takes to open "
        "the file"
    )
    return min(resolving) > MOST_REGISTER_SECONDS


def days() -> bool:
    """Print the figures of a day for ever more people, and return whether one is over its limit."""
    merchants, merchants_time = run_in_yardsticks(3, *FIXED_WORK)
    _, city_time = run_in_yardsticks(2, *FIXED_WORK, "--population", "city")
    everyone, everyones_time = run_in_yardsticks(2, *_FILLED_CITY)
    for population in ("merchants", "city"):
        today, todays_time = run_in_yardsticks(2, "--population", population)
        print(f"Today's {population}: {todays_time:.3g} yardsticks, {today.file_megabytes:.1f} MB")
    return not all(
        [
            within("The merchants' day", merchants_time, 1, "yardsticks"),
            within("Its file", merchants.file_megabytes, 30, "MB"),
            within("The day of all heads of household", city_time, 2.5, "yardsticks"),
            within("The day of 130,000 people", everyones_time, 8, "yardsticks"),
            within("Its memory", everyone.megabytes, 2000, "MB"),
            within("Its file", everyone.file_megabytes, 550, "MB"),
        ]
    )


def time_runs_in_dock(fixed_work: bool) -> list[float]:
    """Inside QGIS: the seconds from clicking Run until it plays, for some runs of 300 merchants."""
    desktop.find("VeniceSimAction").trigger()
    desktop.click("load")
    desktop.settle()
    desktop.find("agents").setValue(300)
    if fixed_work:
        desktop.find("assumptions").setFilePath(str(FIXED_ASSUMPTIONS))
        desktop.find("jitter_min").setValue(FIXED_JITTER_MIN)
    seconds = []
    for seed in range(1, 5):
        desktop.find("seed").setValue(seed)
        start = time.perf_counter()
        desktop.run()
        seconds.append(time.perf_counter() - start)
        desktop.dock().player.pause()
        desktop.settle()
    return seconds


def again() -> bool:
    """Print how long a second run takes in the dock, and return whether that is over its limit."""
    os.environ["VENICE_SIM_DATA"] = str(venice())
    first, *later = desktop.launch(f"{__name__}:time_runs_in_dock", True)
    _, *later_today = desktop.launch(f"{__name__}:time_runs_in_dock", False)
    yardstick = yardstick_seconds()
    print(f"300 merchants in the dock: {first:.1f} s, and then {', '.join(f'{s:.2f}' for s in later)} s")
    print(
        f"With today's assumptions: {min(later_today):.2f} s, {min(later_today) / yardstick:.3g} yardsticks"
    )
    return not within("A later run, at best", min(later) / yardstick, 0.3, "yardsticks")


def play_past_midnight(path: str) -> dict[str, float]:
    """Inside QGIS: open a run, and time its frames at noon and around midnight, without drawing them."""
    qgis.utils.iface.mapCanvas().setRenderFlag(False)
    desktop.find("VeniceSimAction").trigger()
    start = time.perf_counter()
    desktop.dock().open_run(path)
    opening_s = time.perf_counter() - start
    player = desktop.dock().player
    clock = qgis.utils.iface.mapCanvas().temporalController()

    def longest_frame_s(around_s: int) -> float:
        player.seek(around_s - _FRAMES_EACH_SIDE_OF_MIDNIGHT * clock.frameDuration().seconds())
        ticks = [time.perf_counter()]
        for _ in range(2 * _FRAMES_EACH_SIDE_OF_MIDNIGHT):
            clock.next()
            ticks.append(time.perf_counter())
        assert player.frame.seconds > around_s
        return max(later - earlier for earlier, later in pairwise(ticks))

    desktop.wait(opening_s / 2)  # a day plays for minutes, in which the next is read
    noon_s = longest_frame_s(DAY_S // 2)
    return {"opening": opening_s, "noon": noon_s, "midnight": longest_frame_s(DAY_S)}


def week() -> bool:
    """Print the figures of a week of 130,000 people, and return whether one is over its limit."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "week.gpkg")
        run = measured_run(out, *_FILLED_CITY, "--days", 7)
        seconds = desktop.launch(f"{__name__}:play_past_midnight", str(out))
    print(f"A week of 130,000 people: {run.seconds:.0f} s, and a file of {run.file_megabytes:,.0f} MB")
    print(
        "The dock opens it in {opening:.0f} s. The longest frame takes {noon:.2f} s at noon, and "
        "{midnight:.2f} s at midnight".format(**seconds)
    )
    return not all(
        [
            within("Its memory", run.megabytes, 3000, "MB"),
            within("The frame at midnight", seconds["midnight"] / yardstick_seconds(), 0.1, "yardsticks"),
        ]
    )
