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

_DAILY = re.compile(r"PerDay|per[ _-]day", re.IGNORECASE)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|maximum number of tokens|reduce the length", re.IGNORECASE)


class CallFault(Exception):
    """Its message is one plain sentence."""


class BadReply(CallFault):
    """The model answered, but not usably. It is told why, and asked again."""


class NoRoomToThink(BadReply):
    """Thought seems to have taken the reply's place."""


class SchemaMissed(BadReply):
    """The server checked the model's reply, and held it back."""

    def __init__(self, message: str, reply: str) -> None:
        super().__init__(message)
        self.reply = reply


class SchemaMissedInThought(SchemaMissed, NoRoomToThink):
    """What it held back was empty."""


class RequestRefused(CallFault):
    """The server will not take the request in this form, most often because of its schema."""


class SettingRefused(RequestRefused):
    """It will not take a setting that we can do without."""


class TooLong(RequestRefused):
    """The request does not fit the model's context."""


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


class Overloaded(RateLimited):
    """Passing load, or a model that is still loading."""


class QuotaSpent(CallFault):
    """No short wait will help, whatever delay the server names. Its message follows "says that"."""


class OverTheAccountsLimit(CallFault):
    """One request is more than the account may send in a minute."""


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
        return NoRoomToThink(CUT_OFF)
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
    said = str(_error_in(response).get("message") or body or response.reason_phrase)
    message = f"HTTP {status}: {_quoted(said, key)}"
    # Gemini answers a bad key with 400, and so does Groq a reply that missed the schema or a model that is retired.
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) or "API_KEY_INVALID" in body:
        return KeyRefused(message)
    if status == HTTPStatus.NOT_FOUND or "model_decommissioned" in body:
        return ModelMissing(message)
    if "json_validate_failed" in body:
        return _schema_missed(str(_error_in(response).get("failed_generation") or ""))
    if status == HTTPStatus.PAYMENT_REQUIRED or "insufficient_quota" in body:
        return QuotaSpent(f"the account's quota is used up. {message}")
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
        # Gemini names the period only in the details, beside a delay of some seconds.
        if _DAILY.search(body):
            return QuotaSpent(f"the daily quota is used up. {message}")
        if "Request too large" in body and "per min" in body:
            return OverTheAccountsLimit(message)
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        kind = RateLimited if status == HTTPStatus.TOO_MANY_REQUESTS else Overloaded
        return kind(message, _retry_after(response.headers.get("retry-after", ""), body))
    if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY):
        return TooLong(message) if _TOO_LONG.search(body) else RequestRefused(message)
    return ServerFault(message)


def _schema_missed(reply: str) -> BadReply:
    if not reply.strip() or reply.startswith("max completion tokens reached"):
        return SchemaMissedInThought("The reply was cut off or empty (json_validate_failed).", "")
    return SchemaMissed("The reply did not fit the schema (json_validate_failed).", reply)


def _error_in(response: Any) -> dict[str, Any]:
    try:
        error = response.json()["error"]
    except (ValueError, KeyError, TypeError):
        return {}
    return error if isinstance(error, dict) else {"message": error}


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
    return shorten(" ".join((text.replace(key, "[key]") if key else text).split()), 300).rstrip(".") + "."
