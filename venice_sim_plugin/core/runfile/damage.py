"""Finds what has been done to a run file, in QGIS or elsewhere, that would make results from it wrong.

Each check returns the first fault that it finds, in words, or nothing if it finds none.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping
from datetime import date

from ..base.errors import InputError
from ..base.text import some
from ..config.frozen import stored_settings
from .cell_rules import CELL_RULES, CellRule
from .schema import JSON_ENTRIES, REQUIRED_COLUMNS, REQUIRED_ENTRIES, column_names
from .social_rows import SOCIAL_TABLES
from .views import PEOPLE, STAYS, TRIPS, VIEWS

# No row may be deleted from these tables.
_KEPT_WHOLE = (
    *("agents", "stays", "trips", "places", "streets", "days", "decisions", "skipped_checks", "calls"),
    *SOCIAL_TABLES,
)
_DATE_LENGTH = len("1740-06-01")


def find_damage(db: sqlite3.Connection, info: Mapping[str, str]) -> str:
    """The first fault in a run whose `run` table is `info`; empty if it is sound."""
    # Each check relies on those before it.
    return (
        _lacking_parts(db, info)
        or _deleted_rows(db)
        or _unreadable_entries(info)
        or _unreadable_settings(info)
        or _repeated_agent(db)
        or _spoilt_cells(db)
        or _gaps(db, info)
    )


def _lacking_parts(db: sqlite3.Connection, info: Mapping[str, str]) -> str:
    """Look for entries of `run`, tables and columns that should be there, and are not."""
    lacking = [f"run.{key}" for key in REQUIRED_ENTRIES if not isinstance(info.get(key), str)]
    for table, required in REQUIRED_COLUMNS.items():
        present = column_names(db, table)
        if present:
            lacking += [f"{table}.{column}" for column in required if column not in present]
        else:
            lacking.append(table)

    # A run need not have the other tables. If it does, they need the columns for which there are rules.
    for table, rules in CELL_RULES.items():
        present = column_names(db, table)
        if present and table not in REQUIRED_COLUMNS:
            lacking += [f"{table}.{column}" for column in rules if column not in present]
    return f"it lacks {some(lacking, 3)}" if lacking else ""


def _deleted_rows(db: sqlite3.Connection) -> str:
    """Look for a table with fewer rows than the highest row number that SQLite remembers giving in it."""
    for name in _KEPT_WHOLE:
        table = _stored_table(db, name)
        sql = f"SELECT 1 FROM sqlite_sequence WHERE name = ? AND seq > (SELECT count(*) FROM {table})"  # nosec B608
        if column_names(db, table) and db.execute(sql, [table]).fetchall():
            return f"rows were deleted from {name}"
    return ""


def _stored_table(db: sqlite3.Connection, name: str) -> str:
    """The table that holds the rows of a table or a view. Format 1 has no views."""
    return VIEWS[name].stored if name in VIEWS and column_names(db, VIEWS[name].stored) else name


def _unreadable_entries(info: Mapping[str, str]) -> str:
    """Look for an entry of `run` that is not the JSON object that it should be."""
    for key, value_type in JSON_ENTRIES.items():
        if not _is_object_of(value_type, info.get(key, "{}")):
            return f"the entry {key} of its table run cannot be read"
    inputs_without_hash = set(json.loads(info["input_rows"])) - set(json.loads(info["input_hashes"]))
    if inputs_without_hash:
        return "the entry input_hashes of its table run lacks an input"
    return ""


def _is_object_of(value_type: type, entry: str) -> bool:
    """Whether an entry is a JSON object, with values of this type only."""
    try:
        return all(isinstance(value, value_type) for value in json.loads(entry).values())
    except (ValueError, TypeError, AttributeError):
        return False


def _unreadable_settings(info: Mapping[str, str]) -> str:
    """Look for settings that are not valid, or that are not those of a run of this start and length."""
    fault = "its settings cannot be read, or do not fit its start_time and duration_s"
    try:
        settings = stored_settings(info)
        first_day = date.fromisoformat(info["start_time"][:_DATE_LENGTH])
        fits = first_day == settings.first_day and int(info["duration_s"]) == settings.duration_s
    except (ValueError, TypeError, InputError):
        return fault
    return "" if fits else fault


def _repeated_agent(db: sqlite3.Connection) -> str:
    repeated = db.execute("SELECT agent_id FROM agents GROUP BY agent_id HAVING count(*) > 1").fetchone()
    return f"in agents, two rows have the agent_id {repeated[0]}" if repeated else ""


def _spoilt_cells(db: sqlite3.Connection) -> str:
    """Look for a cell that breaks its column's rule."""
    for table, rules in CELL_RULES.items():
        # An empty table is passed over, since its rules may refer to tables that this run has not.
        if _has_rows(db, table):
            fault = _first_spoilt_cell(db, table, rules)
            if fault:
                return fault
    return ""


def _has_rows(db: sqlite3.Connection, table: str) -> bool:
    if not column_names(db, table):
        return False
    return db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() is not None  # nosec B608


def _first_spoilt_cell(db: sqlite3.Connection, table: str, rules: Mapping[str, CellRule]) -> str:
    """Test all of a table's rules in one reading of it. The row is named by fid, as in QGIS's tables."""
    tests = [rule.test(column) for column, rule in rules.items()]
    sql = f"SELECT fid, {', '.join(tests)} FROM {table} WHERE NOT ({' AND '.join(tests)}) LIMIT 1"  # nosec B608
    spoilt_row = db.execute(sql).fetchone()
    if spoilt_row is None:
        return ""
    fid, *results = spoilt_row
    column = next(column for column, passed in zip(rules, results, strict=True) if not passed)
    return f"in {table}, the {column} of the row with fid {fid} should be {rules[column].in_words}"


def _gaps(db: sqlite3.Connection, info: Mapping[str, str]) -> str:
    """Look for an agent whose stays and trips do not add up to the length of the run."""
    lived_s: Counter[str] = Counter()
    for view in (STAYS, TRIPS):
        sql = f"SELECT agent_id, sum(end_s - start_s) FROM {view.name} GROUP BY agent_id"  # nosec B608
        if _stored_table(db, view.name) == view.stored:  # people's numbers are quicker to sort than their ids
            lived = f"sum({view.source('end_s')} - {view.source('start_s')})"
            whose = f"(SELECT agent_id FROM {PEOPLE.table} WHERE fid = own.{PEOPLE.key})"  # nosec B608
            sql = f"SELECT {whose}, {lived} FROM {view.stored_rows} GROUP BY own.{PEOPLE.key}"  # nosec B608
        lived_s.update(dict(db.execute(sql)))
    for (agent_id,) in db.execute("SELECT agent_id FROM agents").fetchall():
        if lived_s[agent_id] != int(info["duration_s"]):
            return f"the stays and trips of {agent_id} leave a gap in the run, or overlap"
    return ""
