"""Where a run's tables go as they are made."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path
from typing import Protocol

import pandas as pd
from pyproj import CRS

from .events import Events


class RunSink(Protocol):
    """Takes a run's tables: `RunWriter` for a file, or `InMemoryRun` for a run that is only measured."""

    @property
    def path(self) -> Path:
        """The run file, if there is to be one."""

    @property
    def is_kept(self) -> bool:
        """Whether the run outlives the job. If not, its inputs need no fingerprints, which take time."""

    def opened(self, crs: CRS, duration_s: int, agent_count: int) -> AbstractContextManager[None]:
        """The block within which tables are added, all in this `crs`. If it fails, nothing is kept."""

    def add_batch(self, events: Events, tables: Mapping[str, pd.DataFrame]) -> None:
        """Add more rows to the tables that grow as the run goes on. Every batch names the same ones."""

    def add_fixed(self, tables: Mapping[str, pd.DataFrame]) -> None:
        """Add tables that come whole."""

    def end_batches(self, first_day: date) -> None:
        """Take note that the last batch has come, of a run that starts on this day."""

    def finish(self, info: dict[str, str]) -> None:
        """Add the table `run`, which comes last."""
