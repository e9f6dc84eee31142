"""What a server's error means, and whether to try again. Like the client, this needs the openai package."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any

import openai

_NO_STATUS = 0  # the server was not reached
_PASSING_TROUBLES = (_NO_STATUS, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT)
_RETRIES = 2
_RETRIES_WHEN_BUSY = 6
_FIRST_WAIT_S = 0.25  # each later wait is twice the one before
_LONGEST_WAIT_S = 60
_RETIRED = re.compile(
    r"model\W+(\S+ )?(has been|was|is) (deprecated|retired|decommissioned|shut down|no longer)"
)
_NO_SUCH_MODEL = re.compile(r"model.*(not.found|does not exist|unknown|not a valid)|(invalid|unknown).model")


class ServerError:
    """An error that the openai package raised, read by its HTTP status and the server's own words."""

    def __init__(self, error: openai.APIError) -> None:
        self._error = error
        self.status = error.status_code if isinstance(error, openai.APIStatusError) else _NO_STATUS
        self.complaint = str(error.body).lower()

    @property
    def rejects_request(self) -> bool:
        """Whether the server found something wrong in the request."""
        return self.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)

    @property
    def is_internal(self) -> bool:
        """Whether the server itself broke down."""
        return self.status >= HTTPStatus.INTERNAL_SERVER_ERROR

    @property
    def is_out_of_credit(self) -> bool:
        """Whether the user's account has nothing left to pay with."""
        has_no_quota = "insufficient_quota" in (self._error.code, self._error.type)
        return has_no_quota or self.status == HTTPStatus.PAYMENT_REQUIRED

    @property
    def is_retired_model(self) -> bool:
        """Whether the server says that it has withdrawn the model."""
        statuses = (HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
        return self.status in statuses and bool(_RETIRED.search(self.complaint))

    @property
    def is_unknown_model(self) -> bool:
        """Whether the server says that it has no model of that name."""
        statuses = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
        says_so = bool(_NO_SUCH_MODEL.search(self.complaint)) or "model_not_found" in self.complaint
        return self.status in statuses and says_so

    @property
    def is_wrong_address(self) -> bool:
        """Whether nothing answers to such requests at the address."""
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED)

    @property
    def refuses_key(self) -> bool:
        """Whether the server does not accept the API key, or the lack of one."""
        if self.status == HTTPStatus.BAD_REQUEST:
            return "api key" in self.complaint
        return self.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)

    def wait_s(self, retries: int) -> float | None:
        """How long to wait before trying again, after so many retries. It is None for not at all."""
        if retries >= self._retries_allowed() or self.is_out_of_credit:
            return None
        wait_s = None
        if isinstance(self._error, openai.APIStatusError):
            wait_s = _wait_asked_for_s(self._error.response.headers)
        if wait_s is None:
            wait_s = _FIRST_WAIT_S * 2**retries
        return wait_s if wait_s <= _LONGEST_WAIT_S else None

    def _retries_allowed(self) -> int:
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            return _RETRIES_WHEN_BUSY
        if self.status in _PASSING_TROUBLES or self.is_internal:
            return _RETRIES
        return 0


def _wait_asked_for_s(headers: Any) -> float | None:
    """The wait that a server asks for, if any. Retry-After holds seconds or a date; OpenAI adds its own."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) * 0.001
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return float(parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
