"""A run that is measured and dropped, and so need never be written."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from .reading import Run


@dataclass(frozen=True)
class InMemoryRun(Run):
    """It takes tables as a RunWriter does, keeps those named in `tables`, and gives them as a Run does."""

    path: Path = Path()
    info: dict[str, str] = field(default_factory=dict)
    tables: tuple[str, ...] = ()
    parts: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))

    @property
    def is_kept(self) -> bool:
        return False

    def opened(self) -> AbstractContextManager[None]:
        return nullcontext()

    def add(self, name: str, table: pd.DataFrame) -> None:
        if name in self.tables:
            self.parts[name].append(table)

    def finish(self, info: dict[str, str]) -> None:
        self.info.update(info)

    def table(self, name: str) -> pd.DataFrame:
        return pd.concat(
            [each for each in self.parts[name] if len(each)] or self.parts[name], ignore_index=True
        )
