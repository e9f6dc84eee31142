"""Reads a run's tables with their shapes, and makes no coordinate system, so that any thread may."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely

from ..analysis.rows import Row
from ..runfile.reading import Run
from ..tables.frames import filled_with_blanks


def rows_with_shapes(run: Run, table: str) -> list[Row]:
    """A table's rows, each with its `shape`, which may be None. A table that the run lacks has none."""
    if table not in run.tables:
        return []
    rows = run.plain_table(table, with_shapes=True)
    shapes = shapely.from_wkb(rows.wkb.to_numpy(object))
    records = filled_with_blanks(rows).to_dict("records")
    return [
        row | {"shape": None if shape is None or shape.is_empty else shape}
        for row, shape in zip(records, shapes, strict=True)
    ]


def drawn_rows(run: Run, table: str) -> list[Row]:
    """Those of `rows_with_shapes` that have a shape."""
    return [row for row in rows_with_shapes(run, table) if row["shape"] is not None]


def path_of(shape: Any) -> np.ndarray:
    """The points of a shape, as x + iy."""
    x, y = shapely.get_coordinates(shape).T
    return np.asarray(x + 1j * y)


def lines_of(shapes: Iterable[Any]) -> list[np.ndarray]:
    """Each part of some lines, and each ring of some polygons, as a path."""
    parts = shapely.get_parts(np.array(list(shapes), object))
    is_polygon = shapely.get_type_id(parts) == shapely.GeometryType.POLYGON
    lines = [*parts[~is_polygon], *shapely.get_rings(parts[is_polygon])]
    return [path_of(line) for line in lines if not line.is_empty]
