"""Times how the cost of a run grows with the agents and the days."""

import tempfile
from pathlib import Path

from .measuring import measured_run

MOST_GROWTH = 12
_RUNS = {
    "The city's day": "--population city",
    "1,700 of its people": "--population city --agents 1700",
    "500 merchants, 2 days": "--agents 500 --days 2",
    "500 merchants, 20 days": "--agents 500 --days 20",
}


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for name, flags in _RUNS.items():
            run = measured_run(Path(folder, "run.gpkg"), *flags.split())
            runs.append(run)
            print(f"{name}: {run.seconds:.0f} s (engine {run.engine_seconds:.1f} s), {run.megabytes:,.0f} MB")
    city, tenth, short, long = runs
    for name, many, few in (("agents", city, tenth), ("days", long, short)):
        print(
            f"Ten times the {name}: {many.seconds / few.seconds:.1f} times the time (at most {MOST_GROWTH}), "
            f"{many.engine_seconds / few.engine_seconds:.1f} times the engine's"
        )
    growth = max(city.seconds / tenth.seconds, long.seconds / short.seconds)
    return growth > MOST_GROWTH
