"""What every run file holds, and the plugin relies on. The social tables are in `social_rows`."""

import sqlite3

# The entries of the table `run` that every release has written.
REQUIRED_ENTRIES = (
    "version",
    "start_time",
    "duration_s",
    "seed",
    "settings",
    "inputs",
    "input_rows",
    "input_hashes",
    "own_assumptions",
    "cost",
    "synthetic",
    "notice",
    "scenario",
    "scenario_title",
    "summary",
    "credit",
    "texts",
    "fields",
)
# The entries of `run` that are JSON objects, with the type of their values.
JSON_ENTRIES = {
    "inputs": str,
    "input_rows": int,
    "input_hashes": str,
    "fields": str,
    "own_assumptions": str,
    "assumptions": str,
    "prompts": str,
}

_EVENT_COLUMNS = (
    "geom",
    "agent_id",
    "name",
    "trade",
    "start_s",
    "end_s",
    "start_time",
    "end_time",
    "activity",
    "mode",
    "state",
    "doing",
    "thought",
)
# The tables that every run has, each with the columns that it must have. There may be more of both.
REQUIRED_COLUMNS = {
    "agents": (
        "geom",
        "agent_id",
        "name",
        "trade",
        "archetype",
        "personality",
        "routine",
        "source_rows",
        "weight",
    ),
    "stays": (*_EVENT_COLUMNS, "place_id", "place", "place_kind"),
    "trips": (*_EVENT_COLUMNS, "trip_id", "means", "length_m"),
    "positions": _EVENT_COLUMNS,
    "decisions": ("agent_id", "time_s", "kind", "options", "choice", "mind", "thought"),
    "places": ("geom", "place_id", "kind"),
    "streets": ("geom", "line_id", "means"),
    "days": ("date", "kinds", "feast", "sunset_min"),
    "left_out": ("step", "row_id", "reason"),
}


def column_names(db: sqlite3.Connection, table: str) -> list[str]:
    """The columns that a table has in this file, in their order; none if there is no such table."""
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]
