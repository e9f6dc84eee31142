"""Finds what has been done to a run file, in QGIS or elsewhere, that would make results from it wrong."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from ..base.errors import InputError
from ..base.text import STATES, some
from ..config.frozen import stored_settings
from .call_rows import Record
from .social_rows import SOCIAL_TABLES

_KEYS = """version start_time duration_s seed settings inputs input_rows input_hashes own_assumptions cost
synthetic notice scenario scenario_title summary credit texts fields"""
# Entries of `run` that are JSON objects, with the type of their values.
_OBJECTS = {
    "inputs": str,
    "input_rows": int,
    "input_hashes": str,
    "fields": str,
    "own_assumptions": str,
    "assumptions": str,
    "prompts": str,
}
_EPISODE = "geom agent_id name trade start_s end_s start_time end_time activity mode state doing thought"
# What every run holds, and the plugin relies on.
_COLUMNS = {
    "agents": "geom agent_id name trade archetype personality routine source_rows weight",
    "stays": f"{_EPISODE} place_id place place_kind",
    "trips": f"{_EPISODE} trip_id means length_m",
    "positions": _EPISODE,
    "decisions": "agent_id time_s kind options choice mind thought",
    "places": "geom place_id kind",
    "streets": "geom line_id means",
    "days": "date kinds feast sunset_min",
    "left_out": "step row_id reason",
}
_KEPT_WHOLE = ("agents", "stays", "trips", "places", "streets", "days", "decisions", "calls", *SOCIAL_TABLES)

# What a cell must be, as an SQL condition on the column {0} and in words.
_FILLED = "{0} IS NOT NULL", "filled in"
_WHOLE = "typeof({0}) = 'integer'", "a whole number"
_AMOUNT = "typeof({0}) IN ('integer', 'real') AND {0} >= 0", "a number, 0 or more"
_SHAPE = "{0} IS NOT NULL AND substr({0}, 4, 1) < x'10'", "a shape"  # the byte has a flag for empty ones
_AGENT = "{0} IN (SELECT agent_id FROM agents)", "the agent_id of someone in agents"
_MEANS = "{0} IN ('walk', 'ferry')", "walk or ferry"
_STATE = "{0} IN ('" + "', '".join(STATES) + "')", f"one of {', '.join(STATES)}"
_ITEM = "{0} IN (SELECT item_id FROM items)", "the item_id of something in items"
_NUMBERS = "{0} NOT GLOB '*[^0-9;]*'", "numbers with semicolons between them"
_LIST = "{0} GLOB '[[]*]'", "a list in brackets"
_AFTER_START = "typeof({0}) = 'integer' AND {0} >= start_s", "a whole number, from start_s on"
_IN_EPISODES = {
    "geom": _SHAPE,
    "agent_id": _AGENT,
    "start_s": _WHOLE,
    "end_s": _AFTER_START,
    "state": _STATE,
    "mode": _FILLED,
    "activity": _FILLED,
    "doing": _FILLED,
}
_NAMING_AGENTS = """agent_id agent_a agent_b for_agent_id sender_id recipient_id customer_id keeper_id
leader_id follower_id"""


def _typed_cells(columns: Mapping[str, object]) -> dict[str, tuple[str, str]]:
    """From the types of a table's record."""
    rules = {name: _FILLED for name, kind in columns.items() if kind is str}
    rules |= {name: _WHOLE for name, kind in columns.items() if kind is int}
    return rules


def _social_cells(columns: Mapping[str, object]) -> dict[str, tuple[str, str]]:
    references = dict.fromkeys(_NAMING_AGENTS.split(), _AGENT)
    references |= {"item_id": _ITEM, "evidence": _NUMBERS, "memory_ids": _NUMBERS}
    return _typed_cells(columns) | {name: rule for name, rule in references.items() if name in columns}


_CELLS = {
    "agents": {"geom": _SHAPE, "agent_id": _FILLED, "name": _FILLED, "weight": _AMOUNT},
    "stays": _IN_EPISODES,
    "trips": _IN_EPISODES | {"means": _MEANS, "length_m": _AMOUNT, "trip_id": _FILLED},
    "streets": {"geom": _SHAPE, "means": _MEANS},
    "places": {"place_id": _FILLED},
    "days": {"date": _FILLED, "kinds": _FILLED, "feast": _FILLED, "sunset_min": _WHOLE},
    "sample": {"available": _AMOUNT},
    "calls": _typed_cells(Record.__annotations__) | {"options": _LIST},
    **{name: _social_cells(record.__annotations__) for name, record in SOCIAL_TABLES.items()},
}


