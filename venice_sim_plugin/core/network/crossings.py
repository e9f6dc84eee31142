"""Adds ferry crossings to the streets: those that sources attest, and those that the user has drawn."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import counted, fold, some
from ..config.columns import find_column
from ..config.context import RunContext
from ..config.crossings import AttestedCrossing, split_names
from ..config.setting_specs import ON
from ..config.vocabulary import Means
from ..tables.coordinates import WGS84
from ..tables.frames import is_synthetic, origin, stack, text
from ..tables.geometry import metric
from ..tables.omissions import left_out
from .graph import GROUND, SAME_VERTEX_M
from .tidying import CROSSING_COLUMNS, TidyLines, single_lines

# The values of the column `position`.
INFERRED = "inferred"
DRAWN = "drawn"

_STREET_WITHIN_M = 40  # of each end of a crossing
_CORNER_WITHIN_M = 3  # a landing this near a corner of its street moves to that corner
_SAME_CITY_M = 1000
_NOT_OF_CROSSINGS = {"name": "", "layer": GROUND}  # columns that the streets may have


def with_crossings(streets: TidyLines, drawn: gpd.GeoDataFrame | None, context: RunContext) -> TidyLines:
    """The streets with a ferry line for each crossing that is switched on, and with none for the others.

    A crossing's ends move to the nearest streets. One that the streets have already stays as it is, so the
    streets of an earlier run can be used again.
    """
    described = {name: text(streets.lines, name) for name in CROSSING_COLUMNS}
    lines = streets.lines.drop(columns=list(CROSSING_COLUMNS), errors="ignore").assign(**described)
    offered = stack([_attested(lines, context), _drawn(drawn, lines.crs)])
    lines = lines[_is_on(lines, context)].reset_index(drop=True)
    _refuse_unknown_names([*described["crossing"], *offered.crossing], context)
    offered = offered[_is_on(offered, context) & ~offered.crossing.isin(lines.crossing)]
    if offered.empty:
        return streets._replace(lines=lines)

    landings = _Landings(lines)
    shapes = [landings.joined(shape) for shape in offered.geometry]
    is_joined = np.array([shape is not None for shape in shapes])
    added = offered.set_geometry(shapes, crs=lines.crs)[is_joined]
    added = added.assign(
        line_id="crossing-" + added.crossing,
        Type="crossing ferry",
        means=Means.FERRY,
        origin=origin(lines),
        synthetic=is_synthetic(lines),
        length_m=added.length.round(2),
    )
    if len(added):
        context.feedback.info(
            f"{counted(len(added), 'crossing')} added to the ferries: {some(list(added.crossing))}."
        )

    lost = offered[~is_joined]
    for name in lost.crossing[lost.position == DRAWN]:
        context.feedback.warn(
            f"{name} is not in the run. Draw it again, with each end within {_STREET_WITHIN_M} m of a street."
        )
    reason = f"crossing that does not join two streets, each within {_STREET_WITHIN_M} m of an end"
    unused = left_out("network", lost, lost.crossing, lost.crossing, reason)
    lines = lines.set_geometry(landings.shapes, crs=lines.crs)
    blanks = {column: blank for column, blank in _NOT_OF_CROSSINGS.items() if column in lines}
    lines = stack([lines, added.assign(**blanks)])
    return streets._replace(lines=lines, left_out=stack([streets.left_out, unused]))


def warn_of_dry_crossings(streets: gpd.GeoDataFrame, land: gpd.GeoDataFrame, feedback: Feedback) -> None:
    """Warn of each drawn crossing that lies mostly on land. It stays, as there may have been a canal."""
    drawn = streets[streets.position == DRAWN]
    for name, line in zip(drawn.crossing, drawn.geometry, strict=True):
        if land.intersection(line).length.sum() > line.length / 2:
            feedback.warn(f"{name} runs mostly over land. Unless there was water then, draw it again.")


def _attested(lines: gpd.GeoDataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """The crossings of the assumptions that lie in this city. The sample city has none of the real ones."""
    crossings: list[AttestedCrossing] = [] if is_synthetic(lines) else context.assumptions.crossings
    table = pd.DataFrame(
        [(crossing.name, crossing.far_bank, crossing.source, INFERRED) for crossing in crossings],
        columns=CROSSING_COLUMNS,
        dtype=object,
    )
    shapes = [shapely.LineString([crossing.landing, crossing.far_landing]) for crossing in crossings]
    layer = gpd.GeoDataFrame(table, geometry=gpd.GeoSeries(shapes, crs=WGS84)).to_crs(lines.crs)
    return layer[layer.dwithin(shapely.box(*lines.total_bounds), _SAME_CITY_M)]


def _drawn(layer: gpd.GeoDataFrame | None, crs: object) -> gpd.GeoDataFrame:
    """The user's own crossings. One without a name is called by its number."""
    if layer is None or layer.empty:
        return gpd.GeoDataFrame(columns=CROSSING_COLUMNS, geometry=[], crs=crs)
    features = metric(layer, "crossings", crs)
    lines = single_lines(features)
    if lines.index.nunique() < len(features):
        raise InputError(
            "The crossings layer has a feature that is no line. Draw each from one bank to the other."
        )
    lines = lines.reset_index(drop=True)
    names = text(lines, find_column(lines.columns, ("name", "nome", "crossing")))
    names = names.mask(names == "", "Crossing " + (lines.index + 1).astype(str))
    count_before = names.groupby(names).cumcount()
    return lines[["geometry"]].assign(
        crossing=names.mask(count_before > 0, names + " " + (count_before + 1).astype(str)),
        far_bank="",
        source=text(lines, find_column(lines.columns, ("source", "fonte")), default="drawn by the user"),
        position=DRAWN,
    )


