"""One job's dealings with a model: recorded answers first, then the server, all within the budget."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import pandas as pd

from ..base.dependencies import require_packages
from ..base.errors import Estimated
from ..base.feedback import SILENT, Feedback
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.settings import Settings
from ..runfile.call_rows import NO_ROOM, Record
from ..runfile.reading import read_run
from .calls import FOR_PERSONAS, NOT_RECORDED, OVER_CAP, REMEDIES, ROOMS, UNANSWERED, Call
from .estimate import estimate
from .grounding import Library
from .journal import Journal
from .models import Model
from .prompts import Prompts

if TYPE_CHECKING:
    from .client import Client

_POLL_S = 0.1
T = TypeVar("T")


class Outcome(NamedTuple):
    answer: dict[str, Any] | None
    failure: str = ""


class LlmSession:
    """Recorded answers count towards the caps like new ones, so that a replay stops where its run did."""

    def __init__(
        self, settings: Settings, assumptions: Assumptions, access: Access, feedback: Feedback
    ) -> None:
        self.settings, self._assumptions, self._access = settings, assumptions, access
        self._feedback = feedback
        self._replayed = read_run(access.replay) if access.replay else None
        self._known = {
            row["key"]: Record(*(row[name] for name in Record._fields))
            for row in self._recorded("calls")
            if access.offline or row["failure"] in ("", NO_ROOM) or not settings.retry_failed
        }
        self.records: list[Record] = []
        self._unasked = Counter[str]()
        self.unoffered = 0
        self._new: list[Record] = []
        self._tokens, self._announced = 0, False
        # The room for reasoning, by each model and kind of call that has been tried.
        self._room: dict[tuple[str, str], int] = {}
        self._client: Client | None = None
        self._journal: Journal | None = None

    def _recorded(self, table: str) -> list[dict[str, Any]]:
        run = self._replayed
        return run.rows(table, "1 ORDER BY fid") if run and table in run.tables else []

    @cached_property
    def prompts(self) -> Prompts:
        library = Library(self.settings, self._assumptions.language, self._feedback)
        if self.settings.grounding == "on":
            library.open(self._access.texts, self._recorded("passages"))
        return Prompts(self.settings, self._assumptions, library)

    def announce(self, personas: int, minds: int) -> None:
        """Say, once, what so many model-written personas and language minds will cost."""
        if self._access.estimate_only or (
            (personas or minds) and not (self._announced or self._access.offline)
        ):
            self._announced, expected = True, estimate(personas, minds, self.prompts)
            if self._known:
                self._warn_of_other_models()
                expected += f" Any of the {len(self._known):,} recorded answers that fits is free."
            if self._access.estimate_only:
                raise Estimated(expected)
            self._feedback.info(expected)

    def _warn_of_other_models(self) -> None:
        recorded = {record.model for record in self._known.values()}
        settings = self.settings
        if others := recorded - {settings.model, settings.persona_model, settings.embedding_model}:
            self._feedback.warn(
                f"The earlier run asked {' and '.join(sorted(others))}. Those answers are used again only "
                "if the settings name the same model."
            )

    def ask(self, calls: Sequence[Call], feedback: Feedback = SILENT) -> list[Outcome]:
        """Ask calls of one model and kind. Those whose reasoning left no room are asked again with more.

        The first of its kind goes alone, so that the others start with the room that it turned out to need.
        """
        if not calls:
            return []
        sort = calls[0].model, calls[0].kind
        if sort not in self._room:
            self._room[sort] = ROOMS[0]
            return self.ask(calls[:1]) + self.ask(calls[1:], feedback)
        room = self._room[sort]
        outcomes = self._ask_once([replace(call, room=room) for call in calls], feedback)
        if cramped := [n for n, outcome in enumerate(outcomes) if outcome.failure == NO_ROOM]:
            self._room[sort] = ROOMS[ROOMS.index(room) + 1]
            for n, outcome in zip(cramped, self.ask([calls[n] for n in cramped]), strict=True):
                outcomes[n] = outcome
        return outcomes

    def models(self) -> list[Model]:
        """Those that the server lists."""
        done = SimpleQueue[Future[list[Model]]]()
        self._connected().list_models().add_done_callback(done.put)
        return self._next(done)

    def _ask_once(self, calls: Sequence[Call], feedback: Feedback) -> list[Outcome]:
        """The budget goes to the calls in their order here, whatever order their replies come in."""
        outcomes: list[Outcome] = []
        while admitted := self._admit(calls[len(outcomes) :]):
            shares = len(outcomes) / len(calls), (len(outcomes) + len(admitted)) / len(calls)
            found = self._fetch(admitted, feedback.part(*shares))
            outcomes += [
                self._settle(call, found.get(call.attempt_key) or found.get(call.key)) for call in admitted
            ]
        self._unasked[OVER_CAP] += len(calls) - len(outcomes)
        return outcomes + [Outcome(None, OVER_CAP)] * (len(calls) - len(outcomes))

    def take_over_personas(self) -> None:
        """Count the replayed run's calls for personas as this job's, which starts from their result."""
        for record in self._known.values():
            if record.kind in FOR_PERSONAS:
                self._count(record)

    def _admit(self, calls: Sequence[Call]) -> Sequence[Call]:
        """As many as fit even if each costs the most that it can."""
        room, count = self.settings.token_cap - self._tokens, 0
        for call in calls[: self.settings.call_cap - len(self.records)]:
            if (room := room - call.most_tokens) < 0:
                break
            count += 1
        return calls[:count]

    def _settle(self, call: Call, record: Record | None) -> Outcome:
        if record is None:
            self._unasked[NOT_RECORDED] += 1
            return Outcome(None, NOT_RECORDED)
        self._count(record)
        return Outcome(None if record.failure else call.read(record.reply), record.failure)

    def _count(self, record: Record) -> None:
        self.records.append(record)
        self._tokens += record.charged

    def _fetch(self, calls: Sequence[Call], feedback: Feedback) -> dict[str, Record]:
        """The records of these calls, by their keys: from the replayed run, the journal, or the server."""
        found: dict[str, Record] = {}
        missing = _look_up(calls, self._known.get, found)
        if self._access.offline or not missing:
            return found
        journal = self._journal = self._journal or Journal(self.settings.base_url, self._feedback)
        missing, done = _look_up(missing, journal.find, found), SimpleQueue[Future[Record]]()
        for call in missing:
            self._feedback.check()
            self._connected().submit(call).add_done_callback(done.put)
        for count in range(len(missing)):
            record = self._next(done)
            found[record.key] = record
            self._new.append(record)
            if record.was_replied_to:
                journal.keep(record)
            feedback.on_progress(count / len(missing))
        return found

    def _next(self, done: SimpleQueue[Future[T]]) -> T:
        while True:
            if done.empty():  # replies that have come are kept first
                self._feedback.check()
            try:
                return done.get(timeout=_POLL_S).result()
            except Empty:
                continue

    def _connected(self) -> Client:
        if self._client is None:
            require_packages("openai")
            from .client import Client

            self._client = Client(self.settings, self._access)
        return self._client

    def close(self, finished: bool) -> None:
        if self._client:
            self._client.close()
            if self._client.complaint:
                self._feedback.warn(f"The server rejected a request: {self._client.complaint}")
        if self._journal:
            if finished:
                self._journal.forget(record.key for record in self.records)
            elif any(record.reply for record in self._new):
                self._feedback.info(
                    "The replies so far are kept. Run this again, and they are not paid for twice."
                )
            self._journal.close()

    @property
    def texts(self) -> str:
        """The name of what grounded the prompts, if anything did."""
        if not (self.used and self.prompts.library):
            return ""
        return (
            Path(self._access.texts).name
            if self._access.texts
            else self._replayed.info["texts"]
            if self._replayed
            else ""
        )

    @property
    def used(self) -> bool:
        return bool(self.records or self._unasked.total())

    @property
    def answered_nothing(self) -> bool:
        """Whether the model was needed, but the rules had to stand in every time."""
        return self.used and all(record.failure for record in self.records)

    def calls(self) -> pd.DataFrame:
        numbers = dict.fromkeys(("time_s", "most_tokens", "prompt_tokens", "reply_tokens"), "int64")
        return pd.DataFrame(self.records, columns=Record._fields, dtype=object).astype(numbers)

    def tables(self) -> dict[str, pd.DataFrame]:
        return {"calls": self.calls(), "passages": self.prompts.library.table()}

    def totals(self) -> str:
        """What was asked and answered: the same in a replay."""
        failures = self._unasked + Counter(record.failure for record in self.records)
        answered, asked_again = failures.pop("", 0), failures.pop(NO_ROOM, 0)
        causes = "; ".join(f"{cause}: {count:,}" for cause, count in sorted(failures.items()))
        text = f"The language model answered {answered:,} of {answered + failures.total():,} questions."
        text += f" The rules stood in for the rest ({causes})." * bool(causes)
        text += f" {self.unoffered:,} of its choices were not on offer." * bool(self.unoffered)
        if asked_again:
            text += f" Questions asked again with more room for reasoning: {asked_again:,}."
        if not answered and failures:
            commonest = failures.most_common(1)[0][0]
            text += f"\n{UNANSWERED} {REMEDIES.get(commonest, 'Check the server with Test connection.')}"
        return text

    def cost(self) -> str:
        """What this job itself used."""
        asked, replied = (sum(getattr(each, name) for each in self._new) for name in Record._fields[-2:])
        calls, requests = (self._client.calls, self._client.requests) if self._client else (0, 0)
        reused = len(self.records) - len(self._new)
        return (
            f"New calls: {calls:,}{f' ({requests:,} requests with retries)' * (requests > calls)}, for which "
            f"the server counted {asked:,} prompt tokens and {replied:,} reply tokens."
            + f" Recorded calls used again: {reused:,}."
            * bool(reused)
        )


def _look_up(
    calls: Sequence[Call], find: Callable[[str], Record | None], found: dict[str, Record]
) -> list[Call]:
    """Add the calls' records to `found`, and return the calls that have none."""
    missing = []
    for call in calls:
        if record := find(call.attempt_key) or find(call.key):
            found[record.key] = record
        else:
            missing.append(call)
    return missing


@contextmanager
def open_session(context: RunContext) -> Iterator[LlmSession]:
    """A job's session. If the job fails, the replies that it paid for are kept for its next attempt."""
    session = LlmSession(context.settings, context.assumptions, context.access, context.feedback)
    finished = False
    try:
        yield session
        finished = True
    finally:
        session.close(finished)
