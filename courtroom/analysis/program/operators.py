"""Operators and strings, worked out where their operands are known."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

from courtroom.analysis.program.members import as_collection
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.values import (
    MOST_TESTS,
    Bound,
    Class,
    Collection,
    Const,
    Function,
    Instance,
    Module,
    Opaque,
    Table,
    Value,
    either,
    number,
    string,
)

LONGEST_TEXT = 20_000
LARGEST_NUMBER = 10**6
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_ORDER: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OBJECTS = (Bound, Class, Collection, Function, Instance, Module, Table)


def truth(value: Value) -> bool | None:
    """Whether a value is true. An empty list stays undecided: code that we did not follow may have filled it."""
    answers = {_truth_of_one(option) for option in value.options}
    return answers.pop() if len(answers) == 1 else None


def _truth_of_one(value: Value) -> bool | None:
    if isinstance(value, Const):
        return bool(value.value)
    if isinstance(value, Collection):
        return True if value.exact and value.items else None
    return True if isinstance(value, Bound | Class | Function | Module) else None


def text(parts: Sequence[Value], site: Site) -> Value:
    """Pieces joined into one string."""
    pieces = [str(part.value) for part in parts if isinstance(part, Const)]
    if len(pieces) == len(parts) and sum(map(len, pieces)) < LONGEST_TEXT:
        longest = max(parts, key=lambda part: len(string(part) or ""), default=None)
        return Const("".join(pieces), (longest and longest.site) or site)
    return Opaque("text", tuple(parts), site)


def binary(op: str, left: Value, right: Value, site: Site) -> Value:
    a, b = number(left), number(right)
    is_defined = op in _ARITHMETIC and (op, b) != ("/", 0)
    if a is not None and b is not None and is_defined and max(abs(a), abs(b)) < LARGEST_NUMBER:
        return Const(_ARITHMETIC[op](a, b), site)
    if op in ("+", "%") and any(string(one) is not None or one.op == "text" for one in (left, right)):
        return text((left, right) if op == "+" else _percent_filled(left, right), site)
    # Piped into what a call returns, a list or dict is the first link of a chain.
    is_union = op == "|" and right.op != "call"
    if (op == "+" or is_union) and (isinstance(left, Collection) or isinstance(right, Collection)):
        first, second = as_collection(left), as_collection(right)
        tests = first.tests[-MOST_TESTS:] + second.tests[-MOST_TESTS:]
        joined = Collection([], first.exact and second.exact, first.branch, tests)
        joined.add(first.items + second.items)
        return joined
    if is_union and (isinstance(left, Table) or isinstance(right, Table)):
        merged = Table(site=site)
        update(merged, left)
        update(merged, right)
        return merged
    return Opaque(op, (left, right), site)


def _percent_filled(template: Value, given: Value) -> list[Value]:
    """The pieces of `template % given`, in order where each placeholder is a plain `%s` or `%d`."""
    pieces = re.split("%[sd]", string(template) or "")
    values = given.items if isinstance(given, Collection) else [given]
    if len(pieces) != len(values) + 1:
        return [template, Opaque("unknown", (given,))]
    filled: list[Value] = [Const(pieces[0], template.site)]
    for value, piece in zip(values, pieces[1:], strict=True):
        filled += [value, Const(piece, template.site)]
    return filled


def update(table: Table, source: Value) -> None:
    for option in source.options:
        if isinstance(option, Table):
            for key, value in option.pairs():
                table.put(key, value)
        else:
            table.put(Opaque("element", (option,)), Opaque("element", (option,)))


def spread_keywords(value: Value) -> dict[str, Value]:
    """The keywords of `**value`. Those that are not known by name go under "**"."""
    table = Table()
    update(table, value)
    keywords = {str(key): entry for key, entry in table.entries.items()}
    return keywords | {"**": either(entry for _, entry in table.others)} if table.others else keywords


def compare(op: str, left: Value, right: Value, site: Site) -> Value:
    answer = _compare(op, left, right)
    return Opaque(op, (left, right), site) if answer is None else Const(answer, site)


def _compare(op: str, left: Value, right: Value) -> bool | None:
    if op in ("!=", "is not", "not in"):
        opposite = _compare("in" if op == "not in" else "==", left, right)
        return None if opposite is None else not opposite
    if op in ("==", "is"):
        if isinstance(left, Const) and isinstance(right, Const):
            return left.value == right.value
        return False if isinstance(left, _OBJECTS) and isinstance(right, Const) and right.value is None else None
    if op == "in":
        return _contains(right, left) if isinstance(left, Const) else None
    a, b = number(left), number(right)
    return None if a is None or b is None or op not in _ORDER else bool(_ORDER[op](a, b))


def _contains(container: Value, wanted: Const) -> bool | None:
    if isinstance(container, Const):
        return wanted.value in held if (held := string(container)) and isinstance(wanted.value, str) else None
    if isinstance(container, Table):
        return wanted.value in container.written_keys or None
    if isinstance(container, Collection) and container.exact and container.items:
        known = [one.value for one in container.items if isinstance(one, Const)]
        return wanted.value in known if len(known) == len(container.items) else None
    return None
