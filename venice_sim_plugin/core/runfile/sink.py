"""Where a run's tables go as they are made."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

import pandas as pd


class RunSink(Protocol):
    """Takes a run's tables: `RunWriter` for a file, or `InMemoryRun` for a run that is only measured."""

    @property
    def path(self) -> Path:
        """The run file, if there is to be one."""

    @property
    def is_kept(self) -> bool:
        """Whether the run outlives the job. If not, its inputs need no fingerprints, which take time."""

    def opened(self) -> AbstractContextManager[None]:
        """The block within which tables are added. If it fails, nothing is kept."""

    def add(self, name: str, table: pd.DataFrame) -> None:
        """Add a table, or more rows of one."""

    def finish(self, info: dict[str, str]) -> None:
        """Add the table `run`, which comes last."""
