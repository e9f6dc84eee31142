"""One job's dealings with a model: recorded answers first, then the server, all within the budget."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ..base.errors import Estimated
from ..base.feedback import SILENT, Feedback
from ..config.context import RunContext
from ..runfile.call_rows import NO_ROOM, CallRow
from .budget import Budget
from .calls import EXTRA_TOKEN_STEPS, FOR_PERSONAS, NOT_RECORDED, OVER_CAP, Call
from .estimate import estimate
from .grounding import Library
from .models import Model
from .prompts import Prompts
from .replay import Replay
from .reporting import calls_table, describe_cost, describe_totals
from .server import Server, look_up


class Outcome(NamedTuple):
    """What came of a call: the fields of the reply, or else None and the reason."""

    answer: dict[str, Any] | None
    failure: str = ""


class LlmSession:
    """Answers a job's calls, and keeps the record of each.

    Recorded answers count towards the caps like new ones, so that a replay stops where its run did.
    """

    def __init__(self, context: RunContext) -> None:
        self._context = context
        self.settings = context.settings
        self._budget = Budget(context.settings)
        self._replay = Replay(context)
        self._server = Server(context)

        self.records: list[CallRow] = []  # whether replayed or new, in the order of the calls
        self.unoffered = 0  # the minds count here each choice of the model's that was not on offer
        self._unasked = Counter[str]()  # the calls that have no record, by the cause
        self._has_announced = False
        # The extra tokens for reasoning, by each model and kind of call that has been tried.
        self._extra_tokens: dict[tuple[str, str], int] = {}

    @cached_property
    def prompts(self) -> Prompts:
        """What makes this job's calls. The texts that ground them are read when it is first needed."""
        context = self._context
        library = Library(self.settings, context.assumptions.language, context.feedback)
        if self.settings.grounding == "on":
            library.open(context.access.texts, self._replay.passages())
        return Prompts(self.settings, context.assumptions, library)

    def announce(self, personas: int, minds: int) -> None:
        """Say, once, what so many model-written personas and language minds will cost.

        If only the estimate is wanted, this ends the job by raising `Estimated`.
        """
        access = self._context.access
        if access.estimate_only:
            raise Estimated(self._estimate(personas, minds))
        will_ask_server = (personas or minds) and not access.offline
        if will_ask_server and not self._has_announced:
            self._has_announced = True
            self._context.feedback.info(self._estimate(personas, minds))

    def ask(self, calls: Sequence[Call], feedback: Feedback = SILENT) -> list[Outcome]:
        """The outcome of each call. They must all be of one model and kind. `feedback` takes the progress.

        A call whose reasoning left no room for the answer is asked again with more tokens. The first call
        of its kind goes alone, so that the others start with as many as it turned out to need.
        """
        if not calls:
            return []
        model_and_kind = (calls[0].model, calls[0].kind)
        if model_and_kind not in self._extra_tokens:
            self._extra_tokens[model_and_kind] = EXTRA_TOKEN_STEPS[0]
            return self.ask(calls[:1]) + self.ask(calls[1:], feedback)

        extra_tokens = self._extra_tokens[model_and_kind]
        attempts = [replace(call, extra_tokens=extra_tokens) for call in calls]
        outcomes = self._ask_within_budget(attempts, feedback)

        to_repeat = [index for index, outcome in enumerate(outcomes) if outcome.failure == NO_ROOM]
        if to_repeat:
            next_step = EXTRA_TOKEN_STEPS.index(extra_tokens) + 1
            self._extra_tokens[model_and_kind] = EXTRA_TOKEN_STEPS[next_step]
            new_outcomes = self.ask([calls[index] for index in to_repeat])
            for index, outcome in zip(to_repeat, new_outcomes, strict=True):
                outcomes[index] = outcome
        return outcomes

    def models(self) -> list[Model]:
        """The chat models that the server lists."""
        return self._server.models()

    def take_over_personas(self) -> None:
        """Count the replayed run's calls for personas as this job's, which starts from their result."""
        for record in self._replay.records.values():
            if record.kind in FOR_PERSONAS:
                self._keep(record)

    def close(self, finished: bool) -> None:
        """End the session. Unless the job `finished`, its replies are kept for another attempt."""
        self._server.close(job_finished=finished, keys_used=[record.key for record in self.records])

    @property
    def used(self) -> bool:
        """Whether the job has had any question for a model."""
        return bool(self.records or self._unasked.total())

    @property
    def answered_nothing(self) -> bool:
        """Whether the model was needed, but the rules had to stand in every time."""
        return self.used and all(record.failure for record in self.records)

    @property
    def texts(self) -> str:
        """The name of the file or folder that grounded the prompts. It is empty if none did."""
        if not self.used or not self.prompts.library.is_open:
            return ""
        if self._context.access.texts:
            return Path(self._context.access.texts).name
        return self._replay.texts

    def calls(self) -> pd.DataFrame:
        """The table `calls`, with a row for each record."""
        return calls_table(self.records)

    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables, by name, from which a run can be repeated without a server or the texts."""
        return {"calls": self.calls(), "passages": self.prompts.library.table()}

    def totals(self) -> str:
        """Sentences on what was asked and answered. A replay gives the same."""
        return describe_totals(self.records, self._unasked, self.unoffered)

    def cost(self) -> str:
        """Sentences on what this job itself sent to the server."""
        return describe_cost(self.records, self._server)

    def _estimate(self, personas: int, minds: int) -> str:
        expected = estimate(personas, minds, self.prompts)
        if self._replay.records:
            self._warn_of_other_models()
            expected += f" Any of the {len(self._replay.records):,} recorded answers that fits is free."
        return expected

    def _warn_of_other_models(self) -> None:
        recorded_models = {record.model for record in self._replay.records.values()}
        named_models = {self.settings.model, self.settings.persona_model, self.settings.embedding_model}
        other_models = sorted(recorded_models - named_models)
        if other_models:
            self._context.feedback.warn(
                f"The earlier run asked {' and '.join(other_models)}. Those answers are used again only "
                "if the settings name the same model."
            )

    def _ask_within_budget(self, calls: Sequence[Call], feedback: Feedback) -> list[Outcome]:
        """Ask the calls in batches, each as large as the budget can surely pay for.

        Most calls cost less than they might, which leaves something for another batch. The budget thus goes
        to the calls in their order here, whatever order their replies come in.
        """
        outcomes: list[Outcome] = []
        while True:
            done = len(outcomes)
            batch = self._budget.affordable(calls[done:])
            if not batch:
                break
            progress = feedback.part(done / len(calls), (done + len(batch)) / len(calls))
            records = self._records_for(batch, progress)
            for call in batch:
                record = records.get(call.attempt_key) or records.get(call.key)
                outcomes.append(self._settle(call, record))

        over_cap = len(calls) - len(outcomes)
        self._unasked[OVER_CAP] += over_cap
        return outcomes + [Outcome(answer=None, failure=OVER_CAP)] * over_cap

    def _records_for(self, calls: Sequence[Call], progress: Feedback) -> dict[str, CallRow]:
        """The records of these calls, by their keys: from the replayed run, or else from the server."""
        records, missing = look_up(calls, self._replay.records.get)
        if missing and not self._context.access.offline:
            records |= self._server.fetch(missing, progress)
        return records

    def _settle(self, call: Call, record: CallRow | None) -> Outcome:
        """Keep and charge a call's record, if it has one, and read the answer from it."""
        if record is None:
            self._unasked[NOT_RECORDED] += 1
            return Outcome(answer=None, failure=NOT_RECORDED)
        self._keep(record)
        if record.failure:
            return Outcome(answer=None, failure=record.failure)
        return Outcome(answer=call.read(record.reply))

    def _keep(self, record: CallRow) -> None:
        self.records.append(record)
        self._budget.charge(record)


@contextmanager
def open_session(context: RunContext) -> Iterator[LlmSession]:
    """Open a job's session. If the job fails, the replies that it paid for are kept for its next attempt."""
    session = LlmSession(context)
    finished = False
    try:
        yield session
        finished = True
    finally:
        session.close(finished)
