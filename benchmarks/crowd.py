"""Times a day of 130,000 people from start to file, and the way from the register to its merchants."""

import tempfile
import time
from pathlib import Path

import pyogrio

from .. import api
from .measuring import ROUNDS, extract, measured_run, yardstick_seconds

PEOPLE = 130_000
MOST_SECONDS = 300
MOST_MB = 4000
MOST_REGISTER_SECONDS = 1


def register() -> bool:
    """Print the figures, and return whether one is over its limit."""
    opening = []
    resolving = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        table = pyogrio.read_dataframe(extract())
        opening.append(time.perf_counter() - start)
        merchants = api.resolve_merchants(api.read_register(table)).merchants
        resolving.append(time.perf_counter() - start - opening[-1])
    print(f"{len(table):,} rows to {len(merchants):,} merchants, best of {ROUNDS}: {min(resolving):.2f} s")
    print(
        f"That is {min(resolving) / min(opening):.2f} of the {min(opening):.2f} s that GDAL takes to open "
        "the file"
    )
    return min(resolving) > MOST_REGISTER_SECONDS


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run.gpkg")
        run = measured_run(out, "--population", "city", "--fill-to", PEOPLE)
        print(f"{api.read_run(out).info['summary']}\nThe file takes {out.stat().st_size / 1e9:.1f} GB")
    print(f"{run.seconds:.0f} s (under {MOST_SECONDS}), of which the engine {run.engine_seconds:.0f} s")
    print(
        f"{run.megabytes:.0f} MB (under {MOST_MB}); {run.seconds / yardstick_seconds():.0f} times Mesa's "
        "1,024 people"
    )
    return run.seconds >= MOST_SECONDS or run.megabytes >= MOST_MB
