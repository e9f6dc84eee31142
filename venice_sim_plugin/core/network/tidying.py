"""Sorts a network layer into streets and ferries, and the features that are neither."""

from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import counted, fold, some
from ..config.assumptions import Assumptions
from ..config.columns import find_column
from ..config.street_tags import FILE_NAME, Use, tag_rules
from ..config.vocabulary import Means
from ..tables.coordinates import refuse_degrees_as_metres
from ..tables.frames import attribute_names, is_synthetic, origin, require, stack, text
from ..tables.geometry import metric
from ..tables.omissions import left_out
from ..tables.tags import Tags
from .graph import SAME_VERTEX_M
from .levels import with_levels_apart
from .twins import without_twins
from .uses import find_levels, find_names, find_uses

TYPE_COLUMNS = ("Type", "means")  # the usual names of the column that tells ferries from streets
# The columns of an added crossing, the first of which is its name. They are empty for any other line.
CROSSING_COLUMNS = ("crossing", "far_bank", "source", "position")
# A layer with these has been through here before, as a run's streets have. Its lines are kept as they are.
_TIDIED_COLUMNS = {"line_id", "means", "length_m"}
_TRAVELLED = (Use.WALK, Use.FERRY)
_TAGS_IN_A_MESSAGE = 8

_NO_LINE = "network feature that is empty, of zero length or not a line"
_NO_STREET = "line that is no street"
_TWIN = "line that repeats another"


class TidyLines(NamedTuple):
    """A layer of streets and ferries, sorted into what can be used and what cannot."""

    lines: gpd.GeoDataFrame
    left_out: gpd.GeoDataFrame
    others: gpd.GeoDataFrame  # the lines that are no street, each with its `use`

    @property
    def waterways(self) -> gpd.GeoDataFrame:
        """The lines whose tags say that boats may follow them."""
        return self.others[self.others.use == Use.WATERWAY]


def tidy_lines(
    table: gpd.GeoDataFrame, type_field: str | None, assumptions: Assumptions, feedback: Feedback = SILENT
) -> TidyLines:
    """Bring a layer into metres, with a row for each single street or ferry, and list the other features.

    `feedback` is told how much is no street, and how much was drawn twice.
    """
    # With no rules, as in release 0.1.0, every line is taken as it is drawn.
    is_sorted_now = bool(tag_rules(assumptions.texts)) and not _TIDIED_COLUMNS.issubset(table.columns)
    features = _described_features(table, type_field, assumptions, by_tags=is_sorted_now)
    parts = single_lines(_with_squares_as_lines(features))
    unused = features.drop(parts.index)
    is_travelled = parts.use.isin(_TRAVELLED)
    others = parts[~is_travelled].reset_index(drop=True)
    lines = parts[is_travelled].rename(columns={"use": "means"}).reset_index(drop=True)
    _require_streets(lines, others, features)

    omitted = [_listed(unused, unused.Type, _NO_LINE), _listed(others, others.Type, _NO_STREET)]
    if is_sorted_now:
        lines, twins, twin_metres = without_twins(with_levels_apart(lines))
        omitted.append(_listed(twins, "the same as " + twins["first"].astype(str), _TWIN))
        _report_sorting(lines, others, twin_metres, feedback)
    return TidyLines(
        lines=lines.assign(length_m=lines.length.round(2)), left_out=stack(omitted), others=others
    )


