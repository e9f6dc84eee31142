"""Measures the web player of the merchants' day: its size, and its frames in headless Chromium."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from ..tools.browser import SCREENS, chromium, open_player, why_no_browser
from ..venice_sim_plugin.core.player.page import write_player
from ..venice_sim_plugin.core.runfile.reading import read_run
from .measuring import measured_run, within

MOST_MEGABYTES = 8
MOST_IN_STILL_DOTS = 1  # a frame, over the time to draw each person as a plain circle
_TIMING = {"hours": [7.5, 10, 12.5, 15, 19.5], "framesAnHour": 30, "playedFrames": 40}


def frames_keep_to_limit(page: Path) -> bool:
    """Time a page's frames, with the whole city in view, on each kind of screen."""
    script = Path(__file__).with_suffix(".js").read_text("utf-8")
    kept = []
    with chromium() as browser:
        for screen, options in SCREENS.items():
            tab = browser.new_page(**options)
            start = time.perf_counter()
            open_player(tab, page, "#time=07:00")
            opening_s = time.perf_counter() - start
            ms = {name: median(times) for name, times in tab.evaluate(script, _TIMING).items()}
            tab.close()
            print(
                f"At a {screen}'s size it opens in {opening_s:.1f} s, and plays {1000 / ms['played']:.0f} "
                f"frames a second. A frame takes {ms['frame']:.1f} ms, as many still dots "
                f"{ms['stillDots']:.1f} ms, and the whole map after a zoom {ms['wholeMap']:.0f} ms"
            )
            kept.append(within("A frame", ms["frame"] / ms["stillDots"], MOST_IN_STILL_DOTS, "of still dots"))
    return all(kept)


def main() -> bool:
    """Print the figures, and return whether any is over its limit."""
    if reason := why_no_browser():
        sys.exit(f"The benchmark {reason}")
    with tempfile.TemporaryDirectory() as folder:
        run_file = Path(folder, "run.gpkg")
        measured_run(run_file)
        start = time.perf_counter()
        written = write_player(read_run(run_file), Path(folder, "player.html"))
        print(f"The page of {written.people:,} people is written in {time.perf_counter() - start:.1f} s")
        is_small = within("The page", written.size_bytes / 1e6, MOST_MEGABYTES, "MB")
        is_quick = frames_keep_to_limit(written.path)
    return not (is_small and is_quick)
