"""The left side of an assignment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from courtroom.analysis.program.members import item, store
from courtroom.analysis.program.source import Site, children, text_of
from courtroom.analysis.program.trace import Assigned
from courtroom.analysis.program.values import Collection, Const, Value

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

_GROUPS = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")
_SPLATS = ("list_splat_pattern", "list_splat")
_HOLDS_STATEMENTS = ("block", "_statement", "_clause")


def assign(m: Machine, target: Node | None, value: Value, site: Site) -> None:
    pending = [(target, value)] if target else []
    while pending:
        node, given = pending.pop()
        kind = node.type
        if kind == "identifier":
            name = text_of(node)
            m.scope.assign(name, given)
            m.record(Assigned(name, given, site, m.frame))
        elif kind == "attribute":
            key = Const(text_of(node.child_by_field_name("attribute")))
            store(m, m.evaluate(node.child_by_field_name("object")), key, given, site)
        elif kind == "subscript":
            owner = m.evaluate(node.child_by_field_name("value"))
            store(m, owner, m.evaluate(node.child_by_field_name("subscript")), given, site)
        elif kind in _GROUPS:
            pending.extend(_unpack(m, children(node), given, site))
        else:
            pending.extend((child, given) for child in children(node)[:1])


def _unpack(m: Machine, targets: Sequence[Node], value: Value, site: Site) -> list[tuple[Node, Value]]:
    pairs: list[tuple[Node, Value]] = []
    offset = 0
    for position, target in enumerate(targets):
        if target.type not in _SPLATS:
            pairs.append((target, item(m, value, Const(position + offset), site)))
            continue
        offset = -len(targets)
        if isinstance(value, Collection) and value.exact:
            pairs.append((target, Collection(value.items[position : position + 1 + offset or None])))
        else:
            pairs.append((target, value))
    return pairs


def assigned_names(block: Node | None) -> list[str]:
    """The variables that the statements of a block assign."""
    names, pending = [], list(children(block))
    while pending:
        node = pending.pop()
        kind = node.type
        if kind == "identifier":
            names.append(text_of(node))
        elif kind in ("assignment", "augmented_assignment"):
            pending.extend(node.children_by_field_name("left"))
        elif kind in _GROUPS[:3]:
            pending.extend(node.named_children)
        elif kind.endswith(_HOLDS_STATEMENTS):
            pending.extend(one for one in node.named_children if one.type.endswith((*_HOLDS_STATEMENTS, "assignment")))
    return list(dict.fromkeys(names))
