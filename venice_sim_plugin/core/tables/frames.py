"""What every step does to the tables that it is given: check, project and tidy them."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import some
from ..config.columns import plain_name
from .coordinates import WGS84, utm_zone, with_crs, with_geometry

_LISTS = (list, tuple, np.ndarray)


def metric(frame: pd.DataFrame, what: str, crs: Any = None) -> gpd.GeoDataFrame:
    """A copy in `crs`, or else in the UTM zone where it lies. `what` names the layer in messages."""
    if frame.empty:
        raise InputError(f"The {what} layer is empty. Choose one with features, or clear its filter.")
    frame = with_crs(with_geometry(frame, what))
    if not isinstance(frame, gpd.GeoDataFrame) or not located(frame).any():
        raise InputError(
            f"The {what} layer has no geometry, and no columns named x and y, longitude and latitude, or "
            f"WKT. Its columns are {some(list(map(str, frame.columns)), 12)}. Rename those that locate it; "
            "for a register, you can also choose them in the pickers, or with --field x=COLUMN."
        )
    if frame.crs is None:
        raise InputError(
            f"The {what} layer has no coordinate system that fits its numbers. Set one in the layer's "
            "properties, or give its code in the setting crs."
        )
    bounds = frame.geometry[located(frame)].bounds
    middle = gpd.GeoSeries([shapely.Point(bounds.minx.median(), bounds.miny.median())], crs=frame.crs)
    point = middle.to_crs(WGS84).iloc[0]
    if not (abs(point.x) <= 180 and abs(point.y) <= 90):
        raise InputError(
            f"The coordinates of the {what} layer do not fit its coordinate system, {frame.crs.name}. "
            "Set the right one in the layer's properties."
        )
    projected = frame.to_crs(crs or utm_zone(point.x, point.y)).reset_index(drop=True)
    shapes = shapely.force_2d(projected.geometry.to_numpy())
    shapes[~np.isfinite(shapely.bounds(shapes)).all(axis=1)] = None
    attributes = pd.DataFrame(projected.drop(columns=projected.geometry.name))
    return gpd.GeoDataFrame(attributes, geometry=shapes, crs=projected.crs)


def metric_points(frame: pd.DataFrame, what: str, crs: Any = None) -> gpd.GeoDataFrame:
    """As `metric`, with one point for each feature."""
    frame = metric(frame, what, crs)
    return frame.set_geometry(frame.representative_point())


def metric_polygons(frame: gpd.GeoDataFrame, what: str, crs: Any) -> gpd.GeoDataFrame:
    frame = metric(frame, what, crs)
    if not (frame.area > 0).any():
        raise InputError(f"The {what} layer holds no polygons. Choose a layer of areas, or none.")
    return frame


def plain_columns(frame: pd.DataFrame, what: str) -> pd.DataFrame:
    """With names as the steps write them, in lower case and with underscores."""
    frame = frame.rename(columns=plain_name)
    if len(twice := frame.columns[frame.columns.duplicated()]):
        raise InputError(f"In the {what}, two columns are named {twice[0]}. Rename or remove one.")
    return frame


def located(frame: gpd.GeoDataFrame) -> np.ndarray:
    shapes = frame.geometry.to_numpy()
    return ~(shapely.is_missing(shapes) | shapely.is_empty(shapes))


def xy(frame: gpd.GeoDataFrame) -> np.ndarray:
    """The coordinates of a point table, NaN where a row has none."""
    return shapely.bounds(frame.geometry.to_numpy())[:, :2]


def _cell(value: Any) -> str:
    if type(value) in (int, bool):
        return str(value)
    if isinstance(value, _LISTS):
        return ",".join(map(_cell, value))
    if value != value if type(value) is float else pd.isna(value):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def text(frame: pd.DataFrame, column: str | None, default: str = "") -> pd.Series:
    """A column as trimmed text, with `default` for empty cells and for a column that is not there."""
    cells = frame[column].to_numpy(object, na_value="").tolist() if column in frame else [""] * len(frame)
    texts = [(value.strip() if isinstance(value, str) else _cell(value)) or default for value in cells]
    return pd.Series(texts, index=frame.index, dtype=object)


def require(frame: pd.DataFrame, columns: Sequence[str], what: str, remedy: str) -> None:
    if missing := [column for column in columns if column not in frame]:
        raise InputError(f"The {what} has no column named {', '.join(missing)}. {remedy}")


def require_unique(ids: pd.Series, what: str) -> None:
    if len(bad := ids[ids.duplicated() | (ids == "")].replace("", "(empty)").unique()):
        raise InputError(
            f"Each {what} must be filled in and differ from the others. Correct {some(list(bad))}."
        )


def is_synthetic(*frames: pd.DataFrame) -> bool:
    """Whether any of the tables descends from the sample city."""
    return any(
        str(each).lower() in ("true", "1", "1.0")
        for frame in frames
        if "synthetic" in frame
        for each in frame["synthetic"].unique()
    )


def origin(frame: pd.DataFrame) -> str:
    """The name of the file or layer that a table descends from. Steps pass it on in a column."""
    return str(next(filter(None, text(frame, "origin")), frame.attrs.get("name", "")))


def left_out(
    step: str, rows: gpd.GeoDataFrame, ids: Iterable[str], names: Iterable[str], reason: str | Iterable[str]
) -> gpd.GeoDataFrame:
    """Rows that a step could not use, each with the reason."""
    reasons = [reason] * len(rows) if isinstance(reason, str) else list(reason)
    columns = {"step": [step] * len(rows), "row_id": list(ids), "name": list(names), "reason": reasons}
    points = shapely.point_on_surface(rows.geometry.to_numpy())
    return gpd.GeoDataFrame(pd.DataFrame(columns, dtype=object), geometry=points, crs=rows.crs)


def stack(frames: Sequence[gpd.GeoDataFrame]) -> gpd.GeoDataFrame:
    """Tables of the same columns, one under the other, in the first one's coordinate system."""
    filled = [frame.to_crs(frames[0].crs) for frame in frames if len(frame)]
    return pd.concat(filled, ignore_index=True) if filled else frames[0]


def report_left_out(rows: pd.DataFrame, feedback: Feedback) -> None:
    for reason, group in rows.groupby("reason", sort=False):
        feedback.left_out(f"Left out, {reason}: {len(group):,} ({some(list(group.row_id), 3)}).")


def fingerprint(frame: pd.DataFrame) -> str:
    """A SHA-256 of a table's column names, values and shapes."""
    digest = hashlib.sha256()
    for name in frame.columns:
        if isinstance(frame[name], gpd.GeoSeries):
            digest.update(b"".join(shape or b"" for shape in shapely.to_wkb(frame[name].to_numpy())))
        else:
            digest.update("\0".join([str(name), *text(frame, name)]).encode())
    return digest.hexdigest()
