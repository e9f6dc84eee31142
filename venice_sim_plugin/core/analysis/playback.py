"""Where everyone in a run is at any instant.

One day's events are held at a time, so a long run plays like a short one. The next day's can be read
meanwhile. An agent is known here by their position in `Playback.agents`, and an event by its row in a `Day`.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from threading import Event
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from shapely.errors import GEOSException

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import DAY_S, split_ids
from ..config.locality import Locality
from ..config.vocabulary import LANGUAGE
from ..network.paths import Paths
from ..runfile.event_reader import EventReader, EventsPart
from ..runfile.reading import Run
from ..runfile.views import STAYS, TRIPS
from ..tables.frames import filled_with_blanks
from .evidence import is_invented
from .namesakes import Namesakes
from .profile import marked_if_drawn
from .rows import rows_if_any


class Day:
    """The events, that is the stays and legs, that touch one day. They are in order of agent and time.

    `parts` are as they were read, and `agent_of_id` gives the position of each agent.
    """

    def __init__(
        self, number: int, parts: list[EventsPart], agent_of_id: Mapping[str, int], run: Run
    ) -> None:
        self.number = number  # the run's first day is 0
        agents = np.concatenate([_agents_of(part, agent_of_id) for part in parts])
        if not np.bincount(agents[agents >= 0], minlength=len(agent_of_id)).all():
            raise _lacks_events(run)

        # The agents' runs are laid end to end on one timeline, so that one search finds everyone's event.
        # Its seconds are too many for 32 bits.
        self._offset_s = np.arange(len(agent_of_id), dtype=np.int64) * run.duration_s
        starts_on_timeline = self._offset_s[agents] + _joined(parts, "start_s")
        order = starts_on_timeline.argsort()
        order = order[agents[order] >= 0]
        self._starts_on_timeline = starts_on_timeline[order]

        names = {name: None for part in parts for name in part.columns}
        self.columns = {name: _joined(parts, name)[order] for name in names} | {"agent": agents[order]}
        is_leg = [np.full(len(part.point_counts), "means" in part.columns) for part in parts]
        self.moving = np.concatenate(is_leg)[order]  # for each row, whether it is a leg
        points = np.concatenate([part.points for part in parts])
        point_counts = np.concatenate([part.point_counts for part in parts])
        self.paths = Paths(points, point_counts, order)  # a stay's path is one point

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

    def points_at(self, rows: np.ndarray, seconds: float) -> np.ndarray:
        """Where these events, which are under way at that moment, have their people, as x + iy."""
        start_s = self.columns["start_s"][rows]
        end_s = self.columns["end_s"][rows]
        return self.paths.at(rows, (seconds - start_s) / (end_s - start_s))


class Frame(NamedTuple):
    """What everyone is doing at one instant, and where."""

    seconds: float  # from the run's start
    day: Day
    rows: np.ndarray  # for each agent, the row of their event in `day`
    points: np.ndarray  # for each agent, where they are, as x + iy

    def event(self, agent: int) -> dict[str, Any]:
        """The stay or leg that an agent is in, by column."""
        return self.day.event(self.rows[agent])

    def seen_within(
        self, west: float, south: float, east: float, north: float, *, all_of_them: bool = False
    ) -> list[int]:
        """The agents in a box, by default without those whose dot a like one hides."""
        x, y = self.points.real, self.points.imag
        inside = np.flatnonzero((west <= x) & (x <= east) & (south <= y) & (y <= north))
        if all_of_them:
            return list(inside.tolist())
        dots = pd.DataFrame(
            {"x": x[inside], "y": y[inside], "state": self.day.columns["state"][self.rows[inside]]}
        )
        return list(inside[~dots.duplicated()].tolist())


class _DayAhead(NamedTuple):
    """A day that is being read in the background."""

    number: int
    day: Future[Day]
    is_unwanted: Event


class Playback:
    """A run that is open for playing. `agents` and `days` are its tables, the agents in order of name."""

    def __init__(self, run: Run) -> None:
        self.run = run
        agents = filled_with_blanks(run.plain_table("agents"))
        self.agents = agents.sort_values(
            "name", key=lambda names: names.str.lower(), kind="stable", ignore_index=True
        )
        self.days = run.query("SELECT * FROM days ORDER BY fid")
        self.agent_of_id = {agent_id: agent for agent, agent_id in enumerate(self.agents.agent_id.tolist())}
        self.room_ids = {room["place_id"] for room in rows_if_any(run, "rooms")}
        self._reader = EventReader(run.path)
        self._day: Day | None = None
        self._ahead: _DayAhead | None = None

    @cached_property
    def city(self) -> Locality:
        """What the run's assumptions say of its city, such as how the time is told there."""
        return self.run.own_assumptions().city

    def agent_with(self, ids: Sequence[str]) -> int | None:
        """The position of whoever has one of these as their agent id, or else as a row of their own."""
        for agent_id in ids:
            if agent_id in self.agent_of_id:
                return self.agent_of_id[agent_id]
        for agent, rows in enumerate(self.agents.source_rows):
            if not set(ids).isdisjoint(split_ids(rows)) and not is_invented(self.agents.iloc[agent]):
                return agent
        return None

    @cached_property
    def namesakes(self) -> Namesakes:
        """The pairs of rows that the user may rule on."""
        return Namesakes(self.run)

    def doing_in(self, event: dict[str, Any]) -> str:
        """What someone is doing in an event, with their room if those words do not name it."""
        doing: str = event["doing"]
        if event["place_id"] in self.room_ids and event["place"] not in doing:
            return f"{doing}, in {event['place']}"
        return doing

    def trade_of(self, agent: int) -> str:
        """An agent's trade or role, marked if it was drawn for someone whom the register names."""
        person = self.agents.iloc[agent]
        return marked_if_drawn(person["trade"], person)

    def at(self, seconds: float) -> Frame:
        """The frame at so many seconds from the run's start, or at the nearest moment within the run."""
        seconds = min(max(seconds, 0), self.run.duration_s - 1)
        day_number = int(seconds // DAY_S)
        if self._day is None or self._day.number != day_number:
            self._day = self._take_day(day_number)
        day = self._day

        rows = day.rows_at(seconds)
        return Frame(seconds=seconds, day=day, rows=rows, points=day.points_at(rows, seconds))

    def read_ahead(self) -> None:
        """Start to read the next day in the background, so that midnight brings no pause."""
        if self._ahead or self._day is None or self._day.number + 1 >= len(self.days):
            return
        number = self._day.number + 1
        is_unwanted = Event()
        background = ThreadPoolExecutor(1, thread_name_prefix="venice-sim-reader")
        day = background.submit(self._read_day, number, Feedback(cancelled=is_unwanted.is_set).check)
        background.shutdown(wait=False)
        self._ahead = _DayAhead(number, day, is_unwanted)

    def stop_reading(self) -> None:
        """Give up any day that is being read ahead, and wait until the file is closed."""
        if self._ahead:
            self._ahead.is_unwanted.set()
            wait([self._ahead.day])
            self._ahead = None

    def _take_day(self, number: int) -> Day:
        """A day, which has been read ahead or else is read now."""
        ahead = self._ahead
        if ahead and ahead.number == number and ahead.day.exception() is None:  # which waits for it
            self._ahead = None
            return ahead.day.result()
        self.stop_reading()
        return self._read_day(number, check=lambda: None)

    def whole_run_of(self, agent_ids: Sequence[str], check: Callable[[], None]) -> Day:
        """All the events of some people, as one long day. In it an agent is a position in `agent_ids`."""
        agent_of_id = {agent_id: agent for agent, agent_id in enumerate(agent_ids)}
        parts = [_only_of(part, agent_of_id) for part in self._parts(0, self.run.duration_s, check)]
        return self._as_day(0, [part for part in parts if len(part.point_counts)], agent_of_id)

    def _read_day(self, number: int, check: Callable[[], None]) -> Day:
        parts = list(self._parts(number * DAY_S, (number + 1) * DAY_S, check))
        return self._as_day(number, parts, self.agent_of_id)

    def _parts(self, from_s: int, until_s: int, check: Callable[[], None]) -> Iterator[EventsPart]:
        try:
            for view in (STAYS, TRIPS):
                yield from self._reader.parts(view, from_s, until_s, check)
        except (sqlite3.Error, GEOSException, LookupError, TypeError) as error:
            raise _moved_or_damaged(self.run) from error

    def _as_day(self, number: int, parts: list[EventsPart], agent_of_id: Mapping[str, int]) -> Day:
        if not parts:
            raise _lacks_events(self.run)
        return Day(number, parts, agent_of_id, self.run)


def _only_of(part: EventsPart, agent_of_id: Mapping[str, int]) -> EventsPart:
    """The rows of a part that belong to these agents."""
    is_theirs = _agents_of(part, agent_of_id) >= 0
    return EventsPart(
        columns={name: values[is_theirs] for name, values in part.columns.items()},
        points=part.points[is_theirs.repeat(part.point_counts)],
        point_counts=part.point_counts[is_theirs],
    )


def _agents_of(part: EventsPart, agent_of_id: Mapping[str, int]) -> np.ndarray:
    """The agent of each event; -1 for an id that is not among them."""
    return np.array([agent_of_id.get(agent_id, -1) for agent_id in part.columns["agent_id"].tolist()])


def _joined(parts: list[EventsPart], name: str) -> np.ndarray:
    """One column of all the parts. It holds None for those that lack it, as stays lack `means`."""
    return np.concatenate(
        [part.columns[name] if name in part.columns else [None] * len(part.point_counts) for part in parts]
    )


def _moved_or_damaged(run: Run) -> InputError:
    return InputError(f"{run.path} has been moved or damaged. Open the run again.")


def _lacks_events(run: Run) -> InputError:
    return InputError(f"{run.path.name} lacks some people's stays and trips. Simulate the run again.")
