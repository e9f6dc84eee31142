"""Times a day of 130,000 people from start to file, and the way from the register to its merchants."""

import sys
import tempfile
import time
from pathlib import Path

import pyogrio

from .. import api
from .engine import ROUNDS, SHARED, baseline_seconds, measured_run

PEOPLE, MOST_SECONDS, MOST_MB, MOST_REGISTER_SECONDS = 130_000, 300, 4000, 1


def register() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data in {SHARED}.")
    opening, resolving = [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        table = pyogrio.read_dataframe(SHARED / "venice/catastici_1740_extract.geojson")
        opening.append(time.perf_counter() - start)
        merchants = api.resolve_merchants(api.read_register(table)).merchants
        resolving.append(time.perf_counter() - start - opening[-1])
    print(f"{len(table):,} rows to {len(merchants):,} merchants, best of {ROUNDS}: {min(resolving):.2f} s")
    print(
        f"That is {min(resolving) / min(opening):.2f} of the {min(opening):.2f} s that GDAL takes to open "
        "the file"
    )
    return int(min(resolving) > MOST_REGISTER_SECONDS)


def main() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data in {SHARED}.")
    with tempfile.TemporaryDirectory() as folder:
        run = measured_run(out := Path(folder, "run.gpkg"), "--population", "city", "--fill-to", PEOPLE)
        print(f"{api.read_run(out).info['summary']}\nThe file takes {out.stat().st_size / 1e9:.1f} GB")
    print(f"{run.seconds:.0f} s (under {MOST_SECONDS}), of which the engine {run.engine_seconds:.0f} s")
    print(
        f"{run.megabytes:.0f} MB (under {MOST_MB}); {run.seconds / baseline_seconds():.0f} times Mesa's "
        "1,024 people"
    )
    return int(run.seconds >= MOST_SECONDS or run.megabytes >= MOST_MB)
