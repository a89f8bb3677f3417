"""Functions, classes and their decorators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from courtroom.analysis.program.scope import Scope
from courtroom.analysis.program.source import Site, children, parse, text_of
from courtroom.analysis.program.trace import Reference
from courtroom.analysis.program.values import (
    Bound,
    Class,
    Const,
    EnumMember,
    Field,
    Function,
    Instance,
    Opaque,
    Value,
    string,
)

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

# Decorators that change a function without handing it to a framework, which would call it.
_PASSIVE = (
    *("staticmethod", "classmethod", "property", "abc.", "contextlib.", "functools.", "typing", "pydantic."),
    *("langsmith.", "langchain", "tenacity.", "backoff.", "retry"),
)
# Bases that never call the methods of a subclass by themselves.
_INERT_BASES = ("abc.", "enum.", "typing", "pydantic", "ast.")


def define(m: Machine, node: Node) -> bool:
    definition = node.child_by_field_name("definition") or node
    decorators = [(_decorator(m, one), m.site(one)) for one in children(node) if one.type == "decorator"]
    value: Value = function(m, definition) if definition.type == "function_definition" else _class(m, definition)
    for decorator, site in reversed(decorators):
        value = _decorate(m, decorator, value, site)
    m.scope.assign(text_of(definition.child_by_field_name("name")), value)
    return True


def function(m: Machine, node: Node) -> Function:
    title = text_of(node.child_by_field_name("name")) or "lambda"
    made = Function(m.site(node), m.scope, title, f"{m.scope.module.name}.{title}")
    for parameter in children(node.child_by_field_name("parameters")):
        if default := parameter.child_by_field_name("value"):
            made.defaults[text_of(parameter.child_by_field_name("name"))] = m.evaluate(default)
        if m.exhaustive:
            follow_calls_in(m, parameter.child_by_field_name("type"))
    if m.exhaustive:
        follow_calls_in(m, node.child_by_field_name("return_type"))
    m.functions.append(made)
    return made


def follow_calls_in(m: Machine, annotation: Node | None) -> None:
    """As in `Annotated[int, Query()]`."""
    if "(" in text_of(annotation):
        m.evaluate(annotation)


def _decorator(m: Machine, node: Node) -> Value:
    """Its value. One with arguments goes by the name of what is called, as `role` in `@role("admin")`."""
    written = children(node)[0]
    value = m.evaluate(written)
    is_made_here = written.type == "call" and isinstance(value, Function | Instance)
    named = m.evaluate(written.child_by_field_name("function")) if is_made_here else value
    for option in named.options:
        if option.name:
            m.record(Reference("decorator", option.name, m.site(node), m.frame))
    return value


def _decorate(m: Machine, decorator: Value, target: Value, site: Site) -> Value:
    is_own = any(isinstance(option, Function | Bound | Class | Instance) for option in decorator.options)
    if is_own or decorator.name == "functools.wraps":
        decorated = m.call(decorator, (target,), {}, site)
        if isinstance(decorated, Function) and decorated is not target and decorated.scope.parent:
            decorated.name, target.name = target.name, ""  # A call by this name is now a call of the wrapper.
        if not isinstance(decorated, Opaque):
            return decorated
    if isinstance(target, Function | Class):
        target.wrappers += decorator.options
    if isinstance(target, Function) and not decorator.options[0].name.startswith(_PASSIVE):
        m.callbacks.append(target)
    return target


def _class(m: Machine, node: Node) -> Class:
    title = text_of(node.child_by_field_name("name"))
    arguments = children(node.child_by_field_name("superclasses"))
    bases = [one for one in arguments if one.type != "keyword_argument"]
    made = Class(m.site(node), title, f"{m.scope.module.name}.{title}", tuple(map(m.evaluate, bases)))
    outside = m.scope
    body = m.scope = Scope(outside)
    first_function = len(m.functions)
    for statement in children(node.child_by_field_name("body")):
        m.step(statement)
        _note_field(m, made, statement)
        if statement.type == "expression_statement" and statement.named_children[0].type == "string":
            body.variables.setdefault("__doc__", m.evaluate(statement.named_children[0]))
    m.scope = outside
    made.members = body.variables
    if made.is_enum:
        made.members = {name: _enum_member(name, value) for name, value in made.members.items()}
    methods = [one for one in m.functions[first_function:] if one.scope is body]
    for method in methods:
        method.owner, method.scope, method.name = made, outside, f"{made.name}.{method.title}"
        if not (method.has_wrapper("abstractmethod") or any(base.name.endswith(".Protocol") for base in made.bases)):
            m.methods[method.title][method.definition] = method
    m.classes.append(made)
    _announce(m, made, [one for one in arguments if one not in bases])
    for ancestor in (*made.lineage[1:], *made.foreign_bases):
        m.record(Reference("base_class", ancestor.name, made.definition, m.frame))
    if any("." in base.name and not base.name.startswith(_INERT_BASES) for base in made.foreign_bases):
        m.callbacks.extend(methods)
    return made


def _announce(m: Machine, made: Class, keywords: list[Node]) -> None:
    """Tell an ancestor of its new subclass, which is how a registry fills itself."""
    given = {text_of(one.child_by_field_name("name")): m.evaluate(one.child_by_field_name("value")) for one in keywords}
    if hook := next(filter(None, (one.members.get("__init_subclass__") for one in made.lineage[1:])), None):
        m.call(hook, (made,), given, made.definition)


def _enum_member(name: str, value: Value) -> Value:
    if isinstance(value, Const):
        return EnumMember(value.value, value.site, name)
    return EnumMember(name.lower(), value.site, name) if value.name == "enum.auto" else value


def _annotation(m: Machine, node: Node) -> Value:
    """An annotation's value, also where the whole of it stands in quotation marks."""
    value = m.evaluate(node)
    quoted = string(value) or ""
    if "[" not in quoted or (inner := parse("annotation.py", quoted)).problem:
        return value
    outside, m.source = m.source, inner
    value = m.evaluate(inner.root)
    m.source = outside
    return value


def _note_field(m: Machine, cls: Class, statement: Node) -> None:
    if statement.type != "expression_statement":
        return
    assignment = statement.named_children[0]
    if annotation := assignment.child_by_field_name("type"):
        name = text_of(assignment.child_by_field_name("left"))
        cls.own_fields[name] = Field(name, _annotation(m, annotation), m.scope.variables.get(name), m.site(assignment))
