"""From a chosen bench to a model that can be asked."""

from math import ceil
from threading import Event

from courtroom.bench.asking import Asker
from courtroom.bench.call import Caller
from courtroom.bench.providers import PROVIDERS
from courtroom.bench.server import number_from
from courtroom.bench.status import needs_consent
from courtroom.bench.turns import turns_at
from courtroom.errors import BenchUnavailable
from courtroom.records.verdict import BenchChoice

IN_A_HEARING = "Then run it again: the opinions given so far are kept."


def open_asker(choice: BenchChoice, model: str, stop: Event, afterword: str = IN_A_HEARING) -> Asker:
    """`afterword` ends the message when the server stops the run."""
    provider = PROVIDERS[choice.kind]
    server = provider.server()
    if server is None:
        raise BenchUnavailable(f"{provider.title} is not set up. {provider.set_up}")
    # A bench that nobody chose may be resumed after OLLAMA_HOST has changed.
    if choice.note and not server.is_loopback:
        raise BenchUnavailable(needs_consent(server.host))
    caller = Caller(provider, server, model, choice.context_tokens)
    return Asker(caller, turns_at(server.url, concurrency_of(choice)), stop, afterword)


def concurrency_of(choice: BenchChoice) -> int:
    provider = PROVIDERS[choice.kind]
    server = provider.server()
    return ceil(number_from("COURTROOM_MODEL_CONCURRENCY", provider.slots(server) if server else 1))
