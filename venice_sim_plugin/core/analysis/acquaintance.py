"""Who knows whom by the end of a run, as lines and as a graph."""

import re
from dataclasses import dataclass
from pathlib import Path

import geopandas as gpd
import networkx as nx
import numpy as np
import pandas as pd
import shapely

from ..base.files import replacing
from ..base.output_kinds import GRAPH
from ..engine.log_tables import times_of
from ..runfile.reading import Run
from ..tables.coordinates import WGS84
from ..tables.frames import text, xy
from .recollection import require_social

_PAIR = ["agent_a", "agent_b"]
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Acquaintances:
    """`lines` join homes. Density is the share of all pairs of people who know each other."""

    lines: gpd.GeoDataFrame
    graph: nx.Graph
    density_at_start: float
    density_at_end: float

    def write_graphml(self, path: str | Path) -> None:
        with replacing(Path(path), GRAPH) as draft:
            nx.write_graphml(_for_xml(self.graph), draft)

    def __str__(self) -> str:
        return (
            f"{len(self.lines):,} pairs know each other. The density is {self.density_at_start:.3f} at the "
            f"start and {self.density_at_end:.3f} at the end."
        )


def acquaintance_network(run: Run) -> Acquaintances:
    """The acquaintances of a social run, with when and how each began and how often the two talked.

    >>> acquaintance_network(read_run("news.gpkg")).write_graphml("news.graphml")
    """
    require_social(run)
    agents, ties = run.table("agents").set_index("agent_id"), run.table("acquaintances")
    talks = run.table("conversations").query("outcome == 'talked'")
    counts = pd.DataFrame(np.sort(talks[_PAIR].to_numpy(object), axis=1), columns=_PAIR).value_counts()
    ties["conversations"] = counts.reindex(pd.MultiIndex.from_frame(ties[_PAIR]), fill_value=0).to_numpy()
    graph = nx.Graph()
    facts = {name: text(agents, name) for name in ("name", "trade", "parish", "source_rows")}
    facts |= dict(zip(("longitude", "latitude"), xy(agents.to_crs(WGS84)).T, strict=True))
    graph.add_nodes_from(pd.DataFrame(facts).to_dict("index").items())
    graph.add_edges_from((row.pop("agent_a"), row.pop("agent_b"), row) for row in ties.to_dict("records"))
    ends = [agents.loc[ties[column]] for column in _PAIR]
    lines = gpd.GeoDataFrame(
        ties.assign(
            name_a=ends[0]["name"].to_numpy(),
            name_b=ends[1]["name"].to_numpy(),
            start_time=times_of(ties.time_s, run.settings),
            synthetic=run.synthetic,
        ),
        geometry=shapely.linestrings(np.stack([xy(each) for each in ends], axis=1)),
        crs=agents.crs,
    )
    pairs = max(1, len(agents) * (len(agents) - 1) // 2)
    return Acquaintances(lines, graph, int((ties.how == "neighbours").sum()) / pairs, len(ties) / pairs)


def _id_for_xml(agent_id: str) -> str:
    """The id with its control characters spelt out, so that two people do not become one."""
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], agent_id)


def _for_xml(graph: nx.Graph) -> nx.Graph:
    """A copy of the graph with no control character, since XML can hold none."""
    copy = nx.relabel_nodes(graph, _id_for_xml)
    for attributes in (*copy.nodes.values(), *copy.edges.values()):
        for name, value in attributes.items():
            if isinstance(value, str):
                attributes[name] = _NOT_XML.sub("", value)
    return copy
