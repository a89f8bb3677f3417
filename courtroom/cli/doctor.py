"""`courtroom doctor`: is everything in place, and if not, how to fix it."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Literal

from courtroom.cli import prerequisites
from courtroom.cli.console import Subparsers, show
from courtroom.errors import CourtroomError

if TYPE_CHECKING:
    from courtroom.bench.status import BenchStatus

Line = tuple[Literal["ok", "off", "FAIL"], str]
_OCR_REMEDIES = {
    "darwin": "On an Intel Mac or macOS 13, install Courtroom with Python 3.13.",
    "win32": "Install Microsoft's Visual C++ Redistributable.",
}


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("doctor", help="check git, the store, OCR and each bench that is set up")
    parser.add_argument("--model", metavar="NAME", help="the model to look for, instead of each bench's default")
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    failed = False
    for state, text in chain(_machine(), _benches(options.model), [_tracing()]):
        show(f"{state:4}  {text}".rstrip())
        failed |= state == "FAIL"
    return int(failed)


def _machine() -> list[Line]:
    """The store and the reader are not tried on a machine that cannot run them."""
    if faults := list(prerequisites.faults()):
        return [("FAIL", fault) for fault in faults]
    return [_git(), _store(), _ocr()]


def _git() -> Line:
    if version := prerequisites.git_version():
        return "ok", f"git version {prerequisites.dotted(version)}"
    return "FAIL", f"git is not on the PATH. {prerequisites.GET_GIT}"


def _store() -> Line:
    from courtroom.store import Store

    try:
        database = Store().database
        with database.transaction():
            (soundness,), *_ = database.run("PRAGMA quick_check")
    except CourtroomError as error:
        return "FAIL", f"{error} COURTROOM_HOME chooses another folder."
    if soundness != "ok":
        return "FAIL", f"The store {database.path} is damaged. Restore a copy, or move it away to start afresh."
    return "ok", f"The store is {database.path}."


def _ocr() -> Line:
    from courtroom.intake.report.child.limits import Refused
    from courtroom.intake.report.process import in_child

    try:
        fault = in_child("pictures.ocr_fault")
    except Refused as refusal:
        return "FAIL", f"Reports cannot be read: {refusal}."
    if fault:
        remedy = _OCR_REMEDIES.get(sys.platform, "Install Courtroom again.")
        return "off", f"OCR is not available ({fault}), so pictures and scans are undetermined. {remedy}"
    return "ok", "OCR reads pictures and scans."


def _benches(model: str | None) -> Iterator[Line]:
    from courtroom.bench.choice import BENCH_NAMES, bench_from_environment, bench_status

    try:
        chosen = bench_from_environment()
    except CourtroomError as error:
        chosen = None
        yield "FAIL", str(error)
    for kind in BENCH_NAMES:
        status = bench_status(kind, model, contact_remote=True)  # Lists its models. No student's work is sent.
        if status.ready:
            state, tried = _tried(status)
            leaves = f" If it is chosen, students' work goes to {status.sends_to}." if status.leaves_machine else ""
            yield state, f"{status.name}: {status.detail}{tried}{leaves}"
        else:
            yield "FAIL" if status.configured or kind == chosen else "off", f"{status.detail} {status.fix}"


def _tried(status: "BenchStatus") -> Line:
    """A model that is listed may still be out of quota, or unable to answer in a schema."""
    from threading import Event

    from courtroom.bench.connection import open_asker
    from courtroom.bench.context import CONTEXT_VARIABLE
    from courtroom.bench.status import context_tokens
    from courtroom.records.question import USUAL_CONTEXT
    from courtroom.records.verdict import BenchChoice

    if status.kind == "rules":
        return "ok", ""
    try:
        choice = BenchChoice(kind=status.kind, context_tokens=context_tokens(status))
        trial = open_asker(choice, status.model or "", Event(), afterword="").try_out()
    except CourtroomError as error:
        return "FAIL", f" But a trial call failed. {error}"
    if trial.answer is None:
        return "FAIL", f" But a trial call gave no usable answer. {trial.cause} Try another model, with --model."
    context = f"Its context is {choice.context_tokens or USUAL_CONTEXT:,} tokens"
    guessed = "" if choice.context_tokens else f", unless you set {CONTEXT_VARIABLE}: the server does not say"
    return "ok", f" It answered a trial call in {trial.usage.seconds:.1f} s. {context}{guessed}."


def _tracing() -> Line:
    from courtroom.bench.tracing import tracing_is_on

    if tracing_is_on():
        return "ok", "Tracing is on (COURTROOM_TRACING), so students' work goes to LangSmith."
    return "off", "Tracing is off, whatever LangSmith's own variables say."
