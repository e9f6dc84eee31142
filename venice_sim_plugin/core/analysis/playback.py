"""Where everyone in a run is at any instant.

One day's events are held at a time, so a long run plays like a short one. An agent is known here by their
position in `Playback.agents`, and an event by its row in the `Day`.
"""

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
from ..config.vocabulary import LANGUAGE
from ..network.graph import as_complex
from ..network.paths import Paths
from ..runfile.reading import Run
from ..tables.frames import filled_with_blanks


class Day:
    """The events, that is the stays and legs, that touch one day. They are in order of agent and time."""

    def __init__(self, run: Run, agent_ids: pd.Index, number: int) -> None:
        events = _events_of_day(run, agent_ids, number)
        shapes = shapely.from_wkb(events.pop("wkb"))
        coordinates, row_of_point = shapely.get_coordinates(shapes, return_index=True)

        self.number = number  # the run's first day is 0
        self.paths = Paths(as_complex(coordinates), row_of_point)  # a stay's path is one point
        self.columns = {name: events[name].to_numpy(copy=True) for name in events.columns}
        self.moving = events.means.notna().to_numpy()  # for each row, whether it is a leg

        # The agents' runs are laid end to end on one timeline, so that one search finds everyone's event.
        # Its seconds are too many for 32 bits.
        self._offset_s = np.arange(len(agent_ids), dtype=np.int64) * run.duration_s
        self._starts_on_timeline = self._offset_s[events.agent] + self.columns["start_s"]

    def event(self, row: int) -> dict[str, Any]:
        """The event in one row, by column."""
        return {name: values.item(row) for name, values in self.columns.items()}

    def rethink(self, row: int, thought: str, sources: str) -> None:
        """Show a model's thought in place of the run's, for as long as this day is held."""
        self.columns["thought"][row] = thought
        self.columns["sources"][row] = sources
        self.columns["thought_by"][row] = LANGUAGE

    def rows_of(self, agent: int) -> range:
        """The rows of one agent's events."""
        first, after_last = self.columns["agent"].searchsorted([agent, agent + 1])
        return range(first, after_last)

    def rows_at(self, seconds: float) -> np.ndarray:
        """For each agent, the row of the event that is under way: the last to have started by then."""
        return self._starts_on_timeline.searchsorted(self._offset_s + int(seconds), side="right") - 1


class Frame(NamedTuple):
    """What everyone is doing at one instant, and where."""

    seconds: float  # from the run's start
    day: Day
    rows: np.ndarray  # for each agent, the row of their event in `day`
    points: np.ndarray  # for each agent, where they are, as x + iy

    def event(self, agent: int) -> dict[str, Any]:
        """The stay or leg that an agent is in, by column."""
        return self.day.event(self.rows[agent])


class Playback:
    """A run that is open for playing. `agents` and `days` are its tables, the agents in order of name."""

    def __init__(self, run: Run) -> None:
        self.run = run
        agents = filled_with_blanks(_read_plainly(run, "agents").drop(columns="wkb"))
        self.agents = agents.sort_values(
            "name", key=lambda names: names.str.lower(), kind="stable", ignore_index=True
        )
        self.days = run.query("SELECT * FROM days ORDER BY fid")
        self._day: Day | None = None

    @cached_property
    def city(self) -> Locality:
        """What the run's assumptions say of its city, such as how the time is told there."""
        return self.run.own_assumptions().city

    def at(self, seconds: float) -> Frame:
        """The frame at so many seconds from the run's start, or at the nearest moment within the run."""
        seconds = min(max(seconds, 0), self.run.duration_s - 1)
        day_number = int(seconds // DAY_S)
        if self._day is None or self._day.number != day_number:
            self._day = Day(self.run, pd.Index(self.agents.agent_id), day_number)
        day = self._day

        rows = day.rows_at(seconds)
        start_s = day.columns["start_s"][rows]
        end_s = day.columns["end_s"][rows]
        share_done = (seconds - start_s) / (end_s - start_s)
        return Frame(seconds=seconds, day=day, rows=rows, points=day.paths.at(rows, share_done))


def _events_of_day(run: Run, agent_ids: pd.Index, day_number: int) -> pd.DataFrame:
    """The stays and legs that touch a day, sorted. The column `agent` is a position in `agent_ids`."""
    touches_day = f"start_s < {(day_number + 1) * DAY_S} AND end_s > {day_number * DAY_S}"
    stays = _read_plainly(run, "stays", touches_day)
    legs = _read_plainly(run, "trips", touches_day)
    events = pd.concat([stays, legs], ignore_index=True)
    events["agent"] = agent_ids.get_indexer(events.agent_id)  # -1 for an id that is not among them
    events = events[events.agent >= 0].sort_values(["agent", "start_s"], ignore_index=True)
    if events.agent.nunique() < len(agent_ids):
        raise InputError(f"{run.path.name} lacks some people's stays and trips. Simulate the run again.")
    return events


def _read_plainly(run: Run, table: str, where: str | None = None) -> pd.DataFrame:
    """A table without its dates, and with its shapes as bytes in the column `wkb`.

    Unlike `Run.table`, this makes no coordinate system, which can crash QGIS: see `in_fresh_thread`.
    """
    try:
        file = for_gdal(run.path)
        all_fields = pyogrio.read_info(file, layer=table)["fields"]
        fields = [field for field in all_fields if not field.endswith("_time")]
        metadata, _, shapes, arrays = pyogrio.raw.read(file, layer=table, where=where, columns=fields)
    except (DataSourceError, DataLayerError) as error:
        raise InputError(f"{run.path} has been moved or damaged. Open the run again.") from error
    columns = {
        field: pd.Series(values, dtype=values.dtype)
        for field, values in zip(metadata["fields"], arrays, strict=True)
    }
    return pd.DataFrame(columns).assign(wkb=shapes)
