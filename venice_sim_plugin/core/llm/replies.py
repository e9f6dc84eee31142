"""Turns what a server sent into a record. The openai package passes on any shape, so nothing is trusted."""

import json
from array import array
from base64 import b64encode
from typing import Any

from ..runfile.call_rows import NO_ROOM, CallRow
from .calls import CUT_OFF, NO_EMBEDDINGS, REFUSED, UNREADABLE, Call

# What reading JSON of an unexpected shape may raise.
_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
_MOST_LETTERS_KEPT = 20_000
_MOST_TOKENS_BELIEVED = 10**9
_SHORTEST_REAL_KEY = 8  # a shorter one is a placeholder, and would match ordinary words
_LARGEST_IN_A_BYTE = 127


def chat_record(call: Call, body: str, api_key: str) -> CallRow:
    """The record of a call to a chat model, from the body of the server's reply."""
    try:
        response = json.loads(body)
        choice = response["choices"][0]
        message = choice["message"]
        refusal = storable(message.get("refusal"), api_key)
        reply = storable(_after_thinking(str(message.get("content") or "")), api_key)

        usage = response.get("usage") or {}
        prompt_tokens = _token_count(usage, "prompt_tokens")
        completion_tokens = _token_count(usage, "completion_tokens")
        # Some servers count reasoning only in the total.
        reply_tokens = max(completion_tokens, _token_count(usage, "total_tokens") - prompt_tokens)
        has_reasoned = _shows_reasoning(message, usage) or reply_tokens > completion_tokens
    except _WRONG_SHAPE:
        return call.record(reply=storable(body, api_key), failure=UNREADABLE)

    finish_reason = str(choice.get("finish_reason"))
    if refusal or finish_reason == "content_filter":
        failure = REFUSED
    else:
        failure = _fault_of_reply(call, reply, hit_limit=finish_reason == "length", has_reasoned=has_reasoned)
    return call.record(
        reply=refusal or reply,
        failure=failure,
        served_by=storable(response.get("model"), api_key),
        prompt_tokens=prompt_tokens,
        reply_tokens=reply_tokens,
    )


def embedding_record(call: Call, body: str) -> CallRow:
    """The record of a call for embeddings, from the body of the server's reply."""
    try:
        response = json.loads(body)
        # Gemini leaves the index out where it is 0.
        entries = sorted(response["data"], key=lambda entry: entry.get("index") or 0)
        vectors = [_packed(entry["embedding"]) for entry in entries]
        prompt_tokens = _token_count(response.get("usage") or {}, "prompt_tokens")
    except _WRONG_SHAPE:
        return call.record(failure=NO_EMBEDDINGS)
    return call.record(reply=json.dumps({"vectors": vectors}), prompt_tokens=prompt_tokens)


def storable(value: Any, api_key: str) -> str:
    """A value from a server as text that a file can hold: valid, not too long, and without the API key."""
    text = str(value or "").replace("\0", "").encode(errors="replace").decode()
    return without_key(text, api_key)[:_MOST_LETTERS_KEPT]


def without_key(text: str, api_key: str) -> str:
    """A text with the API key blanked out, in case the server has echoed it."""
    if len(api_key) < _SHORTEST_REAL_KEY:
        return text
    return text.replace(api_key, "[key]")


def _fault_of_reply(call: Call, reply: str, hit_limit: bool, has_reasoned: bool) -> str:
    """Why a reply holds no answer. It is empty if the reply does hold one."""
    if call.read(reply):
        return ""
    reasoning_used_it_up = not reply.strip() or (hit_limit and has_reasoned)
    if reasoning_used_it_up and call.can_have_more_tokens:
        return NO_ROOM
    return CUT_OFF if hit_limit else UNREADABLE


def _token_count(usage: dict[str, Any], name: str) -> int:
    return min(abs(int(usage.get(name) or 0)), _MOST_TOKENS_BELIEVED)


def _after_thinking(content: str) -> str:
    """What follows any reasoning in a reply. That reasoning may be longer than all that is kept of one."""
    return content.rpartition("</think>")[2]


def _shows_reasoning(message: dict[str, Any], usage: dict[str, Any]) -> bool:
    """Whether the server says that the model reasoned. Each server has its own way of saying so."""
    counted = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    shown = message.get("reasoning") or message.get("reasoning_content")
    return bool(counted or shown or "<think>" in str(message.get("content")))


def _packed(vector: list[float]) -> str:
    """A vector as base64 text, with one byte for each number. That keeps a cosine to two decimal places."""
    largest = max(map(abs, vector)) or 1
    signed_bytes = array("b", [round(_LARGEST_IN_A_BYTE * number / largest) for number in vector])
    return b64encode(signed_bytes).decode()