def find_damage(db: sqlite3.Connection, info: Mapping[str, str]) -> str:
    """The first fault in a run whose `run` table is `info`; empty if it is sound."""
    checks = _lacking(db, info), _lost_rows(db), _unreadable_entries(info), _spoilt_cells(db), _gaps(db, info)
    for check in checks:  # each relies on those before it
        if fault := next(check, ""):
            return fault
    return ""


def _columns(db: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])}


def _lacking(db: sqlite3.Connection, info: Mapping[str, str]) -> Iterator[str]:
    lacking = [f"run.{key}" for key in _KEYS.split() if not isinstance(info.get(key), str)]
    for table, wanted in _COLUMNS.items():
        if present := _columns(db, table):
            lacking += [f"{table}.{column}" for column in wanted.split() if column not in present]
        else:
            lacking.append(table)
    for table, rules in _CELLS.items():
        if table not in _COLUMNS and (present := _columns(db, table)):
            lacking += [f"{table}.{column}" for column in rules if column not in present]
    if lacking:
        yield f"it lacks {some(lacking, 3)}"


def _lost_rows(db: sqlite3.Connection) -> Iterator[str]:
    """SQLite remembers the highest row number that it has given."""
    for table in _KEPT_WHOLE:
        sql = f"SELECT 1 FROM sqlite_sequence WHERE name = ? AND seq > (SELECT count(*) FROM {table})"  # nosec B608
        if _columns(db, table) and db.execute(sql, [table]).fetchall():
            yield f"rows were deleted from {table}"


def _unreadable_entries(info: Mapping[str, str]) -> Iterator[str]:
    for key, kind in _OBJECTS.items():
        try:
            sound = all(isinstance(value, kind) for value in json.loads(info.get(key, "{}")).values())
        except (ValueError, TypeError, AttributeError):
            sound = False
        if not sound:
            yield f"the entry {key} of its table run cannot be read"
    if not set(json.loads(info["input_rows"])) <= set(json.loads(info["input_hashes"])):
        yield "the entry input_hashes of its table run lacks an input"
    try:
        settings = stored_settings(info)
        first_day = date.fromisoformat(info["start_time"][:10])
        sound = (first_day, int(info["duration_s"])) == (settings.first_day, settings.duration_s)
    except (ValueError, TypeError, InputError):
        sound = False
    if not sound:
        yield "its settings cannot be read, or do not fit its start_time and duration_s"


def _spoilt_cells(db: sqlite3.Connection) -> Iterator[str]:
    """Each table is read once. Its rows are named by fid, as in QGIS's attribute table."""
    twice = db.execute("SELECT agent_id FROM agents GROUP BY 1 HAVING count(*) > 1").fetchone()
    if twice:
        yield f"in agents, two rows have the agent_id {twice[0]}"
    for table, rules in _CELLS.items():
        if not (_columns(db, table) and db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone()):  # nosec B608
            continue
        tests = [
            f"coalesce({condition.format(f'[{column}]')}, 0)" for column, (condition, _) in rules.items()
        ]
        sql = f"SELECT rowid, {', '.join(tests)} FROM {table} WHERE NOT ({' AND '.join(tests)}) LIMIT 1"  # nosec B608
        if spoilt := db.execute(sql).fetchone():
            fid, *passed = spoilt
            column = list(rules)[passed.index(0)]
            yield f"in {table}, the {column} of the row with fid {fid} should be {rules[column][1]}"


def _gaps(db: sqlite3.Connection, info: Mapping[str, str]) -> Iterator[str]:
    """Each person's stays and trips add up to the length of the run."""
    lived = Counter[str]()
    for table in ("stays", "trips"):
        lived.update(dict(db.execute(f"SELECT agent_id, sum(end_s - start_s) FROM {table} GROUP BY 1")))  # nosec B608
    for (agent_id,) in db.execute("SELECT agent_id FROM agents").fetchall():
        if lived[agent_id] != int(info["duration_s"]):
            yield f"the stays and trips of {agent_id} leave a gap in the run, or overlap"
