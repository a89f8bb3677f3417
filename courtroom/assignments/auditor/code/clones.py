"""Where the program clones a repository."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.flow import calls_among, origins, strings_among
from courtroom.analysis.program.trace import Call, Event, Trace
from courtroom.analysis.program.uses import survey_of
from courtroom.analysis.program.values import Choice, Collection, Value
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.behaviour import state_field
from courtroom.assignments.auditor.code.findings import hides_graph, unread_mentioning
from courtroom.detectives.code_findings import no
from courtroom.detectives.probe import GUESS, LIKELY, Finding

_STARTS_PROCESS = re.compile(
    r"^(subprocess\.(run|call|check_call|check_output|Popen|getoutput|getstatusoutput)|os\.(system|popen)"
    r"|asyncio\.(subprocess\.)?create_subprocess_(exec|shell))$"
)
_CLONES = re.compile(r"\.clone_from$|^git\..*\.clone$|^pygit2\.clone_repository$|^dulwich\..*\.clone$|^sh\.git\.clone$")
_FETCHES_INTO_NEW = re.compile(r"^git\.Repo\.init\..*\b(fetch|pull)$")
_RUNS_GIT = re.compile(r"git\..*\.execute$")
_MAY_CLONE = re.compile(r"""["'](clone|fetch)["']|[Gg]it\b.{0,80}\bclone\b|repo clone|clone_(from|repository|url)""")
_MAKES_TEMPORARY = re.compile(r"tempfile\.(TemporaryDirectory|mkdtemp)$")


@dataclass(eq=False)
class Clone:
    call: Call
    trace: Trace
    sources: list[Value]  # All that flows into the call, from earlier nodes too.
    is_reached: bool

    @cached_property
    def temporary(self) -> Call | None:
        return next(filter(makes_temporary, calls_among(self.sources)), None)

    @property
    def is_process(self) -> bool:
        return bool(_STARTS_PROCESS.match(self.call.name))

    @cached_property
    def before(self) -> list[Event]:
        return self.trace.events[: self.trace.events.index(self.call)]

    @cached_property
    def after(self) -> list[Event]:
        return self.trace.events[len(self.before) + 1 :]


def makes_temporary(call: Call) -> bool:
    return bool(_MAKES_TEMPORARY.search(call.name))


def _cloning_calls(trace: Trace) -> Iterator[Call]:
    """A fetch into a repository that `git init` has just made is a clone too."""
    has_new_repository = False
    for call in trace.calls:
        words = _command_words(call)
        has_new_repository |= "init" in words
        if "clone" in words or (has_new_repository and words & {"fetch", "pull"}) or _is_library_clone(call):
            yield call


def _is_library_clone(call: Call) -> bool:
    is_loader = call.method == "GitLoader" and "clone_url" in call.keywords
    return is_loader or bool(_CLONES.search(call.name) or _FETCHES_INTO_NEW.match(call.name))


def _command_words(call: Call) -> set[str]:
    if not _STARTS_PROCESS.match(call.name) and not _RUNS_GIT.match(call.name):
        return set()
    command = origins(*call.args, *filter(None, [call.keywords.get("args")]), stop=_is_not_command_text)
    return {word for text in strings_among(command) for word in text.split()}


def _is_not_command_text(value: Value) -> bool:
    is_split = isinstance(value, Call) and value.method in ("split", "join", "format", "list", "map", "str")
    return not (isinstance(value, Collection | Choice) or is_split or value.op in ("text", "+", "element"))


@shared
def clones(case: Casefile) -> list[Clone]:
    """The clones that the graph's nodes make. Failing that the program's, and with no graph yet any in its code."""
    system = auditor(case)
    runs = system.runs("detective", "judge", "justice", "other")
    tiers = [[run.trace for run in runs], system.program.traces]
    for traces in tiers:
        if found := _clones_in(case, traces, is_reached=True):
            return found
    return [] if system.graph else unreached_clones(case)


@shared
def unreached_clones(case: Casefile) -> list[Clone]:
    paths = [path for path in layout_of(case).program_paths if _MAY_CLONE.search(case.submission.texts.get(path, ""))]
    return _clones_in(case, survey_of(case, paths).traces, is_reached=False)


def _clones_in(case: Casefile, traces: list[Trace], is_reached: bool) -> list[Clone]:
    first_at = {call.where: (call, trace) for trace in traces[::-1] for call in [*_cloning_calls(trace)][::-1]}
    return [Clone(call, trace, _sources(case, call), is_reached) for call, trace in reversed(first_at.values())]


def _sources(case: Casefile, call: Call) -> list[Value]:
    own = origins(call, stop=lambda one: one is call.keywords.get("env"))
    fields = {state_field(value) for value in own if value.key} - {""}
    system = auditor(case)
    written = [value for run in system.runs("detective", "other") for key, value in run.writes.items() if key in fields]
    return own + origins(*written, *(value for key, value in system.inputs if key in fields))


def hides_clone(case: Casefile) -> list[str]:
    return unread_mentioning(case, r"clone|tempfile") + ([] if clones(case) else hides_graph(case))


def of_the_clone(case: Casefile, examine: Callable[[Clone], Finding]) -> Finding:
    """The finding for the program's clone. Of several, such as a fallback for another branch, the best counts."""
    found = clones(case)
    if not found and (unreached := unreached_clones(case)):
        call = unreached[0].call
        return no(f"{call.actor} would clone, but the program never calls it.", call.where, GUESS)
    if not found:
        return no("The program never clones a repository.", confidence=LIKELY)
    findings = [examine(clone) for clone in found]
    best = max(findings, key=lambda finding: bool(finding.found))
    is_settled = found[0].is_reached and len({finding.found for finding in findings}) == 1
    return best if is_settled else replace(best, confidence=GUESS)
