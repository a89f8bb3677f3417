"""Modules, and the names that import statements bind."""

from __future__ import annotations

import builtins
import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from courtroom.analysis.program.layout import is_main_guard
from courtroom.analysis.program.scope import Scope
from courtroom.analysis.program.source import Site, children, text_of
from courtroom.analysis.program.trace import Frame, Reference
from courtroom.analysis.program.values import UNKNOWN, Const, Module, Opaque, Value, either

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

DEEPEST_IMPORT = 80
_GLOBAL = re.compile(r"^[ \t]+global ([\w, ]+)", re.MULTILINE)
_BUILTINS = frozenset(dir(builtins))


def load(m: Machine, stem: str) -> Module:
    """Follow a module's top level, once. What stands under `if __name__ == "__main__"` is left for later."""
    if stem in m.modules:
        return m.modules[stem]
    path = m.layout.file_of(stem)
    source = m.layout.source(path) if path else None
    module = Module(stem, source, Scope(), stem.replace("/", "."))
    module.scope.module = module
    if source and m.depth > DEEPEST_IMPORT:
        m.trace.blind[source.path] = None
        return module
    m.modules[stem] = module
    if source is None or not source.is_readable:
        return module
    module.scope.variables["__name__"] = Const(module.name)
    outside = m.scope, m.source, m.frame, m.exits
    m.scope, m.source, m.frame, m.exits = module.scope, source, Frame(), []
    for statement in children(source.root):
        if not is_main_guard(statement):
            m.step(statement)
        elif otherwise := statement.child_by_field_name("alternative"):
            m.execute(otherwise.child_by_field_name("body"))
        m.frame = Frame()
    for names in _GLOBAL.findall(source.text):
        for name in names.split(","):
            module.scope.loosen(name.strip())
    m.scope, m.source, m.frame, m.exits = outside
    return module


def module_member(m: Machine, module: Module, name: str) -> Value:
    if module.source and not module.source.is_readable:
        return Opaque("unread", name=module.source.path, key=name)
    if (value := _exported(module, name)) is not None:
        return value
    if m.layout.exists(inner := f"{module.stem}/{name}".lstrip("/")):
        module.imports.append(m.load(inner))
        return module.imports[-1]
    if module.source and (fallback := module.scope.variables.get("__getattr__")):
        return m.call(fallback, (Const(name),), {}, Site(module.source, module.source.root))
    return _starred(module, name) or (UNKNOWN if name.startswith("__") else Opaque("missing", key=name))


def global_name(module: Module, name: str) -> Value:
    """A name that no scope holds: it comes by a star import, or is built in."""
    if not module.stars:
        return Opaque("library", name=name)
    found = _exported(module, name) or (None if name in _BUILTINS else _starred(module, name))
    return found or Opaque("library", name=name)


def _star_closure(module: Module) -> list[Value]:
    found: list[Value] = [module]
    for one in found:
        if isinstance(one, Module):
            found.extend(star for star in one.stars if star not in found)
    return found


def _exported(module: Module, name: str) -> Value | None:
    for one in _star_closure(module):
        if isinstance(one, Module) and name in one.scope.variables:
            return one.scope.variables[name]
    return None


def _starred(module: Module, name: str) -> Value | None:
    guesses = []
    for star in _star_closure(module):
        if star.op == "library":
            guesses.append(Opaque("library", name=f"{star.name}.{name}"))
        elif isinstance(star, Module) and star.source and not star.source.is_readable:
            guesses.append(Opaque("unread", name=star.source.path, key=name))
    return either(guesses) if guesses else None


def import_statement(m: Machine, node: Node) -> bool:
    for item in node.children_by_field_name("name"):
        dotted, alias = _name_and_alias(item)
        module = _find(m, dotted, node)
        m.record(Reference("import", dotted, m.site(node), m.frame))
        first = dotted.partition(".")[0]
        m.scope.assign(alias or first, module if alias or first == dotted else _find(m, first, node))
    return True


def import_from_statement(m: Machine, node: Node) -> bool:
    dotted = "".join(text_of(node.child_by_field_name("module_name")).split()) or "__future__"
    module = _find(m, dotted, node)
    items = node.children_by_field_name("name")
    if not items:
        m.scope.module.stars.append(module)
        m.record(Reference("import", dotted, m.site(node), m.frame))
    for item in items:
        name, alias = _name_and_alias(item)
        value: Value
        if isinstance(module, Module):
            value = module_member(m, module, name)
            if value.op == "missing":
                m.record(Reference("broken_import", f"{dotted.rstrip('.')}.{name}", m.site(node), m.frame))
        elif module.op == "library":
            value = Opaque("library", name=f"{dotted}.{name}")
        else:
            value = Opaque("missing", key=name)
        qualified = value.name if value.op == "library" else f"{module.name or dotted}.{name}"
        m.record(Reference("import", qualified, m.site(node), m.frame))
        m.scope.assign(alias or name, value)
    return True


def _name_and_alias(item: Node) -> tuple[str, str]:
    if item.type != "aliased_import":
        return text_of(item), ""
    return text_of(item.child_by_field_name("name")), text_of(item.child_by_field_name("alias"))


def _find(m: Machine, dotted: str, node: Node) -> Value:
    found = m.layout.resolve(dotted, m.source.path)
    if found is None and not m.layout.is_local(dotted, m.source.path):
        return Opaque("library", name=dotted)
    if found is None or found.misplaced:
        m.record(Reference("broken_import", dotted, m.site(node), m.frame))
    if found is None:
        return Opaque("missing", key=dotted)
    module = m.load(found.stem)
    m.scope.module.imports.append(module)
    return module
