"""Runs the benchmarks that are named, or all of them. Each returns true if a figure is over its limit."""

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

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark '{unknown.pop()}'. Choose from {', '.join(BENCHMARKS)}.")
missed = [name for name in sys.argv[1:] or BENCHMARKS if BENCHMARKS[name]()]
sys.exit(f"Over the limit: {', '.join(missed)}" if missed else 0)
