"""Tidies a layer of streets and ferries, and reports how it hangs together.

A *component* is a part of the network within which one can get from any street to any other, on foot or by
an allowed ferry ride. A sound network is one component. Nobody can pass between two.
"""

from dataclasses import dataclass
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
from ..config.settings import DEFAULTS, Settings
from ..config.vocabulary import Means
from ..tables.frames import is_synthetic, origin, require, text
from ..tables.geometry import metric
from ..tables.omissions import left_out, report_left_out
from ..tables.whereabouts import assumptions_for
from .graph import SAME_VERTEX_M, Graph, as_xy, components
from .repair import repair_lines

TYPE_COLUMNS = ("Type", "means")  # the usual names of the column that tells ferries from streets
# The columns of an added crossing, the first of which is its name. They are empty for any other line.
CROSSING_COLUMNS = ("crossing", "far_bank", "source", "position")
_NO_COMPONENT = 0  # that of a ferry line
_LARGEST_COMPONENT = 1
_OUTLINE_M = 6  # how far an island's outline lies from its streets


@dataclass(frozen=True)
class Network:
    """A network that is ready for a simulation, with the tables that show what was found in it."""

    lines: gpd.GeoDataFrame  # the streets and ferries, each with its `means` and its `component`
    landings: gpd.GeoDataFrame  # the points at which a ferry can be boarded
    components: pd.DataFrame  # the size of each component, the largest first
    left_out: gpd.GeoDataFrame  # the features that could not be used
    repairs: gpd.GeoDataFrame  # a point for each change
    islands: gpd.GeoDataFrame  # the outline of each component but the largest

    def to_inspect(self) -> dict[str, pd.DataFrame]:
        """The tables of repairs and islands, by name, if they hold anything."""
        tables = {"repairs": self.repairs, "islands": self.islands}
        return {name: table for name, table in tables.items() if len(table)}


class TidyLines(NamedTuple):
    """A layer of streets and ferries, sorted into what can be used and what cannot."""

    lines: gpd.GeoDataFrame
    left_out: gpd.GeoDataFrame


@dataclass(frozen=True, kw_only=True)
class _Connections:
    """How a network hangs together. A group is a component, under a number that has no meaning of its own."""

    group_of_vertex: np.ndarray
    components: pd.DataFrame  # the largest first, and indexed by group
    rides: list[tuple[int, int]]  # the vertices at the two ends of each allowed ride


