"""What built-in and library functions return, as far as wiring and data flow depend on it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from courtroom.detectives.program import containers, data_files
from courtroom.detectives.program.members import as_collection, bind, element, item, member, store
from courtroom.detectives.program.operators import update
from courtroom.detectives.program.trace import Call, Wrapped
from courtroom.detectives.program.values import (
    NONE,
    Bound,
    Class,
    Collection,
    Const,
    Function,
    Instance,
    Opaque,
    Table,
    Value,
    function_of,
    literal,
    string,
)

if TYPE_CHECKING:
    from courtroom.detectives.program.machine import Machine

SUPER = Opaque("library", name="super")
LONGEST_RANGE = 50
_RUNS = ("invoke", "ainvoke", "run", "func")
# Methods that call a function now, and the position of that function among their arguments.
_EXECUTORS = {"submit": 0, "to_thread": 0, "run_sync": 0, "run_in_executor": 1}


def result_of(m: Machine, call: Call) -> Value:
    rule = _FUNCTIONS.get(call.name) or (_method if call.receiver else _wrapped_function)
    value = rule(m, call)
    if value is not None:
        return value
    if call.receiver is None or call.name:
        _hand_over(m, call)
    return call


def _hand_over(m: Machine, call: Call) -> None:
    """A library that is given a function may call it: a sort key at once, anything else at a time of its own."""
    for argument in call.parts[1:]:
        if isinstance(argument, Const | Opaque):
            continue
        inner = argument.ingredients() if isinstance(argument, Collection | Table) else argument.options
        for value in inner:
            if isinstance(value, Function | Bound | Instance) and function_of(value):
                if value is call.keywords.get("key") and call.args:
                    m.call(value, (element(call.args[0]),), {}, call.where)
                else:
                    m.callbacks.append(value)


def _method(m: Machine, call: Call) -> Value | None:
    receiver, method = call.receiver or NONE, call.method
    if (value := containers.method_result(m, receiver, call)) is not None:
        return value
    if method in _EXECUTORS:
        return _execute(m, call)
    if method == "map" and len(call.args) > 1:
        return _map(m, call)
    if method == "result" and not call.args and not isinstance(receiver, Opaque):  # Of a future.
        return receiver
    if method in _RUNS and (function := _runnable(receiver)):
        given = call.argument(0)
        if isinstance(given, Table) and isinstance(receiver, Function):  # A tool takes its arguments as a dict.
            return m.call(function, (), {str(key): value for key, value in given.entries.items()}, call.where)
        return _call_within(m, receiver, function, call)
    if method == "get" and call.args and "." not in receiver.name:
        return item(m, receiver, call.args[0], call.where, call.argument(1))
    if method == "get" and (key := string(call.argument(0))):
        call.key = key
    if not call.name:
        _hand_over(m, call)
    return None


def _runnable(value: Value) -> Value | None:
    """The student's function that a library wraps, as `tool(f)`, `RunnableLambda(f)` and `retry()(f)` do."""
    while isinstance(value, Call) and value.receiver and value.method in ("with_config", "with_retry"):
        value = value.receiver
    if isinstance(value, Call) and len(value.args) == 1 and not value.method.startswith(("add_", "with_", "bind")):
        return value.args[0] if function_of(value.args[0]) else None
    return value if isinstance(value, Function) else None


def _wrapped_function(m: Machine, call: Call) -> Value | None:
    if function := _runnable(call.callee):
        return _call_within(m, call.callee, function, call)
    if isinstance(call.callee, Call) and call.args:
        return _made_function(m, call.callee, call)
    return _execute(m, call) if call.method in _EXECUTORS else None


def _made_function(m: Machine, maker: Call, call: Call) -> Value | None:
    """The call of something that a library has made."""
    first, field = call.args[0], maker.argument(0)
    if maker.name == "functools.wraps":
        return first
    if maker.name in ("tenacity.Retrying", "tenacity.AsyncRetrying"):
        return _call_within(m, maker, first, Call(first, call.args[1:], call.keywords, call.where, m.frame))
    if maker.name == "operator.attrgetter" and (name := string(field)):
        return member(m, first, name, call.where)
    return item(m, first, field, call.where) if maker.name == "operator.itemgetter" and field else None


def _call_within(m: Machine, wrapper: Value, function: Value, call: Call) -> Value:
    outside = m.frame
    m.enter(Wrapped(wrapper))
    value = m.call(function, call.args, call.keywords, call.where)
    m.frame = outside
    return value


def _execute(m: Machine, call: Call) -> Value | None:
    position = _EXECUTORS[call.method]
    if position >= len(call.args):
        return None
    return m.call(call.args[position], call.args[position + 1 :], call.keywords, call.where)


def _thread(m: Machine, call: Call) -> None:
    if target := call.keywords.get("target"):
        m.call(target, tuple(as_collection(call.keywords.get("args", Collection([]))).items), {}, call.where)


def _map(m: Machine, call: Call) -> Value | None:
    if len(call.args) < 2:
        return None
    rows = _zipped(call.args[1:])
    results = [m.call(call.args[0], tuple(as_collection(row).items), {}, call.where) for row in rows.items]
    return Collection(results, rows.exact)


def _reduce(m: Machine, call: Call) -> Value | None:
    steps = as_collection(call.argument(1) or NONE)
    if len(call.args) != 3 or not steps.exact:
        return None
    value = call.args[2]
    for step in steps.items:
        value = m.call(call.args[0], (value, step), {}, call.where)
    return value


