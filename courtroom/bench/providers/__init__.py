"""The model providers. A new one is a file here and a line in `PROVIDERS`."""

from courtroom.bench.providers.base import Provider
from courtroom.bench.providers.google import Google
from courtroom.bench.providers.groq import Groq
from courtroom.bench.providers.ollama import Ollama
from courtroom.bench.providers.openai import OpenAICompatible
from courtroom.bench_kind import BenchKind

PROVIDERS: dict[BenchKind, Provider] = {
    "ollama": Ollama(),
    "groq": Groq(),
    "google": Google(),
    "openai": OpenAICompatible(),
}
