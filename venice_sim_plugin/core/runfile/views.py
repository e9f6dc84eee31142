"""How format 2 keeps each repeated text once.

A *lexicon* is a table of the different values that some columns take together, each under a number. The long
tables are *stored* with such numbers in place of the texts. An SQL view joins the texts back in, and has the
name and the columns that the table had in format 1. Only the views are listed as the GeoPackage's layers, so
that is all that GDAL and QGIS show.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Lexicon(NamedTuple):
    """A table of texts that recur."""

    table: str
    key: str  # the column by which a stored table refers to a row's `fid`
    columns: tuple[str, ...]


PEOPLE = Lexicon("stored_people", "person_no", ("agent_id", "name", "trade", "category"))
DOINGS = Lexicon("stored_doings", "doing_no", ("activity", "mode", "state", "doing"))
THOUGHTS = Lexicon("stored_thoughts", "thought_no", ("thought", "thought_by", "sources"))
PLACES = Lexicon("stored_places", "place_no", ("place_id", "place", "place_kind"))
QUESTIONS = Lexicon("stored_questions", "question_no", ("kind", "activity", "goal", "mind", "note"))
REASONS = Lexicon("stored_reasons", "reason_no", ("thought", "sources"))
PLAN_TEXTS = Lexicon("stored_plan_texts", "text_no", ("level", "text", "reason", "mind"))
MEMORY_TEXTS = Lexicon("stored_memory_texts", "text_no", ("kind", "text", "about", "mind"))

# The date and time of each second at which something starts or ends. QGIS takes a view's column for a date
# only if it comes from a table's.
TIMES = "stored_times"
SECONDS_OF_TIME = {"start_time": "start_s", "end_time": "end_s"}

_TYPE_OF_COLUMN = {"length_m": "REAL"} | dict.fromkeys(("memory_id", "importance", "feeling"), "INTEGER")


class View(NamedTuple):
    """A table as it is read, and how it is stored."""

    name: str
    columns: tuple[str, ...]  # without `fid` and `geom`
    lexicons: tuple[Lexicon, ...]
    geometry: str = ""  # its type, if it has one

    @property
    def stored(self) -> str:
        """The name of the table that holds its rows."""
        return f"stored_{self.name}"

    @property
    def own_columns(self) -> list[str]:
        """The columns that are stored as they are."""
        in_lexicons = {column for lexicon in self.lexicons for column in lexicon.columns}
        return [name for name in self.columns if name not in in_lexicons and name not in SECONDS_OF_TIME]

    def definitions(self) -> Iterator[str]:
        """The SQL that creates the view, its stored table, and those of its lexicons that do not yet exist."""
        for lexicon in self.lexicons:
            texts = ", ".join(f'"{column}" TEXT' for column in lexicon.columns)
            yield f"CREATE TABLE IF NOT EXISTS {lexicon.table} (fid INTEGER PRIMARY KEY, {texts})"
        yield f"CREATE TABLE IF NOT EXISTS {TIMES} (second INTEGER PRIMARY KEY, time DATETIME)"

        stored_columns = ["fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL"]
        stored_columns += [f"{lexicon.key} INTEGER" for lexicon in self.lexicons]
        stored_columns += [f'"{column}" {_type_of(column)}' for column in self.own_columns]
        if self.geometry:
            stored_columns.append(f"geom {self.geometry}")
        yield f"CREATE TABLE {self.stored} ({', '.join(stored_columns)})"
        yield f"CREATE VIEW {self.name} AS {self._selection()}"

    def _selection(self) -> str:
        """The view's query. SQLite leaves out any left join whose columns are not asked for."""
        source_of = {column: f'own."{column}"' for column in ("fid", "geom", *self.own_columns)}
        joins = []
        for time, seconds in SECONDS_OF_TIME.items():  # first, since an animation filters by them
            if time in self.columns:
                joins.append(f"LEFT JOIN {TIMES} AS {time}s ON {time}s.second = own.{seconds}")
                source_of[time] = f"{time}s.time"
        for lexicon in self.lexicons:
            joins.append(f"LEFT JOIN {lexicon.table} ON {lexicon.table}.fid = own.{lexicon.key}")
            source_of |= {column: f'{lexicon.table}."{column}"' for column in lexicon.columns}

        shown = ["fid", "geom", *self.columns] if self.geometry else ["fid", *self.columns]
        selected = ", ".join(f'{source_of[column]} AS "{column}"' for column in shown)
        return f"SELECT {selected} FROM {self.stored} AS own {' '.join(joins)}"  # nosec B608


def _type_of(column: str) -> str:
    return (
        "INTEGER" if column.endswith("_s") and column not in _LISTS else _TYPE_OF_COLUMN.get(column, "TEXT")
    )


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_LISTS = ("travel_s", "dwell_s")  # of seconds, in JSON
_EVENT = (
    "agent_id name trade category start_s end_s activity mode doing thought thought_by sources "
    "place_id place place_kind"
)

STAYS = View(
    name="stays",
    columns=_names(f"{_EVENT} state start_time end_time"),
    lexicons=(PEOPLE, DOINGS, THOUGHTS, PLACES),
    geometry="POINT",
)
TRIPS = View(
    name="trips",
    columns=_names(f"{_EVENT} means state trip_id length_m start_time end_time"),
    lexicons=(PEOPLE, DOINGS, THOUGHTS, PLACES),
    geometry="LINESTRING",
)
POSITIONS = View(
    name="positions",
    columns=_names(
        "agent_id name trade category activity mode state doing thought thought_by start_s end_s "
        "start_time end_time"
    ),
    lexicons=(PEOPLE, DOINGS, THOUGHTS),
    geometry="POINT",
)
_DECISIONS = View(
    name="decisions",
    columns=_names(
        "agent_id time_s kind activity goal slack_s options travel_s dwell_s choice mind thought note sources"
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