def _zipped(args: tuple[Value, ...]) -> Collection:
    columns = [as_collection(one) for one in args]
    if all(column.exact for column in columns):
        return Collection([Collection(list(row)) for row in zip(*(column.items for column in columns), strict=False)])
    return Collection([Collection([element(column) for column in columns])], exact=False)


def _enumerate(m: Machine, call: Call) -> Value:
    source = as_collection(call.argument(0) or NONE)
    start = literal(call.argument(1, "start") or Const(0))
    if source.exact and isinstance(start, int):
        return Collection([Collection([Const(index), one]) for index, one in enumerate(source.items, start)])
    return Collection([Collection([call, element(source)])], exact=False)


def _pairwise(m: Machine, call: Call) -> Value | None:
    source = as_collection(call.argument(0) or NONE)
    return _zipped((source, Collection(source.items[1:]))) if source.exact else None


def _product(m: Machine, call: Call) -> Value | None:
    if len(call.args) != 2:
        return None
    first, second = map(as_collection, call.args)
    pairs = Collection([], first.exact and second.exact)
    pairs.add(Collection([a, b]) for a in first.items[:LONGEST_RANGE] for b in second.items[:LONGEST_RANGE])
    return pairs


def _range(m: Machine, call: Call) -> Value | None:
    """Only a range over positions is listed. Any other counts attempts or repeats, and one turn shows them all."""
    bounds = [held for one in call.args if isinstance(held := literal(one), int) and abs(held) <= LONGEST_RANGE]
    if 0 < len(bounds) == len(call.args) <= 2 and re.search(r"\blen\b", call.where.code):
        return Collection([Const(index) for index in range(*bounds)])
    return None


def _len(m: Machine, call: Call) -> Value | None:
    source = call.argument(0)
    return Const(len(source.items)) if isinstance(source, Collection) and source.exact and source.items else None


def _listed(m: Machine, call: Call) -> Value | None:
    source = call.argument(0) or Collection([])
    if isinstance(source, Opaque):
        return None
    items = as_collection(source)
    keeps_order = call.name in ("list", "tuple") or all(isinstance(one, Const) for one in items.items)
    return Collection(list(items.items), items.exact and keeps_order, m.frame.branch, items.tests)


def _dict(m: Machine, call: Call) -> Value:
    table = Table(site=call.where)
    source = call.argument(0)
    if isinstance(source, Collection):
        for pair in source.items:
            table.put(item(m, pair, Const(0), call.where), item(m, pair, Const(1), call.where))
    elif source is not None:
        update(table, source)
    table.entries.update(call.keywords.items())
    return table


def _getattr(m: Machine, call: Call) -> Value | None:
    name = string(call.argument(1))
    return None if name is None else member(m, call.args[0], name, call.where)


def _setattr(m: Machine, call: Call) -> None:
    if len(call.args) == 3:
        store(m, call.args[0], call.args[1], call.args[2], call.where)


def _super(m: Machine, call: Call) -> Value | None:
    """An object that holds the inherited methods, bound to the same instance."""
    if call.callee is not SUPER or not isinstance(owner := call.args[0], Class):
        return None
    parent = Instance(Class(owner.definition, owner.title, owner.name, tuple(owner.foreign_bases)), m.frame)
    for ancestor in reversed(owner.lineage[1:]):
        for name, method in ancestor.members.items():
            if isinstance(method, Function) and not method.has_wrapper("property"):
                parent.attributes[name] = bind(m, method, call.args[1], call.where)
    if isinstance(instance := call.args[1], Instance):
        parent.parts = (instance,)
    return parent


def _import_module(m: Machine, call: Call) -> Value | None:
    if (dotted := string(call.argument(0, "name"))) is None:
        return None
    found = m.layout.resolve(dotted, m.source.path)
    if found is None:
        return Opaque("library", name=dotted)
    m.scope.module.imports.append(m.load(found.stem))
    return m.scope.module.imports[-1]


def _str(m: Machine, call: Call) -> Value | None:
    given = call.argument(0)
    return given if given and (string(given) is not None or given.op == "text") else None


def _first_argument(m: Machine, call: Call) -> Value | None:
    return call.argument(0)


_FUNCTIONS: dict[str, Callable[[Machine, Call], Value | None]] = {
    "zip": lambda m, call: _zipped(call.args),
    "map": _map,
    "enumerate": _enumerate,
    "range": _range,
    "len": _len,
    "dict": _dict,
    "str": _str,
    "getattr": _getattr,
    "setattr": _setattr,
    "super": _super,
    "globals": lambda m, call: Table(dict(m.scope.module.scope.variables.items())),
    "functools.reduce": _reduce,
    "itertools.pairwise": _pairwise,
    "itertools.product": _product,
    "collections.defaultdict": lambda m, call: Table(site=call.where),
    "collections.OrderedDict": _dict,
    "functools.partial": lambda m, call: Bound(call.args[0], call.args[1:], call.keywords) if call.args else None,
    "functools.wraps": lambda m, call: call,  # It copies a function's name, and never calls it.
    "threading.Thread": _thread,
    "typing.cast": lambda m, call: call.argument(1),
    "asyncio.gather": lambda m, call: Collection(list(call.args), exact=False),
    **dict.fromkeys(data_files.LOADERS, data_files.loaded),
    **dict.fromkeys(("__import__", "importlib.import_module"), _import_module),
    **dict.fromkeys(("list", "tuple", "set", "frozenset", "sorted"), _listed),
    **dict.fromkeys(
        ("asyncio.run", "asyncio.wait_for", "asyncio.create_task", "copy.copy", "copy.deepcopy", "textwrap.dedent"),
        _first_argument,
    ),
}
