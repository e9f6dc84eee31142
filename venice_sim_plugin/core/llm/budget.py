"""Keeps a job within its caps on calls and tokens."""

from collections.abc import Sequence

from ..config.settings import Settings
from ..runfile.call_rows import CallRow
from .calls import Call


class Budget:
    """What a job may still spend on a language model."""

    def __init__(self, settings: Settings) -> None:
        self._calls_left = settings.call_cap
        self._tokens_left = settings.token_cap

    def affordable(self, calls: Sequence[Call]) -> list[Call]:
        """The first of these calls: as many as fit even if each costs the most that it can."""
        fitting = []
        tokens_left = self._tokens_left
        for call in calls[: self._calls_left]:
            tokens_left -= call.most_tokens
            if tokens_left < 0:
                break
            fitting.append(call)
        return fitting

    def charge(self, record: CallRow) -> None:
        """Take off what a call has really cost."""
        self._calls_left -= 1
        self._tokens_left -= record.charged
