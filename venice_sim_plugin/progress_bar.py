"""The command line's progress bar."""

import shutil
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TextIO

_APPEARS_AFTER_S = 1  # so that a short job shows none
_REDRAWN_EVERY_S = 0.1
_MOST_CELLS = 30


class ProgressBar:
    """One line of a terminal, such as "[######------]  50%  0:00:21". Anywhere else, nothing is drawn."""

    def __init__(self, stream: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._stream = stream
        self._clock = clock
        self._is_terminal = stream.isatty()
        self._started = clock()
        self._next_drawing = self._started + _APPEARS_AFTER_S
        self._share = 0.0
        self._line = ""  # as it stands on the screen

    def show(self, share: float) -> None:
        """Show the share of the job that is done, and the time so far. The bar never moves back."""
        if not self._is_terminal:
            return
        self._share = min(max(share, self._share), 1)
        now = self._clock()
        if now < self._next_drawing:
            return
        self._next_drawing = now + _REDRAWN_EVERY_S

        figures = f" {self._share:4.0%}  {timedelta(seconds=int(now - self._started))}"
        room = shutil.get_terminal_size().columns - len(f"[]{figures} ")
        cells = min(max(room, 0), _MOST_CELLS)
        done = "#" * int(self._share * cells)
        self._line = f"[{done:-<{cells}}]{figures}"
        print(f"\r{self._line}", end="", file=self._stream, flush=True)

    def close(self) -> None:
        """Wipe the bar off its line, so that a message can stand there. The next `show` draws it again."""
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=self._stream, flush=True)
            self._line = ""
            self._next_drawing = self._clock()
