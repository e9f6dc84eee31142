"""The one client, on the openai package. Its calls have their own thread, and can be dropped at once."""

import asyncio
import json
import os
import re
import threading
import time
from array import array
from base64 import b64encode
from collections import defaultdict
from concurrent.futures import Future
from contextlib import suppress
from email.utils import parsedate_to_datetime
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import openai

from ..base.errors import InputError
from ..base.limits import MOST_EMBEDDING_BYTES, MOST_LISTING_BYTES, MOST_REPLY_BYTES
from ..config.access import Access
from ..config.settings import DEFAULTS, Settings
from ..runfile.call_rows import NO_ROOM, TIMED_OUT, Record
from .calls import CUT_OFF, EMBEDDING, NO_EMBEDDINGS, NOT_REACHED, REFUSED, ROOMS, UNREADABLE, Call
from .dialect import Dialect
from .models import Model, on_offer, read_models

_RETRIES, _RETRIES_WHEN_BUSY, _FIRST_WAIT_S, _LONGEST_WAIT_S = 2, 6, 0.25, 60
_FAILURES_IN_A_ROW = 20
_LONGEST_REPLY = 20_000
_RETIRED = re.compile(
    r"model\W+(\S+ )?(has been|was|is) (deprecated|retired|decommissioned|shut down|no longer)"
)
_NO_SUCH_MODEL = re.compile(r"model.*(not.found|does not exist|unknown|not a valid)|(invalid|unknown).model")


class _TooLong(Exception):
    """A reply is larger than any real one."""


