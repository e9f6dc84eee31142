"""Turns an event log into the tables of the run file, other than those of `log_events`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..config.settings import Settings
from ..network.graph import as_xy
from ..runfile.social_rows import IN_EVERY_RUN, SOCIAL_TABLES
from .event_log import EventLog, Obstacle, SkippedChecks


class LogTables:
    """Makes the tables of one run's logs. Most are empty in most batches, and are then made only once."""

    def __init__(self, settings: Settings, crs: Any) -> None:
        self._settings = settings
        self._crs = crs
        self._social_classes = SOCIAL_TABLES if settings.social == "on" else IN_EVERY_RUN
        self._empty_table = cache(lambda row_class: self._new_table(row_class, []))

    def of(self, log: EventLog) -> dict[str, pd.DataFrame]:
        """Obstacles, decisions, skipped checks and the social tables.

        A row with a `start_s` and an `end_s` is cut short at the end of the run.
        """
        # Each social table has its own class of row, whose fields are its columns.
        notes: dict[type, list[NamedTuple]] = {row_class: [] for row_class in self._social_classes.values()}
        for row in log.notes:
            notes[type(row)].append(row)
        return {
            "obstacles": self._table(Obstacle, log.obstacles),
            "decisions": _typed_table(log.decisions, integers=("time_s", "slack_s")),
            "skipped_checks": self._table(SkippedChecks, log.skipped),
            **{
                name: self._table(of_class, notes[of_class])
                for name, of_class in self._social_classes.items()
            },
        }

    def _table(self, row_class: type[NamedTuple], rows: Sequence[NamedTuple]) -> pd.DataFrame:
        return self._new_table(row_class, rows) if rows else self._empty_table(row_class)

    def _new_table(self, row_class: type[NamedTuple], rows: Sequence[NamedTuple]) -> pd.DataFrame:
        table = _table_of(row_class, rows)
        if "start_s" in table:
            table = _with_times(table, self._settings)
        if "at" in table:
            table = _located(table, self._crs)
        return table


def times_of(seconds: pd.Series, settings: Settings) -> np.ndarray:
    """The dates and times of these seconds of a run."""
    return np.datetime64(settings.first_day, "ms") + seconds.to_numpy().astype("timedelta64[s]")


def _table_of(row_class: type[NamedTuple], rows: Sequence[NamedTuple]) -> pd.DataFrame:
    """The rows as a table, with a column for each field of their class."""
    integers = [column for column, annotation in row_class.__annotations__.items() if annotation is int]
    return _typed_table({name: map(attrgetter(name), rows) for name in row_class._fields}, integers)


def _with_times(table: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """The table with `end_s` cut off at the run's end, and with its start and end as dates and times too."""
    end_s = table.end_s.clip(upper=settings.duration_s)
    return table.assign(
        end_s=end_s, start_time=times_of(table.start_s, settings), end_time=times_of(end_s, settings)
    )


def _located(table: pd.DataFrame, crs: Any) -> gpd.GeoDataFrame:
    """The table as a layer of points, which take the place of its column `at`."""
    points = shapely.points(as_xy(list(table["at"])))
    return gpd.GeoDataFrame(table.drop(columns="at"), geometry=points, crs=crs)


def _typed_table(columns: Mapping[str, Iterable[object]], integers: Collection[str]) -> pd.DataFrame:
    """A table in which the columns named in `integers` hold whole numbers, and all others text.

    The types are given, since pandas would look at every value to guess them.
    """
    typed_columns = {}
    for name, values in columns.items():
        dtype: type = np.int64 if name in integers else object
        typed_columns[name] = pd.Series(np.fromiter(values, dtype), dtype=dtype, copy=False)
    return pd.DataFrame(typed_columns, copy=False)
