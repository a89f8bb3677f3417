"""Why a call to a model failed, in the same terms for every provider."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any

from courtroom.text import shorten

CUT_OFF = "The reply was cut off at the length limit."
REFUSED = "The model refused to answer."
BROKE_OFF = "The server broke off before the reply was complete."
TIMED_OUT = "The server gave no answer in time (COURTROOM_MODEL_TIMEOUT allows more)."


class CallFault(Exception):
    """Its message is one plain sentence."""


class BadReply(CallFault):
    """The model answered, but not usably. It is told why, and asked again."""


class RequestRefused(CallFault):
    """The server will not take the request in this form, most often because of its schema."""


class ServerFault(CallFault):
    """No answer, or half of one."""


class Stalled(ServerFault):
    """No answer in time."""


class ServerFrozen(CallFault):
    """No answer to anything."""


class RateLimited(CallFault):
    def __init__(self, message: str, seconds: float | None) -> None:
        super().__init__(message)
        self.seconds = seconds


class KeyRefused(CallFault):
    pass


class ModelMissing(CallFault):
    pass


def fault_of(error: BaseException, key: str) -> CallFault:
    """The four client libraries share no exception class, and two generations of httpx lie under them."""
    chain = _chain(error)
    if ours := next((link for link in chain if isinstance(link, CallFault)), None):
        return ours
    names = " ".join(kind.__name__ for link in chain for kind in type(link).__mro__)
    if "LengthFinishReason" in names:
        return BadReply(CUT_OFF)
    if "ContentFilterFinishReason" in names or "Refusal" in names:
        return BadReply(REFUSED)
    responses = (getattr(link, "response", None) for link in chain)
    response = next((one for one in responses if getattr(one, "status_code", 0) >= HTTPStatus.MULTIPLE_CHOICES), None)
    if response is not None:
        return _http_fault(response, key)
    if "Timeout" in names:
        return Stalled(TIMED_OUT)
    if "ConnectError" in names:
        return ServerFault("The server does not take connections.")
    if "TransportError" in names:
        return ServerFault(BROKE_OFF)
    return ServerFault(f"The server's reply could not be read: {_quoted(str(error), key)}")


def _chain(error: BaseException) -> list[BaseException]:
    chain = [error]
    while (link := chain[-1].__cause__ or chain[-1].__context__) and link not in chain:
        chain.append(link)
    return chain


def _http_fault(response: Any, key: str) -> CallFault:
    status, body = response.status_code, response.text
    message = f"HTTP {status}: {_quoted(_message_in(response), key)}"
    # Gemini answers a bad key with 400, and so does Groq a reply that missed the schema or a model that is retired.
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) or "API_KEY_INVALID" in body:
        return KeyRefused(message)
    if status == HTTPStatus.NOT_FOUND or "model_decommissioned" in body:
        return ModelMissing(message)
    if "json_validate_failed" in body:
        return BadReply("The reply did not fit the schema.")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return RateLimited(message, _retry_after(response.headers.get("retry-after", ""), body))
    if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY):
        return RequestRefused(message)
    if status == HTTPStatus.SERVICE_UNAVAILABLE and (header := response.headers.get("retry-after")):
        return RateLimited(message, _retry_after(header, body))
    return ServerFault(message)


def _message_in(response: Any) -> str:
    try:
        error = response.json()["error"]
        return str(error if isinstance(error, str) else error["message"])
    except (ValueError, KeyError, TypeError):
        return str(response.text or response.reason_phrase)


def _retry_after(header: str, body: str) -> float | None:
    """The header holds seconds or a date. Gemini sends none, and puts a `retryDelay` in the body."""
    if seconds := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*", header) or re.search(r'"retryDelay":\s*"(\d+\.?\d*)s"', body):
        return float(seconds[1])
    try:
        return max(0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None


def _quoted(text: str, key: str) -> str:
    """A server's words reach verdicts and exports, so they must not carry the key."""
    return shorten(" ".join((text.replace(key, "[key]") if key else text).split()), 200).rstrip(".") + "."
