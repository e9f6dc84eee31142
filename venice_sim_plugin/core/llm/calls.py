"""A question to a model, the shape that its reply must have, and the ways in which it can fail."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..base.text import DAY_MIN, clock
from ..runfile.call_rows import NO_ROOM, TIMED_OUT, CallRow

EMBEDDING = "embedding"  # the kind of call that turns texts into vectors
FOR_PERSONAS = ("archetypes", "persona")  # the kinds of call that come before a simulation

# Why a call brought no answer, in the words of the run file.
UNREADABLE = "unreadable reply"
CUT_OFF = "reply cut off"
REFUSED = "refused by the model"
NOT_REACHED = "server not reached"
NO_EMBEDDINGS = "no embeddings, so words were compared"
OVER_CAP = "cap reached"
NOT_RECORDED = "no recorded answer"
REMEDIES = {
    NOT_REACHED: "Check that the server is running, its address, and your proxy.",
    TIMED_OUT: "Raise the wait for a reply.",
    CUT_OFF: "Raise the extra tokens for reasoning, or choose another model.",
    OVER_CAP: "Raise the caps on calls and tokens (the settings call_cap and token_cap).",
    NOT_RECORDED: "Name a server for the questions that the earlier run did not ask.",
}

# Some models reason before they answer, and that uses up the tokens allowed for the reply. A call that is
# left with no room for its answer is asked again, with the next of these numbers of extra tokens.
EXTRA_TOKEN_STEPS = (0, 2_000, 8_000, 24_000)

_WRAPPING_TOKENS = 100  # for the server's own wrapping of a message
_KEY_LETTERS = 32
_NEAR_LIMIT_LETTERS = 5  # a text that ends this close to its limit was probably cut off there
_REASONING = re.compile(r"<think>.*?</think>", re.DOTALL)
_ACCEPTED_TYPES = {"string": (str, int), "array": (list,)}  # a model may give the choice "2" as a number

# A JSON Schema, which tells a server what shape a reply must have.
Schema = dict[str, Any]


def object_of(**properties: Schema) -> Schema:
    """The schema of an object. As strict servers want it, every field is required, and no other allowed."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def text_of(longest: int) -> Schema:
    """The schema of a text of at most so many letters."""
    return {"type": "string", "maxLength": longest}


def list_of(item: Schema, fewest: int, most: int) -> Schema:
    """The schema of a list whose entries each follow the schema `item`."""
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}


def one_of(values: list[str]) -> Schema:
    """The schema of a text that must be one of these."""
    return {"type": "string", "enum": values}


def number_up_to(count: int) -> Schema:
    """The schema of one number from 1 to `count`, written as text."""
    return one_of([str(number) for number in range(1, count + 1)])


HALF_HOUR = one_of([clock(minute) for minute in range(0, DAY_MIN + 1, 30)])  # from 00:00 to 24:00


@dataclass(frozen=True, kw_only=True)
class Call:
    """One question to a model."""

    kind: str  # such as "detour" or "persona"
    agent_id: str  # empty if it concerns nobody in particular
    time_s: int
    model: str
    temperature: float
    seed: int
    prompt: str
    schema: Schema
    reply_tokens: int  # at most
    sources: str = ""  # of the passages that the prompt quotes
    options: tuple[str, ...] = ()  # the ids of what can be chosen, in the order shown
    extra_tokens: int = 0  # for reasoning: one of EXTRA_TOKEN_STEPS

    @cached_property
    def key(self) -> str:
        """The hash by which a recorded answer is found. Two calls with one key are the same question.

        Any change to a prompt or a schema, even of one letter, loses the answers of all earlier runs.
        """
        question = [
            self.agent_id,
            self.time_s,
            self.model,
            float(self.temperature),
            self.seed,
            self.prompt,
            self.schema,
        ]
        return hashlib.sha256(json.dumps(question).encode()).hexdigest()[:_KEY_LETTERS]

    @property
    def attempt_key(self) -> str:
        """The key for an attempt that had too few tokens. The question's own is kept for its answer."""
        return f"{self.key}-{self.extra_tokens}"

    @property
    def token_limit(self) -> int:
        """The most tokens for reasoning and reply together."""
        return self.reply_tokens + self.extra_tokens

    @property
    def can_have_more_tokens(self) -> bool:
        """Whether it could be asked again with more tokens for reasoning."""
        return self.extra_tokens < EXTRA_TOKEN_STEPS[-1]

    @property
    def most_tokens(self) -> int:
        """The most that the call can cost. Bytes are counted as tokens, since no token is shorter."""
        bytes_sent = len(self.prompt.encode()) + len(json.dumps(self.schema))
        return bytes_sent + _WRAPPING_TOKENS + self.token_limit

    def record(self, *, failure: str = "", **outcome: Any) -> CallRow:
        """The record of this call. `outcome` has any of the fields of a `CallRow` that describe the reply."""
        return CallRow(
            key=self.attempt_key if failure == NO_ROOM else self.key,
            kind=self.kind,
            agent_id=self.agent_id,
            time_s=self.time_s,
            model=self.model,
            prompt=self.prompt,
            options=json.dumps(self.options),
            sources=self.sources,
            most_tokens=self.most_tokens,
            failure=failure,
            **outcome,
        )

    def read(self, reply: str) -> dict[str, Any] | None:
        """The JSON object in a reply, or None unless it has every field that was asked for.

        A server that cannot hold a model to a schema may put other text around the object.
        """
        reply = _REASONING.sub("", reply)
        try:
            answer, _ = json.JSONDecoder(strict=False).raw_decode(reply, reply.index("{"))
        except (ValueError, RecursionError):
            return None
        for name, field_schema in self.schema["properties"].items():
            if type(answer.get(name)) not in _ACCEPTED_TYPES[field_schema["type"]]:
                return None
        return answer


def numbered(texts: Iterable[str]) -> str:
    """Write a list for a prompt, numbered from 1, so that a reply can pick from it by number."""
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))


def on_one_line(value: object) -> str:
    """A model's text on one line, with no letter that cannot be printed."""
    printable = "".join(letter if letter.isprintable() else " " for letter in str(value))
    return " ".join(printable.split())


def sentences(value: object, longest: int) -> str:
    """A model's text on one line, without a last sentence that the limit of `longest` letters has cut off."""
    text = on_one_line(value)
    if not any(letter.isalpha() for letter in text):  # small models copy the prompt's "..."
        return ""
    if len(text) < longest - _NEAR_LIMIT_LETTERS:
        return text

    whole_sentences = re.match(r".*[.!?]", text[:longest])
    if whole_sentences:
        return whole_sentences[0]
    whole_words = text[: longest - 1].rsplit(" ", 1)[0]
    return whole_words + "…"