def single_lines(features: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """A row for each line of any length, under the index of its feature."""
    # A collection may hold multi-lines, so it takes two rounds to reach the single lines.
    parts = features.explode(index_parts=False).explode(index_parts=False)
    return parts[(parts.geom_type == "LineString") & (parts.length > 0)]


def is_tagged(lines: pd.DataFrame) -> pd.Series:
    """For each line, whether its Type is the tag that decided its use."""
    return text(lines, "Type").str.contains("=", regex=False)


def _described_features(
    table: gpd.GeoDataFrame, type_field: str | None, assumptions: Assumptions, *, by_tags: bool
) -> gpd.GeoDataFrame:
    """Each feature in metres, with its id, its type and its use, and any name and level."""
    source = origin(table)
    if isinstance(table, gpd.GeoDataFrame):
        refuse_degrees_as_metres(table)
    table = metric(table, "network")
    if type_field:
        require(table, [type_field], "network", f"Choose one of {', '.join(attribute_names(table))}.")

    types = text(table, type_field or find_column(table.columns, TYPE_COLUMNS))
    ferry_words = assumptions.wording.ferry
    is_ferry = types.isin([name for name in set(types) if ferry_words.search(fold(name).replace("_", " "))])
    is_ferry |= is_tagged(table) & (text(table, "means") == Means.FERRY)  # as it was found to be before

    tags = Tags(table)
    uses = find_uses(tags, len(table), tag_rules(assumptions.texts) if by_tags else ())
    # The user's own word for a ferry counts, unless there is a rule for that very word.
    is_ruled_on = np.array([tag.startswith("type=") for tag in uses.tag], bool)
    is_ferry &= ~is_ruled_on
    given_ids = text(table, "line_id")
    ids_by_position = "line-" + (table.index + 1).astype(str)
    # A run's own streets say which lines it added. Any other layer may mean something else by these columns.
    of_crossings = CROSSING_COLUMNS if set(CROSSING_COLUMNS) <= set(table.columns) else ()
    features = table[["geometry", *of_crossings]].assign(
        line_id=given_ids.mask(given_ids == "", ids_by_position),
        Type=types.mask(~is_ferry & (uses.tag != ""), uses.tag),
        use=np.where(is_ferry, Use.FERRY, uses.use).astype(str),
        origin=source,
        synthetic=is_synthetic(table),
    )

    names = find_names(tags, len(table))
    if any(names):
        features["name"] = names
    if uses.has_tagged_streets or _TIDIED_COLUMNS.issubset(table.columns):
        levels = find_levels(tags)
        if levels.any():
            features["layer"] = levels
    return features


def _with_squares_as_lines(features: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The features, with the outline of each polygon that its tags open to walkers.

    OpenStreetMap draws a square or a pier as a ring, which programs may save as a polygon.
    """
    is_polygon = features.geom_type.isin(["Polygon", "MultiPolygon"])
    is_square = (is_polygon & is_tagged(features) & (features.use == Use.WALK)).to_numpy()
    if not is_square.any() or single_lines(features).empty:
        return features
    shapes = features.geometry.to_numpy().copy()
    shapes[is_square] = shapely.boundary(shapes[is_square])
    return features.set_geometry(shapes, crs=features.crs)


def _require_streets(lines: gpd.GeoDataFrame, others: gpd.GeoDataFrame, features: gpd.GeoDataFrame) -> None:
    """Refuse a layer with no street, and say what it has instead."""
    if (lines.length[lines.means == Means.WALK] > SAME_VERTEX_M).any():
        return
    if len(others):
        problem = (
            f"By their tags, its lines are {_kilometres_by_tag(others)}. Choose a layer with streets, or "
            f"give those tags the use 'walk' in {FILE_NAME}."
        )
    elif len(lines):
        problem = "Choose a layer of lines that are not all ferries."
    elif (features.area > 0).any():
        problem = (
            "These are polygons; centre lines are needed. In QGIS, draw a line along the middle of each "
            "street, or have them drawn: Dissolve the polygons, and run GRASS's v.voronoi.skeleton on them."
        )
    else:
        problem = "Its features are points, or have no length. Choose a layer of lines."
    raise InputError(f"The network layer holds no streets. {problem}")


def _listed(features: gpd.GeoDataFrame, names: pd.Series, reason: str) -> gpd.GeoDataFrame:
    return left_out("network", features, ids=features.line_id, names=names, reason=reason)


def _kilometres_by_tag(lines: gpd.GeoDataFrame) -> str:
    """The commonest tags of some lines, each with its length."""
    metres = lines.length.groupby(lines.Type).sum().sort_values(ascending=False, kind="stable")
    return some([f"{tag} ({length / 1000:,.1f} km)" for tag, length in metres.items()], _TAGS_IN_A_MESSAGE)


def _report_sorting(
    lines: gpd.GeoDataFrame, others: gpd.GeoDataFrame, twin_metres: float, feedback: Feedback
) -> None:
    if len(others):
        feedback.info(
            f"No street, by the tags in {FILE_NAME}: {counted(len(others), 'line')} of "
            f"{others.length.sum() / 1000:,.1f} km, namely {_kilometres_by_tag(others)}."
        )
    has_tag = is_tagged(lines)
    untagged = lines[~has_tag & (lines.means == Means.WALK)]
    if len(untagged) and (has_tag.any() or len(others)):
        feedback.info(
            f"Walked, though with no tag that {FILE_NAME} knows: {counted(len(untagged), 'line')} of "
            f"{untagged.length.sum() / 1000:,.1f} km ({some(list(untagged.line_id), 3)})."
        )
    if twin_metres:
        feedback.info(f"{twin_metres / 1000:,.1f} km are drawn more than once, and count once.")
