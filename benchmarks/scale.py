"""Times the whole city's day, start to file, and how time and memory grow with the agents and the days."""

import sys
import tempfile
from pathlib import Path

from .engine import SHARED, measured_run

MOST_CITY_S, MOST_CITY_MB, MOST_GROWTH = 60, 2000, 12
_RUNS = {
    "The city's day": "--population city",
    "1,700 of its people": "--population city --agents 1700",
    "500 merchants, 2 days": "--agents 500 --days 2",
    "500 merchants, 20 days": "--agents 500 --days 20",
}


def main() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data in {SHARED}.")
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for name, flags in _RUNS.items():
            runs.append(run := measured_run(Path(folder, "run.gpkg"), *flags.split()))
            print(f"{name}: {run.seconds:.0f} s (engine {run.engine_seconds:.1f} s), {run.megabytes:,.0f} MB")
    city, tenth, short, long = runs
    for name, many, few in (("agents", city, tenth), ("days", long, short)):
        print(
            f"Ten times the {name}: {many.seconds / few.seconds:.1f} times the time (at most {MOST_GROWTH}), "
            f"{many.engine_seconds / few.engine_seconds:.1f} times the engine's"
        )
    growth = max(city.seconds / tenth.seconds, long.seconds / short.seconds)
    return int(city.seconds >= MOST_CITY_S or city.megabytes >= MOST_CITY_MB or growth > MOST_GROWTH)
