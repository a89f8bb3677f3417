"""Probes of the graph's shape: its parallel stages, their joins, and whether it can start."""

import re
from dataclasses import replace

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.trace import Guard, Handler, Reference, Try
from courtroom.assignments.auditor.code.auditor import auditor, topology_of
from courtroom.assignments.auditor.code.digraph import Graph, Node
from courtroom.assignments.auditor.code.findings import code_probe, hides_graph, hides_role
from courtroom.assignments.auditor.code.roles import is_named_as
from courtroom.assignments.auditor.code.wiring import END, START, UNNAMED
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, SURE, Finding, listed
from courtroom.records.exhibit import Role

NO_GRAPH = "The program builds no StateGraph."
_FAN_OUT_DETECTIVES = "Add an edge from one node (or START) straight to every detective, so that all run in one step."


def certainty(graph: Graph, at_best: float = SURE) -> float:
    """How far the recovered wiring can be trusted."""
    is_refused = any(edge.refused for edge in graph.edges) or any(route.refused for route in graph.routes)
    return GUESS if graph.is_vague or is_refused or graph.behind_flag or graph.builder.is_home_made else at_best


def _names(nodes: list[Node]) -> str:
    return listed(node.name for node in nodes)


@code_probe("graph.exists", "The program builds a graph", "Wire the nodes into a LangGraph StateGraph.", hides_graph)
def exists(case: Casefile) -> Finding:
    """The program builds a `StateGraph` with at least one node. The evidence carries the graph, for drawing.

    Of several graphs, the one with the most of detectives, judges and chief justice is taken, and then the one that a
    script builds.
    """
    graph = auditor(case).graph
    if graph is None:
        return no(NO_GRAPH)
    if not graph.nodes:
        return no("The StateGraph is given no nodes.", graph.builder.site, certainty(graph))
    counts = [(len(graph.with_role(role)), role) for role in ("detective", "judge")]
    stages = listed(f"{count or 'no'} {role} node{'s' * (count != 1)}" for count, role in counts)
    kind = "A home-made graph class, not LangGraph's," if graph.builder.is_home_made else "The graph"
    finding = yes(f"{kind} has {len(graph.nodes)} nodes, with {stages}.", graph.builder.site)
    return replace(finding, exhibit=topology_of(case))


def parallel_nodes(case: Casefile, role: Role) -> list[Node]:
    graph = auditor(case).graph
    return graph.parallel(role) if graph and not _runs_in_turn(graph) else []


def _runs_in_turn(graph: Graph) -> bool:
    """Whether it is a home-made engine with no means of running two nodes at once."""
    engine = graph.builder.engine
    return engine is not None and not re.search(r"PoolExecutor\(|Thread\(|\.gather\(|TaskGroup\(", engine.code)


def _fan_out(case: Casefile, role: Role) -> Finding:
    graph = auditor(case).graph
    if graph is None:
        return no(NO_GRAPH)
    nodes = graph.with_role(role)
    if branches := parallel_nodes(case, role):
        kind = "Several copies of" if all(node.repeated for node in branches) else "The nodes"
        flag = " under one setting of a flag" if graph.behind_flag else ""
        may_be_stubs = role == "judge" and not any(run.model_calls for node in branches for run in node.runs)
        confidence = certainty(graph, GUESS if may_be_stubs else SURE)
        return yes(
            f"{kind} {_names(branches)} run in the same step{flag}.",
            graph.site_of_edge_into(branches[0].name),
            confidence,
        )
    if _runs_in_turn(graph):
        return no("The home-made graph class runs its nodes one at a time.", graph.builder.site, GUESS)
    work = "collects evidence" if role == "detective" else "gives a scored opinion"
    idle = [node for node in graph.with_role("other") if is_named_as(node, role) and not node.is_missing]
    if idle and len(idle + nodes) > 1:
        return no(f"Despite its name, {idle[0].name} never {work}.", idle[0].site, GUESS)
    if not nodes:
        return no(f"No node that the graph reaches {work}.", graph.builder.site, certainty(graph, LIKELY))
    site = graph.site_of_edge_into(nodes[-1].name)
    if len(nodes) == 1:
        return no(f"The graph's only {role} node is `{nodes[0].name}`.", site, certainty(graph, LIKELY))
    return no(f"The nodes {_names(nodes)} never run in the same step.", site, certainty(graph))


@code_probe(
    "graph.detectives_parallel",
    "Detectives run as parallel branches",
    _FAN_OUT_DETECTIVES,
    hides_graph,
)
def detectives_parallel(case: Casefile) -> Finding:
    """Two or more nodes that collect evidence can run in the same step. Threads inside one node do not count."""
    return _fan_out(case, "detective")


@code_probe(
    "graph.judges_parallel",
    "Judges run as parallel branches",
    "Fan out from the evidence aggregator to the three judges, by edges or with Send.",
    hides_graph,
)
def judges_parallel(case: Casefile) -> Finding:
    """Two or more nodes that give a scored opinion can run in the same step, by edges or by `Send`.

    Placeholders that give no opinion do not count.
    """
    return _fan_out(case, "judge")


