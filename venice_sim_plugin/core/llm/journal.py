"""Keeps the replies that an unfinished job has paid for, so that it can resume without paying twice."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any, get_type_hints

from ..base.feedback import Feedback
from ..config.folders import download_folder
from ..runfile.call_rows import CallRow

_FIELD_TYPES = list(get_type_hints(CallRow).values())


class Journal:
    """One server's replies, in a small database. If that cannot be used, the job goes on without it."""

    def __init__(self, server: str, feedback: Feedback) -> None:
        self._server = server.rstrip("/")
        self._feedback = feedback
        self._path = download_folder() / "unfinished_calls.sqlite"
        self._database: sqlite3.Connection | None = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._path)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)
        self._execute("PRAGMA synchronous = OFF")  # do not wait for the disk after each reply
        self._execute("CREATE TABLE IF NOT EXISTS replies (server, key, record, PRIMARY KEY (server, key))")

    def find(self, key: str) -> CallRow | None:
        """The record that is kept under a call's key, if there is a sound one."""
        rows = self._execute("SELECT record FROM replies WHERE server = ? AND key = ?", self._server, key)
        if not rows:
            return None
        (stored,) = rows[0]
        record = _read_record(stored)
        if record and record.key == key:
            return record
        self._feedback.warn(f"A reply kept in {self._path} is damaged, so its question is asked again.")
        return None

    def keep(self, record: CallRow) -> None:
        """Store a record under its key."""
        self._execute("REPLACE INTO replies VALUES (?, ?, ?)", self._server, record.key, json.dumps(record))

    def forget(self, keys: Iterable[str]) -> None:
        """Delete the records with these keys."""
        for key in keys:
            self._execute("DELETE FROM replies WHERE server = ? AND key = ?", self._server, key)

    def close(self) -> None:
        """Close the database. After this the journal finds and keeps nothing."""
        if self._database:
            self._database.close()
            self._database = None

    def _execute(self, sql: str, *values: str) -> list[Any]:
        """Run and commit one statement, and return any rows that it selects."""
        if not self._database:
            return []
        try:
            with self._database:
                return self._database.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            self._give_up(error)
            return []

    def _give_up(self, error: Exception) -> None:
        self.close()
        self._feedback.warn(
            f"{self._path} cannot be used ({error}), so this job could not resume. Delete it."
        )


def _read_record(stored: str) -> CallRow | None:
    """A record from the JSON list of its fields. It is None if any is missing or of the wrong type."""
    try:
        record = CallRow(*json.loads(stored))
    except (ValueError, TypeError):
        return None
    return record if [type(value) for value in record] == _FIELD_TYPES else None
