"""The nodes, edges and routers that a program gives to each graph builder."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise, product

from courtroom.analysis.program.flow import receivers, template
from courtroom.analysis.program.members import as_collection
from courtroom.analysis.program.operators import truth
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Call, Guard, Loop, Trace
from courtroom.analysis.program.values import NONE, UNKNOWN, Collection, Const, Function, Instance, Value, function_of

START, END, UNNAMED = "START", "END", "…"
MOST_CALLS = 600
MOST_FLAGS = 3
_TERMINALS = {"__start__": START, "__end__": END}
_GRAPH_CLASSES = ("StateGraph", "MessageGraph", "Graph")
_METHODS = {"add_node", "add_edge", "add_conditional_edges", "add_sequence"}
_METHODS |= {"set_entry_point", "set_finish_point", "set_conditional_entry_point"}


@dataclass(frozen=True)
class Registration:
    name: str
    action: Value
    site: Site
    repeated: bool = False  # Added in a loop over unknown items, so that it stands for several nodes.
    retries: bool = False


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    site: Site
    refused: bool = False  # Written in a form that LangGraph rejects.


@dataclass(frozen=True)
class Router:
    source: str
    function: Value
    path_map: Value | None
    site: Site


@dataclass(eq=False)
class Builder:
    value: Call | Instance
    site: Site
    calls: list[Call] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # Unreadable files that it is handed to, which may wire it further.

    @property
    def schema(self) -> Value | None:
        if isinstance(self.value, Call):
            return self.value.argument(0, "state_schema")
        return next(iter(self.value.ingredients()), None)

    @property
    def engine(self) -> Site | None:
        """The class of a home-made graph, which stands in for LangGraph's."""
        if isinstance(self.value, Call) or any("langgraph" in base.name for base in self.value.cls.foreign_bases):
            return None
        return self.value.cls.definition

    @property
    def is_home_made(self) -> bool:
        return self.engine is not None

    def variants(self) -> list["Wiring"]:
        """The wiring for each setting of the flags that it depends on."""
        settled = {guard.test for guard in self.value.frame.around(Guard)}
        guards = [[one for one in call.frame.around(Guard) if one.test not in settled] for call in self.calls]
        flags = list({guard.test: None for each in guards for guard in each})[:MOST_FLAGS]
        wirings = []
        for answers in product((True, False), repeat=len(flags)):
            setting = dict(zip(flags, answers, strict=True))
            taken = [all(setting.get(one.test, one.holds) == one.holds for one in each) for each in guards]
            wirings.append(Wiring(call for call, is_taken in zip(self.calls, taken, strict=True) if is_taken))
        return wirings


def builders_in(traces: Iterable[Trace]) -> dict[Value, Builder]:
    found: dict[Value, Builder] = {}
    for call in (call for trace in traces for call in trace.calls):
        if call.method in _GRAPH_CLASSES and _makes_graph(call):
            found.setdefault(call, Builder(call, call.where))
        elif call.method in _METHODS and (wired := _wiring_call(call)):
            for root in receivers(wired.parts[0]):
                if isinstance(root, Instance) and root.site and _is_graph_class(root):
                    found.setdefault(root, Builder(root, root.site))
                if root in found and len(found[root].calls) < MOST_CALLS:
                    found[root].calls.append(wired)
        elif call.callee.op == "unread":
            for builder in filter(None, map(found.get, call.args)):
                builder.unread.append(call.callee.name)
    return found


def _makes_graph(call: Call) -> bool:
    is_graph = call.method != "Graph" or "langgraph" in call.name
    return is_graph and call.callee.op in ("library", "member", "item")


def _is_graph_class(instance: Instance) -> bool:
    if instance.cls.has_base(".StateGraph"):
        return True
    return all(instance.cls.find(method) for method in ("add_node", "add_edge")) and any(
        instance.cls.find(method) for method in ("compile", "invoke", "run")
    )


def _wiring_call(call: Call) -> Call | None:
    """The call if it wires a graph. That of a home-made builder is restated as a library's would be."""
    if call.receiver is not None:
        return call
    if isinstance(call.callee, Function) and call.callee.owner and call.args:
        restated = Call(call.callee, call.args[1:], call.keywords, call.where, call.frame)
        restated.parts = (call.args[0],)
        return restated
    return None


def node_name(value: Value) -> str:
    if value.op in ("library", "member") and (last := value.name.rpartition(".")[2]) in (START, END):
        return last
    name = template(value, UNNAMED)
    return _TERMINALS.get(name, name)


def node_names(value: Value | None) -> list[str]:
    """The nodes meant by a name, by one of several names, or by a list of them."""
    options = value.options if value else ()
    items = (one for option in options for one in (option.items if isinstance(option, Collection) else [option]))
    return list(dict.fromkeys(node_name(option) for one in items for option in one.options))


class Wiring:
    def __init__(self, calls: Iterable[Call]) -> None:
        self.nodes: dict[str, Registration] = {}
        self.edges: list[Edge] = []
        self.routers: list[Router] = []
        for call in calls:
            self._apply(call)

    def _apply(self, call: Call) -> None:
        first = call.argument(0, "node", "start_key", "source", "key", "path", "nodes", "name") or UNKNOWN
        match call.method:
            case "add_node":
                self._add_node(call, first, call.argument(1, "action", "func", "fn"))
            case "add_sequence":
                steps = [
                    as_collection(one).items if isinstance(one, Collection) else [one]
                    for one in as_collection(first).items
                ]
                names = [self._add_node(call, step[0], step[1] if step[1:] else None) for step in steps if step]
                self.edges.extend(Edge(source, target, call.where) for source, target in pairwise(names))
            case "add_edge":
                self._add_edges(call, first, call.argument(1, "end_key", "target"))
            case "set_entry_point":
                self._add_edges(call, Const(START), first)
            case "set_finish_point":
                self._add_edges(call, first, Const(END))
            case "set_conditional_entry_point":
                self.routers.append(Router(START, first, call.argument(1, "path_map"), call.where))
            case _:
                function, path_map = call.argument(1, "path", "condition") or UNKNOWN, call.argument(2, "path_map")
                self.routers.extend(Router(source, function, path_map, call.where) for source in node_names(first))

    def _add_node(self, call: Call, first: Value, action: Value | None) -> str:
        function = function_of(first)
        names = node_names(first) if action else [function.title if function else first.key or UNNAMED]
        in_open_loop = any(loop.adds_doubt for loop in call.frame.around(Loop))
        retries = any(truth(call.keywords.get(name, NONE)) is not False for name in ("retry", "retry_policy"))
        for name in (one for one in names if one not in (START, END)):
            self.nodes[name] = Registration(
                name, action or first, call.where, in_open_loop and UNNAMED in name, retries
            )
        return names[0] if names else UNNAMED

    def _add_edges(self, call: Call, sources: Value, targets: Value | None) -> None:
        refused = isinstance(targets, Collection)
        pairs = product(node_names(sources), node_names(targets))
        self.edges.extend(Edge(source, target, call.where, refused) for source, target in pairs)