class Client:
    """The package's own retries are off: it would also repeat a call that timed out, and may be billed."""

    def __init__(self, settings: Settings, access: Access) -> None:
        self._settings = settings
        self._key = (access.key or os.environ.get("OPENAI_API_KEY", "")).strip()
        if not self._key and settings.base_url.rstrip("/") == DEFAULTS.base_url:
            raise InputError(
                "OpenAI needs an API key, and none is given. Choose one from QGIS's authentication store, "
                "or set OPENAI_API_KEY. A server on your own computer needs none."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("The API key holds characters that no key has. Copy it again.")
        local = urlsplit(settings.base_url).hostname in ("localhost", "127.0.0.1", "::1")
        try:
            http = openai.DefaultAsyncHttpxClient(proxy=access.proxy or None, trust_env=not local)
        except (ImportError, ValueError):
            raise InputError(
                "The proxy cannot be used. Choose an HTTP proxy, or add socksio to Python."
            ) from None
        self._openai = openai.AsyncOpenAI(
            api_key=self._key or "none",
            base_url=settings.base_url,
            max_retries=0,
            timeout=None,
            http_client=http,
        )
        self._slots = asyncio.Semaphore(settings.calls_at_once)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._dialects: dict[str, Dialect] = {}  # of each model that has answered
        self._failures, self._given_up, self._answered = 0, "", False
        self.calls = self.requests = 0  # really sent; a call may take several requests
        self.complaint = ""  # the server's words for the last request that it found bad
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="venice-sim-calls", daemon=True)
        self._thread.start()

    def submit(self, call: Call) -> Future[Record]:
        return asyncio.run_coroutine_threadsafe(self._in_turn(call), self._loop)

    def list_models(self) -> Future[list[Model]]:
        return asyncio.run_coroutine_threadsafe(self._models(), self._loop)

    def close(self) -> None:
        async def drop_all() -> None:
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._openai.close()

        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(drop_all(), self._loop).result(1)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _in_turn(self, call: Call) -> Record:
        async with self._turns[call.agent_id], self._slots:
            if self._given_up:
                return call.record(failure=self._given_up)
            self.calls += 1
            if call.kind == EMBEDDING:
                return await self._embed(call)
            try:
                record = self._recorded(call, await self._send(call))
            except _TooLong:
                record = call.record(failure=f"reply over the limit of {MOST_REPLY_BYTES:,} bytes")
            except (openai.APIError, TimeoutError) as error:
                record = call.record(failure=self._failure(error))
            if record.failure != NO_ROOM:  # which is asked again
                self._failures = self._failures + 1 if record.failure else 0
            self._answered = self._answered or not record.failure
            if record.failure and call.room == ROOMS[-1] and not self._answered and not self._given_up:
                self._given_up = "not asked, since even the most room for reasoning brought no answer"
            if self._failures >= _FAILURES_IN_A_ROW and not self._given_up:
                self._given_up = f"not asked, after {_FAILURES_IN_A_ROW} failures in a row"
            return record

    async def _send(self, call: Call) -> str:
        dialect, retries = self._dialects.get(call.model, Dialect()), 0
        while True:
            self.requests += 1
            try:
                async with asyncio.timeout(self._settings.timeout_s):
                    request = self._openai.chat.completions.with_streaming_response.create(
                        **dialect.request(call)
                    )
                    body = await _body(request, MOST_REPLY_BYTES)
            except openai.APIError as error:
                status, complaint = getattr(error, "status_code", 0), str(error.body).lower()
                untried = call.model not in self._dialects
                if untried:
                    await self._stop_if_misnamed(call, status, complaint)
                rejected = status in (400, 422)
                if (rejected or status >= 500) and (other := dialect.after(complaint, untried and rejected)):
                    dialect = other
                elif self._given_up or (wait_s := _wait_s(error, status, retries)) is None:
                    raise
                else:
                    retries += 1
                    await asyncio.sleep(wait_s)
            else:
                self._dialects[call.model] = dialect
                return body

    async def _embed(self, call: Call) -> Record:
        """Many servers have no embeddings, so no failure here stops the job."""
        for retries in count():
            self.requests += 1
            try:
                async with asyncio.timeout(self._settings.timeout_s):
                    request = self._openai.embeddings.with_streaming_response.create(
                        model=call.model, input=json.loads(call.prompt), encoding_format="float"
                    )
                    body = await _body(request, MOST_EMBEDDING_BYTES)
            except (openai.APIError, TimeoutError, _TooLong) as error:
                busy = isinstance(error, openai.RateLimitError) and _wait_s(error, 429, retries)
                if not busy:
                    break
                await asyncio.sleep(busy)
            else:
                with suppress(
                    ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError
                ):
                    whole = json.loads(body)
                    # Gemini leaves the index out where it is 0.
                    in_order = sorted(whole["data"], key=lambda entry: entry.get("index") or 0)
                    vectors = [_packed(entry["embedding"]) for entry in in_order]
                    tokens = min(abs(int((whole.get("usage") or {}).get("prompt_tokens") or 0)), 10**9)
                    return call.record(reply=json.dumps({"vectors": vectors}), prompt_tokens=tokens)
                break
        return call.record(failure=NO_EMBEDDINGS)

    async def _models(self) -> list[Model]:
        """Many servers list none, so no failure here stops the job."""
        try:
            async with asyncio.timeout(self._settings.timeout_s):
                listing = await _body(self._openai.models.with_streaming_response.list(), MOST_LISTING_BYTES)
        except (openai.APIError, TimeoutError, _TooLong):
            return []
        return read_models(self._without_key(listing))

    async def _stop_if_misnamed(self, call: Call, status: int, complaint: str) -> None:
        """The server's own words are left out, since they may quote the key."""
        server = self._settings.base_url
        retired = status in (400, 404, 410) and _RETIRED.search(complaint)
        unknown = status in (400, 403, 404) and (
            _NO_SUCH_MODEL.search(complaint) or "model_not_found" in complaint
        )
        if retired or unknown:
            self._given_up = "stopped"  # at once, since other calls wait their turn
            cause = "It has been retired" if retired else "It may be misspelt, or retired"
            fault = f"{server} has no model '{call.model}' for you. {cause}: choose another."
            fault = f"{fault} {on_offer(await self._models())}".strip()
        elif status in (404, 405):
            fault = (
                f"{server} knows no such address or model. Check '{call.model}'; most addresses end in /v1."
            )
        elif status == 401 and not self._key:
            fault = f"{server} wants an API key. Choose one from QGIS's store, or set OPENAI_API_KEY."
        elif status in (401, 403) or (status == 400 and "api key" in complaint):
            fault = (
                f"{server} refuses the API key. Check it in QGIS's authentication store or OPENAI_API_KEY."
            )
        else:
            return
        self._given_up = "stopped"
        raise InputError(fault) from None

    def _failure(self, error: Exception) -> str:
        if not isinstance(error, openai.APIStatusError):
            return TIMED_OUT if isinstance(error, TimeoutError) else NOT_REACHED
        if _out_of_credit(error):
            self._given_up = "the account's quota is used up"
            return self._given_up
        if error.status_code in (400, 422):
            self.complaint = self._kept(error.body)[:300]
        return f"server error {error.status_code}"

    def _recorded(self, call: Call, body: str) -> Record:
        """The body is read here, because the package passes on any shape that a server sends."""
        try:
            whole = json.loads(body)
            choice, usage = whole["choices"][0], whole.get("usage") or {}
            refusal = self._kept(choice["message"].get("refusal"))
            reply = self._kept(_after_thinking(str(choice["message"].get("content") or "")))
            asked, replied, total = (
                min(abs(int(usage.get(f"{name}_tokens") or 0)), 10**9)
                for name in ("prompt", "completion", "total")
            )
            reasoned = _has_reasoned(choice["message"], usage) or total > asked + replied
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            return call.record(reply=self._kept(body), failure=UNREADABLE)
        ending = str(choice.get("finish_reason"))
        if refusal or ending == "content_filter":
            failure = REFUSED
        elif call.read(reply):
            failure = ""
        elif call.room < ROOMS[-1] and (not reply.strip() or (ending == "length" and reasoned)):
            failure = NO_ROOM
        else:
            failure = CUT_OFF if ending == "length" else UNREADABLE
        outcome = {"reply": refusal or reply, "failure": failure, "served_by": self._kept(whole.get("model"))}
        # Some servers count reasoning only in the total.
        return call.record(**outcome, prompt_tokens=asked, reply_tokens=max(replied, total - asked))

    def _kept(self, value: Any) -> str:
        """Text that a file can hold."""
        text = str(value or "").replace("\0", "").encode(errors="replace").decode()
        return self._without_key(text)[:_LONGEST_REPLY]

    def _without_key(self, text: str) -> str:
        """A short key is a placeholder, and would match ordinary words."""
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text


