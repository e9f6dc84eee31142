"""Tidies a layer of streets and ferries, and reports how it hangs together."""

from dataclasses import dataclass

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
from ..tables.frames import is_synthetic, left_out, metric, origin, report_left_out, require, text
from .graph import SAME_VERTEX_M, Graph, as_xy, components
from .repair import repair_lines

TYPE_COLUMNS = ("Type", "means")
_OUTLINE_M = 6


@dataclass(frozen=True)
class Network:
    lines: gpd.GeoDataFrame
    landings: gpd.GeoDataFrame
    components: pd.DataFrame
    left_out: gpd.GeoDataFrame
    repairs: gpd.GeoDataFrame  # a point for each change
    islands: gpd.GeoDataFrame  # the outline of each component but the largest

    def to_inspect(self) -> dict[str, pd.DataFrame]:
        """The tables of repairs and islands, if they hold anything."""
        return {name: table for name in ("repairs", "islands") if len(table := getattr(self, name))}


def prepare_network(
    table: gpd.GeoDataFrame,
    *,
    type_field: str | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Network:
    """Single lines in metres, each with its `means` and its `component`, numbered from the longest.

    Two streets are in one component if one can get between them on foot or by an allowed ferry ride.
    The settings `repair`, `gap_m`, `node_crossings` and `link_pieces_m` say what is mended.

    >>> prepare_network(geopandas.read_file("streets.geojson")).components
    """
    lines, omitted = tidy_lines(table, type_field, assumptions or Assumptions())
    feedback.progress(0.1)
    lines, repairs = repair_lines(lines, graph := Graph(lines), settings)
    feedback.progress(0.5)
    if len(repairs):
        before = _components(lines, graph, settings)[1]
        graph, lines["length_m"] = Graph(lines), lines.length.round(2)
        changes = ", ".join(f"{name}: {count:,}" for name, count in repairs.change.value_counts().items())
        feedback.warn(
            f"The network had {counted(len(before), 'component')}, the largest with "
            f"{before.share.iloc[0]:.1%} of the length, and was repaired ({changes}). The layer of repairs "
            "shows where."
        )
    label, parts, rides = _components(lines, graph, settings)
    streets = lines[lines.means == "walk"]
    lines["component"] = parts.component.reindex(label[graph.first_vertex], fill_value=0).to_numpy() * (
        lines.means == "walk"
    )
    feedback.progress(0.8)
    served = [end for ride in rides for end in ride]
    landings = gpd.GeoDataFrame(
        {
            "component": parts.component.loc[label[graph.landings]].to_numpy(),
            "rides": np.array([served.count(each) for each in graph.landings], int),
            "synthetic": is_synthetic(lines),
        },
        geometry=shapely.points(as_xy([graph.points[each] for each in graph.landings])),
        crs=lines.crs,
    )
    report_left_out(omitted, feedback)
    ferries = len(lines) - len(streets)
    feedback.info(
        f"{len(streets):,} street lines ({streets.length_m.sum() / 1000:,.1f} km) and {ferries:,} ferry "
        f"lines, with {len(landings)} landings and {len(rides)} rides up to {settings.ferry_limit_m:g} m."
    )
    if not ferries and len(types := lines.Type[lines.Type != ""].unique()) > 1:
        feedback.info(
            f"No Type is a word for a ferry: {some(list(types))}. If one means that, add it under [network] "
            "in wording.toml."
        )
    if ferries and not graph.landings:
        feedback.warn(
            "No ferry line shares a vertex with a street, so none can be boarded. Snap them together."
        )
    if len(parts) == 1:
        feedback.info("The network is one component: every street can be reached from every other.")
    else:
        feedback.warn(
            f"The network falls into {len(parts):,} components; the largest has {parts.share.iloc[0]:.1%} "
            "of the length. Nobody can pass between them. The layer of islands shows where to draw a bridge "
            "or a ferry; or see the settings gap_m, node_crossings and link_pieces_m."
        )
    parts = parts.round({"length_m": 1}).reset_index(drop=True)
    return Network(lines, landings, parts, omitted, repairs, _islands(lines, parts))


def _components(
    lines: gpd.GeoDataFrame, graph: Graph, settings: Settings
) -> tuple[np.ndarray, pd.DataFrame, list[tuple[int, int]]]:
    """Each vertex's label, the components by label, and the ferry rides that were allowed for."""
    vertex = list(graph.junctions)
    rides = [(vertex[ride.u], vertex[ride.v]) for ride in graph.rides(settings.ferry_limit_m)]
    label = components(len(graph.points), [*graph.street_segments.tolist(), *rides])
    streets = lines[lines.means == "walk"]
    parts = streets.length_m.groupby(label[graph.first_vertex[streets.index]]).agg(
        lines="size", length_m="sum"
    )
    parts = parts.sort_values("length_m", ascending=False, kind="stable")
    parts.insert(0, "component", np.arange(len(parts)) + 1)
    return label, parts.assign(share=(parts.length_m / parts.length_m.sum()).round(4)), rides


def _islands(lines: gpd.GeoDataFrame, parts: pd.DataFrame) -> gpd.GeoDataFrame:
    apart = lines[lines.component > 1].sort_values("component")
    wholes = (
        shapely.multilinestrings(apart.geometry.to_numpy(), indices=apart.component - 2) if len(apart) else []
    )
    table = parts[1:].reset_index(drop=True).assign(synthetic=is_synthetic(lines))
    return gpd.GeoDataFrame(
        table, geometry=shapely.buffer(np.array(wholes, object), _OUTLINE_M, quad_segs=2), crs=lines.crs
    )


def tidy_lines(
    table: gpd.GeoDataFrame, type_field: str | None, assumptions: Assumptions
) -> tuple[gpd.GeoDataFrame, gpd.GeoDataFrame]:
    """The usable lines, one part a row, and the rows left out."""
    source, table = origin(table), metric(table, "network")
    if type_field:
        require(table, [type_field], "network", f"Choose one of {', '.join(map(str, table.columns[:-1]))}.")
    types = text(table, type_field or find_column(table.columns, TYPE_COLUMNS))
    ferry = [bool(assumptions.wording.ferry.search(fold(each).replace("_", " "))) for each in types]
    rows = table[["geometry"]].assign(
        line_id=text(table, "line_id").mask(lambda own: own == "", "line-" + (table.index + 1).astype(str)),
        Type=types,
        means=np.where(ferry, "ferry", "walk"),
        origin=source,
        synthetic=is_synthetic(table),
    )
    lines = rows.explode(index_parts=False).explode(index_parts=False)  # a collection may hold multi-lines
    lines = lines[(lines.geom_type == "LineString") & (lines.length > 0)]
    unused, lines = rows.drop(lines.index), lines.reset_index(drop=True)
    if not (lines.length[lines.means == "walk"] > SAME_VERTEX_M).any():
        raise InputError(
            "The network layer holds no streets. Choose a layer of lines that are not all ferries."
        )
    reason = "network feature that is empty, of zero length or not a line"
    return lines.assign(length_m=lines.length.round(2)), left_out(
        "network", unused, unused.line_id, unused.Type, reason
    )
