"""Runs the benchmarks that are named, or all of them. Each returns true if a figure is over its limit."""

import subprocess
import sys

from . import (
    addresses,
    crowd,
    engine,
    frames,
    growth,
    identities,
    language,
    life,
    minds,
    news,
    player,
    reading,
    scale,
    social,
    validation,
)

BENCHMARKS = {
    "identities": identities.main,
    "reading": reading.main,
    "addresses": addresses.main,
    "engine": engine.main,
    "register": crowd.register,
    "days": crowd.days,
    "life": life.main,
    "again": crowd.again,
    "week": crowd.week,
    "tenfold": growth.tenfold,
    "proportion": growth.proportion,
    "frames": frames.main,
    "player": player.main,
    "language": language.main,
    "scale": scale.main,
    "social": social.main,
    "news": news.main,
    "faculties": minds.faculties,
    "minds": minds.costs,
    "validation": validation.main,
}


def is_over_its_limit(name: str) -> bool:
    """Run one benchmark in a process of its own, since a run's peak memory starts from its parent's."""
    return subprocess.run([sys.executable, "-m", __package__, name], check=False).returncode != 0


names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark '{unknown.pop()}'. Choose from {', '.join(BENCHMARKS)}.")
if len(names) == 1:
    sys.exit(f"Over the limit: {names[0]}" if BENCHMARKS[names[0]]() else 0)
missed = [name for name in names if is_over_its_limit(name)]
sys.exit(f"Over the limit, or failed: {', '.join(missed)}" if missed else 0)
