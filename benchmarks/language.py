"""Times a day of 200 language-minded agents against a slow server, and how soon a cancel takes effect."""

import os
import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from .. import api
from ..tools.fake_model import FakeModel, Reply, Request, sensible
from .measuring import venice

MOST_SHARE = 1 / 8
MOST_CANCEL_S = 2
_REPLY_S = 0.1, 0.3


def slow(request: Request) -> Reply:
    """A sensible reply, after the time that a real server might take."""
    time.sleep(random.uniform(*_REPLY_S))
    return sensible(request)


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    with tempfile.TemporaryDirectory() as folder, FakeModel(slow) as server:
        os.environ["XDG_DATA_HOME"] = folder
        settings = api.Settings(agents=200, mind="language", base_url=server.url, calls_at_once=16)

        def run(feedback: api.Feedback) -> None:
            out = Path(folder, "run.gpkg")
            access = api.Access(key="none")
            api.run(out, data=venice(), settings=settings, access=access, feedback=feedback)

        start = time.perf_counter()
        run(api.Feedback())
        seconds = time.perf_counter() - start
        summed = sum(server.seconds)
        calls = len(server.seconds)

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
    return seconds / summed > MOST_SHARE or cancel_s > MOST_CANCEL_S
