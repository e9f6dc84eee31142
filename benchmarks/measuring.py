"""What the benchmarks share: the real data, the yardstick, and a run measured as a process of its own."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from ..api import read_run
from ..tools import real_data

ROUNDS = 5  # of a short measurement, whose best is taken


class Measured(NamedTuple):
    """What a run cost."""

    seconds: float  # of the whole process
    engine_seconds: float
    megabytes: float  # of memory, at the peak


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
    return float(printed.split()[-1])


def measured_run(out: Path, *flags: object) -> Measured:
    """Run `venice-sim run` on Venice with these flags."""
    command = ["venice-sim", "run", "--data", venice(), "--out", out, *flags]
    start = time.perf_counter()
    with subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit("The run failed.")
    peak_bytes = usage.ru_maxrss if sys.platform == "darwin" else usage.ru_maxrss * 1024
    return Measured(
        seconds=seconds,
        engine_seconds=float(read_run(out).info["engine_seconds"]),
        megabytes=peak_bytes / 1e6,
    )


def _required(path: Path) -> Path:
    if not path.exists():
        sys.exit(f"The benchmark needs {path}. If the real data is elsewhere, {real_data.HOW_TO_NAME_IT}.")
    return path
