"""How format 2 keeps each repeated text once.

A *lexicon* is a table of the different values that some columns take together, each under a number. The long
tables are *stored* with such numbers in place of the texts. An SQL view joins the texts back in, and has the
name and the columns that the table had in format 1. Only the views are listed as the GeoPackage's layers.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Lexicon(NamedTuple):
    """A table of texts that recur."""

    table: str
    key: str  # the column by which a stored table refers to a row's `fid`
    columns: tuple[str, ...]


PEOPLE = Lexicon("stored_people", "person_no", ("agent_id", "name", "trade", "category"))
DOINGS = Lexicon("stored_doings", "doing_no", ("activity", "mode", "state", "doing", "purpose"))
THOUGHTS = Lexicon("stored_thoughts", "thought_no", ("thought", "thought_by", "sources"))
PLACES = Lexicon("stored_places", "place_no", ("place_id", "place", "place_kind"))
QUESTIONS = Lexicon("stored_questions", "question_no", ("kind", "activity", "goal", "mind", "note"))
REASONS = Lexicon("stored_reasons", "reason_no", ("thought", "sources", "because"))
PLAN_TEXTS = Lexicon("stored_plan_texts", "text_no", ("level", "text", "reason", "mind"))
MEMORY_TEXTS = Lexicon("stored_memory_texts", "text_no", ("kind", "text", "about", "mind"))

# The date and time of each second at which something starts or ends. QGIS takes a view's column for a date
# only if it comes from a table's.
TIMES = "stored_times"
SECONDS_OF_TIME = {"start_time": "start_s", "end_time": "end_s"}

POSITION_KEY = "position_no"  # the column by which a stay refers to its position's `fid`

# Any other column holds whole numbers if it counts seconds, and otherwise text.
_TYPE_OF_COLUMN = {
    "length_m": "REAL",
    "memory_id": "INTEGER",
    "importance": "INTEGER",
    "feeling": "INTEGER",
    "travel_s": "TEXT",  # a list, in JSON
    "dwell_s": "TEXT",
}


class View(NamedTuple):
    """A table as it is read, and how it is stored."""

    name: str
    columns: tuple[str, ...]  # without `fid` and `geom`
    lexicons: tuple[Lexicon, ...]
    geometry: str = ""  # its type, if it has one
    # The stored columns that are kept in its row of the positions, and not a second time.
    in_positions: tuple[str, ...] = ()

    @property
    def stored(self) -> str:
        """The name of the table that holds its rows."""
        return f"stored_{self.name}"

    @property
    def own_columns(self) -> list[str]:
        """The columns that are stored as they are."""
        in_lexicons = {column for lexicon in self.lexicons for column in lexicon.columns}
        return [name for name in self.columns if name not in in_lexicons and name not in SECONDS_OF_TIME]

    @property
    def stored_types(self) -> dict[str, str]:
        """The SQL type of each column that stands for it: numbers in lexicons, plain values, and shapes."""
        types = {lexicon.key: "INTEGER" for lexicon in self.lexicons}
        types |= {column: _type_of(column) for column in self.own_columns}
        return types | {"geom": self.geometry} if self.geometry else types

    @property
    def stored_rows(self) -> str:
        """The SQL, to follow FROM, for the rows in which `source` finds the stored columns."""
        rows = f"{self.stored} AS own"
        if self.in_positions:
            rows += f" LEFT JOIN {POSITIONS.stored} AS position ON position.fid = own.{POSITION_KEY}"
        return rows

    def source(self, stored_column: str) -> str:
        """The SQL for a stored column."""
        return f'{"position" if stored_column in self.in_positions else "own"}."{stored_column}"'

    def definitions(self) -> Iterator[str]:
        """The SQL that creates the view, its stored table, and any of its lexicons that do not yet exist."""
        for lexicon in self.lexicons:
            texts = ", ".join(f'"{column}" TEXT' for column in lexicon.columns)
            yield f"CREATE TABLE IF NOT EXISTS {lexicon.table} (fid INTEGER PRIMARY KEY, {texts})"
        yield f"CREATE TABLE IF NOT EXISTS {TIMES} (second INTEGER PRIMARY KEY, time DATETIME)"

        columns = ["fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL"]
        columns += [
            f'"{name}" {kind}' for name, kind in self.stored_types.items() if name not in self.in_positions
        ]
        if self.in_positions:
            columns.append(f"{POSITION_KEY} INTEGER")
        yield f"CREATE TABLE {self.stored} ({', '.join(columns)})"
        yield f"CREATE VIEW {self.name} AS {self._selection()}"

    def _selection(self) -> str:
        """The view's query. SQLite leaves out any left join whose columns are not asked for."""
        source_of = {column: self.source(column) for column in ("fid", *self.stored_types)}
        joins = []
        for time, seconds in SECONDS_OF_TIME.items():  # first, since an animation filters by them
            if time in self.columns:
                joins.append(f"LEFT JOIN {TIMES} AS {time}s ON {time}s.second = {self.source(seconds)}")
                source_of[time] = f"{time}s.time"
        for lexicon in self.lexicons:
            joins.append(f"LEFT JOIN {lexicon.table} ON {lexicon.table}.fid = {self.source(lexicon.key)}")
            source_of |= {column: f'{lexicon.table}."{column}"' for column in lexicon.columns}

        shown = ["fid", "geom", *self.columns] if self.geometry else ["fid", *self.columns]
        selected = ", ".join(f'{source_of[column]} AS "{column}"' for column in shown)
        return f"SELECT {selected} FROM {self.stored_rows} {' '.join(joins)}"  # nosec B608


def _type_of(column: str) -> str:
    return _TYPE_OF_COLUMN.get(column, "INTEGER" if column.endswith("_s") else "TEXT")


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_EVENT = (
    "agent_id name trade category start_s end_s activity mode doing thought thought_by sources "
    "place_id place place_kind"
)

STAYS = View(
    name="stays",
    columns=_names(f"{_EVENT} state start_time end_time purpose"),
    lexicons=(PEOPLE, DOINGS, THOUGHTS, PLACES),
    geometry="POINT",
    in_positions=(DOINGS.key, THOUGHTS.key, "start_s", "end_s", "geom"),
)
TRIPS = View(
    name="trips",
    columns=_names(f"{_EVENT} means state trip_id length_m start_time end_time purpose"),
    lexicons=(PEOPLE, DOINGS, THOUGHTS, PLACES),
    geometry="LINESTRING",
)
POSITIONS = View(
    name="positions",
    columns=_names(
        "agent_id name trade category activity mode state doing thought thought_by start_s end_s "
        "start_time end_time purpose"
    ),
    lexicons=(PEOPLE, DOINGS, THOUGHTS),
    geometry="POINT",
)
_DECISIONS = View(
    name="decisions",
    columns=_names(
        "agent_id time_s kind activity goal slack_s options travel_s dwell_s choice mind thought note "
        "sources because"
    ),
    lexicons=(PEOPLE, QUESTIONS, REASONS),
)
_PLANS = View(
    name="plans",
    columns=_names("agent_id made_s level from_s until_s text reason mind"),
    lexicons=(PEOPLE, PLAN_TEXTS),
)
_MEMORIES = View(
    name="memories",
    columns=_names("agent_id memory_id time_s kind text importance about feeling evidence mind"),
    lexicons=(PEOPLE, MEMORY_TEXTS),
)

VIEWS: Mapping[str, View] = {
    view.name: view for view in (STAYS, TRIPS, POSITIONS, _DECISIONS, _PLANS, _MEMORIES)
}
