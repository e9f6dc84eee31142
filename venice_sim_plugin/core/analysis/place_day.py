"""What a run file holds about one place: who works there, and who came, when and why."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..base.text import DAY_S, fold, some, split_ids
from ..config.vocabulary import VISITING
from ..register.homes import DRAWN_HOME
from ..runfile.reading import Run
from .biography import people_with, purchases_with
from .playback import Day
from .rows import Row, rows_if_any

_MOST_KEEPERS = 2  # that a label names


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
    things: list[Row]  # of the table `things`: each one's state as the day begins, and its changes


def read_place_day(run: Run, day: Day, place_id: str) -> PlaceDay:
    """Read a place, with its visits from a `day` that is being played."""
    (place,) = labelled(run, run.rows("places", "place_id = ?", place_id))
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
        things=_things(run, place_id, day.number * DAY_S),
    )


def labelled(run: Run, places: list[Row]) -> list[Row]:
    """The places. One with no label is given its kind and any keeper, as in "Tavern, kept by Aubert"."""
    keepers_of_row = defaultdict(list)
    for shop in run.query("SELECT row_id, shops.name, source_rows FROM shops JOIN agents USING (agent_id)"):
        if shop["row_id"] in split_ids(shop["source_rows"] or ""):  # or else they only work there
            keepers_of_row[shop["row_id"]].append(shop["name"])

    def label(place: Row) -> str:
        kind = place.get("english") or place.get("kind") or ""
        kind = kind[:1].upper() + kind[1:]
        rows = split_ids(place.get("source_rows") or "")
        keepers = list(dict.fromkeys(name for row_id in rows for name in keepers_of_row[row_id] if name))
        if keepers:
            return f"{kind}, kept by {some(keepers, _MOST_KEEPERS)}"
        return f"{kind} {place['place_id']}".strip()

    return [place | {"label": place.get("label") or label(place)} for place in places]


def _things(run: Run, place_id: str, midnight_s: int) -> list[Row]:
    rows = rows_if_any(
        run, "things", "place_id = ? AND time_s < ? ORDER BY time_s, fid", place_id, midnight_s + DAY_S
    )
    at_first = {row["thing"]: row | {"time_s": midnight_s} for row in rows if row["time_s"] <= midnight_s}
    return [*at_first.values(), *(row for row in rows if row["time_s"] > midnight_s)]


class PlaceIndex:
    """A run's places, to be found by their words or their keepers, the busiest first."""

    def __init__(self, run: Run) -> None:
        self._places = labelled(run, run.query("SELECT * FROM places ORDER BY place_id"))
        searched = ("label", "english", "parish", "place_id", "source_rows")
        keeper_of_row = _keepers(run)
        self._descriptions = []
        for place in self._places:
            words = [str(place.get(column) or "") for column in searched]
            words += [keeper_of_row.get(row_id, "") for row_id in split_ids(place.get("source_rows") or "")]
            self._descriptions.append(fold(" ".join(words)))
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


def _keepers(run: Run) -> dict[str, str]:
    """The names of those who keep a shop, or work in one, by its row."""
    names: dict[str, str] = defaultdict(str)
    for shop in run.query("SELECT row_id, name FROM shops"):
        names[shop["row_id"]] += f" {shop['name']}"
    return names


def read_fate(run: Run, row_id: str) -> Row | None:
    """What became of a row of the register, with the `name` of its tenant if they take part.

    `lodgers` are those whom the simulation has given it as a home, and `hands` those to whom as a workplace.
    """
    found = rows_if_any(run, "fates", "row_id = ? COLLATE NOCASE", row_id.strip())
    if not found:
        return None
    fate = found[0]
    tenants = people_with(run, "agent_id", [fate["agent_id"]])
    residents = people_with(run, "home_row", [fate["row_id"]])
    workers = people_with(run, "workplace_id", [fate["row_id"]])
    return fate | {
        "name": tenants[0]["name"] if tenants else "",
        "lodgers": [person for person in residents if person["home_basis"] == DRAWN_HOME],
        "hands": [person for person in workers if person["role_basis"] == "assigned"],
    }