def prepare_network(
    table: gpd.GeoDataFrame,
    *,
    type_field: str | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Network:
    """Turn a layer into single lines in metres, mend them, and find which of them are connected.

    Each line gets its `means`, and each street its `component`, numbered from the longest. Two streets are
    in one component if one can get between them on foot or by an allowed ferry ride.

    `type_field` names the column of `table` that tells ferries from streets, if it is not called Type or
    means. The `assumptions` have the words for a ferry. Of the `settings`, `repair`, `gap_m`,
    `node_crossings` and `link_pieces_m` say what is mended, and `ferry_limit_m` which rides are allowed.
    `feedback` is told what was found.

    >>> prepare_network(geopandas.read_file("streets.geojson")).components
    """
    lines, unused = tidy_lines(table, type_field, assumptions_for(assumptions, table))
    feedback.progress(0.1)

    graph = Graph(lines)
    lines, repairs = repair_lines(lines, graph, settings)
    feedback.progress(0.5)
    if len(repairs):
        # The graph and the lengths are still those from before the repairs.
        _report_repairs(repairs, _find_connections(lines, graph, settings).components, feedback)
        graph = Graph(lines)
        lines["length_m"] = lines.length.round(2)

    connections = _find_connections(lines, graph, settings)
    lines["component"] = _component_of_lines(lines, graph, connections)
    feedback.progress(0.8)

    landings = _landings(lines, graph, connections)
    report_left_out(unused, feedback)
    _report_lines(lines, len(landings), len(connections.rides), settings, feedback)
    _report_components(connections.components, feedback)

    component_table = connections.components.round({"length_m": 1}).reset_index(drop=True)
    return Network(
        lines=lines,
        landings=landings,
        components=component_table,
        left_out=unused,
        repairs=repairs,
        islands=_islands(lines, component_table),
    )


def tidy_lines(table: gpd.GeoDataFrame, type_field: str | None, assumptions: Assumptions) -> TidyLines:
    """Bring a layer into metres, with a row for each single line, and list the features that have none."""
    features = _described_features(table, type_field, assumptions)
    lines = single_lines(features)
    unused = features.drop(lines.index)
    lines = lines.reset_index(drop=True)

    street_lengths = lines.length[lines.means == Means.WALK]
    if not (street_lengths > SAME_VERTEX_M).any():
        raise InputError(
            "The network layer holds no streets. Choose a layer of lines that are not all ferries."
        )
    reason = "network feature that is empty, of zero length or not a line"
    return TidyLines(
        lines=lines.assign(length_m=lines.length.round(2)),
        left_out=left_out("network", unused, ids=unused.line_id, names=unused.Type, reason=reason),
    )


def single_lines(features: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """A row for each line of any length, under the index of its feature."""
    # A collection may hold multi-lines, so it takes two rounds to reach the single lines.
    parts = features.explode(index_parts=False).explode(index_parts=False)
    return parts[(parts.geom_type == "LineString") & (parts.length > 0)]


def _described_features(
    table: gpd.GeoDataFrame, type_field: str | None, assumptions: Assumptions
) -> gpd.GeoDataFrame:
    """Each feature in metres, with its id, its type as the layer has it, and the means that this implies."""
    source = origin(table)
    table = metric(table, "network")
    if type_field:
        columns = [str(column) for column in table.columns[:-1]]  # the last is the geometry
        require(table, [type_field], "network", f"Choose one of {', '.join(columns)}.")

    types = text(table, type_field or find_column(table.columns, TYPE_COLUMNS))
    ferry_words = assumptions.wording.ferry
    is_ferry = types.isin([name for name in set(types) if ferry_words.search(fold(name).replace("_", " "))])
    given_ids = text(table, "line_id")
    ids_by_position = "line-" + (table.index + 1).astype(str)
    # A run's own streets say which lines it added. Any other layer may mean something else by these columns.
    of_crossings = CROSSING_COLUMNS if set(CROSSING_COLUMNS) <= set(table.columns) else ()
    return table[["geometry", *of_crossings]].assign(
        line_id=given_ids.mask(given_ids == "", ids_by_position),
        Type=types,
        means=np.where(is_ferry, Means.FERRY, Means.WALK),
        origin=source,
        synthetic=is_synthetic(table),
    )


def _find_connections(lines: gpd.GeoDataFrame, graph: Graph, settings: Settings) -> _Connections:
    vertex_of_junction = list(graph.junctions)
    rides = [
        (vertex_of_junction[ride.u], vertex_of_junction[ride.v])
        for ride in graph.rides(settings.ferry_limit_m)
    ]
    group_of_vertex = components(len(graph.points), [*graph.street_segments.tolist(), *rides])

    streets = lines[lines.means == Means.WALK]
    group_of_street = group_of_vertex[graph.first_vertex[streets.index]]
    sizes = streets.length_m.groupby(group_of_street).agg(lines="size", length_m="sum")
    sizes = sizes.sort_values("length_m", ascending=False, kind="stable")
    sizes.insert(0, "component", _LARGEST_COMPONENT + np.arange(len(sizes)))
    sizes["share"] = (sizes.length_m / sizes.length_m.sum()).round(4)
    return _Connections(group_of_vertex=group_of_vertex, components=sizes, rides=rides)


def _component_of_lines(lines: gpd.GeoDataFrame, graph: Graph, connections: _Connections) -> np.ndarray:
    group_of_line = connections.group_of_vertex[graph.first_vertex]
    numbers = connections.components.component.reindex(group_of_line, fill_value=_NO_COMPONENT)
    return np.where(lines.means == Means.WALK, numbers, _NO_COMPONENT)


def _landings(lines: gpd.GeoDataFrame, graph: Graph, connections: _Connections) -> gpd.GeoDataFrame:
    """A point for each landing, with its component and the number of rides that serve it."""
    ride_ends = [vertex for ride in connections.rides for vertex in ride]
    group_of_landing = connections.group_of_vertex[graph.landings]
    columns = {
        "component": connections.components.component.loc[group_of_landing].to_numpy(),
        "rides": np.array([ride_ends.count(vertex) for vertex in graph.landings], int),
        "synthetic": is_synthetic(lines),
    }
    points = shapely.points(as_xy([graph.points[vertex] for vertex in graph.landings]))
    return gpd.GeoDataFrame(columns, geometry=points, crs=lines.crs)


def _islands(lines: gpd.GeoDataFrame, component_table: pd.DataFrame) -> gpd.GeoDataFrame:
    """An outline around the streets of each component but the largest."""
    cut_off = lines[lines.component > _LARGEST_COMPONENT].sort_values("component")
    streets_by_island = np.array([], object)
    if len(cut_off):
        island_numbers = cut_off.component - _LARGEST_COMPONENT - 1  # from 0
        streets_by_island = shapely.multilinestrings(cut_off.geometry.to_numpy(), indices=island_numbers)
    outlines = shapely.buffer(streets_by_island, _OUTLINE_M, quad_segs=2)
    columns = component_table[1:].reset_index(drop=True).assign(synthetic=is_synthetic(lines))
    return gpd.GeoDataFrame(columns, geometry=outlines, crs=lines.crs)


def _report_repairs(repairs: gpd.GeoDataFrame, components_before: pd.DataFrame, feedback: Feedback) -> None:
    changes = ", ".join(f"{change}: {count:,}" for change, count in repairs.change.value_counts().items())
    feedback.warn(
        f"The network had {counted(len(components_before), 'component')}, the largest with "
        f"{components_before.share.iloc[0]:.1%} of the length, and was repaired ({changes}). The layer of "
        "repairs shows where."
    )


def _report_lines(
    lines: gpd.GeoDataFrame, landing_count: int, ride_count: int, settings: Settings, feedback: Feedback
) -> None:
    """Say how many streets and ferries there are, and what may be the cause if no ferry can be taken."""
    streets = lines[lines.means == Means.WALK]
    ferry_count = len(lines) - len(streets)
    feedback.info(
        f"{len(streets):,} street lines ({streets.length_m.sum() / 1000:,.1f} km) and {ferry_count:,} ferry "
        f"lines, with {landing_count} landings and {ride_count} rides up to {settings.ferry_limit_m:g} m."
    )
    types = list(lines.Type[lines.Type != ""].unique())
    if not ferry_count and len(types) > 1:
        feedback.info(
            f"No Type is a word for a ferry: {some(types)}. If one means that, add it under [network] "
            "in wording.toml."
        )
    if ferry_count and not landing_count:
        feedback.warn(
            "No ferry line shares a vertex with a street, so none can be boarded. Snap them together."
        )


def _report_components(component_table: pd.DataFrame, feedback: Feedback) -> None:
    if len(component_table) == 1:
        feedback.info("The network is one component: every street can be reached from every other.")
        return
    feedback.warn(
        f"The network falls into {len(component_table):,} components; the largest has "
        f"{component_table.share.iloc[0]:.1%} of the length. Nobody can pass between them. The layer of "
        "islands shows where to draw a bridge or a ferry; or see the settings gap_m, node_crossings and "
        "link_pieces_m."
    )
