"""A recovered graph, and what can run before, after and beside what."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product

from courtroom.analysis.program.flow import receivers
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.values import function_of
from courtroom.assignments.auditor.code.behaviour import Behaviour
from courtroom.assignments.auditor.code.routes import Route
from courtroom.assignments.auditor.code.wiring import END, START, UNNAMED, Builder, Edge, Registration
from courtroom.records.exhibit import Role

MOST_PAIRS = 20_000


@dataclass(eq=False)
class Node:
    name: str
    registration: Registration
    runs: list[Behaviour]  # One for each different `Send` to it, or else one.
    role: Role = "other"
    repeated: bool = False  # Several copies of it run side by side.
    is_unfollowed: bool = False  # Its function could not be worked out.

    @property
    def site(self) -> Site:
        function = function_of(self.registration.action)
        return function.definition if function else self.registration.site

    @property
    def is_missing(self) -> bool:
        return any(one.op == "missing" for one in receivers(self.registration.action))

    @property
    def is_unread(self) -> bool:
        return self.is_unfollowed or self.registration.action.op == "unread"

    @property
    def unread(self) -> list[str]:
        """The files that hide part of what it does."""
        if self.is_unread:
            return [self.registration.site.path if self.is_unfollowed else self.registration.action.name]
        own = [call.where.path for run in self.runs for call in run.unknown_askings if self.role == "judge"]
        return own + [path for run in self.runs for path in run.trace.blind]


@dataclass(eq=False)
class Graph:
    builder: Builder
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # Files that hide part of its wiring.
    behind_flag: bool = False  # Another setting of some flag wires it differently.

    def absorb(self, other: "Graph", rename: Callable[[str], str], repeated: bool = False) -> None:
        """Take in another graph's nodes and edges under new names. Call it before asking anything about this one."""
        for name, node in other.nodes.items():
            self.nodes[rename(name)] = replace(node, name=rename(name), repeated=node.repeated or repeated)
        ends = [Edge(name, END, other.builder.site) for name in other.nodes if not other.successors[name]]
        for edge in other.edges + ends:
            self.edges.append(replace(edge, source=rename(edge.source), target=rename(edge.target)))
        for route in other.routes:
            outcomes = tuple(tuple(replace(hop, target=rename(hop.target)) for hop in one) for one in route.outcomes)
            self.routes.append(replace(route, source=rename(route.source), outcomes=outcomes))

    @property
    def is_vague(self) -> bool:
        """Whether some edge or route leads to a node that could not be worked out."""
        names = (name for edge in self.edges for name in (edge.source, edge.target))
        strangers = {*names, *(name for route in self.routes for name in route.targets)} - {START, END, *self.nodes}
        is_unnamed = bool(strangers) and any(UNNAMED in name for name in (*strangers, *self.nodes))
        return is_unnamed or any(route.guessed and not route.outcomes for route in self.routes)

    def with_role(self, *roles: Role) -> list[Node]:
        """The nodes with a role that the run can reach."""
        return [node for node in self.nodes.values() if node.role in roles and node.name in self.reached]

    @cached_property
    def successors(self) -> dict[str, list[str]]:
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for edge in self.edges:
            found[edge.source][edge.target] = None
        for route in self.routes:
            found[route.source].update(dict.fromkeys(route.targets))
        return defaultdict(list, {name: list(targets) for name, targets in found.items()})

    def predecessors(self, name: str) -> list[str]:
        return [source for source, targets in self.successors.items() if name in targets]

    def after(self, name: str, avoiding: Collection[str] = ()) -> list[str]:
        """The nodes that can follow one, the nearest first."""
        return _closure(self.successors, name, avoiding)

    @cached_property
    def starts(self) -> list[str]:
        """START, or with no entry point the nodes that nothing leads to."""
        if self.successors[START]:
            return [START]
        return [name for name in self.nodes if not self.predecessors(name)]

    @cached_property
    def reached(self) -> set[str]:
        return {name for start in self.starts for name in (start, *self.after(start))}

    @cached_property
    def steps(self) -> dict[str, int]:
        """The earliest step in which each node that is reached can run."""
        steps = dict.fromkeys(self.starts, 0)
        for name in (pending := list(steps)):
            fresh = [target for target in self.successors[name] if target not in steps]
            steps |= dict.fromkeys(fresh, steps[name] + 1)
            pending.extend(fresh)
        return steps

    @cached_property
    def forward(self) -> dict[str, list[str]]:
        """The successors, without the edges that loop back."""
        found: dict[str, list[str]] = defaultdict(list)
        path = [("", iter(self.starts))]
        visited = set()
        while path:
            name, targets = path[-1]
            target = next(targets, None)
            if target is None:
                path.pop()
            elif all(target != earlier for earlier, _ in path):
                found[name].append(target)
                if target not in visited:
                    visited.add(target)
                    path.append((target, iter(self.successors[target])))
        return found

    @cached_property
    def later(self) -> dict[str, set[str]]:
        return defaultdict(set, {name: set(_closure(self.forward, name, ())) for name in self.nodes})

    @cached_property
    def abreast(self) -> set[frozenset[str]]:
        """Pairs of nodes that can run in the same step, with neither leading to the other."""
        pairs = list(dict.fromkeys(pair for name in sorted(self.reached) for pair in self._started_together(name)))
        known, work = set(pairs), 0
        for first, second in pairs:
            for pair in product(self.forward[first], self.forward[second]):
                work += 1
                if pair[0] != pair[1] and pair not in known and work < MOST_PAIRS:
                    known.add(pair)
                    pairs.append(pair)
            if work >= MOST_PAIRS:
                break
        return {
            frozenset((a, b))
            for a, b in pairs
            if END not in (a, b) and a != b and a not in self.later[b] and b not in self.later[a]
        }

    def _started_together(self, name: str) -> Iterable[tuple[str, str]]:
        plain = [edge.target for edge in self.edges if edge.source == name]
        routes = [route for route in self.routes if route.source == name]
        yield from combinations(plain, 2)
        for route in routes:
            yield from product(plain, route.targets)
            for outcome in route.outcomes:
                yield from combinations(dict.fromkeys(hop.target for hop in outcome), 2)
        for first, second in combinations(routes, 2):
            yield from product(first.targets, second.targets)

    def parallel(self, role: Role) -> list[Node]:
        """The nodes of a role that run beside another of that role, or beside copies of themselves."""
        nodes = self.with_role(role)
        names = {node.name for node in nodes}
        paired = {name for pair in self.abreast if pair <= names for name in pair}
        return [node for node in nodes if node.name in paired or node.repeated]

    def join_of(self, branches: list[Node], before: Collection[str]) -> str | None:
        """The first node that all the branches lead to, without passing any of `before`."""
        reachable = [_closure(self.forward, node.name, before) for node in branches]
        common = [name for name in reachable[0] if name in self.nodes and all(name in each for each in reachable)]
        return min(common, key=lambda name: -len(self.predecessors(name)), default=None)

    def site_of_edge_into(self, name: str) -> Site:
        sites = [edge.site for edge in self.edges if edge.target == name]
        sites += [route.site for route in self.routes if name in route.targets]
        return sites[0] if sites else self.builder.site


def _closure(successors: dict[str, list[str]], start: str, avoiding: Collection[str]) -> list[str]:
    found = [name for name in successors.get(start, ()) if name not in avoiding]
    known = set(found)
    for name in found:
        for target in successors.get(name, ()):
            if target not in known and target not in avoiding:
                known.add(target)
                found.append(target)
    return found
