"""The system that the student built: the program, and the graph that it runs."""

from dataclasses import dataclass
from functools import cached_property

from courtroom.detectives.code.assembly import assemble, completeness
from courtroom.detectives.code.behaviour import Behaviour
from courtroom.detectives.code.digraph import Graph, Node
from courtroom.detectives.code.wiring import END, START, Builder, builders_in
from courtroom.detectives.probe import Casefile, shared
from courtroom.detectives.program import Program, program
from courtroom.detectives.program.source import Site
from courtroom.detectives.program.values import Value, fields_of
from courtroom.exhibit import Role, Topology, TopologyEdge, TopologyNode

MOST_GRAPHS = 12
_STARTS = ("invoke", "ainvoke", "stream", "astream")
_BUILDS_GRAPH = "StateGraph|add_node|add_sequence"


@dataclass
class Auditor:
    program: Program
    graph: Graph | None

    def nodes(self, *roles: Role) -> list[Node]:
        return self.graph.with_role(*roles) if self.graph else []

    def runs(self, *roles: Role) -> list[Behaviour]:
        return [run for node in self.nodes(*roles) for run in node.runs]

    @cached_property
    def inputs(self) -> list[tuple[str, Value]]:
        """The fields of the state that the graph is started with."""
        calls = (call for trace in self.program.traces for call in trace.calls if call.method in _STARTS)
        given = (option for call in calls for arg in call.args[:1] for option in arg.options)
        return [pair for one in given for pair in fields_of(one).items()]


@shared
def auditor(case: Casefile) -> Auditor:
    followed = program(case)
    from_scripts = set(builders_in(followed.traces))
    _start_graph_modules(followed)
    builders = builders_in(followed.traces)
    graphs = [assemble(followed, builder, builders) for builder in _distinct(builders)]
    if not graphs:
        _start_unwired_code(followed)

    def rank(graph: Graph) -> tuple[object, ...]:
        stages, parallel, size = completeness(graph)
        is_own = graph.builder.site.path not in case.submission.starter
        return stages, graph.builder.value in from_scripts, is_own, parallel, size, -graph.builder.site.path.count("/")

    return Auditor(followed, max(graphs, key=rank, default=None))


def _distinct(builders: dict[Value, Builder]) -> list[Builder]:
    """One of each: a builder function that is called from several places makes the same graph each time."""
    found: dict[tuple[Site, ...], Builder] = {}
    for builder in builders.values():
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
        definitions = {site.within("function_definition") for site in mentions}
        if not any(builder.site.path == path and builder.calls for builder in builders_in(followed.traces).values()):
            for function in [one for one in followed.functions if one.definition in definitions]:
                if not followed.has_entered(function.definition):
                    followed.start_function(function)


def _start_unwired_code(followed: Program) -> None:
    """With no graph, script or command, the project is a library, and any function may be called."""
    paths = followed.layout.program_paths
    if not followed.layout.scripts and not followed.layout.commands:
        for path in paths:
            followed.start(path)
        followed.start_every_function(paths)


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
