"""Where a router, or a node that returns a `Command`, can send the run."""

from collections.abc import Collection as Names
from dataclasses import dataclass

from courtroom.analysis.program.flow import origins
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Call, Loop
from courtroom.analysis.program.values import Choice, Collection, Const, Table, Value
from courtroom.assignments.auditor.code.wiring import END, UNNAMED, node_name, node_names


@dataclass(frozen=True)
class Hop:
    target: str
    payload: Value | None = None  # What a `Send` hands over.
    repeated: bool = False  # Sent once for each of an unknown number of items.


@dataclass(frozen=True)
class Route:
    source: str
    outcomes: tuple[tuple[Hop, ...], ...]  # The hops of one outcome are taken together.
    tests: tuple[Value, ...]  # What decides between outcomes, or drops a hop from one.
    site: Site
    title: str
    guessed: bool = False  # Some answer of the router could not be worked out.
    refused: bool = False  # Its path map is in a form that LangGraph rejects.

    @property
    def hops(self) -> list[Hop]:
        return [hop for outcome in self.outcomes for hop in outcome]

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(hop.target for hop in self.hops))


def route(source: str, answer: Value, path_map: Value | None, nodes: Names[str], site: Site, title: str) -> Route:
    """The route of a router that returns `answer`."""
    mapping = _mapping(path_map)
    outcomes, guessed = [], False
    for option in answer.options:
        if isinstance(option, Const) and option.value is None:
            continue
        alternatives = option.items if isinstance(option, Collection) else [option]
        hops = [hop for one in alternatives for each in one.options for hop in _hops(each, mapping, nodes)]
        if any(hop.target == UNNAMED for hop in hops) and UNNAMED not in nodes:
            guessed = True
            hops = [hop for hop in hops if hop.target != UNNAMED]
            every = [tuple(map(Hop, targets)) for targets in mapping.values()]
            if not isinstance(option, Collection):
                outcomes.extend(every)
                continue
            hops.extend(hop for each in every for hop in each if hop.target != END)
        outcomes.append(tuple(hops))
    refused = isinstance(path_map, Table) and any(isinstance(one, Collection) for one in path_map.entries.values())
    return Route(source, tuple(outcomes), _tests(answer), site, title, guessed, refused)


def _mapping(path_map: Value | None) -> dict[str, list[str]]:
    if isinstance(path_map, Table):
        return {node_name(key): node_names(value) for key, value in path_map.pairs()}
    return {name: [name] for name in node_names(path_map) if name != UNNAMED}


def _hops(answer: Value, mapping: dict[str, list[str]], nodes: Names[str]) -> list[Hop]:
    if isinstance(answer, Call) and answer.method == "Send":
        repeated = any(loop.adds_doubt for loop in answer.frame.around(Loop))
        payload = answer.argument(1, "arg")
        return [Hop(name, payload, repeated) for name in node_names(answer.argument(0, "node"))]
    name = node_name(answer)
    if name not in mapping and name not in nodes and UNNAMED in name:
        name = UNNAMED
    return [Hop(target) for target in mapping.get(name, [name])]


def _tests(answer: Value) -> tuple[Value, ...]:
    """The conditions that the answer depends on. An answer that is itself unknown counts as one."""
    shape = origins(answer, stop=lambda one: not isinstance(one, Choice | Collection))
    computed = [one for one in shape if one.op not in ("", "library", "call", "text", "unknown")]
    computed += [one for one in shape if isinstance(one, Call) and one.method != "Send"]
    return tuple(dict.fromkeys([*(test for one in shape for test in one.tests), *computed]))
