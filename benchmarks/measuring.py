"""What the benchmarks share: the real data, the yardstick, and a run measured as a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from ..tools import real_data
from ..venice_sim_plugin.core.base.about import FROZEN
from ..venice_sim_plugin.core.base.geopackages import run_info

ROUNDS = 5  # of a short measurement, whose best is taken

# Limits on speed are for a fixed amount of work: the people, customs and thoughts of release 0.1.0.
FIXED_ASSUMPTIONS = FROZEN / "assumptions"
FIXED_JITTER_MIN = 7
FIXED_WORK = ("--assumptions", FIXED_ASSUMPTIONS, "--jitter-min", FIXED_JITTER_MIN)


class Measured(NamedTuple):
    """What a run cost."""

    seconds: float  # of the whole process
    engine_seconds: float
    megabytes: float  # of memory, at the peak
    file_megabytes: float


def real_file(name: str) -> Path:
    """A file or folder beside Venice's data folder. Without it, the benchmark stops."""
    return _required(real_data.root() / name)


def extract() -> Path:
    """The register's extract, on which every figure is measured."""
    return _required(real_data.venice() / real_data.EXTRACT)


def venice() -> Path:
    """The data folder that holds the extract."""
    return extract().parent


def studys_inputs() -> list[object]:
    """The flags for a run of the study's own 1,024 merchants and places."""
    merchants = real_file("prototype-outputs/merchants_dataset.csv")
    return ["--merchants", merchants, "--pois", real_file("prototype-outputs/pois.json")]


def yardstick_seconds() -> float:
    """The time that a Mesa model takes for a day of the study's merchants, on this computer and now."""
    command = [sys.executable, str(real_file("tools/mesa_baseline.py"))]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds = float(printed.split()[-1])
    print(f"The yardstick takes {seconds:.2f} s")
    return seconds


def measured_run(out: Path, *flags: object) -> Measured:
    """Run `venice-sim run` on Venice with these flags."""
    command = ["venice-sim", "run", "--data", venice(), "--out", out, *flags]
    # An installed plugin is compiled once, and not at every start.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit("The run failed.")
    peak_bytes = usage.ru_maxrss if sys.platform == "darwin" else usage.ru_maxrss * 1024
    return Measured(
        seconds=seconds,
        engine_seconds=float(run_info(out)["engine_seconds"]),
        megabytes=peak_bytes / 1e6,
        file_megabytes=out.stat().st_size / 1e6,
    )


def best_run(rounds: int, *flags: object) -> Measured:
    """The quickest of so many runs with these flags."""
    with tempfile.TemporaryDirectory() as folder:
        return min(measured_run(Path(folder, f"run-{number}.gpkg"), *flags) for number in range(rounds))


def run_in_yardsticks(rounds: int, *flags: object) -> tuple[Measured, float]:
    """The quickest of so many runs, and its time in the quickest of as many yardsticks, which go between."""
    turns = [(yardstick_seconds(), best_run(1, *flags)) for _ in range(rounds)]
    run = min(run for _, run in turns)
    print(f"The run takes {run.seconds:.1f} s, of which the engine {run.engine_seconds:.1f} s")
    return run, run.seconds / min(yardstick for yardstick, _ in turns)


def within(name: str, figure: float, most: float, unit: str) -> bool:
    """Print a figure beside its limit, and return whether it keeps to it."""
    print(f"{name}: {figure:,.4g} {unit} (at most {most:,})")
    return figure <= most


def _required(path: Path) -> Path:
    if not path.exists():
        sys.exit(f"The benchmark needs {path}. If the real data is elsewhere, {real_data.HOW_TO_NAME_IT}.")
    return path
