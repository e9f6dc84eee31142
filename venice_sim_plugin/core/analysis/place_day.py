"""What a run file holds about one place: who works there, and who came, when and why."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..base.text import fold, split_ids
from ..runfile.reading import Run
from .biography import Row, people_with, purchases_with
from .playback import Day

VISITING = "visiting"  # the `state` of a visit


class Visit(NamedTuple):
    """One person's stay at a place."""

    stay: Row
    purchase: Row | None  # with the `keeper`'s name


@dataclass(frozen=True)
class PlaceDay:
    """One place on one day."""

    place: Row
    staff: list[Row]  # of the table `agents`
    visits: list[Visit]  # in order of time


def read_place_day(run: Run, day: Day, place_id: str) -> PlaceDay:
    """Read a place, with its visits from a `day` that is being played."""
    (place,) = run.rows("places", "place_id = ?", place_id)
    workplace_ids = [place_id, *split_ids(place.get("source_rows") or "")]
    purchases = {
        (purchase["customer_id"], purchase["time_s"]): purchase
        for purchase in purchases_with(run, "place_id", place_id, day.number)
    }

    visit_rows = np.flatnonzero((day.columns["place_id"] == place_id) & (day.columns["state"] == VISITING))
    stays = sorted(map(day.event, visit_rows.tolist()), key=lambda stay: stay["start_s"])
    return PlaceDay(
        place=place,
        staff=people_with(run, "workplace_id", workplace_ids),
        visits=[Visit(stay, purchases.get((stay["agent_id"], stay["start_s"]))) for stay in stays],
    )


class PlaceIndex:
    """A run's places, to be found by their words, the busiest first."""

    def __init__(self, run: Run) -> None:
        self._places = run.query("SELECT * FROM places ORDER BY place_id")
        searched = ("label", "english", "parish", "place_id", "source_rows")
        self._descriptions = [
            fold(" ".join(str(place.get(column) or "") for column in searched)) for place in self._places
        ]
        self._day_counted: int | None = None
        self._visits: Counter[str] = Counter()

    def search(self, text: str, day: Day) -> list[tuple[Row, int]]:
        """The places that match every word, each with its number of visits on that day."""
        if self._day_counted != day.number:
            self._day_counted = day.number
            self._visits = Counter(day.columns["place_id"][day.columns["state"] == VISITING].tolist())
        words = fold(text).split()
        matches = [
            (place, self._visits[place["place_id"]])
            for place, description in zip(self._places, self._descriptions, strict=True)
            if all(word in description for word in words)
        ]
        return sorted(matches, key=lambda match: -match[1])


def read_fate(run: Run, row_id: str) -> Row | None:
    """What became of a row of the register, with the `name` of its tenant if they take part."""
    if "fates" not in run.tables:
        return None
    found = run.rows("fates", "row_id = ? COLLATE NOCASE", row_id.strip())
    if not found:
        return None
    tenants = people_with(run, "agent_id", [found[0]["agent_id"]])
    return found[0] | {"name": tenants[0]["name"] if tenants else ""}
