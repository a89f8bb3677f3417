"""LangSmith tracing uploads students' work, so only Courtroom's own setting turns it on."""

import os
from contextlib import AbstractContextManager


def tracing_is_on() -> bool:
    return os.environ.get("COURTROOM_TRACING", "").lower() in ("1", "true")


def tracing() -> AbstractContextManager[None]:
    from langsmith import tracing_context

    # LangChain raises on seeing these retired switches, whatever the context says.
    for retired in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        os.environ.pop(retired, None)
    return tracing_context(enabled=tracing_is_on())
