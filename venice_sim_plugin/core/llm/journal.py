"""Replies that were paid for by a job that has not finished, so that it resumes without paying twice."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from ..base.feedback import Feedback
from ..config.folders import download_folder
from ..runfile.call_rows import Record


class Journal:
    def __init__(self, server: str, feedback: Feedback) -> None:
        self._server, self._feedback = server.rstrip("/"), feedback
        self._path = download_folder() / "unfinished_calls.sqlite"
        self._db: sqlite3.Connection | None = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)
        self._do("PRAGMA synchronous = OFF")
        self._do("CREATE TABLE IF NOT EXISTS replies (server, key, record, PRIMARY KEY (server, key))")

    def find(self, key: str) -> Record | None:
        rows = self._do("SELECT record FROM replies WHERE server = ? AND key = ?", self._server, key)
        if not rows:
            return None
        try:
            record = Record(*json.loads(rows[0][0]))
            if record.key == key and list(map(type, record)) == list(Record.__annotations__.values()):
                return record
        except (ValueError, TypeError):
            pass
        self._feedback.warn(f"A reply kept in {self._path} is damaged, so its question is asked again.")
        return None

    def keep(self, record: Record) -> None:
        self._do("REPLACE INTO replies VALUES (?, ?, ?)", self._server, record.key, json.dumps(record))

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._do("DELETE FROM replies WHERE server = ? AND key = ?", self._server, key)

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _do(self, sql: str, *values: str) -> list[Any]:
        if self._db:
            try:
                with self._db:
                    return self._db.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                self._give_up(error)
        return []

    def _give_up(self, error: Exception) -> None:
        self.close()
        self._feedback.warn(
            f"{self._path} cannot be used ({error}), so this job could not resume. Delete it."
        )
