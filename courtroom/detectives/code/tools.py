"""Probes of how the target repository is cloned."""

import re
from itertools import chain

from courtroom.detectives.code.auditor import auditor
from courtroom.detectives.code.clones import Clone, hides_clone, makes_temporary, of_the_clone
from courtroom.detectives.code.findings import code_probe, no, yes
from courtroom.detectives.probe import GUESS, LIKELY, Casefile, Finding
from courtroom.detectives.program.flow import affirmed, calls_among, origins
from courtroom.detectives.program.trace import (
    Assignment,
    Call,
    Condition,
    Event,
    Frame,
    Guard,
    Handler,
    Jump,
    Trace,
    Try,
    Wrapped,
)
from courtroom.detectives.program.values import NONE, Choice, Collection, Instance, Table, Value, literal

_OUTCOME = ("returncode", "stderr", "wait", "poll", "communicate")
_WAITS = ("wait", "communicate", "wait_for", "result")
_RETURNS_STATUS = ("os.system", "subprocess.call", "subprocess.getstatusoutput")
_CATCHES_FAILURE = re.compile(r"^(Base)?Exception$|CalledProcess|Subprocess|Git|Command")


@code_probe(
    "tools.clones",
    "The program clones the target repository",
    "Clone the target with git from a detective, and call that code from the graph.",
    hides_clone,
)
def clones_repository(case: Casefile) -> Finding:
    """The program reaches a `git clone`, by a subprocess or a git library. A function that nothing calls is no use."""
    return of_the_clone(
        case, lambda one: yes(f"{one.call.function_title} clones with {one.call.name}.", one.call.where)
    )


@code_probe(
    "tools.sandboxed_clone",
    "The clone lands in a temporary directory",
    "Clone into a directory from tempfile.TemporaryDirectory(), never into the working directory.",
    hides_clone,
)
def sandboxed_clone(case: Casefile) -> Finding:
    """The clone's destination comes from `tempfile`, directly or by way of parameters, attributes or the state."""

    def examine(clone: Clone) -> Finding:
        who, site = clone.call.function_title, clone.call.where
        entered = (call for call in clone.before if isinstance(call, Call) and call.method == "chdir")
        made = clone.temporary or next(filter(makes_temporary, calls_among(origins(*entered))), None)
        if made:
            return yes(f"{who} clones into a directory made by {made.name} at {made.where.location}.", site)
        return no(f"The directory that {who} clones into is not made by tempfile.", site, LIKELY)

    return of_the_clone(case, examine)


@code_probe(
    "tools.clone_errors_handled",
    "A failed clone is noticed and reported",
    "Check the clone's return code, or catch its exception, and pass git's message on as an error or as evidence.",
    hides_clone,
)
def clone_errors_handled(case: Casefile) -> Finding:
    """The clone's return code is tested, or it raises on failure and a handler does something about it."""
    return of_the_clone(case, _failure_handling)


def _failure_handling(clone: Clone) -> Finding:
    call, who = clone.call, clone.call.function_title
    for event in clone.after:
        if isinstance(event, Condition) and _tests_outcome(event.value, call):
            return yes(f"{event.function_title} tests whether the clone failed.", event.where)
    checks = [one for one in clone.after if isinstance(one, Call) and one.method == "check_returncode"]
    raises = not clone.is_process or call.method.startswith("check_") or literal(call.keywords.get("check")) or checks
    if not raises:
        return no(f"{who} never looks at git's return code, so a failed clone passes unnoticed.", call.where, LIKELY)
    attempts = (checks[0] if checks and not call.keywords.get("check") else call).frame.around(Try)
    handlers = next(filter(None, ([*filter(_catches_failure, attempt.handlers)] for attempt in attempts)), [])
    for handler in handlers:
        if any(event.frame.is_inside(handler) and _reports(event) for event in clone.after):
            return yes(f"A failed clone in {who} raises, and a handler reports it.", handler.site)
    if handlers:
        return no(f"A failed clone in {who} is caught and then ignored.", handlers[0].site, LIKELY)
    return no(f"A failed clone in {who} raises, and nothing catches it.", call.where, GUESS)


def _tests_outcome(test: Value, clone: Call) -> bool:
    looked_at = origins(test, control=True, stop=lambda one: one is clone)
    if clone not in looked_at:
        return False
    reads = (one.method if isinstance(one, Call) else one.key for one in looked_at)
    return clone.name in _RETURNS_STATUS or (
        clone.name.startswith(("sub", "asyncio")) and any(r in _OUTCOME for r in reads)
    )


def _catches_failure(handler: Handler) -> bool:
    return not handler.catches or any(map(_CATCHES_FAILURE.search, handler.catches))


def _reports(event: Event) -> bool:
    if isinstance(event, Jump):
        return event.kind in ("raise", "return")
    return isinstance(event, Call) or (isinstance(event, Assignment) and event.value.op != "error")


