"""Judges and a chief justice that are plain functions, called by a script and not by a graph."""

from collections.abc import Iterator

from courtroom.analysis.program import Program
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Call, Invocation, Trace
from courtroom.analysis.program.values import Bound, Function, Instance, Value, string
from courtroom.assignments.auditor.code.behaviour import Behaviour
from courtroom.assignments.auditor.code.digraph import Graph, Node
from courtroom.assignments.auditor.code.llm import model_calls
from courtroom.assignments.auditor.code.roles import role_by_itself
from courtroom.assignments.auditor.code.schemas import SCORE
from courtroom.assignments.auditor.code.wiring import Registration
from courtroom.records.exhibit import Role

MOST_CALLS = 60


def called_outside(program: Program, scripts: list[Trace], graph: Graph | None) -> list[Node]:
    """For each stage that the graph lacks, the outermost functions that the scripts call to do its work."""
    lacking: list[Role] = [role for role in ("judge", "justice") if not (graph and graph.with_role(role))]
    found: list[Node] = []
    taken: set[tuple[Role, Site]] = set()
    for call, function in list(_candidates(scripts))[:MOST_CALLS] if lacking else []:
        instance = call.args[0] if function.owner and isinstance(call.args[0], Instance) else None
        name = instance.cls.title if instance else function.title
        action = _with_settings(call, function, instance)
        node = Node(name, Registration(name, action, call.where), [Behaviour(program.run(action))])
        node.role = role_by_itself(node)
        is_part = any((node.role, one.function.definition) in taken for one in call.frame.around(Invocation))
        if node.role in lacking and not is_part and not node.runs[0].investigates:
            found.append(node)
            taken.add((node.role, function.definition))
    return found


def _candidates(scripts: list[Trace]) -> Iterator[tuple[Call, Function]]:
    """Calls of the student's functions that ask a model or read a score, the outermost first."""
    for trace in dict.fromkeys(scripts):
        frames = [call.frame for call in model_calls(trace)]
        if any(SCORE.search(read.key) for read in trace.reads):
            frames += [call.frame for call in trace.calls if call.name in ("sum", "min", "max")]
        busy = {one.function for frame in frames for one in frame.around(Invocation)}
        for call in trace.calls:
            if isinstance(call.callee, Function) and call.callee in busy and call.args:
                yield call, call.callee


def _with_settings(call: Call, function: Function, instance: Instance | None) -> Value:
    """The function with its instance and the fixed texts that it is given. All other arguments become inputs."""
    own = (instance,) if instance else ()
    given = zip(function.parameters[len(own) :], call.args[len(own) :], strict=False)
    return Bound(function, own, {name: one for name, one in (*given, *call.keywords.items()) if string(one)})
