"""The value of each kind of expression."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from tree_sitter import Node

from courtroom.analysis.program import definitions, loops, operators
from courtroom.analysis.program.imports import global_name
from courtroom.analysis.program.members import as_collection, item, member, seen
from courtroom.analysis.program.source import children, text_of
from courtroom.analysis.program.targets import assign
from courtroom.analysis.program.trace import Assigned, Condition, Guard, Loop
from courtroom.analysis.program.values import (
    NONE,
    UNKNOWN,
    Choice,
    Collection,
    Const,
    Opaque,
    Table,
    Value,
    either,
    literal,
)

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

_ESCAPE = re.compile(r"\\([nt\n\\'\"])")
_ESCAPED = {"n": "\n", "t": "\t", "\n": ""}


def anything(m: Machine, node: Node) -> Value:
    return Opaque("unknown", tuple(m.evaluate(child) for child in children(node)), m.site(node))


def _inner(m: Machine, node: Node) -> Value:
    return m.evaluate(next(iter(children(node)), None))


def _identifier(m: Machine, node: Node) -> Value:
    name = text_of(node)
    holder = m.scope.holder(name)
    return seen(m, holder.variables[name] if holder else global_name(m.scope.module, name))


def _number(m: Machine, node: Node) -> Value:
    try:
        return Const(int(text_of(node), 0) if node.type == "integer" else float(text_of(node)), m.site(node))
    except ValueError:
        return UNKNOWN


def _string(m: Machine, node: Node) -> Value:
    site = m.site(node)
    pieces = node.named_children
    prefix = text_of(pieces[0]).lower()
    parts: list[Value] = []
    for piece in pieces[1:-1]:
        if piece.type == "interpolation":
            parts.append(m.evaluate(piece.child_by_field_name("expression")))
            if m.exhaustive:
                m.evaluate(piece.child_by_field_name("format_specifier"))
            continue
        content = text_of(piece)
        if "\\" in content and "r" not in prefix:
            content = _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), content)
        parts.append(Const(content, site))
    return parts[0] if len(parts) == 1 and "f" not in prefix else operators.text(parts, site)


def _concatenated_string(m: Machine, node: Node) -> Value:
    return operators.text([m.evaluate(child) for child in children(node)], m.site(node))


def _collection(m: Machine, node: Node) -> Collection:
    found = Collection([], branch=m.frame.branch)
    for child in children(node):
        if child.type == "list_splat":
            spread = as_collection(_inner(m, child))
            found.add(spread.items)
            found.exact &= spread.exact
        else:
            found.add([m.evaluate(child)])
    return found


def _dictionary(m: Machine, node: Node) -> Value:
    table, written = Table(site=m.site(node)), []
    for child in children(node):
        if child.type == "pair":
            key, value = m.evaluate(child.child_by_field_name("key")), m.evaluate(child.child_by_field_name("value"))
            table.put(key, value)
            written.append(key)
        else:
            operators.update(table, _inner(m, child))
    table.written_keys = frozenset(key.value for key in written if isinstance(key, Const))
    return table


def _attribute(m: Machine, node: Node) -> Value:
    owner = m.evaluate(node.child_by_field_name("object"))
    return member(m, owner, text_of(node.child_by_field_name("attribute")), m.site(node))


def _subscript(m: Machine, node: Node) -> Value:
    first, *indices = children(node)
    owner = m.evaluate(first)
    if node.type == "generic_type":
        indices = list(children(indices[0]))
    if len(indices) == 1 and indices[0].type == "slice":
        return _slice(m, owner, indices[0])
    values = [m.evaluate(index) for index in indices]
    return item(m, owner, values[0] if len(values) == 1 else Collection(values), m.site(node))


def _slice(m: Machine, owner: Value, node: Node) -> Value:
    bounds: list[Value] = [NONE]
    for child in node.children:
        if child.type == ":":
            bounds.append(NONE)
        elif not child.is_extra:
            bounds[-1] = m.evaluate(child)
    if not isinstance(owner, Collection):
        return Opaque("slice", (owner,), m.site(node))
    start, stop = literal(bounds[0]), literal(bounds[1])
    is_known = len(bounds) == 2 and all(isinstance(bound, Const) for bound in bounds)
    if owner.exact and is_known and isinstance(start, int | None) and isinstance(stop, int | None):
        return Collection(owner.items[start:stop])
    return Collection(list(owner.items), exact=False, tests=owner.tests)


def _call(m: Machine, node: Node) -> Value:
    callee = m.evaluate(node.child_by_field_name("function"))
    arguments = node.child_by_field_name("arguments")
    args: list[Value] = []
    keywords: dict[str, Value] = {}
    for child in [arguments] if arguments and arguments.type == "generator_expression" else children(arguments):
        kind = child.type
        if kind == "keyword_argument":
            keywords[text_of(child.child_by_field_name("name"))] = m.evaluate(child.child_by_field_name("value"))
        elif kind == "list_splat":
            args.extend(as_collection(_inner(m, child)).items)
        elif kind == "dictionary_splat":
            keywords.update(operators.spread_keywords(_inner(m, child)))
        else:
            args.append(m.evaluate(child))
    return m.call(callee, tuple(args), keywords, m.site(node))


def _binary_operator(m: Machine, node: Node) -> Value:
    # A long sum of strings leans left: walking down it in a loop keeps it from counting as deep.
    chain = [node]
    while (left := chain[-1].child_by_field_name("left")) and left.type == "binary_operator":
        chain.append(left)
    value = m.evaluate(left)
    for link in reversed(chain):
        right = m.evaluate(link.child_by_field_name("right"))
        value = operators.binary(text_of(link.child_by_field_name("operator")), value, right, m.site(link))
    return value


def _unary_operator(m: Machine, node: Node) -> Value:
    value = m.evaluate(node.child_by_field_name("argument"))
    if isinstance(held := literal(value), int | float) and text_of(node.child_by_field_name("operator")) == "-":
        return Const(-held)
    return Opaque("unknown", (value,), m.site(node))


def _not_operator(m: Machine, node: Node) -> Value:
    value = m.evaluate(node.child_by_field_name("argument"))
    known = operators.truth(value)
    return Opaque("not", (value,), m.site(node)) if known is None else Const(not known)


def _boolean_operator(m: Machine, node: Node) -> Value:
    is_or = text_of(node.child_by_field_name("operator")) == "or"
    left = m.evaluate(node.child_by_field_name("left"))
    known = None if m.exhaustive else operators.truth(left)
    if known is is_or:
        return left
    outside = m.frame
    if known is None:
        m.enter(Guard(left, not is_or, m.site(node)))
    right = m.evaluate(node.child_by_field_name("right"))
    m.frame = outside
    if known is not None or (literal(right) is True if is_or else operators.truth(right) is False):
        return right
    return Choice((left, right), (left,), m.site(node))


def _comparison_operator(m: Machine, node: Node) -> Value:
    operands = [m.evaluate(child) for child in children(node)]
    signs = [sign.type for sign in node.children_by_field_name("operators")]
    site = m.site(node)
    results = [operators.compare(*each, site) for each in zip(signs, operands, operands[1:], strict=False)]
    return either(results, site=site)


def _conditional_expression(m: Machine, node: Node) -> Value:
    when_true, condition, when_false = children(node)
    test = m.evaluate(condition)
    if not m.exhaustive and (known := operators.truth(test)) is not None:
        return m.evaluate(when_true if known else when_false)
    outside, site = m.frame, m.site(condition)
    m.record(Condition(test, site, outside))
    values = []
    for holds, side in ((True, when_true), (False, when_false)):
        m.enter(Guard(test, holds, site))
        values.append(m.evaluate(side))
        m.record(Assigned("", values[-1], m.site(node), m.frame))
        m.frame = outside
    return either(values, (test,))


def _assignment(m: Machine, node: Node) -> Value:
    if m.exhaustive:
        definitions.follow_calls_in(m, node.child_by_field_name("type"))
    right = node.child_by_field_name("right") or node.child_by_field_name("value")
    if right is None:
        return NONE
    value = m.evaluate(right)
    assign(m, node.child_by_field_name("left") or node.child_by_field_name("name"), value, m.site(node))
    return value


def _augmented_assignment(m: Machine, node: Node) -> Value:
    target = node.child_by_field_name("left")
    op = text_of(node.child_by_field_name("operator")).removesuffix("=")
    left, right = m.evaluate(target), m.evaluate(node.child_by_field_name("right"))
    value = operators.binary(op, left, right, m.site(node))
    if isinstance(value, Collection) and any(loop.adds_doubt for loop in m.frame.around(Loop)):
        value.exact = False  # It grows on every turn.
    assign(m, target, value, m.site(node))
    return value


def _yield(m: Machine, node: Node) -> Value:
    value = _inner(m, node)
    m.record(Assigned("", value, m.site(node), m.frame))
    if invocation := m.frame.invocation:
        spreads = any(child.type == "from" for child in node.children)
        invocation.yields.extend(as_collection(value).items if spreads else [value])
    return UNKNOWN


RULES: dict[str, Callable[[Machine, Node], Value]] = {
    "identifier": _identifier,
    "integer": _number,
    "float": _number,
    "true": lambda m, node: Const(True),
    "false": lambda m, node: Const(False),
    "none": lambda m, node: NONE,
    "string": _string,
    "concatenated_string": _concatenated_string,
    "dictionary": _dictionary,
    "attribute": _attribute,
    "subscript": _subscript,
    "generic_type": _subscript,
    "call": _call,
    "binary_operator": _binary_operator,
    "unary_operator": _unary_operator,
    "not_operator": _not_operator,
    "boolean_operator": _boolean_operator,
    "comparison_operator": _comparison_operator,
    "conditional_expression": _conditional_expression,
    "assignment": _assignment,
    "named_expression": _assignment,
    "augmented_assignment": _augmented_assignment,
    "yield": _yield,
    "lambda": definitions.function,
    **dict.fromkeys(("parenthesized_expression", "await", "type"), _inner),
    **dict.fromkeys(("list", "tuple", "set", "expression_list"), _collection),
    **dict.fromkeys(
        ("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"),
        loops.comprehension,
    ),
}
