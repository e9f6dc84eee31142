"""A run that is measured and dropped, and so need never be written."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from .reading import Run


@dataclass(frozen=True)
class InMemoryRun(Run):
    """A `RunSink` that holds on to the tables named in `tables`, and then gives them as a `Run` does.

    It has no file, and so cannot answer `rows` or `query`.
    """

    path: Path = Path()
    info: dict[str, str] = field(default_factory=dict)
    tables: tuple[str, ...] = ()
    # Each table, in the batches in which it was added.
    parts: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))

    @property
    def is_kept(self) -> bool:
        """Whether the run outlives the job, which it does not."""
        return False

    def opened(self) -> AbstractContextManager[None]:
        """The block within which tables are added. There is nothing to open or to close."""
        return nullcontext()

    def add(self, name: str, table: pd.DataFrame) -> None:
        """Hold on to a table, or more rows of one, if it is among those wanted."""
        if name in self.tables:
            self.parts[name].append(table)

    def finish(self, info: dict[str, str]) -> None:
        """Take the table `run`."""
        self.info.update(info)

    def table(self, name: str) -> pd.DataFrame:
        """One table, put together from its batches."""
        parts = self.parts[name]
        # An empty batch could change a column's type, so those are used only if there is no other.
        filled_parts = [part for part in parts if len(part)]
        return pd.concat(filled_parts or parts, ignore_index=True)
