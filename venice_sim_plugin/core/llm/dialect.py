"""Servers differ in what they accept. A request starts with everything, and gives up what is rejected."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from .calls import Call

_FORMATS = ("schema", "schema without limits", "any JSON", "prose")
_EFFORTS = ("none", "minimal", "low", "")  # of reasoning, from the least; the last leaves it to the server
_LIMITS = ("maxLength", "minItems", "maxItems")


class Dialect(NamedTuple):
    temperature: bool = True
    seed: bool = True
    # Ollama knows only this name, and OpenAI's reasoning models only max_completion_tokens.
    limit: str = "max_tokens"
    form: str = _FORMATS[0]
    effort: str = _EFFORTS[0]

    def request(self, call: Call) -> dict[str, Any]:
        request: dict[str, Any] = {
            "model": call.model,
            "messages": [{"role": "user", "content": call.prompt}],
        }
        request |= {self.limit: call.limit}
        if self.effort:  # in the extra body, since older versions of the package know no such argument
            request["extra_body"] = {"reasoning_effort": self.effort}
        if self.temperature:
            request["temperature"] = call.temperature
        if self.seed:
            request["seed"] = int(call.key[:7], 16)
        if self.form in _FORMATS[:2]:
            schema = call.schema if self.form == _FORMATS[0] else _without_limits(call.schema)
            named = {"name": call.kind, "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        elif self.form == _FORMATS[2]:
            request["response_format"] = {"type": "json_object"}
        return request

    def after(self, complaint: str, guess: bool) -> Dialect | None:
        """What to try next. With `guess`, a complaint that names nothing is taken to be about the format."""
        if self.temperature and "temperature" in complaint:
            return self._replace(temperature=False)
        if self.seed and "seed" in complaint:
            return self._replace(seed=False)
        if self.limit == "max_tokens" and "max_completion_tokens" in complaint:
            return self._replace(limit="max_completion_tokens")
        if self.effort and re.search(r"reasoning[_. ]?effort|thinking", complaint):
            return self._replace(effort=_EFFORTS[_EFFORTS.index(self.effort) + 1])
        if self.form != _FORMATS[-1] and (guess or "response_format" in complaint or "schema" in complaint):
            return self._replace(form=_FORMATS[_FORMATS.index(self.form) + 1])
        if self.effort and guess:  # so it was not the format
            return self._replace(effort="", form=_FORMATS[0])
        return None


def _without_limits(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {key: _without_limits(value) for key, value in schema.items() if key not in _LIMITS}
