"""The benches' names. Apart from the records, so that `--help` can list them without importing Pydantic."""

from typing import Literal

# Each but the first is a file in bench/providers/.
BenchKind = Literal["rules", "ollama", "groq", "google", "openai"]
