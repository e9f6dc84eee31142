"""Tidies a layer of streets and ferries, and reports how it hangs together.

A *component* is a part of the network within which one can get from any street to any other, on foot or by
an allowed ferry ride. A sound network is one component. Nobody can pass between two.
"""

import math
from dataclasses import dataclass, replace

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.feedback import SILENT, Feedback
from ..base.text import counted, some
from ..config.assumptions import Assumptions
from ..config.setting_specs import OFF
from ..config.settings import DEFAULTS, Settings
from ..config.vocabulary import Means
from ..tables.frames import is_synthetic
from ..tables.omissions import report_left_out
from ..tables.whereabouts import assumptions_for
from .graph import Graph, as_xy, components
from .joins import joins_at_crossings
from .repair import repair_lines
from .tidying import TidyLines, is_tagged, tidy_lines

_NO_COMPONENT = 0  # that of a ferry line
_LARGEST_COMPONENT = 1
_OUTLINE_M = 6  # how far an island's outline lies from its streets
_WIDER_GAPS_M = (5, 10)  # which are tried on a network that stays in pieces
_MOST_LINES_TRIED = 5000  # in a larger network, that would take too long


@dataclass(frozen=True)
class Network:
    """A network that is ready for a simulation, with the tables that show what was found in it."""

    lines: gpd.GeoDataFrame  # the streets and ferries, each with its `means` and its `component`
    landings: gpd.GeoDataFrame  # the points at which a ferry can be boarded
    components: pd.DataFrame  # the size of each component, the largest first
    left_out: gpd.GeoDataFrame  # the features that could not be used
    repairs: gpd.GeoDataFrame  # a point for each change
    islands: gpd.GeoDataFrame  # the outline of each component but the largest
    waterways: gpd.GeoDataFrame  # the lines whose tags say that boats may follow them

    def to_inspect(self) -> dict[str, pd.DataFrame]:
        """The tables of repairs and islands, by name, if they hold anything."""
        tables = {"repairs": self.repairs, "islands": self.islands}
        return {name: table for name, table in tables.items() if len(table)}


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
    means. The `assumptions` have the words for a ferry, and say what OpenStreetMap's tags make of a line. Of
    the `settings`, `repair`, `gap_m`, `node_crossings` and `link_pieces_m` say what is mended, and
    `ferry_limit_m` which rides are allowed. `feedback` is told what was found.

    >>> prepare_network(geopandas.read_file("streets.geojson")).components
    """
    given = tidy_lines(table, type_field, assumptions_for(assumptions, table), feedback)
    feedback.progress(0.1)

    graph = given_graph = Graph(given.lines)
    lines, repairs = repair_lines(given.lines, graph, settings, given.others)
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
    report_left_out(given.left_out, feedback)
    _report_lines(lines, len(landings), len(connections.rides), settings, feedback)
    _report_long_ferries(lines, graph, len(connections.rides), settings, feedback)
    advice = _advice_on_gaps(given, given_graph, len(connections.components), settings)
    _report_components(connections.components, advice, feedback)
    # OpenStreetMap has a vertex at every real junction.
    if len(repairs) and not settings.node_crossings and not is_tagged(lines).any():
        _report_crossings(lines, graph, feedback)

    component_table = connections.components.round({"length_m": 1}).reset_index(drop=True)
    return Network(
        lines=lines,
        landings=landings,
        components=component_table,
        left_out=given.left_out,
        repairs=repairs,
        islands=_islands(lines, component_table),
        waterways=given.waterways,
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
        f"{components_before.share.iloc[0]:.1%} of the length, and was repaired ({changes}). The layer "
        "Repairs to the streets (Repairs, in the step Prepare network) shows where."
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
    types = list(lines.Type[(lines.Type != "") & ~is_tagged(lines)].unique())
    if not ferry_count and len(types) > 1:
        feedback.info(
            f"No Type is a word for a ferry: {some(types)}. If one means that, add it under [network] "
            "in wording.toml."
        )
    if ferry_count and not landing_count:
        feedback.warn(
            "No ferry line shares a vertex with a street, so none can be boarded. Snap them together."
        )


def _report_long_ferries(
    lines: gpd.GeoDataFrame, graph: Graph, ride_count: int, settings: Settings, feedback: Feedback
) -> None:
    """Warn of the rides from one landing to the next that the setting ferry_limit_m shuts.

    Ferry lines that a user has drawn may run along canals, where the limit is meant to keep them to
    crossings. Of those nothing is said, as long as any ride is left.
    """
    has_tagged_ferries = is_tagged(lines[lines.means == Means.FERRY]).any()
    if not settings.ferry_limit_m or (ride_count and not has_tagged_ferries):
        return
    landings = {graph.points[vertex] for vertex in graph.landings}
    direct = [ride for ride in graph.rides(math.inf) if landings.isdisjoint(ride.path[1:-1])]
    too_long = [ride.length for ride in direct if ride.length > settings.ferry_limit_m]
    if too_long:
        feedback.warn(
            f"The setting ferry_limit_m, of {settings.ferry_limit_m:g} m, shuts "
            f"{counted(len(too_long), 'ferry ride')} from one landing to the next. Raise it to "
            f"{math.ceil(min(too_long))} to open the shortest, or to {math.ceil(max(too_long))} for all."
        )


def _advice_on_gaps(given: TidyLines, graph: Graph, component_count: int, settings: Settings) -> str:
    """A sentence that says what a wider gap_m would do. It is empty if that would join nothing more."""
    if settings.repair == OFF or component_count == 1 or len(given.lines) > _MOST_LINES_TRIED:
        return ""
    for gap_m in _WIDER_GAPS_M:
        if gap_m <= settings.gap_m:
            continue
        lines, _repairs = repair_lines(given.lines, graph, replace(settings, gap_m=gap_m), given.others)
        left = _find_connections(lines, Graph(lines), settings).components
        if len(left) < component_count:
            return (
                f" With gap_m at {gap_m}, there would be {counted(len(left), 'component')}, the largest "
                f"with {left.share.iloc[0]:.1%}."
            )
    return ""


def _report_crossings(lines: gpd.GeoDataFrame, graph: Graph, feedback: Feedback) -> None:
    """Say where streets still cross with no junction. In a network that needed repair, they may lack one."""
    if count := len(joins_at_crossings(lines, graph)):
        feedback.info(
            f"At {counted(count, 'place')}, two streets cross with no common vertex, so nobody can turn "
            "there. Unless those are bridges, switch on node_crossings."
        )


def _report_components(component_table: pd.DataFrame, advice: str, feedback: Feedback) -> None:
    if len(component_table) == 1:
        feedback.info("The network is one component: every street can be reached from every other.")
        return
    feedback.warn(
        f"The network falls into {len(component_table):,} components; the largest has "
        f"{component_table.share.iloc[0]:.1%} of the length. Nobody can pass between them. The layer "
        "Streets cut off (Islands, in the step Prepare network) shows where to draw a bridge or a ferry; or "
        f"see the settings gap_m, node_crossings and link_pieces_m.{advice}"
    )
