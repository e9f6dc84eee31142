"""Tells the user what a job asked of a language model, and what that cost."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from ..runfile.call_rows import NO_ROOM, CallRow
from .calls import REMEDIES
from .server import Server

_ALL_BY_THE_RULES = "SO THIS IS ALL THE RULES' WORK."
_NUMBER_COLUMNS = ("time_s", "most_tokens", "prompt_tokens", "reply_tokens")


def calls_table(records: Sequence[CallRow]) -> pd.DataFrame:
    """The run's table `calls`."""
    table = pd.DataFrame(records, columns=CallRow._fields, dtype=object)
    return table.astype(dict.fromkeys(_NUMBER_COLUMNS, "int64"))


def describe_totals(records: Sequence[CallRow], unasked: Counter[str], unoffered: int) -> str:
    """Say how many questions were answered, and why the others were not.

    `unasked` counts, by cause, the questions that have no record. `unoffered` is the number of the model's
    choices that were not on offer.
    """
    failures = unasked + Counter(record.failure for record in records)
    answered = failures.pop("", 0)
    asked_again = failures.pop(NO_ROOM, 0)

    text = f"The language model answered {answered:,} of {answered + failures.total():,} questions."
    if failures:
        causes = "; ".join(f"{cause}: {count:,}" for cause, count in sorted(failures.items()))
        text += f" The rules stood in for the rest ({causes})."
    if unoffered:
        text += f" {unoffered:,} of its choices were not on offer."
    if asked_again:
        text += f" Questions asked again with more room for reasoning: {asked_again:,}."
    if failures and not answered:
        commonest_cause, _ = failures.most_common(1)[0]
        remedy = REMEDIES.get(commonest_cause, "Check the server with Test connection.")
        text += f"\n{_ALL_BY_THE_RULES} {remedy}"
    return text


def describe_cost(records: Sequence[CallRow], server: Server) -> str:
    """Say what the job sent to the server, and how many of its `records` it had without asking."""
    prompt_tokens = sum(record.prompt_tokens for record in server.new_records)
    reply_tokens = sum(record.reply_tokens for record in server.new_records)
    used_again = len(records) - len(server.new_records)

    text = f"New calls: {server.calls_sent:,}"
    if server.requests_sent > server.calls_sent:
        text += f" ({server.requests_sent:,} requests with retries)"
    text += (
        f", for which the server counted {prompt_tokens:,} prompt tokens and {reply_tokens:,} reply tokens."
    )
    if used_again:
        text += f" Recorded calls used again: {used_again:,}."
    return text
