"""Sends calls to a server, through the openai package.

Several calls are under way at once. They run as asyncio tasks on a thread of their own, so that the job stays
free to notice that it is cancelled, and can then drop them all without waiting for a reply.
"""

import asyncio
import json
import os
import threading
from collections import defaultdict
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import openai

from ..base.errors import InputError
from ..base.limits import MOST_EMBEDDING_BYTES, MOST_LISTING_BYTES, MOST_REPLY_BYTES
from ..config.access import Access
from ..config.settings import DEFAULTS, Settings
from ..runfile.call_rows import NO_ROOM, TIMED_OUT, CallRow
from .calls import EMBEDDING, NO_EMBEDDINGS, NOT_REACHED, Call
from .models import Model, on_offer, read_models
from .replies import chat_record, embedding_record, storable, without_key
from .request_style import RequestStyle
from .server_errors import ServerError

_MOST_FAILURES_IN_A_ROW = 20
_COMPLAINT_LETTERS = 300
_CLOSING_WAIT_S = 1
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_STOPPED = "stopped"


class _TooLongError(Exception):
    """A reply is larger than any real one."""


class Client:
    """A connection to one server. It gives up on a server that keeps failing, and then sends nothing more."""

    def __init__(self, settings: Settings, access: Access) -> None:
        self._settings = settings
        self._api_key = _api_key(settings, access)
        self._openai = _connect(settings, access, self._api_key)
        self._slots = asyncio.Semaphore(settings.calls_at_once)
        self._turn_of_agent: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._style_of_model: dict[str, RequestStyle] = {}  # of each model that has accepted a request

        self._failures_in_a_row = 0
        self._has_had_an_answer = False
        self._why_given_up = ""  # once this is set, it is the failure of every later call
        self.calls = 0  # that were really sent
        self.requests = 0  # a call may take several
        self.complaint = ""  # the server's words for the last request that it found bad

        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="venice-sim-calls", daemon=True)
        self._thread.start()

    def submit(self, call: Call) -> Future[CallRow]:
        """Start a call, and return at once. The future will hold its record."""
        return asyncio.run_coroutine_threadsafe(self._ask_in_turn(call), self._loop)

    def list_models(self) -> Future[list[Model]]:
        """Start to fetch the server's list of models, and return at once."""
        return asyncio.run_coroutine_threadsafe(self._fetch_models(), self._loop)

    def close(self) -> None:
        """Drop any calls that are under way, and end the thread."""
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._drop_all(), self._loop).result(_CLOSING_WAIT_S)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _drop_all(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._openai.close()

    async def _ask_in_turn(self, call: Call) -> CallRow:
        """Make a call once the agent's earlier ones are done, and one of the slots is free."""
        async with self._turn_of_agent[call.agent_id], self._slots:
            if self._why_given_up:
                return call.record(failure=self._why_given_up)
            self.calls += 1
            if call.kind == EMBEDDING:
                return await self._embed(call)
            record = await self._chat(call)
            self._consider_giving_up(call, record)
            return record

    async def _chat(self, call: Call) -> CallRow:
        try:
            body = await self._send_until_accepted(call)
        except _TooLongError:
            return call.record(failure=f"reply over the limit of {MOST_REPLY_BYTES:,} bytes")
        except TimeoutError:
            return call.record(failure=TIMED_OUT)
        except openai.APIError as error:
            return call.record(failure=self._note_error(error))
        return chat_record(call, body, self._api_key)

    def _consider_giving_up(self, call: Call, record: CallRow) -> None:
        """Count a call's success or failure, and give up if more calls would only waste time and money."""
        if not record.failure:
            self._failures_in_a_row = 0
            self._has_had_an_answer = True
            return
        if record.failure != NO_ROOM:  # which is asked again
            self._failures_in_a_row += 1

        if self._why_given_up:
            return
        if not call.can_have_more_tokens and not self._has_had_an_answer:
            self._why_given_up = "not asked, since even the most room for reasoning brought no answer"
        elif self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
            self._why_given_up = f"not asked, after {_MOST_FAILURES_IN_A_ROW} failures in a row"

    async def _send_until_accepted(self, call: Call) -> str:
        """The body of the reply. A rejected request is made plainer, and one that fails is tried again."""
        style = self._style_of_model.get(call.model, RequestStyle())
        retries = 0
        while True:
            self.requests += 1
            try:
                request = self._openai.chat.completions.with_streaming_response.create(**style.request(call))
                body = await self._body_in_time(request, MOST_REPLY_BYTES)
            except openai.APIError as raised:
                error = ServerError(raised)
                plainer_style = await self._style_after(error, style, call.model)
                if plainer_style:
                    style = plainer_style
                    continue
                wait_s = error.wait_s(retries)
                if self._why_given_up or wait_s is None:
                    raise
                retries += 1
                await asyncio.sleep(wait_s)
            else:
                self._style_of_model[call.model] = style
                return body

    async def _style_after(self, error: ServerError, style: RequestStyle, model: str) -> RequestStyle | None:
        """The style that may avoid an error, if any. The job stops if the user's settings are at fault."""
        is_untried = model not in self._style_of_model
        if is_untried:
            await self._stop_if_settings_are_wrong(error, model)
        if not (error.rejects_request or error.is_internal):
            return None
        return style.after(error.complaint, may_guess=is_untried and error.rejects_request)

    async def _stop_if_settings_are_wrong(self, error: ServerError, model: str) -> None:
        """Refuse a wrong model, address or key. The server's words are left out: they may quote the key."""
        server = self._settings.base_url
        if error.is_retired_model or error.is_unknown_model:
            self._why_given_up = _STOPPED  # at once, since other calls wait their turn
            cause = "It has been retired" if error.is_retired_model else "It may be misspelt, or retired"
            offer = on_offer(await self._fetch_models())
            fault = f"{server} has no model '{model}' for you. {cause}: choose another. {offer}".strip()
        elif error.is_wrong_address:
            fault = f"{server} knows no such address or model. Check '{model}'; most addresses end in /v1."
        elif error.status == HTTPStatus.UNAUTHORIZED and not self._api_key:
            fault = f"{server} wants an API key. Choose one from QGIS's store, or set OPENAI_API_KEY."
        elif error.refuses_key:
            fault = (
                f"{server} refuses the API key. Check it in QGIS's authentication store or OPENAI_API_KEY."
            )
        else:
            return
        self._why_given_up = _STOPPED
        raise InputError(fault) from None

    def _note_error(self, raised: openai.APIError) -> str:
        """Take note of an error that ended a call, and return the failure to record for it."""
        if not isinstance(raised, openai.APIStatusError):
            return NOT_REACHED
        error = ServerError(raised)
        if error.is_out_of_credit:
            self._why_given_up = "the account's quota is used up"
            return self._why_given_up
        if error.rejects_request:
            self.complaint = storable(raised.body, self._api_key)[:_COMPLAINT_LETTERS]
        return f"server error {error.status}"

    async def _embed(self, call: Call) -> CallRow:
        """Ask for the vectors of texts. Many servers have none, so no failure here stops the job."""
        retries = 0
        while True:
            self.requests += 1
            try:
                request = self._openai.embeddings.with_streaming_response.create(
                    model=call.model, input=json.loads(call.prompt), encoding_format="float"
                )
                body = await self._body_in_time(request, MOST_EMBEDDING_BYTES)
            except openai.RateLimitError as busy:
                wait_s = ServerError(busy).wait_s(retries)
                if not wait_s:
                    return call.record(failure=NO_EMBEDDINGS)
                retries += 1
                await asyncio.sleep(wait_s)
            except (openai.APIError, TimeoutError, _TooLongError):
                return call.record(failure=NO_EMBEDDINGS)
            else:
                return embedding_record(call, body)

    async def _fetch_models(self) -> list[Model]:
        """The server's chat models. Many servers list none, so no failure here stops the job."""
        try:
            request = self._openai.models.with_streaming_response.list()
            listing = await self._body_in_time(request, MOST_LISTING_BYTES)
        except (openai.APIError, TimeoutError, _TooLongError):
            return []
        return read_models(without_key(listing, self._api_key))

    async def _body_in_time(self, request: Any, most_bytes: int) -> str:
        """Send a request, and read its reply a part at a time, so that an endless one is dropped early."""
        body = bytearray()
        async with asyncio.timeout(self._settings.timeout_s), request as reply:
            try:
                async for part in reply.iter_bytes():
                    body += part
                    if len(body) > most_bytes:
                        break
            except Exception as error:
                # The package wraps its HTTP library's errors only until the body starts.
                raise openai.APIConnectionError(request=reply.http_request) from error
        if len(body) > most_bytes:
            raise _TooLongError
        return body.decode(errors="replace")


def _api_key(settings: Settings, access: Access) -> str:
    """The user's API key, or else the environment's. It may be empty for any server but OpenAI's."""
    api_key = (access.key or os.environ.get("OPENAI_API_KEY", "")).strip()
    if not api_key and settings.base_url.rstrip("/") == DEFAULTS.base_url:
        raise InputError(
            "OpenAI needs an API key, and none is given. Choose one from QGIS's authentication store, "
            "or set OPENAI_API_KEY. A server on your own computer needs none."
        )
    if not (api_key.isascii() and api_key.isprintable()):
        raise InputError("The API key holds characters that no key has. Copy it again.")
    return api_key


def _connect(settings: Settings, access: Access, api_key: str) -> openai.AsyncOpenAI:
    """The openai package's own client. The environment's proxy is not used for a server on this computer."""
    is_local = urlsplit(settings.base_url).hostname in _THIS_COMPUTER
    try:
        http_client = openai.DefaultAsyncHttpxClient(proxy=access.proxy or None, trust_env=not is_local)
    except (ImportError, ValueError):
        raise InputError(
            "The proxy cannot be used. Choose an HTTP proxy, or add socksio to Python."
        ) from None
    return openai.AsyncOpenAI(
        api_key=api_key or "none",
        base_url=settings.base_url,
        max_retries=0,  # the package would also repeat a call that timed out, and that may be billed
        timeout=None,
        http_client=http_client,
    )
