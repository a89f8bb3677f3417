"""The system that the student built: the program, and the graph that it runs."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import Program, program
from courtroom.analysis.program.flow import receivers
from courtroom.analysis.program.reach import Reach
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Trace
from courtroom.analysis.program.values import Value, fields_of
from courtroom.assignments.auditor.code.assembly import assemble, completeness, in_sequence
from courtroom.assignments.auditor.code.behaviour import Behaviour
from courtroom.assignments.auditor.code.digraph import Graph, Node
from courtroom.assignments.auditor.code.outside import called_outside
from courtroom.assignments.auditor.code.wiring import END, START, Builder, builders_in
from courtroom.records.exhibit import Role, Topology, TopologyEdge, TopologyNode

MOST_GRAPHS = 12
INPUT_FILES = ("rubric",)  # An auditor may be given another rubric, so what its own holds proves nothing.
STARTS = ("invoke", "ainvoke", "stream", "astream")
_BUILDS_GRAPH = "StateGraph|add_node|add_sequence"


@dataclass
class Auditor:
    program: Program
    graph: Graph | None
    outside: list[Node]  # Judges and a chief justice that a script calls by itself.
    scripts: list[Trace]  # Those that run the graph.

    def nodes(self, *roles: Role) -> list[Node]:
        wired = self.graph.with_role(*roles) if self.graph else []
        return wired + [node for node in self.outside if node.role in roles]

    def runs(self, *roles: Role) -> list[Behaviour]:
        return [run for node in self.nodes(*roles) for run in node.runs]

    @cached_property
    def inputs(self) -> list[tuple[str, Value]]:
        """The fields of the state that the graph is started with."""
        calls = (call for trace in self.program.traces for call in trace.calls if call.method in STARTS)
        given = (option for call in calls for arg in call.args[:1] for option in arg.options)
        return [pair for one in given for pair in fields_of(one).items()]


@shared
def auditor(case: Casefile) -> Auditor:
    followed = program(case, INPUT_FILES)
    from_scripts = set(builders_in(followed.traces))
    _start_graph_modules(followed)
    _start_runners(followed)
    builders = builders_in(followed.traces)
    running = _running(followed, builders)
    graphs = [assemble(followed, builder, builders) for builder in _distinct(builders, running)]
    if not graphs:
        followed.start_as_library()

    def rank(graph: Graph) -> tuple[object, ...]:
        stages, parallel, size = completeness(graph)
        path, builder = graph.builder.site.path, graph.builder.value
        is_own = path not in case.submission.starter, -followed.layout.nesting(path)
        return stages, is_own, builder in running, builder in from_scripts, parallel, size, -path.count("/")

    graph = max(graphs, key=rank, default=None)
    if graph and graph.builder.value in running:
        graph = _with_other_stage(graph, [one for one in graphs if one.builder.value in running])
    scripts = running.get(graph.builder.value, []) if graph else list(followed.traces)
    return Auditor(followed, graph, called_outside(followed, scripts, graph), scripts if graph else [])


def auditor_reach(case: Casefile) -> Reach:
    """It includes the graph and its nodes, even where no script runs them."""
    system = auditor(case)
    return Reach(system.program, system.graph.builder.site.path if system.graph else None)


def _running(followed: Program, builders: dict[Value, Builder]) -> dict[Value, list[Trace]]:
    """The traces that run each graph."""
    found = defaultdict(list)
    for trace in followed.traces:
        for root in (root for call in trace.calls if call.method in STARTS for root in receivers(call)):
            if root in builders:
                found[root].append(trace)
    return found


def _with_other_stage(graph: Graph, run: list[Graph]) -> Graph:
    """Where one graph holds the detectives and another the judges, both."""
    investigations = [one for one in run if one.with_role("detective") and not one.with_role("judge")]
    if graph.with_role("judge") and not graph.with_role("detective") and investigations:
        return in_sequence(investigations[0], graph)
    return graph


def _distinct(builders: dict[Value, Builder], running: Container[Value]) -> list[Builder]:
    """One of each: a builder function that is called from several places makes the same graph each time."""
    found: dict[tuple[Site, ...], Builder] = {}
    for builder in sorted(builders.values(), key=lambda one: one.value not in running):
        found.setdefault((builder.site, *(call.where for call in builder.calls)), builder)
    return list(found.values())[:MOST_GRAPHS]


def _start_graph_modules(followed: Program) -> None:
    """A module that builds a graph is an entry point. Where it only defines builders, they are called."""
    layout = followed.layout
    for path in layout.program_paths:
        if "Graph" not in (text := layout.submission.texts.get(path, "")) and "add_node" not in text:
            continue
        source = layout.source(path)
        mentions = list(source.identifiers(_BUILDS_GRAPH)) if source.is_readable else []
        if not mentions:
            continue
        followed.start(path)
        if not any(builder.site.path == path and builder.calls for builder in builders_in(followed.traces).values()):
            _start_functions_around(followed, mentions)


def _start_runners(followed: Program) -> None:
    """Where no script runs the graph, the functions beside its builder that would run it are entry points."""
    builders = builders_in(followed.traces)
    if not _running(followed, builders):
        for source in dict.fromkeys(builder.site.source for builder in builders.values()):
            _start_functions_around(followed, list(source.identifiers("|".join(STARTS))))


def _start_functions_around(followed: Program, mentions: list[Site]) -> None:
    definitions = {site.within("function_definition") for site in mentions}
    for function in [one for one in followed.functions if one.definition in definitions]:
        if not followed.has_entered(function.definition):
            followed.start_function(function)


def topology_of(case: Casefile) -> Topology | None:
    """The graph as it is wired, for drawing and for comparing with the report. None if the program builds none."""
    graph = auditor(case).graph
    if graph is None:
        return None
    edges = [TopologyEdge(source=edge.source, target=edge.target) for edge in graph.edges]
    edges += [
        TopologyEdge(source=route.source, target=hop.target, kind="send" if hop.payload else "conditional")
        for route in graph.routes
        for hop in route.hops
    ]
    nodes = [TopologyNode(name=name, role=node.role, location=node.site.location) for name, node in graph.nodes.items()]
    nodes = [TopologyNode(name=START, role="terminal"), *nodes, TopologyNode(name=END, role="terminal")]
    names = {node.name for node in nodes}
    drawn = (edge for edge in edges if edge.source in names and edge.target in names)
    return Topology(nodes=tuple(nodes), edges=tuple(dict.fromkeys(drawn)))