def _fan_in(case: Casefile, role: Role, next_role: Role | None) -> Finding:
    graph, branches = auditor(case).graph, parallel_nodes(case, role)
    if graph is None or not branches:
        return no(f"There are no parallel {role}s to join.", confidence=certainty(graph, LIKELY) if graph else SURE)
    too_late = {node.name for node in graph.with_role(next_role)} if next_role else set()
    if early := [node for node in branches if too_late.intersection(graph.forward[node.name])]:
        rationale = f"Edges lead from {_names(early)} straight to a judge, with no join between."
        return no(rationale, graph.builder.site, certainty(graph, LIKELY))
    if join := graph.join_of(branches, too_late):
        return yes(
            f"The branches of {_names(branches)} join in {join}.", graph.site_of_edge_into(join), certainty(graph)
        )
    return no(
        f"The branches of {_names(branches)} never meet in one node.", graph.builder.site, certainty(graph, LIKELY)
    )


@code_probe(
    "graph.evidence_fan_in",
    "The detectives' branches join before any judge runs",
    "Lead every detective into one aggregator node, and start the judges from there.",
    hides_graph,
)
def evidence_fan_in(case: Casefile) -> Finding:
    """The parallel detectives all lead to one node before any judge runs, or before the end if there are no judges."""
    return _fan_in(case, "detective", "judge")


@code_probe(
    "graph.opinions_fan_in",
    "The judges' branches join before the verdict",
    "Lead every judge into the chief justice, or into one node before it.",
    hides_graph,
)
def opinions_fan_in(case: Casefile) -> Finding:
    """The parallel judges all lead to one node."""
    return _fan_in(case, "judge", None)


@code_probe(
    "graph.detectives_in_step",
    "Every detective is wired in and runs in the same step",
    _FAN_OUT_DETECTIVES,
    hides_role("detective"),
)
def detectives_in_step(case: Casefile) -> Finding:
    """Every detective that is added to the graph is reached, and each can run in the same step as each other."""
    graph = auditor(case).graph
    if graph is None or not parallel_nodes(case, "detective"):
        return no("There are no parallel detectives.", graph.builder.site if graph else None)
    detectives = [node for node in graph.nodes.values() if node.role == "detective"]
    for node in detectives:
        if node.name not in graph.reached:
            return no(f"No edge leads to {node.name}, so it never runs.", node.registration.site, certainty(graph))
    for node in detectives:
        apart = [one for one in detectives if one is not node and frozenset((one.name, node.name)) not in graph.abreast]
        if apart:
            rationale = f"The node `{node.name}` does not run in the same step as {_names(apart)}."
            return no(rationale, graph.site_of_edge_into(apart[0].name), certainty(graph, LIKELY))
    site = graph.site_of_edge_into(detectives[0].name)
    return yes(f"No detective waits for another: {_names(detectives)}.", site, certainty(graph))


@code_probe(
    "graph.can_start",
    "The graph's imports resolve and its wiring is valid",
    "Import the graph module and compile the graph once, and mend the import or edge that fails.",
    hides_graph,
)
def can_start(case: Casefile) -> Finding:
    """The graph has an entry point, its edges name nodes that exist, and the files that it imports are there.

    This is read from the code, which is not run.
    """
    graph = auditor(case).graph
    if graph is None:
        return no(NO_GRAPH)
    if broken := broken_imports(case):
        rationale = f"The import of {broken[0].name} fails: the repository has nothing of that name there."
        return no(rationale, broken[0].where, LIKELY)
    if not graph.successors[START]:
        return no("No edge leaves START, so the graph does not compile.", graph.builder.site, certainty(graph, LIKELY))
    for edge in graph.edges:
        if edge.refused:
            return no("add_edge is given a list of targets, which LangGraph rejects.", edge.site, LIKELY)
        for name in {edge.source, edge.target} - {START, END, *graph.nodes}:
            if UNNAMED not in name:
                return no(f"An edge names {name}, which is not a node.", edge.site, certainty(graph, LIKELY))
    if refused := next((route for route in graph.routes if route.refused), None):
        return no("A path map leads to a list of nodes, which LangGraph rejects.", refused.site, LIKELY)
    return yes("Its imports resolve, it has an entry point, and its edges name real nodes.", graph.builder.site, LIKELY)


def broken_imports(case: Casefile) -> list[Reference]:
    """Those that the graph cannot be built without."""
    system = auditor(case)
    needed = system.program.imported_by([system.graph.builder.site.path] if system.graph else [])
    references = (one for trace in system.program.traces for one in trace.of(Reference))
    broken = (one for one in references if one.kind == "broken_import" and one.where.path in needed)
    return [one for one in broken if not _is_optional(one)]


def _is_optional(imported: Reference) -> bool:
    """Whether it is only tried, or stands under a module's `if`, such as `if TYPE_CHECKING`."""
    frame = imported.frame
    return bool(frame.around(Try) or frame.around(Handler) or (frame.around(Guard) and frame.invocation is None))
