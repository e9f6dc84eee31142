"""The rows of the table `calls`: each question put to a language model, and what came back."""

from typing import NamedTuple

# The two failures that may be paid for although no reply came.
TIMED_OUT = "no reply in time"
NO_ROOM = "no room left after reasoning"


class CallRow(NamedTuple):
    """One question to a language model, with its reply or the reason why there is none."""

    key: str  # a hash of the question, by which a replay finds the answer
    kind: str  # which prompt it is, such as "persona"
    agent_id: str
    time_s: int
    model: str  # as it was asked for
    prompt: str
    options: str  # a JSON list, in the order in which they were shown
    sources: str  # of the passages in the prompt
    most_tokens: int  # that the prompt and the reply together could take
    reply: str = ""
    failure: str = ""
    served_by: str = ""  # the model that answered, as the server names it
    prompt_tokens: int = 0  # as the server counted them; 0 if it did not say
    reply_tokens: int = 0  # likewise

    @property
    def charged(self) -> int:
        """The tokens that count towards the cap.

        A call that may be billed, but whose tokens the server did not count, takes the most that it could.
        """
        counted_tokens = self.prompt_tokens + self.reply_tokens
        if counted_tokens:
            return counted_tokens
        may_be_billed = self.was_replied_to or self.failure == TIMED_OUT
        return self.most_tokens if may_be_billed else 0

    @property
    def was_replied_to(self) -> bool:
        """Whether the model worked on it, if only by reasoning."""
        return bool(self.reply) or self.failure == NO_ROOM
