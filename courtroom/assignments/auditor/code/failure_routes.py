"""Probes of the routes that the graph takes when something fails."""

import re

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import origins, strings_among
from courtroom.analysis.program.trace import Handler
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.behaviour import Behaviour, state_field
from courtroom.assignments.auditor.code.digraph import Graph
from courtroom.assignments.auditor.code.findings import code_probe, hides_graph
from courtroom.assignments.auditor.code.orchestration import NO_GRAPH, certainty
from courtroom.assignments.auditor.code.routes import Route
from courtroom.assignments.auditor.code.schemas import SCORE
from courtroom.assignments.auditor.code.state import state_class
from courtroom.assignments.auditor.code.wiring import END
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, SURE, Finding, listed

_TROUBLE = re.compile(r"err|fail|abort|missing|skip|fatal|degrad|insufficient|invalid|retry|fallback|halt|empty")
_SUPPLIES = re.compile(r"evidence|finding|opinion|repo|pdf|url|path|image|clone|status|success|\bok\b|ready|valid")
_DISAGREEMENT = re.compile(r"varian|dissent|disagree|debate|conflict|re_?eval")
_ADVICE = (
    "Skip the judges when the clone failed or there is no evidence: use a conditional edge on a state field that a node"
    " sets, with no plain edge that starts them anyway."
)


def _fields_tested(route: Route) -> list[str]:
    tested = origins(*route.tests, control=True)
    return list(dict.fromkeys(filter(None, (state_field(value) for value in tested if value.key))))


def _branches(graph: Graph, route: Route) -> bool:
    """Whether it can really go different ways."""
    ways = {frozenset(hop.target for hop in outcome) or frozenset([END]) for outcome in route.outcomes}
    if route.source not in graph.reached:
        return False
    has_plain_way = () in route.outcomes and len(route.outcomes) > 1
    drops_hops = bool(route.tests) and len(route.outcomes) == 1 and len(route.targets) > 1
    drops_hops &= not any(hop.repeated for hop in route.hops)  # That is a choice of work, and not of a way.
    return len(ways) > 1 or has_plain_way or drops_hops or (route.guessed and not route.outcomes)


def _concern(graph: Graph, route: Route) -> float:
    """How surely a route is about a failure or something missing. 0: it is about something else."""
    tested = origins(*route.tests, control=True)
    words = " ".join([*(value.key for value in tested), *strings_among(tested)]).lower()
    leads_to = " ".join([route.title, *route.targets]).lower()
    if not _fields_tested(route) and any(one.name.startswith(("os.environ", "os.getenv")) for one in tested):
        return 0
    if _TROUBLE.search(words):
        return SURE
    if SCORE.search(words) or _DISAGREEMENT.search(words):
        return 0
    if _SUPPLIES.search(words) or _TROUBLE.search(leads_to):
        return LIKELY
    fields = set(_fields_tested(route))
    runs = [run for node in graph.nodes.values() for run in node.runs]
    return LIKELY if any(_records_failure(run, fields) for run in runs) else GUESS


def _records_failure(run: Behaviour, fields: set[str]) -> bool:
    return bool(fields & run.writes.keys()) and any(event.frame.around(Handler) for event in run.trace.events)


def failure_routes(graph: Graph) -> list[tuple[Route, float]]:
    rated = [(route, _concern(graph, route)) for route in graph.routes if _branches(graph, route)]
    return sorted(((route, concern) for route, concern in rated if concern), key=lambda pair: -pair[1])


def _defect(case: Casefile, graph: Graph, route: Route) -> str:
    """Why a failure route cannot do its job, if it cannot."""
    fields, state = _fields_tested(route), state_class(case)
    if fields and state and not set(fields) & state.fields.keys():
        return f"tests {listed(fields)}, which {state.title} does not have"
    written = {key for node in graph.nodes.values() for run in node.runs for key in run.writes}
    written |= {key for key, value in auditor(case).inputs if value.parts}
    if fields and written.isdisjoint(fields) and all(map(_TROUBLE.search, fields)):
        return f"tests {listed(fields)}, which no node writes"
    plain = [edge.target for edge in graph.edges if edge.source == route.source]
    if regardless := [name for name in plain if name in graph.nodes and graph.nodes[name].role == "judge"]:
        return f"cannot stop {listed(regardless)}, which plain edges start regardless"
    if regardless := [name for name in plain if name in route.targets]:
        return f"cannot stop {listed(regardless)}, which a plain edge starts regardless"
    return ""


def _spares_judges(graph: Graph, route: Route) -> bool:
    """Whether it comes between the detectives and the judges, with a way that leads to no judge."""
    judges = {node.name for node in graph.with_role("judge")}
    begun = {name for node in graph.with_role("detective") for name in (node.name, *graph.later[node.name])}
    if not judges or not begun:
        return True
    has_way_round = () in route.outcomes or any(judges.isdisjoint({one, *graph.later[one]}) for one in route.targets)
    return route.source in begun and not judges.isdisjoint(graph.later[route.source]) and has_way_round


def _described(route: Route) -> str:
    fields = listed(_fields_tested(route))
    return f"{route.title} chooses among {listed(route.targets) or 'nodes'}{f', by {fields}' if fields else ''}"


@code_probe(
    "graph.conditional_edges",
    "The graph routes around a failure or missing evidence",
    _ADVICE,
    hides_graph,
)
def conditional_edges(case: Casefile) -> Finding:
    """A conditional edge or `Command(goto=…)` goes different ways on a failure or on something missing.

    A router that always fans out the same way, or only reacts to the judges' scores, does not count.
    """
    graph = auditor(case).graph
    if graph is None:
        return no(NO_GRAPH)
    if routes := failure_routes(graph):
        route, concern = min(routes, key=lambda pair: bool(_defect(case, graph, pair[0])))
        confidence = GUESS if _defect(case, graph, route) else certainty(graph, concern)
        return yes(f"After {route.source}, {_described(route)}.", route.site, confidence)
    if not graph.routes:
        return no("Every edge is fixed, so the run goes on the same way after a failure.", graph.builder.site)
    route = graph.routes[0]
    if other := next((one for one in graph.routes if _branches(graph, one)), None):
        return no(
            f"No route is about a failure: {other.title} reacts to the scores or to a setting.", other.site, GUESS
        )
    return no(f"No router has a choice to make: {route.title} always goes the same way.", route.site, LIKELY)


@code_probe(
    "graph.failure_route_works",
    "A failure route can really fire",
    _ADVICE,
    hides_graph,
)
def failure_route_works(case: Casefile) -> Finding:
    """A failure route tests a field that the state has and that is written, and no plain edge defeats it.

    Where there are judges, it keeps a detective's failure from them.
    """
    graph = auditor(case).graph
    routes = failure_routes(graph) if graph else []
    if graph is None or not routes:
        return no("The graph has no route for a failure.", graph.builder.site if graph else None)
    if not (routes := [pair for pair in routes if _spares_judges(graph, pair[0])]):
        rationale = "Once the detectives have begun, no route keeps a failure from the judges."
        return no(rationale, failure_routes(graph)[0][0].site, certainty(graph, LIKELY))
    for route, _ in routes:
        if not _defect(case, graph, route):
            tested = listed(_fields_tested(route)) or "the outcome"
            rationale = f"The route after {route.source} depends on {tested}, and no plain edge overrides it."
            return yes(rationale, route.site, certainty(graph, LIKELY))
    route = routes[0][0]
    return no(f"The route after {route.source} {_defect(case, graph, route)}.", route.site, certainty(graph, LIKELY))