def _is_on(lines: gpd.GeoDataFrame, context: RunContext) -> pd.Series:
    """Which of these lines are no crossings, or crossings that the settings leave on."""
    settings = context.settings
    switched_off = [fold(name) for name in split_names(settings.crossings_off)]
    is_on = ~lines.crossing.map(fold).isin(switched_off)
    if settings.attested_crossings == ON and settings.method.adds_attested_crossings:
        return is_on
    return is_on & (lines.position != INFERRED)


def _refuse_unknown_names(other_names: list[str], context: RunContext) -> None:
    """Stop if the setting crossings_off names something that is no crossing, since that is a slip."""
    names = [crossing.name for crossing in context.assumptions.crossings] + list(filter(None, other_names))
    known = set(map(fold, names))
    for name in split_names(context.settings.crossings_off):
        if fold(name) not in known:
            raise InputError(
                f"The setting crossings_off names '{name}', which is no crossing. Separate names by "
                f"semicolons, and use some of these: {'; '.join(dict.fromkeys(names))}."
            )


class _Landings:
    """Finds where crossings meet the streets. `shapes` are the lines', with a vertex at each landing."""

    def __init__(self, lines: gpd.GeoDataFrame) -> None:
        self.shapes = lines.geometry.to_numpy().copy()
        self._streets = np.flatnonzero(lines.means == Means.WALK)
        self._tree = shapely.STRtree(self.shapes[self._streets])

    def joined(self, crossing: shapely.LineString) -> shapely.LineString | None:
        """A crossing with its ends on the nearest streets; None if it does not lead from one to another."""
        first, *bends, last = shapely.points(crossing.coords)
        nearest = [
            self._tree.query_nearest(end, max_distance=_STREET_WITHIN_M, all_matches=False)
            for end in (first, last)
        ]
        if not all(map(len, nearest)):
            return None
        first_street, last_street = self._streets[np.concatenate(nearest)]
        start = self._landing(first, first_street)
        end = self._landing(last, last_street)
        return shapely.LineString([start, *bends, end]) if start.distance(end) > SAME_VERTEX_M else None

    def _landing(self, end: shapely.Point, line: int) -> shapely.Point:
        street = self.shapes[line]
        foot = street.interpolate(street.project(end))
        corner = min(shapely.points(street.coords), key=foot.distance)
        if corner.distance(foot) <= _CORNER_WITHIN_M:
            return corner
        self.shapes[line] = shapely.snap(street, foot, SAME_VERTEX_M)
        return foot
