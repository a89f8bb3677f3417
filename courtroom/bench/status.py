"""Whether a bench can sit, and where students' work would go."""

from dataclasses import dataclass, replace
from http import HTTPStatus

from courtroom.bench.context import context_from_environment
from courtroom.bench.providers import PROVIDERS
from courtroom.bench.providers.base import ListedModel, Provider
from courtroom.bench.server import Server
from courtroom.errors import BenchUnavailable
from courtroom.records.bench_kind import BenchKind

BENCH_NAMES: dict[BenchKind, str] = {"rules": "Rule bench", **{kind: one.title for kind, one in PROVIDERS.items()}}
MOST_MODELS_NAMED = 6


@dataclass(frozen=True)
class BenchStatus:
    kind: BenchKind
    name: str
    ready: bool = False
    detail: str = ""
    fix: str = ""
    configured: bool = False  # Someone has set it up, so it matters if it is not ready.
    sends_to: str = ""  # The host that students' work would go to. Empty if it stays on this machine.
    model: str | None = None  # The one that would sit.
    default_model: str | None = None
    models: tuple[str, ...] = ()
    listed: ListedModel | None = None  # What the server's list says of the one that would sit.

    @property
    def leaves_machine(self) -> bool:
        return bool(self.sends_to)


def bench_status(kind: BenchKind, model: str | None = None, *, contact_remote: bool = False) -> BenchStatus:
    """A server on loopback is asked for its models. Any other is only described, unless `contact_remote`."""
    if kind == "rules":
        detail = "Scores each criterion from its checks. It needs no model and no network."
        return BenchStatus(kind, BENCH_NAMES[kind], ready=True, detail=detail, configured=True)
    provider = PROVIDERS[kind]
    model = model or provider.default_model
    status = BenchStatus(kind, provider.title, model=model, default_model=provider.default_model)
    try:
        server = provider.server()
    except BenchUnavailable as error:
        return replace(status, configured=True, detail=str(error), fix=provider.set_up)
    if server is None:
        sends_to = Server(provider.default_address).host
        return replace(status, sends_to=sends_to, detail=f"{provider.title} is not set up.", fix=provider.set_up)
    status = replace(
        status,
        configured=provider.needs_key or server.url != provider.default_address,
        sends_to=provider.relayed_to(model or "") or ("" if server.is_loopback else server.host),
    )
    if server.is_loopback or contact_remote:
        return _contacted(status, provider, server)
    return replace(status, ready=True, detail=f"{provider.title} is set up at {server.host}. It was not contacted.")


def context_tokens(status: BenchStatus) -> int | None:
    """What the model of a ready bench takes in one call. None if neither the instructor nor the server says."""
    provider = PROVIDERS[status.kind]
    if (tokens := context_from_environment()) or (server := provider.server()) is None:
        return tokens
    try:
        return provider.context_tokens(server, status.listed or ListedModel(status.model or ""))
    except (OSError, AttributeError, KeyError, TypeError):
        return None


def likely_context(kind: BenchKind, model: str | None) -> int | None:
    """For an estimate before the bench is chosen, when no other machine may be contacted yet."""
    status, provider = bench_status(kind, model), PROVIDERS[kind]
    server = provider.server() if status.ready else None
    if server and server.is_loopback:
        return context_tokens(status)
    return context_from_environment() or provider.usual_context


def needs_consent(host: str) -> str:
    return f"Ollama would send students' work to {host}, so it sits only when chosen (--judges ollama)."


def _contacted(status: BenchStatus, provider: Provider, server: Server) -> BenchStatus:
    where = f"{provider.title} at {server.url}"
    try:
        code, body = server.get(provider.listing_path, provider.headers(server))
    except OSError:
        return replace(status, detail=f"{where} does not answer.", fix=provider.set_up)
    status = replace(status, configured=True)
    if code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) or "API_KEY_INVALID" in str(body):
        fix = f"Set {provider.key_variables[0]} to a valid key."
        return replace(status, detail=f"{where} refuses us (HTTP {code}).", fix=fix)
    try:
        listed = provider.listed(body)
    except (AttributeError, KeyError, TypeError):
        # Not every server lists its models. Then the first call tells.
        unlisted = code == HTTPStatus.NOT_FOUND and not provider.listing_is_complete
        if not (unlisted or code == HTTPStatus.TOO_MANY_REQUESTS):
            return replace(status, detail=f"{where} gave no list of models (HTTP {code}).", fix=provider.set_up)
        return _with_model(status, provider, where, None)
    return _with_model(status, provider, where, listed)


def _with_model(status: BenchStatus, provider: Provider, where: str, listed: list[ListedModel] | None) -> BenchStatus:
    names = tuple(sorted(one.name for one in listed or []))
    model = status.model or (names[0] if len(names) == 1 else None)
    status = replace(status, models=names, model=model)
    more = ", …" if len(names) > MOST_MODELS_NAMED else "."
    offer = f" It has {', '.join(names[:MOST_MODELS_NAMED])}{more}" if names else ""
    if model is None:
        return replace(status, detail=f"{where} needs the name of a model.{offer}", fix=provider.how_to_get(""))
    found = provider.find(model, listed or [])
    if found is None and listed is not None and provider.listing_is_complete:
        return replace(status, detail=f"{where} has no model {model}.{offer}", fix=provider.how_to_get(model))
    sends_to = (found.relayed_to if found else "") or status.sends_to
    return replace(status, ready=True, listed=found, sends_to=sends_to, detail=f"{where} is ready to run {model}.")
