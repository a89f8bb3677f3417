"""Calls: into the student's functions and classes, and out to libraries."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tree_sitter import Node

from courtroom.analysis.program import library
from courtroom.analysis.program.scope import Scope
from courtroom.analysis.program.source import Site, children, text_of
from courtroom.analysis.program.trace import Call, Guard, Invocation, Jump, Wrapped
from courtroom.analysis.program.values import (
    NONE,
    UNKNOWN,
    Bound,
    Choice,
    Class,
    Collection,
    Const,
    Function,
    Instance,
    Opaque,
    Table,
    Value,
    either,
    function_of,
    literal,
)

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

# In one trace a function is followed this many times, and more often only while it has cost little.
FREE_VISITS = 4
ALLOWANCE = 1200
# A function, with those that it is given or has captured: a decorator's wrapper does other work around each function.
Task = tuple[Site, ...]


@dataclass
class Spent:
    visits: int = 0
    steps: int = 0
    last_result: Value = UNKNOWN

    @property
    def is_used_up(self) -> bool:
        return self.visits >= FREE_VISITS and self.steps > ALLOWANCE


def call(m: Machine, callee: Value, args: tuple[Value, ...], keywords: dict[str, Value], site: Site) -> Value:
    if isinstance(callee, Choice):
        options = [one for one in callee.options if not isinstance(one, Const) and one is not UNKNOWN] or [UNKNOWN]
        return either([m.call(option, args, keywords, site) for option in options], callee.tests)
    if isinstance(callee, Bound):
        return m.call(callee.function, callee.args + args, callee.keywords | keywords, site)
    if isinstance(callee, Instance) and (method := callee.cls.find("__call__")):
        return m.call(method, (callee, *args), keywords, site)
    event = Call(callee, args, keywords, site, m.frame)
    m.record(event)
    if isinstance(callee, Function):
        return _invoke(m, callee, event)
    if isinstance(callee, Class):
        return _construct(m, callee, event)
    if callee.op == "unread":
        return Opaque("unread", event.parts[1:], site, callee.name)
    return library.result_of(m, event)


def _construct(m: Machine, cls: Class, event: Call) -> Value:
    if cls.is_enum and event.args:
        return event.args[0]
    made = Instance(cls, m.frame, event.where)
    if finalise := cls.find("__del__"):
        m.callbacks.append(Bound(finalise, (made,)))
    if initialise := cls.find("__init__"):
        m.call(initialise, (made, *event.args), event.keywords, event.where)
        return made
    fields = list(cls.fields)
    made.attributes = dict(zip(fields, event.args, strict=False)) | event.keywords
    spread = made.attributes.pop("**", None)
    made.parts = (*event.args[len(fields) :], *([spread] if spread else []))
    if finish := cls.find("__post_init__"):
        m.call(finish, (made,), {}, event.where)
    return made


def _task(function: Function, event: Call) -> Task:
    captured = function.scope.variables.values() if function.scope.parent else ()
    helpers = (function_of(one) for one in (*event.parts[1:], *captured) if isinstance(one, (Function, Bound)))
    return (function.definition, *(one.definition for one in helpers if one))


def _invoke(m: Machine, function: Function, event: Call) -> Value:
    definition = function.definition
    task = _task(function, event)
    spent, spent_in_all = m.spent[task], m.spent_in_all[task]
    # Two wrappers of one kind may stand around a function, so a closure may rightly be active twice.
    is_recursive = m.active.count(task) > (function.scope.parent is not None)
    is_rationed = m.is_thrifty and spent_in_all.is_used_up and not spent.is_used_up
    if is_recursive or is_rationed or spent.is_used_up:
        m.trace.is_partial |= is_rationed
        return Opaque("unknown", (spent_in_all.last_result, *event.parts[1:]), event.where)
    spent.visits += 1
    spent_in_all.visits += 1
    m.entered.add(definition)
    m.active.append(task)
    outside, start = (m.scope, m.source, m.frame, m.exits), m.steps
    m.scope, m.source, m.exits = Scope(function.scope), definition.source, []
    for wrapper in function.wrappers:
        m.enter(Wrapped(wrapper))
    invocation = m.enter(Invocation(function))
    _bind_parameters(m, function, event)
    body = definition.node.child_by_field_name("body")
    if definition.node.type == "lambda":
        invocation.returns.append(Jump("return", definition, m.frame, m.evaluate(body)))
        m.record(invocation.returns[0])
    elif m.execute(body):
        invocation.returns.append(Jump("return", definition, m.frame))
    m.scope, m.source, m.frame, m.exits = outside
    m.active.pop()
    spent.steps += m.steps - start
    spent_in_all.steps += m.steps - start
    spent_in_all.last_result = _result(invocation)
    return spent_in_all.last_result


def _result(invocation: Invocation) -> Value:
    function = invocation.function
    if invocation.yields:
        is_manager = function.has_wrapper("contextmanager")
        return either(invocation.yields) if is_manager else Collection(invocation.yields, exact=False)
    if len(invocation.returns) == 1:
        return invocation.returns[0].value
    frames = (frame for jump in invocation.returns for frame in jump.frame.since(invocation))
    tests = dict.fromkeys(frame.test for frame in frames if isinstance(frame, Guard))
    name = function.definition.node.child_by_field_name("name")
    return either(
        (jump.value for jump in invocation.returns), tuple(tests), name and Site(function.definition.source, name)
    )


def _bind_parameters(m: Machine, function: Function, event: Call) -> None:
    args, keywords = list(event.args), dict(event.keywords)
    variables = m.scope.variables
    for parameter in children(function.definition.node.child_by_field_name("parameters")):
        target = parameter.child_by_field_name("name") or parameter
        if target.type == "typed_parameter":
            target = target.named_children[0]
        name = text_of(target).lstrip("*")
        if target.type == "list_splat_pattern":
            variables[name], args = Collection(args), []
        elif target.type == "dictionary_splat_pattern":
            variables[name] = Table(dict(keywords.items()))
        elif target.type == "identifier":
            given = args.pop(0) if args else keywords.pop(name, None)
            variables[name] = given or _not_given(m, function, parameter, name, event)
    if function.owner and event.args:
        variables["super"] = Bound(library.SUPER, (function.owner, event.args[0]))


def _not_given(m: Machine, function: Function, parameter: Node, name: str, event: Call) -> Value:
    default, spread = function.defaults.get(name), event.keywords.get("**")
    if spread is not None:
        return either((Opaque("item", (spread,), key=name), *([default] if default else [])))
    # Whoever calls an entry point may give what is optional, and a framework fills in every parameter.
    is_switch = default is NONE or (event.where == function.definition and isinstance(literal(default), bool))
    if default is not None and not (len(m.active) == 1 and (function.wrappers or is_switch)):
        return default
    annotation = _declared_class(m.evaluate(parameter.child_by_field_name("type")))
    is_library_class = annotation.op in ("library", "member") and "." in annotation.name
    kind = annotation.name if is_library_class and not annotation.name.startswith("typing") else ""
    given = Opaque("input", site=m.site(parameter), name=kind)
    return either((default, given)) if default else given


def _declared_class(annotation: Value) -> Value:
    """The `Session` of `Annotated[Session, ...]`, `Optional[Session]` and `Session | None`."""
    if annotation.op == "|" and annotation.parts[1] is NONE:
        return annotation.parts[0]
    if annotation.op == "item" and annotation.name.endswith((".Annotated", ".Optional")):
        inner = annotation.parts[1]
        return inner.items[0] if isinstance(inner, Collection) and inner.items else inner
    return annotation
