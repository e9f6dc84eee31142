"""What an earlier run asked and was told, so that a job can use it again without a server."""

from typing import Any

from ..config.context import RunContext
from ..runfile.call_rows import NO_ROOM, CallRow
from ..runfile.reading import read_run


class Replay:
    """The recorded answers and passages of the run that a job replays. It is empty if there is none."""

    def __init__(self, context: RunContext) -> None:
        access = context.access
        self._run = read_run(access.replay) if access.replay else None
        retries_failures = context.settings.retry_failed and not access.offline

        self.records: dict[str, CallRow] = {}  # by key
        for row in self._rows("calls"):
            record = CallRow(**{name: row[name] for name in CallRow._fields})
            # An attempt that had no room for its answer was followed by another, and so is not retried.
            has_failed = record.failure not in ("", NO_ROOM)
            if not (has_failed and retries_failures):
                self.records[record.key] = record

    @property
    def texts(self) -> str:
        """The name of the texts that grounded the earlier run's prompts, if any did."""
        return self._run.info["texts"] if self._run else ""

    def passages(self) -> list[dict[str, Any]]:
        """The rows of the earlier run's table `passages`."""
        return self._rows("passages")

    def _rows(self, table: str) -> list[dict[str, Any]]:
        if not self._run or table not in self._run.tables:
            return []
        return self._run.rows(table, "1 ORDER BY fid")  # all of them, in the order in which they were written
