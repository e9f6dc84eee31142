"""Times a day of the study's 1,024 merchants against the same day in Mesa, and measures peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from ..venice_sim_plugin.core.base.about import ROOT
from ..venice_sim_plugin.core.runfile.reading import read_run

SHARED = ROOT.parent / "shared"
ROUNDS = 5
MOST_RATIO, AIM, MOST_MB = 1 / 3, 0.1, 500


def baseline_seconds() -> float:
    command = [sys.executable, str(SHARED / "tools/mesa_baseline.py")]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-1])


class Measured(NamedTuple):
    engine_seconds: float
    megabytes: float
    seconds: float  # of the whole process


def measured_run(out: Path, *flags: object) -> Measured:
    command, start = (
        ["venice-sim", "run", "--data", SHARED / "venice", "--out", out, *flags],
        time.perf_counter(),
    )
    with subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The run failed.")
    seconds, kilobytes = (
        time.perf_counter() - start,
        usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1),
    )
    return Measured(float(read_run(out).info["engine_seconds"]), kilobytes * 1024 / 1e6, seconds)


def main() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data and the yardstick in {SHARED}.")
    rounds, published = [], SHARED / "prototype-outputs"
    flags = "--merchants", published / "merchants_dataset.csv", "--pois", published / "pois.json"
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(ROUNDS):
            rounds.append((baseline_seconds(), *measured_run(Path(folder) / "run.gpkg", *flags)[:2]))
            print("Mesa {:.2f} s, engine_seconds {:.2f} s, whole process {:.0f} MB".format(*rounds[-1]))
    baselines, seconds, megabytes = zip(*rounds, strict=True)
    ratio = min(seconds) / min(baselines)
    print(f"Engine / Mesa, best of {ROUNDS} each: {ratio:.3f} (at most {MOST_RATIO:.3f})")
    print(f"The aim of {AIM} is {'met' if ratio <= AIM else 'not met: docs/figures.md has the profile'}")
    print(f"Peak memory: {max(megabytes):.0f} MB (under {MOST_MB})")
    return int(ratio > MOST_RATIO or max(megabytes) >= MOST_MB)
