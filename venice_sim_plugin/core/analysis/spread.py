"""How news spread: who learnt what, where, when and from whom."""

from dataclasses import dataclass
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import some
from ..engine.log_tables import times_of
from ..network.graph import as_complex
from ..runfile.reading import Run
from ..social.gatherings import attending
from ..tables.geometry import xy
from .playback import Playback
from .recollection import require_social
from .story_line import WITNESSED, main_items


@dataclass(frozen=True)
class Spread:
    """How some pieces of news passed from person to person."""

    knowers: gpd.GeoDataFrame  # a point where each person learnt each item, with the `chain` of its tellers
    chains: gpd.GeoDataFrame  # a line to each such point, from where the teller had learnt it
    curve: pd.DataFrame  # how many knew each item, at each moment at which that changed
    items: pd.DataFrame  # with how many knew each, and how many besides its host attended

    def __str__(self) -> str:
        lines = []
        for item in self.items.itertuples():
            came = f", {item.attended:,} came" if item.kind == "gathering" else ""
            lines.append(f"'{item.item_id}': {item.knowers:,} knew{came}.")
        return "\n".join(lines)


class _Chain(NamedTuple):
    """The way by which a piece of news reached one person. Points are x + iy."""

    names: list[str]  # of everyone that it passed through, ending with this person
    learnt_at: complex
    teller_learnt_at: complex  # the same point, if nobody told them


def spread_of_news(run: Run, item: str = "") -> Spread:
    """Trace the news of a social `run` from person to person: the `item` of that name, or else the story's.

    In a run with no story, it is the ten witnessed things that went furthest.

    >>> spread_of_news(read_run("news.gpkg")).knowers.chain
    """
    require_social(run)
    items = run.table("items")
    knowledge = run.table("knowledge").sort_values("time_s", kind="stable")
    if items.empty:
        raise InputError("The run has no news. Give it a scenario with some, such as news, or branch it.")
    if item:
        if item not in set(items.item_id):
            raise InputError(f"The run has no news named '{item}'. Choose from {some(list(items.item_id))}.")
        items = items[items.item_id == item]
    elif (items.kind != WITNESSED).any():
        items = items[items.kind != WITNESSED]
    else:
        items = items[items.item_id.isin([row["item_id"] for row in main_items(run)])]
    knowledge = knowledge[knowledge.item_id.isin(items.item_id)]

    agents = run.table("agents").set_index("agent_id")
    chains = _follow_chains(knowledge, _where_learnt(run, knowledge), agents["name"])
    knowers = knowledge.assign(
        name=[chain.names[-1] for chain in chains],
        steps=[len(chain.names) - 1 for chain in chains],
        chain=[" > ".join(chain.names) for chain in chains],
        attended=_attended(run, knowledge),
        start_time=times_of(knowledge.time_s, run.settings),
        synthetic=run.synthetic,
    ).reset_index(drop=True)

    ends = np.array([chain.learnt_at for chain in chains], complex)
    starts = np.array([chain.teller_learnt_at for chain in chains], complex)
    line_ends = np.stack([starts, ends], axis=1)
    lines = gpd.GeoDataFrame(
        knowers, geometry=shapely.linestrings(line_ends.real, line_ends.imag), crs=agents.crs
    )
    knowers_so_far = knowers.groupby("item_id").cumcount() + 1
    return Spread(
        knowers=gpd.GeoDataFrame(knowers, geometry=shapely.points(ends.real, ends.imag), crs=agents.crs),
        chains=lines[lines.steps > 0],
        curve=knowers[["item_id", "time_s"]].assign(knowers=knowers_so_far),
        items=_with_totals(items, knowers),
    )


def _where_learnt(run: Run, knowledge: pd.DataFrame) -> list[complex]:
    """For each row of `knowledge`, the point of its conversation, or else where the person then was."""
    conversations = run.table("conversations")
    point_of_conversation = dict(
        zip(conversations.conversation_id, as_complex(xy(conversations)), strict=True)
    )
    playback = Playback(run)

    points = []
    for row in knowledge.itertuples():
        if row.conversation_id in point_of_conversation:
            points.append(point_of_conversation[row.conversation_id])
        else:
            points.append(playback.at(row.time_s).points[playback.agent_of_id[row.agent_id]])
    return points


def _follow_chains(knowledge: pd.DataFrame, points: list[complex], names: pd.Series) -> list[_Chain]:
    """A chain for each row of `knowledge`. The rows are in order of time, so a teller's comes earlier."""
    chains: dict[tuple[str, str], _Chain] = {}  # by agent and item
    for row, point in zip(knowledge.itertuples(), points, strict=True):
        name = names[row.agent_id]
        teller = chains.get((row.source_agent_id, row.item_id))
        if teller is None:
            chain = _Chain(names=[name], learnt_at=point, teller_learnt_at=point)
        else:
            chain = _Chain(names=[*teller.names, name], learnt_at=point, teller_learnt_at=teller.learnt_at)
        chains[row.agent_id, row.item_id] = chain
    return list(chains.values())


def _attended(run: Run, knowledge: pd.DataFrame) -> list[bool]:
    """For each row of `knowledge`, whether the item is a gathering that the person went to.

    This is the one analysis that goes by a stay's words, which `attending` writes. No field of a run says
    which gathering a stay was for, and its place and time cannot: someone may be there for another reason,
    such as a call or a custom, and two gatherings may share a place.
    """
    any_gathering = attending("%")  # in SQL's LIKE, % stands for any text
    stays = run.query("SELECT DISTINCT agent_id, doing FROM stays WHERE doing LIKE ?", any_gathering)
    attendances = {(stay["agent_id"], stay["doing"]) for stay in stays}
    return [(row.agent_id, attending(row.item_id)) in attendances for row in knowledge.itertuples()]


def _with_totals(items: pd.DataFrame, knowers: pd.DataFrame) -> pd.DataFrame:
    """The items, with how many knew each and how many came to it. A host, whom nobody told, is no guest."""
    is_guest = knowers.attended & (knowers.steps > 0)
    knowers_by_item = knowers.item_id.value_counts()
    guests_by_item = knowers.item_id[is_guest].value_counts()
    return items.assign(
        knowers=knowers_by_item.reindex(items.item_id, fill_value=0).to_numpy(),
        attended=guests_by_item.reindex(items.item_id, fill_value=0).to_numpy(),
    )
