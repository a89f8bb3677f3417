"""From a builder's wiring to a graph: routers followed, subgraphs opened, and each node's function traced."""

from dataclasses import replace

from courtroom.analysis.program import Program
from courtroom.analysis.program.flow import calls_among, receivers
from courtroom.analysis.program.trace import Trace
from courtroom.analysis.program.values import UNKNOWN, Instance, Table, Value, either, function_of
from courtroom.assignments.auditor.code.behaviour import Behaviour, is_command
from courtroom.assignments.auditor.code.digraph import Graph, Node
from courtroom.assignments.auditor.code.roles import assign_roles
from courtroom.assignments.auditor.code.routes import Route, route
from courtroom.assignments.auditor.code.wiring import END, START, Builder, Registration, Router, Wiring

MOST_NODES = 150
MOST_PAYLOADS = 6


def assemble(program: Program, builder: Builder, builders: dict[Value, Builder]) -> Graph:
    """The graph that a builder makes. Where flags choose between wirings, the most complete one."""
    graphs = []
    for wiring in builder.variants():
        graph = Graph(builder, unread=list(builder.unread))
        _Assembly(program, graph, builders).add(wiring, (builder,))
        assign_roles(graph)
        graphs.append(graph)
    best = max(graphs, key=completeness)
    best.behind_flag = any(completeness(graph)[:2] != completeness(best)[:2] for graph in graphs)
    return best


def completeness(graph: Graph) -> tuple[int, int, int]:
    stages = {node.role for node in graph.with_role("detective", "judge", "justice")}
    return len(stages), bool(graph.parallel("detective")) + bool(graph.parallel("judge")), len(graph.reached)


def in_sequence(first: Graph, second: Graph) -> Graph:
    """Two graphs that a script runs one after the other, as one."""
    joined, link = Graph(first.builder, unread=first.unread + second.unread), "hand-over"
    joined.nodes[link] = Node(link, Registration(link, UNKNOWN, second.builder.site), [Behaviour(Trace())])
    joined.absorb(first, lambda name: link if name == END else name)
    joined.absorb(second, lambda name: link if name == START else f"{name} (2)" if name in first.nodes else name)
    return joined


def _is_unknown(action: Value) -> bool:
    if action.op == "unread" or action.name.endswith(("ToolNode", "RunnablePassthrough")):
        return False
    return not any(map(function_of, action.options))


class _Assembly:
    def __init__(self, program: Program, graph: Graph, builders: dict[Value, Builder]) -> None:
        self.program, self.graph, self.builders = program, graph, builders

    def add(self, wiring: Wiring, within: tuple[Builder, ...]) -> None:
        graph = self.graph
        for name, registration in list(wiring.nodes.items())[:MOST_NODES]:
            run = Behaviour(self.program.run(registration.action))
            graph.nodes[name] = Node(name, registration, [run], repeated=registration.repeated)
        graph.edges += wiring.edges
        graph.routes += [self._routed(router) for router in wiring.routers]
        graph.routes += filter(None, map(self._commanded, graph.nodes.values()))
        for node in list(graph.nodes.values()):
            self._deliver_sends(node)
            inner = self._subgraph(node)
            if inner and inner not in within and len(graph.nodes) < MOST_NODES and len(within) < 3:
                self._open(node, inner, within)
            else:
                node.is_unfollowed = not node.is_missing and _is_unknown(node.registration.action)

    def _routed(self, router: Router) -> Route:
        function = next(filter(None, map(function_of, router.function.options)), None)
        trace = self.program.run(router.function)
        self.graph.unread += [router.function.name] if router.function.op == "unread" else trace.blind
        answer = trace.result if function else UNKNOWN
        title = function.title if function and function.title != "lambda" else f"the router after {router.source}"
        return route(router.source, answer, router.path_map, self.graph.nodes, router.site, title)

    def _commanded(self, node: Node) -> Route | None:
        result = node.runs[0].trace.result
        commands = [one for one in calls_among(result.options) if is_command(one) and "goto" in one.keywords]
        if not commands:
            return None
        answer = either((one.keywords["goto"] for one in commands), result.tests)
        found = route(node.name, answer, None, self.graph.nodes, commands[0].where, node.name)
        if len(commands) < len(result.options):  # It may also return a plain update, and follow its edges.
            return replace(found, outcomes=(*found.outcomes, ()), tests=(*found.tests, *result.tests))
        return found

    def _deliver_sends(self, node: Node) -> None:
        """Trace a node once for each thing that it is sent, since that may make it a different judge each time."""
        outcomes = (outcome for one in self.graph.routes for outcome in one.outcomes)
        batches = [[hop for hop in outcome if hop.target == node.name and hop.payload] for outcome in outcomes]
        node.repeated |= any(len(batch) > 1 or any(hop.repeated for hop in batch) for batch in batches)
        payloads = [hop.payload for batch in batches for hop in batch if isinstance(hop.payload, Table | Instance)]
        if payloads and function_of(node.registration.action):
            sent = list(dict.fromkeys(payloads))[:MOST_PAYLOADS]
            node.runs = [Behaviour(self.program.run(node.registration.action, payload)) for payload in sent]

    def _subgraph(self, node: Node) -> Builder | None:
        invoked = (call for call in node.runs[0].trace.calls if call.method in ("invoke", "ainvoke"))
        roots = (root for value in (node.registration.action, *invoked) for root in receivers(value))
        return next((self.builders[root] for root in roots if root in self.builders), None)

    def _open(self, node: Node, builder: Builder, within: tuple[Builder, ...]) -> None:
        """Put a subgraph's nodes between its node, which becomes the way in, and a new node for the way out."""
        graph, inner, way_out = self.graph, Graph(builder), f"{node.name}/end"
        _Assembly(self.program, inner, self.builders).add(builder.variants()[0], (*within, builder))
        node.runs = [Behaviour(Trace())]
        graph.nodes[way_out] = Node(way_out, node.registration, node.runs)
        graph.edges = [replace(one, source=way_out) if one.source == node.name else one for one in graph.edges]
        graph.routes = [replace(one, source=way_out) if one.source == node.name else one for one in graph.routes]

        graph.absorb(
            inner, lambda name: {START: node.name, END: way_out}.get(name, f"{node.name}/{name}"), node.repeated
        )
