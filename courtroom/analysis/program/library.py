"""What built-in and library functions return, as far as wiring and data flow depend on it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from courtroom.analysis.program import containers, data_files, iterables
from courtroom.analysis.program.members import as_collection, bind, element, item, member, store
from courtroom.analysis.program.operators import spread_keywords, truth
from courtroom.analysis.program.trace import Call, Reference, Wrapped
from courtroom.analysis.program.values import (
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
    string,
)

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

SUPER = Opaque("library", name="super")
_RUNS = ("invoke", "ainvoke", "run", "func")
_MODEL_CONSTRUCTORS = ("model_validate", "parse_obj", "model_construct")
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
        return iterables.mapped(m, call)
    if method == "result" and not call.args and not isinstance(receiver, Opaque):  # Of a future.
        return receiver
    if method in ("copy", "model_copy") and not call.parts[1:] and receiver.op == "input":
        return receiver
    if method in _MODEL_CONSTRUCTORS and isinstance(receiver, Class):
        fields = call.argument(0) or Table(dict(call.keywords.items()))
        return m.call(receiver, (), spread_keywords(fields), call.where) if isinstance(fields, Table) else None
    if method == "__subclasses__" and isinstance(receiver, Class):
        return Collection([one for one in m.classes if receiver in one.bases])
    if method == "_replace":
        return _replaced(m, receiver, call)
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
    if maker.name in ("tenacity.Retrying", "tenacity.AsyncRetrying"):
        return _call_within(m, maker, first, Call(first, call.args[1:], call.keywords, call.where, m.frame))
    if maker.name == "operator.attrgetter" and (name := string(field)):
        return member(m, first, name, call.where)
    return item(m, first, field, call.where) if maker.name == "operator.itemgetter" and field else None


def _wraps(m: Machine, call: Call) -> Value:
    """`wraps(original)(wrapper)` gives the wrapper the original's name, and calls neither."""
    if not isinstance(call.callee, Call) or not call.args:
        return call
    original, wrapper = call.callee.argument(0), call.args[0]
    if isinstance(original, Function) and isinstance(wrapper, Function):
        wrapper.title = original.title
    return wrapper


def _call_within(m: Machine, wrapper: Value, function: Value, call: Call) -> Value:
    outside = m.frame
    m.enter(Wrapped(wrapper))
    value = m.call(function, call.args, call.keywords, call.where)
    m.frame = outside
    return value


def _execute(m: Machine, call: Call) -> Value | None:
    position = _EXECUTORS[call.method]
    given = call.argument(position)
    if given is None or isinstance(given, Collection | Table | Const) or given.op == "text":
        return None  # Data, so it is another method of that name.
    return m.call(given, call.args[position + 1 :], call.keywords, call.where)


def _thread(m: Machine, call: Call) -> None:
    if target := call.keywords.get("target"):
        m.call(target, tuple(as_collection(call.keywords.get("args", Collection([]))).items), {}, call.where)


def _replaced(m: Machine, given: Value, call: Call) -> Value | None:
    """A copy of a record, with some fields changed."""
    record = next((one for one in given.options if isinstance(one, Instance)), None)
    if record is None:
        return None
    kept = {name: member(m, given, name, call.where) for name in record.attributes}
    return Instance(record.cls, m.frame, call.where, kept | call.keywords, record.parts)


def _bool(m: Machine, call: Call) -> Value | None:
    known = truth(call.argument(0) or NONE)
    return None if known is None else Const(known)


def _isinstance(m: Machine, call: Call) -> Value | None:
    """Decided only between the student's own objects and classes."""
    value, kind = call.argument(0), call.argument(1)
    if isinstance(value, Instance) and isinstance(kind, Class) and not kind.has_base("Protocol"):
        return Const(kind in value.cls.lineage)
    return None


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
    m.record(Reference("import", dotted, call.where, m.frame))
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
    **iterables.FUNCTIONS,
    "str": _str,
    "bool": _bool,
    "isinstance": _isinstance,
    "getattr": _getattr,
    "setattr": _setattr,
    "super": _super,
    "globals": lambda m, call: Table(dict(m.scope.module.scope.variables.items())),
    "dataclasses.replace": lambda m, call: _replaced(m, call.argument(0) or NONE, call),
    "functools.partial": lambda m, call: Bound(call.args[0], call.args[1:], call.keywords) if call.args else None,
    "functools.wraps": _wraps,
    "threading.Thread": _thread,
    "typing.cast": lambda m, call: call.argument(1),
    **dict.fromkeys(data_files.LOADERS, data_files.loaded),
    **dict.fromkeys(("__import__", "importlib.import_module"), _import_module),
    **dict.fromkeys(("asyncio.run", "asyncio.wait_for", "asyncio.create_task"), _first_argument),
    **dict.fromkeys(("copy.copy", "copy.deepcopy", "types.MappingProxyType"), _first_argument),
    **dict.fromkeys(("textwrap.dedent", "inspect.cleandoc", "functools.update_wrapper"), _first_argument),
}
