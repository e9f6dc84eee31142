"""The rows of the table `calls`: each question put to a language model, and what came back."""

from typing import NamedTuple

# The two failures that may be paid for although no reply came.
TIMED_OUT = "no reply in time"
NO_ROOM = "no room left after reasoning"


class Record(NamedTuple):
    """A row of a run's `calls` table."""

    key: str
    kind: str
    agent_id: str
    time_s: int
    model: str
    prompt: str
    options: str
    sources: str
    most_tokens: int
    reply: str = ""
    failure: str = ""
    served_by: str = ""
    prompt_tokens: int = 0
    reply_tokens: int = 0

    @property
    def charged(self) -> int:
        """Towards the cap. A call that may be billed, but was not counted, takes the most that it could."""
        perhaps_billed = self.was_replied_to or self.failure == TIMED_OUT
        return self.prompt_tokens + self.reply_tokens or self.most_tokens * perhaps_billed

    @property
    def was_replied_to(self) -> bool:
        """Whether the model worked on it, if only by reasoning."""
        return bool(self.reply) or self.failure == NO_ROOM
