"""Reads the stays or the trips of a stretch of time as arrays, in which a repeated text is held once."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely

from ..base.paths import read_only_database
from .events import Columns
from .schema import column_names
from .views import SECONDS_OF_TIME, Lexicon, View

_ROWS_AT_ONCE = 5_000  # so few that another thread is never kept waiting for long
# A shape's blob begins with a header. Three bits of its fourth byte say how long that is.
_HEADER_BYTES = (8, 40, 56, 56, 72)


class EventsPart(NamedTuple):
    """Some rows of the stays or the trips."""

    columns: Columns  # all but the dates and the shapes
    points: np.ndarray  # of all their shapes, as x + iy
    point_counts: np.ndarray  # for each row


class EventReader:
    """Reads one run file, of any format. It makes no coordinate system, and so is safe in any thread."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lexicons: dict[Lexicon, Columns] = {}

    def parts(self, view: View, from_s: int, until_s: int, check: Callable[[], None]) -> Iterator[EventsPart]:
        """The rows that touch a stretch of time. `check` is called often, and may stop the reading."""
        with closing(read_only_database(self._path)) as db:
            if column_names(db, view.stored):
                source_of = {name: view.source(name) for name in view.stored_types}
                source_rows, lexicons = view.stored_rows, view.lexicons
            else:  # format 1 has the texts in the table itself, from which a user may have deleted some
                present = column_names(db, view.name)
                names = [name for name in ("geom", *view.columns) if name not in SECONDS_OF_TIME]
                source_of = {name: name if name in present else "''" for name in names}
                source_rows, lexicons = view.name, ()
            touches = f"{source_of['start_s']} < ? AND {source_of['end_s']} > ?"
            sql = f"SELECT {', '.join(source_of.values())} FROM {source_rows} WHERE {touches}"  # nosec B608
            cursor = db.execute(sql, [until_s, from_s])
            while rows := cursor.fetchmany(_ROWS_AT_ONCE):
                check()
                cells = dict(zip(source_of, zip(*rows, strict=True), strict=True))
                points, point_counts = _points_of(cells.pop("geom"))
                columns: Columns = {}
                for lexicon in lexicons:
                    numbers = np.array(cells.pop(lexicon.key))
                    columns |= {name: texts[numbers] for name, texts in self._lexicon(db, lexicon).items()}
                for name, values in cells.items():
                    columns[name] = np.array(values, np.int64 if name in SECONDS_OF_TIME.values() else object)
                yield EventsPart(columns, points, point_counts)

    def _lexicon(self, db: sqlite3.Connection, lexicon: Lexicon) -> Columns:
        """Each column of a lexicon, as an array in which a row's number finds its text."""
        if lexicon not in self._lexicons:
            present = column_names(db, lexicon.table)  # an earlier run lacks those that came later
            listed = ", ".join(name if name in present else "''" for name in lexicon.columns)
            rows = np.array(db.execute(f"SELECT fid, {listed} FROM {lexicon.table}").fetchall(), object)  # nosec B608
            numbers = rows[:, 0].astype(int)
            texts = np.full((numbers.max() + 1, len(lexicon.columns)), "", object)
            texts[numbers] = rows[:, 1:]
            self._lexicons[lexicon] = dict(zip(lexicon.columns, texts.T, strict=True))
        return self._lexicons[lexicon]


def _points_of(blobs: Sequence[Any]) -> tuple[np.ndarray, np.ndarray]:
    """The points of shapes as a GeoPackage stores them, and how many each shape has."""
    shapes = shapely.from_wkb([blob[_HEADER_BYTES[(blob[3] >> 1) & 0b111] :] for blob in blobs])
    x, y = shapely.get_coordinates(shapes).T
    return x + 1j * y, shapely.get_num_coordinates(shapes)
