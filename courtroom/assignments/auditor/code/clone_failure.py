"""The probe of what the program does when the clone fails."""

import re

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import origins, strings_among
from courtroom.analysis.program.operators import truth
from courtroom.analysis.program.trace import Assigned, Call, Condition, Event, Guard, Handler, Jump, Try
from courtroom.analysis.program.values import NONE, Const, Value
from courtroom.assignments.auditor.code.clones import Clone, hides_clone, of_the_clone
from courtroom.assignments.auditor.code.findings import code_probe
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, Finding

_OUTCOME = ("returncode", "stderr", "wait", "poll", "communicate")
_RETURNS_STATUS = ("os.system", "subprocess.call", "subprocess.getstatusoutput")
_CATCHES_FAILURE = re.compile(r"^(Base)?Exception$|CalledProcess|Subprocess|Git|Command")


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
        if isinstance(event, Condition) and tests_outcome(event.value, call) and _has_effect(event, clone.after):
            return yes(f"{event.actor} tests whether the clone failed.", event.where)
    checks = [one for one in clone.after if isinstance(one, Call) and one.method == "check_returncode"]
    if clone.is_process and not (call.method.startswith("check_") or _may_check(call) or checks):
        return _without_raising(clone)
    attempts = (checks[0] if checks and not call.keywords.get("check") else call).frame.around(Try)
    handlers = next(filter(None, ([*filter(_catches_failure, attempt.handlers)] for attempt in attempts)), [])
    for handler in handlers:
        if any(event.frame.is_inside(handler) and _reports(event) for event in clone.after):
            return yes(f"A failed clone in {who} raises, and a handler reports it.", handler.site)
    if handlers:
        return no(f"A failed clone in {who} is caught and then ignored.", handlers[0].site, LIKELY)
    return no(f"A failed clone in {who} raises, and nothing catches it.", call.where, GUESS)


def _has_effect(test: Condition, later: list[Event]) -> bool:
    guards = (guard for event in later for guard in event.frame.around(Guard))
    return test.where.node.type == "assert_statement" or any(guard.test is test.value for guard in guards)


def _may_check(call: Call) -> bool:
    """Whether `check=` is on, or is a setting that is not known to be off."""
    options = call.keywords.get("check", NONE).options
    return any(map(truth, options)) or not any(isinstance(one, Const) for one in options)


def _without_raising(clone: Clone) -> Finding:
    """For a clone that never raises, and whose return code no condition tests."""
    call, who = clone.call, clone.call.actor
    returned = origins(*(event.value for event in clone.after if isinstance(event, Jump)))
    if any(one.op in ("==", "!=") and tests_outcome(one, call) for one in returned):
        return yes(f"{who} compares git's return code, and hands the outcome on.", call.where, LIKELY)
    beside = (one for one in clone.after if one.frame.invocation is call.frame.invocation)
    for event in beside:
        if isinstance(event, Condition) and ".git" in strings_among(origins(event.value)):
            return yes(f"{who} looks for the .git folder that a clone leaves.", event.where, GUESS)
    return no(f"{who} never acts on git's return code, so a failed clone passes unnoticed.", call.where, LIKELY)


def tests_outcome(test: Value, clone: Call) -> bool:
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
    if isinstance(event, Assigned):  # Other than the `as error` of the handler itself.
        return event.value.op != "error" or event.where.node.type != "except_clause"
    return isinstance(event, Call)
