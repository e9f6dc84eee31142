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
from ..social.inner_life import HowAcquainted
from ..tables.coordinates import WGS84
from ..tables.frames import text
from ..tables.geometry import xy
from .recollection import require_social

_PAIR = ["agent_a", "agent_b"]
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Acquaintances:
    """The ties between people. A density is the share of all pairs of people who know each other."""

    lines: gpd.GeoDataFrame  # one for each tie, from home to home
    graph: nx.Graph  # a node for each agent, and an edge for each tie
    density_at_start: float
    density_at_end: float

    def write_graphml(self, path: str | Path) -> None:
        """Save the graph as GraphML, which network programs such as Gephi read."""
        with replacing(Path(path), GRAPH) as draft:
            nx.write_graphml(_for_xml(self.graph), draft)

    def __str__(self) -> str:
        return (
            f"{len(self.lines):,} pairs know each other. The density is {self.density_at_start:.3f} at the "
            f"start and {self.density_at_end:.3f} at the end."
        )


def acquaintance_network(run: Run) -> Acquaintances:
    """The acquaintances of a social `run`, with when and how each began and how often the two talked.

    >>> acquaintance_network(read_run("news.gpkg")).write_graphml("news.graphml")
    """
    require_social(run)
    agents = run.table("agents").set_index("agent_id")
    ties = run.table("acquaintances")
    ties["conversations"] = _times_talked(ties, run.table("conversations"))

    possible_ties = max(1, len(agents) * (len(agents) - 1) // 2)
    ties_at_start = int((ties.how != HowAcquainted.TALKED).sum())
    return Acquaintances(
        lines=_lines_between_homes(ties, agents, run),
        graph=_graph(ties, agents),
        density_at_start=ties_at_start / possible_ties,
        density_at_end=len(ties) / possible_ties,
    )


def _times_talked(ties: pd.DataFrame, conversations: pd.DataFrame) -> np.ndarray:
    """For each tie, how many conversations its two people had."""
    talks = conversations[conversations.outcome == "talked"]
    # A tie has its two ids in sorted order, which a conversation may not.
    sorted_pairs = np.sort(talks[_PAIR].to_numpy(object), axis=1)
    talks_by_pair = pd.DataFrame(sorted_pairs, columns=_PAIR).value_counts()
    return talks_by_pair.reindex(pd.MultiIndex.from_frame(ties[_PAIR]), fill_value=0).to_numpy()


def _graph(ties: pd.DataFrame, agents: gpd.GeoDataFrame) -> nx.Graph:
    """Each node says who someone is and where they live. Each edge has the other columns of its tie."""
    nodes = pd.DataFrame(
        {column: text(agents, column) for column in ("name", "trade", "parish", "source_rows")}
    )
    nodes["longitude"], nodes["latitude"] = xy(agents.to_crs(WGS84)).T

    graph = nx.Graph()
    graph.add_nodes_from(nodes.to_dict("index").items())
    for tie in ties.to_dict("records"):
        agent_a = tie.pop("agent_a")
        agent_b = tie.pop("agent_b")
        graph.add_edge(agent_a, agent_b, **tie)
    return graph


def _lines_between_homes(ties: pd.DataFrame, agents: gpd.GeoDataFrame, run: Run) -> gpd.GeoDataFrame:
    agents_a = agents.loc[ties.agent_a]
    agents_b = agents.loc[ties.agent_b]
    described = ties.assign(
        name_a=agents_a["name"].to_numpy(),
        name_b=agents_b["name"].to_numpy(),
        start_time=times_of(ties.time_s, run.settings),
        synthetic=run.synthetic,
    )
    lines = shapely.linestrings(np.stack([xy(agents_a), xy(agents_b)], axis=1))
    return gpd.GeoDataFrame(described, geometry=lines, crs=agents.crs)


def _for_xml(graph: nx.Graph) -> nx.Graph:
    """A copy of the graph with no control character, since XML can hold none."""
    copy = nx.relabel_nodes(graph, _id_for_xml)
    for attributes in (*copy.nodes.values(), *copy.edges.values()):
        for name, value in attributes.items():
            if isinstance(value, str):
                attributes[name] = _NOT_XML.sub("", value)
    return copy


def _id_for_xml(agent_id: str) -> str:
    """The id with its control characters spelt out, so that two people do not become one."""
    return _NOT_XML.sub(lambda match: match[0].encode("unicode_escape").decode(), agent_id)