@code_probe(
    "tools.clone_time_limit",
    "The clone has a time limit",
    "Pass timeout= to the clone's subprocess, so that a silent server cannot hang the audit.",
    hides_clone,
)
def clone_time_limit(case: Casefile) -> Finding:
    """The clone, or the wait for it, is given a timeout."""

    def examine(clone: Clone) -> Finding:
        later = (one for one in clone.after if isinstance(one, Call) and one.method in _WAITS)
        waits = [one for one in later if clone.call in origins(*one.parts[:2])[:6]]
        for call in (clone.call, *waits):
            limits = [value for name, value in call.keywords.items() if "timeout" in name and value is not NONE]
            is_timed = any(one.wrapper.name.endswith((".timeout", ".fail_after")) for one in call.frame.around(Wrapped))
            if limits or is_timed or call.name == "asyncio.wait_for":
                return yes(f"{call.function_title} gives the clone a timeout.", call.where)
        return no(
            f"The clone in {clone.call.function_title} has no timeout, so it can hang the audit.",
            clone.call.where,
            LIKELY,
        )

    return of_the_clone(case, examine)


@code_probe(
    "tools.clone_survives",
    "The clone is still there when it is read",
    "Keep the TemporaryDirectory alive while the clone is read: yield the path from a context manager.",
    hides_clone,
)
def clone_survives(case: Casefile) -> Finding:
    """No function returns a path inside a `TemporaryDirectory` that is removed as that function returns."""

    def examine(clone: Clone) -> Finding:
        made = clone.temporary
        if made and _is_lost_on_return(made, clone.trace):
            rationale = f"{made.function_title} returns a path, but its TemporaryDirectory is removed as it returns."
            return no(rationale, made.where, LIKELY)
        return yes("The clone's directory is not removed before it is read.", (made or clone.call).where, LIKELY)

    return of_the_clone(case, examine)


@code_probe(
    "tools.clone_cleaned_up",
    "The clone is removed afterwards",
    "Read the clone inside `with tempfile.TemporaryDirectory()`, or remove it in a `finally` block.",
    hides_clone,
)
def clone_cleaned_up(case: Casefile) -> Finding:
    """The temporary directory is removed by a `with` block, `cleanup()` or `rmtree`, and not only after a failure."""

    def examine(clone: Clone) -> Finding:
        made = clone.temporary
        if made is None:
            return no("The clone is not in a temporary directory.", clone.call.where)
        if made.method == "TemporaryDirectory":
            return yes(f"The TemporaryDirectory in {made.function_title} removes the clone.", made.where, LIKELY)
        own = list(filter(_removes, clone.trace.calls))
        sites = {call.where for call in own}
        calls = (call for trace in auditor(case).program.traces for call in trace.calls)
        for call in chain(own, (one for one in calls if _removes(one) and one.where not in sites)):
            if not _only_on_failure(call, clone.call, made):
                return yes(f"{call.function_title} removes the clone.", call.where, LIKELY)
        return no("Nothing removes the mkdtemp directory after a successful audit.", made.where, LIKELY)

    return of_the_clone(case, examine)


def _removes(call: Call) -> bool:
    """`rmtree` is called, or handed to something that will call it, such as `atexit`."""
    return call.method == "rmtree" or any(one.name == "shutil.rmtree" for one in call.args)


def _only_on_failure(removal: Call, clone: Call, made: Call) -> bool:
    guards = (one for one in removal.frame.around(Guard) if one.invocation is clone.frame.invocation)
    if any(not one.implied and not affirmed(one) and _tests_outcome(one.test, clone) for one in guards):
        return True
    maker = made.frame.invocation
    is_beside_clone = (
        maker is not None and removal.frame.is_inside(maker) and removal.frame.branch is not made.frame.branch
    )
    return bool(removal.frame.around(Handler)) or (is_beside_clone and _hands_out(maker, made))


def _hands_out(frame: Frame | None, made: Call) -> bool:
    """Whether the function returns a path in the directory, rather than what it read there."""
    invocation = frame.invocation if frame else None
    returned = [jump.value for jump in invocation.returns] if invocation else []
    return made in origins(*returned, stop=_is_not_path)


def _is_not_path(value: Value) -> bool:
    if isinstance(value, Call):
        return value.method not in ("Path", "str", "join", "resolve", "abspath")
    return isinstance(value, Instance | Table) or value.op == "text"


def _is_lost_on_return(made: Call, trace: Trace) -> bool:
    invocation = made.frame.invocation
    if made.method != "TemporaryDirectory" or invocation is None or not _hands_out(invocation, made):
        return False
    if any(wrapped.wrapper is made for jump in invocation.returns for wrapped in jump.frame.around(Wrapped)):
        return True
    returned = [jump.value for jump in invocation.returns]
    kept = origins(*returned, stop=lambda one: not isinstance(one, Choice | Collection | Table | Instance))
    kept += [event.value for event in trace.of(Assignment) if event.owner]
    kept += [argument for call in trace.calls for argument in call.parts[1:]]
    return made not in kept and "global " not in invocation.function.definition.code


PROBES = (
    clones_repository,
    sandboxed_clone,
    clone_errors_handled,
    clone_time_limit,
    clone_survives,
    clone_cleaned_up,
)
