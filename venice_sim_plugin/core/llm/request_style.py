"""Servers differ in what they accept. A request starts with everything, and gives up what is rejected."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from .calls import Call

# How hard a model is asked to reason, from the least. The last leaves it to the server.
_EFFORTS = ("none", "minimal", "low", "")
_ABOUT_EFFORT = re.compile(r"reasoning[_. ]?effort|thinking")
_SCHEMA_LIMITS = ("maxLength", "minItems", "maxItems")
_SEED_HEX_DIGITS = 7  # so that the seed fits in 32 bits


class ReplyFormat(IntEnum):
    """How closely the server is asked to hold a reply to its shape, from the strictest."""

    SCHEMA = 0
    SCHEMA_WITHOUT_LIMITS = 1
    ANY_JSON = 2
    PROSE = 3


@dataclass(frozen=True, kw_only=True)
class RequestStyle:
    """Which of the optional parts of a request are sent, and in what form."""

    sends_temperature: bool = True
    sends_seed: bool = True
    # Ollama knows only this name, and OpenAI's reasoning models only max_completion_tokens.
    name_of_limit: str = "max_tokens"
    reply_format: ReplyFormat = ReplyFormat.SCHEMA
    effort: str = _EFFORTS[0]

    def request(self, call: Call) -> dict[str, Any]:
        """The arguments with which the openai package sends a call in this style."""
        request: dict[str, Any] = {
            "model": call.model,
            "messages": [{"role": "user", "content": call.prompt}],
            self.name_of_limit: call.token_limit,
        }
        if self.effort:  # in the extra body, since older versions of the package know no such argument
            request["extra_body"] = {"reasoning_effort": self.effort}
        if self.sends_temperature:
            request["temperature"] = call.temperature
        if self.sends_seed:
            request["seed"] = int(call.key[:_SEED_HEX_DIGITS], base=16)
        if self.reply_format != ReplyFormat.PROSE:
            request["response_format"] = self._response_format(call)
        return request

    def after(self, complaint: str, may_guess: bool) -> RequestStyle | None:
        """The style to try after a server's complaint, or None if there is nothing more to give up.

        With `may_guess`, a complaint that names nothing is taken to be about the reply's format.
        """
        if self.sends_temperature and "temperature" in complaint:
            return replace(self, sends_temperature=False)
        if self.sends_seed and "seed" in complaint:
            return replace(self, sends_seed=False)
        if self.name_of_limit == "max_tokens" and "max_completion_tokens" in complaint:
            return replace(self, name_of_limit="max_completion_tokens")
        if self.effort and _ABOUT_EFFORT.search(complaint):
            next_effort = _EFFORTS[_EFFORTS.index(self.effort) + 1]
            return replace(self, effort=next_effort)

        names_format = "response_format" in complaint or "schema" in complaint
        if self.reply_format != ReplyFormat.PROSE and (names_format or may_guess):
            return replace(self, reply_format=ReplyFormat(self.reply_format + 1))
        if self.effort and may_guess:  # every format was rejected, so the fault lay elsewhere
            return replace(self, effort="", reply_format=ReplyFormat.SCHEMA)
        return None

    def _response_format(self, call: Call) -> dict[str, Any]:
        if self.reply_format == ReplyFormat.ANY_JSON:
            return {"type": "json_object"}
        schema = call.schema if self.reply_format == ReplyFormat.SCHEMA else _without_limits(call.schema)
        return {"type": "json_schema", "json_schema": {"name": call.kind, "strict": True, "schema": schema}}


def _without_limits(schema: Any) -> Any:
    """A schema with no limits on the length of its texts and lists, at any depth."""
    if not isinstance(schema, dict):
        return schema
    return {key: _without_limits(value) for key, value in schema.items() if key not in _SCHEMA_LIMITS}
