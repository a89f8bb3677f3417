"""Probes of how the target repository is cloned, and of unsafe calls anywhere that the graph reaches."""

import re

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import calls_among, origins, template
from courtroom.analysis.program.trace import Call, Wrapped
from courtroom.analysis.program.values import NONE
from courtroom.assignments.auditor.code.auditor import auditor_reach
from courtroom.assignments.auditor.code.clones import Clone, hides_clone, makes_temporary, of_the_clone
from courtroom.assignments.auditor.code.findings import code_probe
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.general.unsafe_calls import unsafe_call_probes
from courtroom.detectives.probe import LIKELY, Finding

_TIMEOUT_COMMAND = re.compile(r"(\S*/)?g?timeout\s")
_WAITS = ("wait", "communicate", "wait_for", "result")


@code_probe(
    "tools.clones",
    "The program clones the target repository",
    "Clone the target with git from a detective, and call that code from the graph.",
    hides_clone,
)
def clones_repository(case: Casefile) -> Finding:
    """The program reaches a `git clone`, by a subprocess or a git library. A function that nothing calls is no use."""
    return of_the_clone(case, lambda one: yes(f"{one.call.actor} clones with {one.call.name}.", one.call.where))


@code_probe(
    "tools.sandboxed_clone",
    "The clone lands in a temporary directory",
    "Clone into a directory from tempfile.TemporaryDirectory(), never into the working directory.",
    hides_clone,
)
def sandboxed_clone(case: Casefile) -> Finding:
    """The clone's destination comes from `tempfile`, directly or by way of parameters, attributes or the state."""

    def examine(clone: Clone) -> Finding:
        who, site = clone.call.actor, clone.call.where
        entered = (call for call in clone.before if isinstance(call, Call) and call.method == "chdir")
        made = clone.temporary or next(filter(makes_temporary, calls_among(origins(*entered))), None)
        if made:
            return yes(f"{who} clones into a directory made by {made.name} at {made.where.location}.", site)
        return no(f"{who} clones into a directory that tempfile did not make.", site, LIKELY)

    return of_the_clone(case, examine)


@code_probe(
    "tools.clone_time_limit",
    "The clone has a time limit",
    "Pass timeout= to the clone's subprocess, so that a silent server cannot hang the audit.",
    hides_clone,
)
def clone_time_limit(case: Casefile) -> Finding:
    """The clone, or the wait for it, is given a timeout, or git runs under the `timeout` command."""

    def examine(clone: Clone) -> Finding:
        if _TIMEOUT_COMMAND.match(template(clone.call.argument(0, "args") or NONE)):
            return yes("The clone runs under the `timeout` command.", clone.call.where)
        later = (one for one in clone.after if isinstance(one, Call) and one.method in _WAITS)
        waits = [one for one in later if clone.call in origins(*one.parts[:2])[:6]]
        for call in (clone.call, *waits):
            limits = [value for name, value in call.keywords.items() if "timeout" in name and value is not NONE]
            is_timed = any(one.wrapper.name.endswith((".timeout", ".fail_after")) for one in call.frame.around(Wrapped))
            is_timed_wait = call.name == "asyncio.wait_for" or (call.method in ("wait", "result") and call.args)
            if limits or is_timed or is_timed_wait:
                return yes(f"{call.actor} gives the clone a timeout.", call.where)
        return no(
            f"The clone in {clone.call.function_title} has no timeout, so it can hang the audit.",
            clone.call.where,
            LIKELY,
        )

    return of_the_clone(case, examine)


shell_execution, chmod_777 = unsafe_call_probes(auditor_reach)
