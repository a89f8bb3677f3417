"""Loops and comprehensions: turn by turn over a few known items, otherwise once for all."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tree_sitter import Node

from courtroom.analysis.program.members import as_collection, element, guard_tests
from courtroom.analysis.program.operators import truth
from courtroom.analysis.program.scope import Changes, Scope
from courtroom.analysis.program.source import Site, children
from courtroom.analysis.program.targets import assign, assigned_names
from courtroom.analysis.program.trace import Condition, Guard, Jump, Loop
from courtroom.analysis.program.values import MOST_TESTS, UNKNOWN, Collection, Const, Table, Value, either

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

# Steps after which the remaining items share one turn. A list as short as a panel of judges is allowed more.
ALLOWANCE = 250
SHORT_LIST, SHORT_LIST_ALLOWANCE = 3, 2500
DEEPEST_UNROLLED = 3  # Loops in one function.
MOST_CLAUSES = 12


@dataclass
class Exits:
    """The variables as they stood at each `break` and `continue` of a loop."""

    names: list[str]
    taken: dict[str, list[Changes]] = field(default_factory=lambda: {"break": [], "continue": []})
    tests: list[Value] = field(default_factory=list)


def _turns(m: Machine, subject: Value) -> Iterator[tuple[Value, bool]]:
    """The item for each turn, and whether the turn is certain to happen exactly once."""
    collection = as_collection(subject)
    items, start = list(collection.items), m.steps
    is_nested = len(m.exits) >= DEEPEST_UNROLLED or len(m.frame.around(Loop)) >= 2 * DEEPEST_UNROLLED
    if is_nested or (not collection.exact and all(isinstance(one, Const) for one in items)):
        yield element(collection), False
        return
    is_short = collection.exact and len(items) <= SHORT_LIST
    for position, one in enumerate(items):
        if m.steps - start > (SHORT_LIST_ALLOWANCE if is_short else ALLOWANCE):
            yield either(items[position:]), False
            return
        yield one, collection.exact
    if not items:
        yield element(collection), False


def for_statement(m: Machine, node: Node) -> bool:
    subject = m.evaluate(node.child_by_field_name("right"))
    exits = Exits(assigned_names(node.child_by_field_name("body")))
    for one, certain in _turns(m, subject):
        assign(m, node.child_by_field_name("left"), one, m.site(node))
        _turn(m, node, Loop(subject, m.site(node), adds_doubt=not certain), exits)
    return _finish(m, node, exits)


def while_statement(m: Machine, node: Node) -> bool:
    exits = Exits(assigned_names(node.child_by_field_name("body")))
    for name in exits.names:
        m.scope.loosen(name)
    test = m.evaluate(node.child_by_field_name("condition"))
    if m.exhaustive or truth(test) is not False:
        _turn(m, node, Loop(test, m.site(node)), exits)
    return _finish(m, node, exits)


def _turn(m: Machine, node: Node, loop: Loop, exits: Exits) -> None:
    outside = m.frame
    if loop.adds_doubt:
        for name in exits.names:
            m.scope.loosen(name)
    m.enter(loop)
    m.exits.append(exits)
    m.scope.begin_branch()
    reaches_end = m.execute(node.child_by_field_name("body"))
    changes = m.scope.end_branch()
    m.exits.pop()
    m.frame = outside
    ways = [*exits.taken["continue"], *([changes] if reaches_end else []), *([{}] if loop.adds_doubt else [])]
    exits.taken["continue"] = []
    m.scope.merge(ways, tuple(exits.tests[-MOST_TESTS:]))


def _finish(m: Machine, node: Node, exits: Exits) -> bool:
    outside, otherwise = m.frame, node.child_by_field_name("alternative")
    m.execute(otherwise and otherwise.child_by_field_name("body"))
    m.frame = outside
    m.scope.merge([{}, *exits.taken["break"]], tuple(exits.tests[-MOST_TESTS:]))
    return True


def leave_turn(m: Machine, node: Node) -> bool:
    kind = node.type.removesuffix("_statement")
    m.record(Jump(kind, m.site(node), m.frame))
    if m.exits:
        exits, variables = m.exits[-1], m.scope.variables
        m.steps += len(exits.names)
        exits.taken[kind].append({name: variables[name] for name in exits.names if name in variables})
        exits.tests.extend(guard_tests(m))
    return False


def comprehension(m: Machine, node: Node) -> Value:
    body, *clauses = children(node)
    if len(clauses) > MOST_CLAUSES:
        return UNKNOWN
    found, table = Collection([], branch=m.frame.branch), Table(site=m.site(node))
    outside = m.scope, m.frame
    m.scope = Scope(m.scope)
    for _ in _bindings(m, clauses, found, m.site(node)):
        if body.type == "pair":
            table.put(m.evaluate(body.child_by_field_name("key")), m.evaluate(body.child_by_field_name("value")))
        else:
            found.add([m.evaluate(body)])
    m.scope, m.frame = outside
    return table if body.type == "pair" else found


def _bindings(m: Machine, clauses: list[Node], found: Collection, site: Site) -> Iterator[None]:
    """Bind the variables of a comprehension for each of its items in turn."""
    if not clauses:
        yield
        return
    clause, outside = clauses[0], m.frame
    if clause.type == "if_clause":
        test = m.evaluate(children(clause)[0])
        known = None if m.exhaustive else truth(test)
        if known is None:
            m.record(Condition(test, m.site(clause), outside))
            m.enter(Guard(test, True, m.site(clause)))
            found.exact, found.tests = False, (*found.tests[-MOST_TESTS:], test)
        if known is not False:
            yield from _bindings(m, clauses[1:], found, site)
    else:
        subject = m.evaluate(clause.child_by_field_name("right"))
        found.tests += subject.tests[-MOST_TESTS:]
        for one, certain in _turns(m, subject):
            found.exact &= certain
            m.frame = outside
            m.enter(Loop(subject, site, adds_doubt=not certain))
            assign(m, clause.child_by_field_name("left"), one, site)
            yield from _bindings(m, clauses[1:], found, site)
    m.frame = outside
