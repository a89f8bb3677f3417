"""What each kind of statement does. A rule returns whether the next statement can be reached."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from courtroom.analysis.program import definitions, imports, loops
from courtroom.analysis.program.members import as_collection, member
from courtroom.analysis.program.operators import compare, truth
from courtroom.analysis.program.scope import Changes
from courtroom.analysis.program.source import Site, children, text_of
from courtroom.analysis.program.targets import assign
from courtroom.analysis.program.trace import Call, Condition, Frame, Guard, Handler, Jump, Try, Wrapped
from courtroom.analysis.program.values import NONE, UNKNOWN, Class, Collection, Const, Instance, Opaque, Value

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}


class Arm(NamedTuple):
    test: Value
    site: Site
    body: Node | None


def _expression_statement(m: Machine, node: Node) -> bool:
    for child in children(node):
        if child.type != "string" or (m.exhaustive and any(one.type == "interpolation" for one in children(child))):
            value = m.evaluate(child)
            if isinstance(value, Call) and value.name in ("sys.exit", "exit", "quit"):
                m.record(Jump("raise", value.where, m.frame, value))
                return False
    return True


def _return_or_raise(m: Machine, node: Node) -> bool:
    value, *_ = [m.evaluate(operand) for operand in children(node)] or [NONE]
    jump = Jump(node.type.removesuffix("_statement"), m.site(node), m.frame, value)
    m.record(jump)
    if jump.kind == "return" and (invocation := m.frame.invocation):
        invocation.returns.append(jump)
    return False


def _assert(m: Machine, node: Node) -> bool:
    test, *_ = map(m.evaluate, children(node))
    m.record(Condition(test, m.site(node), m.frame))
    return True


def _outer_names(m: Machine, node: Node) -> bool:
    for name in map(text_of, children(node)):
        m.scope.outer_names.add(name)
        m.scope.loosen(name)
    return True


def _type_alias(m: Machine, node: Node) -> bool:
    name = text_of(node.child_by_field_name("left")).partition("[")[0]
    m.scope.assign(name, m.evaluate(node.child_by_field_name("right")))
    return True


def _if(m: Machine, node: Node) -> bool:
    def arms() -> Iterator[Arm]:
        for clause in (node, *node.children_by_field_name("alternative")):
            if condition := clause.child_by_field_name("condition"):
                yield Arm(m.evaluate(condition), m.site(condition), clause.child_by_field_name("consequence"))
            else:
                yield Arm(Const(True), m.site(clause), clause.child_by_field_name("body"))

    return _choose(m, arms())


def _match(m: Machine, node: Node) -> bool:
    subject = m.evaluate(node.child_by_field_name("subject"))

    def arms() -> Iterator[Arm]:
        for case in children(node.child_by_field_name("body")):
            pattern = children(case)[0]
            for name in _captures(case):
                m.scope.assign(name, Opaque("element", (subject,), m.site(case)))
            test = _pattern_test(m, subject, next(iter(children(pattern)), pattern))
            if (guard := case.child_by_field_name("guard")) and (m.exhaustive or truth(test) is not False):
                further = m.evaluate(children(guard)[0])
                test = further if truth(test) else Opaque("match", (test, further), m.site(guard))
            yield Arm(test, m.site(case), case.child_by_field_name("consequence"))

    return _choose(m, arms())


def _captures(case: Node) -> Iterator[str]:
    """The names that a `case` gives to parts of its subject."""
    pending = [one for one in children(case) if one.type == "case_pattern"]
    for node in pending:
        parts = children(node)
        if node.type == "identifier":
            yield text_of(node)
        elif node.type != "dotted_name" or len(parts) == 1:
            pending.extend(parts[1:] if node.type in ("class_pattern", "keyword_pattern") else parts)


def _pattern_test(m: Machine, subject: Value, pattern: Node) -> Value:
    """Whether a `case` fits. A bare name always does, and is bound."""
    site, text = m.site(pattern), text_of(pattern)
    if (constant := _pattern_constant(m, pattern)) is not None:
        return compare("==", subject, constant, site)
    if text.isidentifier():
        m.scope.assign(text, subject)
        return Const(True)
    if pattern.type == "union_pattern":
        alternatives = [_pattern_constant(m, one) or UNKNOWN for one in children(pattern)]
        return compare("in", subject, Collection(alternatives), site)
    return Opaque("match", (subject,), site)


def _pattern_constant(m: Machine, pattern: Node) -> Value | None:
    if pattern.type in ("string", "integer", "true", "false", "none"):
        return m.evaluate(pattern)
    return _dotted(m, pattern) if pattern.type == "dotted_name" and pattern.named_child_count > 1 else None


def _dotted(m: Machine, node: Node) -> Value:
    first, *rest = children(node)
    value = m.evaluate(first)
    for name in rest:
        value = member(m, value, text_of(name), m.site(node))
    return value


def _choose(m: Machine, arms: Iterator[Arm]) -> bool:
    """Follow every arm that may be taken, and join the variables of those that carry on."""
    outside = m.frame
    survivors: list[tuple[Changes, Frame]] = []
    tests: list[Value] = []
    for test, site, body in arms:
        known = None if m.exhaustive else truth(test)
        if known is False:
            continue
        if known and not tests:
            return m.execute(body)
        before = m.frame
        if known is None:
            tests.append(test)
            m.record(Condition(test, site, before))
            m.enter(Guard(test, True, site))
        m.scope.begin_branch()
        carries_on = m.execute(body)
        changes = m.scope.end_branch()
        if carries_on:
            survivors.append((changes, m.frame))
        if known:
            break
        m.frame = before
        m.enter(Guard(test, False, site, implied=not carries_on))
    else:
        survivors.append(({}, m.frame))
    m.scope.merge([changes for changes, _ in survivors], tuple(tests))
    m.frame = survivors[0][1] if len(survivors) == 1 else outside
    return bool(survivors)


def _try(m: Machine, node: Node) -> bool:
    outside, clauses = m.frame, children(node)
    attempt = m.enter(Try(m.site(node)))
    m.scope.begin_branch()
    carries_on = m.execute(node.child_by_field_name("body"))
    m.frame = outside
    for clause in clauses:
        if clause.type == "else_clause" and (carries_on or m.exhaustive):
            carries_on = m.execute(clause.child_by_field_name("body"))
    tried = m.scope.end_branch()
    survivors = [tried] if carries_on else []
    imports_work = all(value.op != "missing" for value in tried.values())
    for clause in clauses:
        if clause.type != "except_clause":
            continue
        m.frame = outside
        m.scope.begin_branch()
        m.scope.merge([{}, tried])
        handler = _enter_handler(m, clause, attempt)
        # What stands in for a library that is not installed is not the program that is meant to run.
        is_stand_in = imports_work and carries_on and handler.catches and _IMPORT_ERRORS.issuperset(handler.catches)
        resumes = (m.exhaustive or not is_stand_in) and m.execute(children(clause)[-1])
        changes = m.scope.end_branch()
        if resumes:
            m.record(Jump("resume", handler.site, m.frame))
            if not is_stand_in:
                survivors.append(changes)
    m.frame = outside
    m.scope.merge(survivors or [tried])
    finishes = all(m.execute(children(clause)[-1]) for clause in clauses if clause.type == "finally_clause")
    m.frame = outside
    return finishes and bool(survivors)


def _enter_handler(m: Machine, clause: Node, attempt: Try) -> Handler:
    caught, alias = _split_as(clause.child_by_field_name("value"))
    kinds = as_collection(value).items if isinstance(value := m.evaluate(caught), Collection) else [value]
    handler = m.enter(Handler(attempt, _error_names(kinds) if caught else (), m.site(clause)))
    attempt.handlers.append(handler)
    assign(m, alias, Opaque("error", site=handler.site), handler.site)
    return handler


def _error_names(kinds: Iterable[Value]) -> tuple[str, ...]:
    return tuple(kind.title if isinstance(kind, Class) else kind.name.rpartition(".")[2] for kind in kinds)


def _split_as(node: Node | None) -> tuple[Node | None, Node | None]:
    if node is not None and node.type == "parenthesized_expression":
        node = children(node)[0]
    if node is not None and node.type == "as_pattern":
        return children(node)[0], node.child_by_field_name("alias")
    return node, None


def _with(m: Machine, node: Node) -> bool:
    outside, site = m.frame, m.site(node)
    managers = []
    for part in children(children(node)[0]):
        expression, alias = _split_as(part.child_by_field_name("value"))
        managers.append(manager := m.evaluate(expression))
        assign(m, alias, _call_special(m, manager, "enter", site) or manager, site)
        m.enter(Wrapped(manager))
    suppressing = next((one for one in managers if one.name == "contextlib.suppress"), None)
    attempt = m.enter(Try(site)) if suppressing else None
    carries_on = m.execute(node.child_by_field_name("body"))
    m.frame = outside
    if suppressing and attempt:
        attempt.handlers.append(m.enter(Handler(attempt, _error_names(suppressing.parts[1:]), site)))
        m.record(Jump("resume", site, m.frame))
        m.frame, carries_on = outside, True
    for manager in managers:
        _call_special(m, manager, "exit", site)
    return carries_on


def _call_special(m: Machine, manager: Value, verb: str, site: Site) -> Value | None:
    for name in (f"__{verb}__", f"__a{verb}__"):
        if isinstance(manager, Instance) and manager.cls.find(name):
            return m.call(member(m, manager, name, site), (), {}, site)
    return None


RULES: dict[str, Callable[[Machine, Node], bool]] = {
    "expression_statement": _expression_statement,
    "delete_statement": _expression_statement,
    "return_statement": _return_or_raise,
    "raise_statement": _return_or_raise,
    "assert_statement": _assert,
    "global_statement": _outer_names,
    "nonlocal_statement": _outer_names,
    "type_alias_statement": _type_alias,
    "if_statement": _if,
    "match_statement": _match,
    "try_statement": _try,
    "with_statement": _with,
    "for_statement": loops.for_statement,
    "while_statement": loops.while_statement,
    "break_statement": loops.leave_turn,
    "continue_statement": loops.leave_turn,
    "import_statement": imports.import_statement,
    "import_from_statement": imports.import_from_statement,
    "future_import_statement": imports.import_from_statement,
    **dict.fromkeys(("function_definition", "class_definition", "decorated_definition"), definitions.define),
}
