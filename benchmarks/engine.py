"""Times a day of the study's 1,024 merchants against the same day in Mesa, and measures peak memory."""

import tempfile
from pathlib import Path

from .measuring import FIXED_WORK, ROUNDS, measured_run, studys_inputs, yardstick_seconds

MOST_RATIO = 0.1
MOST_MB = 500


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    yardsticks = []
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(ROUNDS):
            yardstick = yardstick_seconds()
            run = measured_run(Path(folder, "run.gpkg"), *FIXED_WORK, *studys_inputs())
            print(f"engine_seconds {run.engine_seconds:.2f} s, whole process {run.megabytes:.0f} MB")
            yardsticks.append(yardstick)
            runs.append(run)
    ratio = min(run.engine_seconds for run in runs) / min(yardsticks)
    megabytes = max(run.megabytes for run in runs)
    print(f"Engine / Mesa, best of {ROUNDS} each: {ratio:.3f} (at most {MOST_RATIO:.3f})")
    print(f"Peak memory: {megabytes:.0f} MB (under {MOST_MB})")
    return ratio > MOST_RATIO or megabytes >= MOST_MB
