"""A question to a model, and the record of what came back."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..runfile.call_rows import NO_ROOM, TIMED_OUT, Record

EMBEDDING = "embedding"
FOR_PERSONAS = ("archetypes", "persona")  # the kinds of call that come before a simulation
UNREADABLE, CUT_OFF, REFUSED = "unreadable reply", "reply cut off", "refused by the model"
NOT_REACHED = "server not reached"
NO_EMBEDDINGS = "no embeddings, so words were compared"
OVER_CAP, NOT_RECORDED = "cap reached", "no recorded answer"
UNANSWERED = "SO THIS IS ALL THE RULES' WORK."
REMEDIES = {
    NOT_REACHED: "Check that the server is running, its address, and your proxy.",
    TIMED_OUT: "Raise the wait for a reply.",
    CUT_OFF: "Raise the extra tokens for reasoning, or choose another model.",
    OVER_CAP: "Raise the caps on calls and tokens (the settings call_cap and token_cap).",
    NOT_RECORDED: "Name a server for the questions that the earlier run did not ask.",
}
# The extra tokens that a model is given, step by step, when its reasoning leaves none for the answer.
ROOMS = (0, 2_000, 8_000, 24_000)
_CHAT_TOKENS = 100  # for the server's own wrapping of a message
_REASONING = re.compile(r"<think>.*?</think>", re.DOTALL)
_TYPES = {"string": (str, int), "array": (list,)}

Schema = dict[str, Any]


def object_of(**properties: Schema) -> Schema:
    """As strict structured output wants it: every field required, and no others."""
    shape = {"type": "object", "properties": properties, "required": list(properties)}
    return shape | {"additionalProperties": False}


def text_of(longest: int) -> Schema:
    return {"type": "string", "maxLength": longest}


def list_of(item: Schema, fewest: int, most: int) -> Schema:
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}


def one_of(values: list[str]) -> Schema:
    return {"type": "string", "enum": values}


@dataclass(frozen=True)
class Call:
    kind: str
    agent_id: str
    time_s: int
    model: str
    temperature: float
    seed: int
    prompt: str
    schema: Schema
    reply_tokens: int  # at most
    sources: str = ""
    options: tuple[str, ...] = ()  # in the order shown
    room: int = 0  # one of ROOMS

    @cached_property
    def key(self) -> str:
        """Two calls with one key are the same question."""
        facts = self.agent_id, self.time_s, self.model, float(self.temperature), self.seed, self.prompt
        return hashlib.sha256(json.dumps([*facts, self.schema]).encode()).hexdigest()[:32]

    @property
    def attempt_key(self) -> str:
        """The key for an attempt that had too little room. The question's own is kept for its answer."""
        return f"{self.key}-{self.room}"

    @property
    def limit(self) -> int:
        """The most tokens for reasoning and reply together."""
        return self.reply_tokens + self.room

    @property
    def most_tokens(self) -> int:
        """No token is shorter than a byte."""
        return len(self.prompt.encode()) + len(json.dumps(self.schema)) + _CHAT_TOKENS + self.limit

    def record(self, **outcome: Any) -> Record:
        key = self.attempt_key if outcome.get("failure") == NO_ROOM else self.key
        asked = key, self.kind, self.agent_id, self.time_s, self.model, self.prompt
        return Record(*asked, json.dumps(self.options), self.sources, self.most_tokens, **outcome)

    def read(self, reply: str) -> dict[str, Any] | None:
        """The reply's JSON object, whatever a server without structured output has put around it."""
        reply = _REASONING.sub("", reply)
        try:
            found = json.JSONDecoder(strict=False).raw_decode(reply, reply.index("{"))[0]
        except (ValueError, RecursionError):
            return None
        fields = self.schema["properties"].items()
        return found if all(type(found.get(name)) in _TYPES[kind["type"]] for name, kind in fields) else None


def sentences(value: object, longest: int) -> str:
    """A model's text on one line, without a last sentence that the limit has cut short."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())
    if not any(map(str.isalpha, text)):  # small models copy the prompt's "..."
        return ""
    if len(text) < longest - 5:
        return text
    whole = re.match(r".*[.!?]", text[:longest])
    return whole[0] if whole else text[: longest - 1].rsplit(" ", 1)[0] + "…"
