"""Probes of how long the clone's temporary directory lasts."""

from collections.abc import Iterator
from itertools import chain

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import affirmed, origins, template
from courtroom.analysis.program.trace import Assigned, Call, Frame, Guard, Handler, Trace, Wrapped
from courtroom.analysis.program.values import NONE, Choice, Collection, Const, Instance, Table, Value, literal
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.clone_failure import tests_outcome
from courtroom.assignments.auditor.code.clones import Clone, hides_clone, of_the_clone
from courtroom.assignments.auditor.code.findings import code_probe
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import LIKELY, Finding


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
            rationale = f"{made.actor} returns a path, but its TemporaryDirectory is removed as it returns."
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
        if _removes_itself(made):
            return yes(f"The TemporaryDirectory in {made.function_title} removes the clone.", made.where, LIKELY)
        own = [one for one in clone.after if isinstance(one, Call) and _removes(one)]
        own += [one for one in clone.before if isinstance(one, Call) and _schedules_removal(one)]
        for call in chain(own, _removals_elsewhere(case, clone)):
            if not _only_on_failure(call, clone.call, made):
                return yes(f"{call.actor} removes the clone.", call.where, LIKELY)
        return no("Nothing removes the temporary directory after a successful audit.", made.where, LIKELY)

    return of_the_clone(case, examine)


def _removals_elsewhere(case: Casefile, clone: Clone) -> Iterator[Call]:
    """Those in other traces, except where a trace only goes through the same cloning code again."""
    sites = {call.where for call in clone.trace.calls}
    for trace in auditor(case).program.traces:
        for removal in filter(_removes, trace.calls):
            if removal.where not in sites or all(call.where != clone.call.where for call in trace.calls):
                yield removal


def _removes(call: Call) -> bool:
    """Whether it removes a folder other than a fixed one, now or later."""
    target = call.argument(0, "path", "args") or NONE
    is_command = call.name.startswith("subprocess.") and template(target).startswith("rm -r")
    is_removal = call.method == "rmtree" or is_command
    return (is_removal and not isinstance(target, Const)) or _schedules_removal(call)


def _schedules_removal(call: Call) -> bool:
    """`rmtree` is handed to something that will call it, such as `atexit`."""
    return any(one.name == "shutil.rmtree" for one in call.args)


def _removes_itself(made: Call) -> bool:
    return made.method == "TemporaryDirectory" and literal(made.keywords.get("delete")) is not False


def _only_on_failure(removal: Call, clone: Call, made: Call) -> bool:
    guards = (one for one in removal.frame.around(Guard) if one.invocation is clone.frame.invocation)
    if any(not one.implied and not affirmed(one) and tests_outcome(one.test, clone) for one in guards):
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
    if not _removes_itself(made) or invocation is None or not _hands_out(invocation, made):
        return False
    blocks = (wrapped for event in trace.events for wrapped in event.frame.around(Wrapped))
    if any(block.wrapper is made and block.invocation is invocation for block in blocks):
        return True
    returned = [jump.value for jump in invocation.returns]
    kept = origins(*returned, stop=lambda one: not isinstance(one, Choice | Collection | Table | Instance))
    kept += [event.value for event in trace.of(Assigned) if event.owner]
    kept += [argument for call in trace.calls for argument in call.parts[1:]]
    return made not in kept and "global " not in invocation.function.definition.code
