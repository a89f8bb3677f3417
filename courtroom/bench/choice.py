"""Which bench sits. This is cheap to import: LangChain and a provider load only when a model bench is opened."""

import os
from threading import Event

from courtroom.bench.protocol import Bench
from courtroom.bench.rules import RuleBench
from courtroom.bench.status import BENCH_NAMES, BenchStatus, bench_status, context_tokens, needs_consent
from courtroom.errors import BenchUnavailable
from courtroom.records.bench_kind import BenchKind
from courtroom.records.verdict import BenchChoice

__all__ = ["BENCH_NAMES", "BenchStatus", "bench_from_environment", "bench_status", "choose_bench", "open_bench"]


def choose_bench(
    kind: BenchKind | None = None, model: str | None = None, vision_model: str | None = None
) -> BenchChoice:
    """The bench that was asked for, or `BenchUnavailable`. With nothing asked for, a local Ollama or the rules."""
    kind = kind or bench_from_environment()
    if kind == "rules":
        unused = "The rule bench uses no model, so the one named was not asked." if model or vision_model else ""
        return BenchChoice(kind="rules", note=unused)
    if kind is None and not (model or vision_model):
        return _default_bench()
    judging = _ready(kind, model)
    if vision_model:
        _ready(kind, vision_model)
    return BenchChoice(
        kind=judging.kind,
        model=judging.model,
        vision_model=vision_model or None,
        context_tokens=context_tokens(judging),
    )


def open_bench(choice: BenchChoice, stop: Event | None = None) -> Bench:
    """A bench for one run. Once `stop` is set, whatever waits for a model raises `Stopped`."""
    if choice.kind == "rules":
        return RuleBench(choice)
    from courtroom.bench.model import ModelBench

    return ModelBench(choice, stop or Event())


def bench_from_environment() -> BenchKind | None:
    name = os.environ.get("JUDGE_PROVIDER", "").strip()
    kind = next((kind for kind in BENCH_NAMES if kind == name.lower()), None)
    if name and kind is None:
        raise BenchUnavailable(f"JUDGE_PROVIDER is {name!r}. Set it to one of {', '.join(BENCH_NAMES)}.")
    return kind


def _default_bench() -> BenchChoice:
    status = bench_status("ollama")
    if status.ready and not status.leaves_machine:
        note = f"No bench was chosen. {status.detail}"
        return BenchChoice(kind="ollama", model=status.model, note=note, context_tokens=context_tokens(status))
    reason = needs_consent(status.sends_to) if status.leaves_machine else status.detail
    return BenchChoice(kind="rules", note=f"No bench was chosen, so the rule bench sits. {reason}")


def _ready(kind: BenchKind | None, model: str | None) -> BenchStatus:
    """Naming only a model asks for Ollama, but is no consent to leave the machine."""
    status = bench_status(kind or "ollama", model, contact_remote=kind is not None)
    if kind is None and status.leaves_machine:
        raise BenchUnavailable(needs_consent(status.sends_to))
    if not status.ready:
        raise BenchUnavailable(f"{status.detail} {status.fix}")
    return status
