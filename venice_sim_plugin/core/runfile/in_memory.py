"""A run that is measured and dropped, and so need never be written."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely
from pyproj import CRS

from .events import LINE, POINT, Columns, Events
from .reading import Run


@dataclass(frozen=True)
class InMemoryRun(Run):
    """A `RunSink` that holds on to the tables named in `tables`, and then gives them as a `Run` does.

    It has no file, and so cannot answer `rows` or `query`. Its stays and trips have seconds, and no dates.
    """

    path: Path = Path()
    info: dict[str, str] = field(default_factory=dict)
    tables: tuple[str, ...] = ()
    # Each table, in the batches in which it was added.
    parts: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))
    crs_in_use: list[CRS] = field(default_factory=list)  # a list, since a `Run` is frozen

    @property
    def is_kept(self) -> bool:
        """Whether the run outlives the job, which it does not."""
        return False

    def opened(self, crs: CRS, duration_s: int, agent_count: int) -> AbstractContextManager[None]:
        """The block within which tables are added. There is nothing to open or to close."""
        self.crs_in_use.append(crs)
        return nullcontext()

    def add_batch(self, events: Events, tables: Mapping[str, pd.DataFrame]) -> None:
        """Hold on to more rows of the tables that are wanted. The positions cannot be among those."""
        for name, columns in (("stays", events.stays), ("trips", events.trips)):
            if name in self.tables:
                self.parts[name].append(_as_layer(columns, self.crs_in_use[-1]))
        self.add_fixed(tables)

    def add_fixed(self, tables: Mapping[str, pd.DataFrame]) -> None:
        """Hold on to the tables that are wanted."""
        for name, table in tables.items():
            if name in self.tables:
                self.parts[name].append(table)

    def end_batches(self, first_day: date) -> None:
        """Do nothing, since the batches are put together only when they are asked for."""

    def finish(self, info: dict[str, str]) -> None:
        """Take the table `run`."""
        self.info.update(info)

    def table(self, name: str) -> pd.DataFrame:
        """One table, put together from its batches. One that the run never gave, such as `land`, is empty."""
        parts = self.parts[name] or [pd.DataFrame()]
        # An empty batch could change a column's type, so those are used only if there is no other.
        filled_parts = [part for part in parts if len(part)]
        return pd.concat(filled_parts or parts, ignore_index=True)


def _as_layer(columns: Columns, crs: CRS) -> gpd.GeoDataFrame:
    """The stays or the trips of one batch, with their shapes."""
    if POINT in columns:
        shapes = shapely.points(columns[POINT].real, columns[POINT].imag)
    else:
        paths = columns[LINE].tolist()
        points = np.concatenate([*paths, np.empty(0, complex)])
        owners = np.repeat(np.arange(len(paths)), [len(path) for path in paths])
        shapes = shapely.linestrings(points.real, points.imag, indices=owners) if paths else []
    others = {name: values for name, values in columns.items() if name not in (POINT, LINE)}
    series = {name: pd.Series(values, dtype=values.dtype) for name, values in others.items()}
    return gpd.GeoDataFrame(series, geometry=gpd.GeoSeries(shapes, crs=crs))
