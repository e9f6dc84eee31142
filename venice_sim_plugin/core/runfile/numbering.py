"""Gives the texts of a run their numbers in the lexicons, as the run is written. See `views`."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from datetime import date
from itertools import count
from typing import Any

import numpy as np

from .events import LINE, POINT, Columns, Events
from .views import (
    MEMORY_TEXTS,
    PEOPLE,
    PLAN_TEXTS,
    POSITION_KEY,
    POSITIONS,
    QUESTIONS,
    REASONS,
    STAYS,
    TIMES,
    TRIPS,
    Lexicon,
    View,
)

_MOST_TEXTS_HELD = 100_000  # of a lexicon that need not be held whole
_NEW_EVERY_DAY = (MEMORY_TEXTS, PLAN_TEXTS, QUESTIONS, REASONS)  # in a social run


def _numbers_from_1() -> dict[Hashable, int]:
    """A dictionary that gives each new key the next number, even after it has been cleared."""
    return defaultdict(count(1).__next__)


class Numbering:
    """Turns tables into their stored form, and collects what that refers to."""

    def __init__(self, duration_s: int) -> None:
        self._numbers: dict[Lexicon, dict[Any, int]] = defaultdict(_numbers_from_1)
        # People are numbered by their id alone, since some tables have no more of them than that.
        self._rest_of_person: dict[str, tuple[str, ...]] = {}
        self._position_count = 0
        self._is_second_used = np.zeros(duration_s + 1, bool)  # whether anything starts or ends at it

    def stored(self, view: View, table: Columns) -> Columns:
        """The table with numbers in place of the texts that are in lexicons."""
        stored = {lexicon.key: self._number(lexicon, table) for lexicon in view.lexicons}
        return stored | {name: table[name] for name in (*view.own_columns, POINT, LINE) if name in table}

    def stored_events(self, events: Events) -> dict[View, Columns]:
        """The stored form of a batch's stays, trips and positions."""
        stays = self.stored(STAYS, events.stays)
        trips = self.stored(TRIPS, events.trips)
        keys = [lexicon.key for lexicon in POSITIONS.lexicons]
        positions = {key: events.of_positions(stays[key], trips[key]) for key in keys}
        positions |= {name: events.positions[name] for name in (*POSITIONS.own_columns, POINT)}

        for numbers, table in ((stays[PEOPLE.key], events.stays), (trips[PEOPLE.key], events.trips)):
            _, first_rows = np.unique(numbers, return_index=True)
            agent_ids, *rest = (table[name][first_rows].tolist() for name in PEOPLE.columns)
            self._rest_of_person.update(zip(agent_ids, zip(*rest, strict=True), strict=True))
        self._is_second_used[positions["start_s"]] = True
        self._is_second_used[positions["end_s"]] = True

        # The positions begin with one for each stay, and so a stay need not hold what its position does.
        stays = {name: values for name, values in stays.items() if name not in (*STAYS.in_positions, POINT)}
        stays[POSITION_KEY] = self._position_count + 1 + np.arange(len(events.stays[POINT]))
        self._position_count += len(positions[POINT])
        return {STAYS: stays, TRIPS: trips, POSITIONS: positions}

    def full_lexicons(self) -> Iterator[tuple[str, Columns]]:
        """The name and the rows of each lexicon that has grown long, whose texts are then let go.

        A text that comes again gets a second number, so that memory does not grow with a run's length.
        """
        for lexicon in _NEW_EVERY_DAY:
            if len(self._numbers.get(lexicon, ())) > _MOST_TEXTS_HELD:
                yield lexicon.table, self._rows_of(lexicon)
                self._numbers[lexicon].clear()

    def lexicons(self, first_day: date) -> Iterator[tuple[str, Columns]]:
        """The name and the rows of each lexicon, and of the table of times."""
        for lexicon in self._numbers:
            yield lexicon.table, self._rows_of(lexicon)
        seconds = np.flatnonzero(self._is_second_used)
        yield (
            TIMES,
            {"second": seconds, "time": np.datetime64(first_day, "s") + seconds.astype("timedelta64[s]")},
        )

    def _rows_of(self, lexicon: Lexicon) -> Columns:
        rows = list(self._numbers[lexicon])
        if lexicon is PEOPLE:
            rows = [(agent_id, *self._rest_of_person[agent_id]) for agent_id in rows]
        cells = np.array(rows, object).reshape(len(rows), len(lexicon.columns))
        return dict(zip(lexicon.columns, cells.T, strict=True))

    def _number(self, lexicon: Lexicon, table: Columns) -> np.ndarray:
        """For each row, the number of its texts in one lexicon."""
        numbers = self._numbers[lexicon]
        if lexicon is PEOPLE:
            return np.fromiter(map(numbers.__getitem__, table["agent_id"].tolist()), np.int64)
        rows = zip(*(table[name].tolist() for name in lexicon.columns), strict=True)
        return np.fromiter(map(numbers.__getitem__, rows), np.int64)
