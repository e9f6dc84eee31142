"""Where everyone in a run is at any instant. It holds one day, so a long run plays like a short one."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyogrio
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from ..base.errors import InputError
from ..base.paths import for_gdal
from ..base.text import DAY_S
from ..config.locality import Locality
from ..network.graph import as_complex
from ..network.paths import Paths
from ..runfile.reading import Run


class Day:
    """The stays and legs that touch one day, in order of agent and time. Call them episodes."""

    def __init__(self, run: Run, agent_ids: pd.Index, number: int) -> None:
        self.number = number
        where = f"start_s < {(number + 1) * DAY_S} AND end_s > {number * DAY_S}"
        table = pd.concat([_read(run, name, where) for name in ("stays", "trips")], ignore_index=True)
        table["agent"] = agent_ids.get_indexer(table.agent_id)
        table = table[table.agent >= 0].sort_values(["agent", "start_s"], ignore_index=True)
        if table.agent.nunique() < len(agent_ids):
            raise InputError(f"{run.path.name} lacks some people's stays and trips. Simulate the run again.")
        coordinates, owner = shapely.get_coordinates(shapely.from_wkb(table.pop("wkb")), return_index=True)
        self.paths = Paths(as_complex(coordinates), owner)
        self.columns = {name: table[name].to_numpy(copy=True) for name in table.columns}
        self.moving = table.means.notna().to_numpy()
        self._firsts = np.arange(len(agent_ids), dtype=np.int64) * run.duration_s  # too large for 32 bits
        self._keys = self._firsts[table.agent] + self.columns["start_s"]

    def episode(self, row: int) -> dict[str, Any]:
        return {name: values.item(row) for name, values in self.columns.items()}

    def rethink(self, row: int, thought: str, sources: str) -> None:
        """Show a model's thought in place of the run's, for as long as this day is held."""
        for name, value in {"thought": thought, "sources": sources, "thought_by": "language"}.items():
            self.columns[name][row] = value

    def rows_of(self, agent: int) -> range:
        return range(*self.columns["agent"].searchsorted([agent, agent + 1]))

    def rows_at(self, seconds: float) -> np.ndarray:
        return self._keys.searchsorted(self._firsts + int(seconds), "right") - 1


class Frame(NamedTuple):
    """One instant. For each agent, the row of its episode in `day`, and its point as x + iy."""

    seconds: float
    day: Day
    rows: np.ndarray
    points: np.ndarray

    def episode(self, agent: int) -> dict[str, Any]:
        return self.day.episode(self.rows[agent])


class Playback:
    """Agents are known by their position in `agents`, which is in order of name."""

    def __init__(self, run: Run) -> None:
        self.run = run
        agents = _read(run, "agents").drop(columns="wkb").fillna("")
        self.agents = agents.sort_values(
            "name", key=lambda names: names.str.lower(), kind="stable", ignore_index=True
        )
        self.days = run.rows("days", "1 ORDER BY fid")
        self._day: Day | None = None

    @cached_property
    def city(self) -> Locality:
        return self.run.own_assumptions().city

    def at(self, seconds: float) -> Frame:
        seconds = min(max(seconds, 0), self.run.duration_s - 1)
        if not self._day or self._day.number != seconds // DAY_S:
            self._day = Day(self.run, pd.Index(self.agents.agent_id), int(seconds // DAY_S))
        day = self._day
        rows = day.rows_at(seconds)
        start, end = day.columns["start_s"][rows], day.columns["end_s"][rows]
        return Frame(seconds, day, rows, day.paths.at(rows, (seconds - start) / (end - start)))


def _read(run: Run, name: str, where: str | None = None) -> pd.DataFrame:
    """Plain columns and WKB, so that no coordinate system is made: see `in_fresh_thread`."""
    try:
        file = for_gdal(run.path)
        fields = [
            each for each in pyogrio.read_info(file, layer=name)["fields"] if not each.endswith("_time")
        ]
        meta, _, shapes, columns = pyogrio.raw.read(file, layer=name, where=where, columns=fields)
    except (DataSourceError, DataLayerError) as error:
        raise InputError(f"{run.path} has been moved or damaged. Open the run again.") from error
    series = {
        field: pd.Series(values, dtype=values.dtype)
        for field, values in zip(meta["fields"], columns, strict=True)
    }
    return pd.DataFrame(series).assign(wkb=shapes)
