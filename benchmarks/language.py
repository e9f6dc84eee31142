"""Times a day of 200 language-minded agents against a slow server, and how soon a cancel takes effect."""

import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from .. import api
from ..tools.fake_model import FakeModel, Reply, Request, sensible
from .engine import SHARED

MOST_SHARE, MOST_CANCEL_S = 1 / 8, 2
_REPLY_S = 0.1, 0.3


def slow(request: Request) -> Reply:
    time.sleep(random.uniform(*_REPLY_S))
    return sensible(request)


def main() -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs the real data in {SHARED}.")
    with tempfile.TemporaryDirectory() as folder, FakeModel(slow) as server:
        os.environ["XDG_DATA_HOME"] = folder
        settings = api.Settings(agents=200, mind="language", base_url=server.url, calls_at_once=16)

        def run(feedback: api.Feedback) -> None:
            out, access = Path(folder, "run.gpkg"), api.Access(key="none")
            api.run(out, data=SHARED / "venice", settings=settings, access=access, feedback=feedback)

        start = time.perf_counter()
        run(api.Feedback())
        seconds, summed, calls = time.perf_counter() - start, sum(server.seconds), len(server.seconds)

        asked: list[float] = []

        def stalling(request: Request) -> Reply:
            asked.append(time.perf_counter())
            time.sleep(10)
            return sensible(request)

        server.answer = stalling
        with suppress(api.Cancelled):
            run(api.Feedback(cancelled=lambda: bool(asked)))
        cancel_s = time.perf_counter() - asked[0]
    print(f"{calls:,} replies took {summed:,.0f} s in all; the whole run, with 16 at once, {seconds:.0f} s")
    print(f"Run / replies: {seconds / summed:.3f} (at most {MOST_SHARE})")
    print(f"Cancel, while the server stalls: {cancel_s:.2f} s (at most {MOST_CANCEL_S})")
    return int(seconds / summed > MOST_SHARE or cancel_s > MOST_CANCEL_S)
