"""Gets a job's new answers from the server, and sees to it that none is paid for twice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from ..base.dependencies import require_packages
from ..base.feedback import Feedback
from ..config.context import RunContext
from ..runfile.call_rows import CallRow
from .calls import Call
from .journal import Journal
from .models import Model

if TYPE_CHECKING:
    from .client import Client

_CHECK_EVERY_S = 0.1  # whether the job is cancelled, while it waits
Result = TypeVar("Result")


def look_up(
    calls: Sequence[Call], find: Callable[[str], CallRow | None]
) -> tuple[dict[str, CallRow], list[Call]]:
    """The records that `find` has for these calls, by their keys, and the calls for which it has none."""
    records = {}
    missing = []
    for call in calls:
        record = find(call.attempt_key) or find(call.key)
        if record:
            records[record.key] = record
        else:
            missing.append(call)
    return records, missing


class Server:
    """The server, as one job sees it. Nothing is opened, and openai is not needed, until it is asked."""

    def __init__(self, context: RunContext) -> None:
        self._context = context
        self._client: Client | None = None
        self._journal: Journal | None = None
        self.new_records: list[CallRow] = []  # of the calls that this job has handed to the client

    @property
    def calls_sent(self) -> int:
        """How many calls have really gone out."""
        return self._client.calls if self._client else 0

    @property
    def requests_sent(self) -> int:
        """How many requests those calls took, with their retries."""
        return self._client.requests if self._client else 0

    def fetch(self, calls: Sequence[Call], progress: Feedback) -> dict[str, CallRow]:
        """The calls' records, by their keys. Any that an unfinished job left in the journal are free."""
        if self._journal is None:
            self._journal = Journal(self._context.settings.base_url, self._context.feedback)
        records, missing = look_up(calls, self._journal.find)

        finished = SimpleQueue[Future[CallRow]]()
        for call in missing:
            self._context.feedback.check()
            self._connected_client().submit(call).add_done_callback(finished.put)
        for count in range(len(missing)):
            record = self._wait_for_next(finished)
            records[record.key] = record
            self.new_records.append(record)
            if record.was_replied_to:
                self._journal.keep(record)
            progress.on_progress(count / len(missing))
        return records

    def models(self) -> list[Model]:
        """The chat models that the server lists."""
        finished = SimpleQueue[Future[list[Model]]]()
        self._connected_client().list_models().add_done_callback(finished.put)
        return self._wait_for_next(finished)

    def close(self, job_finished: bool, keys_used: Iterable[str]) -> None:
        """Hang up. The journal forgets the replies that a finished job used, and keeps a failed job's."""
        feedback = self._context.feedback
        if self._client:
            self._client.close()
            if self._client.complaint:
                feedback.warn(f"The server rejected a request: {self._client.complaint}")
        if self._journal:
            if job_finished:
                self._journal.forget(keys_used)
            elif any(record.reply for record in self.new_records):
                feedback.info("The replies so far are kept. Run this again, and they are not paid for twice.")
            self._journal.close()

    def _wait_for_next(self, finished: SimpleQueue[Future[Result]]) -> Result:
        """The result of whichever request finishes next. The user can cancel the job meanwhile."""
        while True:
            if finished.empty():  # replies that have come are kept first
                self._context.feedback.check()
            try:
                return finished.get(timeout=_CHECK_EVERY_S).result()
            except Empty:
                continue

    def _connected_client(self) -> Client:
        if self._client is None:
            require_packages("openai")
            from .client import Client

            self._client = Client(self._context.settings, self._context.access)
        return self._client