def _after_thinking(content: str) -> str:
    """Reasoning that stands in a reply may be longer than all that is kept of one."""
    return content.rpartition("</think>")[2]


def _has_reasoned(message: dict[str, Any], usage: dict[str, Any]) -> bool:
    """Each server has its own way of saying so."""
    counted = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    shown = message.get("reasoning") or message.get("reasoning_content")
    return bool(counted or shown or "<think>" in str(message.get("content")))


async def _body(request: Any, most_bytes: int) -> str:
    """Read a part at a time, so that an endless reply is dropped early."""
    body = bytearray()
    async with request as reply:
        try:
            async for part in reply.iter_bytes():
                body += part
                if len(body) > most_bytes:
                    break
        except Exception as error:  # the package wraps its HTTP library's errors only until the body starts
            raise openai.APIConnectionError(request=reply.http_request) from error
    if len(body) > most_bytes:
        raise _TooLong
    return body.decode(errors="replace")


def _packed(vector: list[float]) -> str:
    """A byte for each number, which keeps a cosine to two places."""
    largest = max(map(abs, vector)) or 1
    return b64encode(array("b", [round(127 * each / largest) for each in vector])).decode()


def _out_of_credit(error: openai.APIError) -> bool:
    return "insufficient_quota" in (error.code, error.type) or getattr(error, "status_code", 0) == 402


def _wait_s(error: openai.APIError, status: int, retries: int) -> float | None:
    """How long to wait before trying again; None for not at all."""
    allowed = _RETRIES_WHEN_BUSY if status == 429 else _RETRIES * (status in (0, 408, 409) or status >= 500)
    if retries >= allowed or _out_of_credit(error):
        return None
    asked = _retry_after_s(error.response.headers) if isinstance(error, openai.APIStatusError) else None
    wait_s = _FIRST_WAIT_S * 2**retries if asked is None else asked
    return wait_s if wait_s <= _LONGEST_WAIT_S else None


def _retry_after_s(headers: Any) -> float | None:
    """Retry-After holds seconds or a date; OpenAI adds milliseconds."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return float(headers[name]) * unit
    with suppress(KeyError, ValueError):
        return float(parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
