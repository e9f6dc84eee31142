"""How news spread: who learnt what, where, when and from whom."""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import some
from ..engine.log_tables import times_of
from ..runfile.reading import Run
from ..social.news import attending
from ..tables.frames import xy
from .playback import Playback
from .recollection import require_social


@dataclass(frozen=True)
class Spread:
    """`knowers` stand where they learnt it, and `chains` lead there from where their source had."""

    knowers: gpd.GeoDataFrame
    chains: gpd.GeoDataFrame
    curve: pd.DataFrame
    items: pd.DataFrame  # with how many knew each, and how many besides its host attended

    def __str__(self) -> str:
        return "\n".join(
            f"'{row.item_id}': {row.knowers:,} knew{f', {row.attended:,} came' * (row.kind == 'gathering')}."
            for row in self.items.itertuples()
        )


def spread_of_news(run: Run, item: str = "") -> Spread:
    """For one piece of news, by its name, or for all.

    >>> spread_of_news(read_run("news.gpkg")).knowers.chain
    """
    require_social(run)
    items, rows = run.table("items"), run.table("knowledge").sort_values("time_s", kind="stable")
    if items.empty:
        raise InputError("The run has no news. Give it a scenario with some, such as news, or branch it.")
    if item and item not in set(items.item_id):
        raise InputError(f"The run has no news named '{item}'. Choose from {some(list(items.item_id))}.")
    items, rows = (each[each.item_id == item] if item else each for each in (items, rows))
    agents = run.table("agents").set_index("agent_id")
    points, origins, chains = _where(run, rows), [], dict[tuple[str, str], tuple[complex, list[str]]]()
    for row, at in zip(rows.itertuples(), points, strict=True):
        origin, chain = chains.get((row.source_agent_id, row.item_id), (at, []))
        chains[row.agent_id, row.item_id] = at, [*chain, agents.at[row.agent_id, "name"]]
        origins.append(origin)
    there = {
        (each["agent_id"], each["doing"])
        for each in run.query("SELECT DISTINCT agent_id, doing FROM stays WHERE doing LIKE ?", attending("%"))
    }
    rows = rows.assign(
        name=[chain[-1] for _, chain in chains.values()],
        steps=[len(chain) - 1 for _, chain in chains.values()],
        chain=[" > ".join(chain) for _, chain in chains.values()],
        attended=[(who, attending(what)) in there for who, what in chains],
        start_time=times_of(rows.time_s, run.settings),
        synthetic=run.synthetic,
    ).reset_index(drop=True)
    ends = np.array([origins, points], complex).T
    lines = gpd.GeoDataFrame(rows, geometry=shapely.linestrings(ends.real, ends.imag), crs=agents.crs)
    counts = {
        "knowers": rows.item_id.value_counts(),
        "attended": rows.item_id[rows.attended & (rows.steps > 0)].value_counts(),
    }
    return Spread(
        gpd.GeoDataFrame(rows, geometry=shapely.points(points.real, points.imag), crs=agents.crs),
        lines[lines.steps > 0],
        rows[["item_id", "time_s"]].assign(knowers=rows.groupby("item_id").cumcount() + 1),
        items.assign(
            **{name: own.reindex(items.item_id, fill_value=0).to_numpy() for name, own in counts.items()}
        ),
    )


def _where(run: Run, rows: pd.DataFrame) -> np.ndarray:
    talks, playback = run.table("conversations"), Playback(run)
    spots = dict(zip(talks.conversation_id, xy(talks) @ [1, 1j], strict=True))
    number = {agent_id: n for n, agent_id in enumerate(playback.agents.agent_id)}
    return np.array(
        [
            spots.get(row.conversation_id) or playback.at(row.time_s).points[number[row.agent_id]]
            for row in rows.itertuples()
        ],
        complex,
    )
