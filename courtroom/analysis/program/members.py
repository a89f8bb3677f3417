"""Reading and writing attributes and items."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from courtroom.analysis.program.imports import module_member
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Assigned, Call, Guard
from courtroom.analysis.program.values import (
    MOST_ITEMS,
    MOST_TESTS,
    UNKNOWN,
    Bound,
    Choice,
    Class,
    Collection,
    Const,
    EnumMember,
    Function,
    Instance,
    Module,
    Opaque,
    Table,
    Value,
    either,
    literal,
    string,
)

if TYPE_CHECKING:
    from courtroom.analysis.program.machine import Machine

LONGEST_NAME = 200
NEAREST_GUARDS = 3
PLAIN_METHODS = frozenset({*dir(str), *dir(list), *dir(dict), *dir(set)})
_UNTYPED = re.compile(r"^$|\.a?invoke(\.get)?$")  # No name, or what a graph or a model answered.
# Names that a value of unknown type most likely has from Python or a library, whatever the student's classes define.
_COMMON_METHODS = (
    PLAIN_METHODS
    | {"invoke", "ainvoke", "read", "write", "close", "run", "name"}
    | {"with_structured_output", "bind_tools", "content", "score", "parse", "compile"}
)


def over_options(choice: Value, read: Callable[[Value], Value]) -> Value:
    """Apply a read to each thing that a value may be. All those about which nothing is known go together."""
    known, vague = [], []
    for option in choice.options:
        if isinstance(option, Opaque) and "." not in option.name and option.op != "missing":
            vague.append(option)
        elif not (isinstance(option, Const) and option.value is None):
            known.append(option)
    # The unknown beside an object only says that it starts as None. Beside a constant it keeps that from deciding.
    if not any(isinstance(option, Const) for option in known):
        vague = [option for option in vague if option is not UNKNOWN]
    if vague or not known:
        known.append(Opaque("element", (either(vague) if known else choice,)))
    return either(map(read, known), choice.tests)


def member(m: Machine, owner: Value, name: str, site: Site) -> Value:
    if isinstance(owner, Choice):
        return over_options(owner, lambda option: member(m, option, name, site))
    if isinstance(owner, Module):
        return seen(m, module_member(m, owner, name))
    if isinstance(owner, Instance):
        return _instance_member(m, owner, name, site)
    if isinstance(owner, Class):
        return _class_member(m, owner, name, site)
    if isinstance(owner, Function) and name == "__name__":
        return Const(owner.title)
    if isinstance(owner, Const) and name == "value":  # A member of an Enum.
        return owner
    if isinstance(owner, EnumMember) and name == "name":
        return Const(owner.label, owner.site)
    if owner.op == "unread":
        return owner
    is_untyped = isinstance(owner, EnumMember) or (isinstance(owner, Opaque) and _UNTYPED.search(owner.name))
    if is_untyped and (found := _own_member(m, owner, name) or _only_method(m, name)):
        return bind(m, found, owner, site) if isinstance(found, Function) else changeable(found)
    return _opaque_member(m, owner, owner.name if isinstance(owner, Opaque) else "", name, site)


def seen(m: Machine, value: Value) -> Value:
    """Note that the trace rests on a file that could not be read, if it does."""
    if value.op == "unread":
        m.trace.blind[value.name] = None
    return value


def _opaque_member(m: Machine, owner: Value, prefix: str, name: str, site: Site) -> Opaque:
    is_builtin_result = isinstance(owner, Call) and "." not in prefix and prefix != "open"
    qualified = f"{prefix}.{name}" if 0 < len(prefix) < LONGEST_NAME and not is_builtin_result else ""
    value = Opaque("member", (owner,), site, qualified, name)
    m.trace.reads.append(value)
    return value


def _own_member(m: Machine, owner: Value, name: str) -> Value | None:
    """A method or a constant of the class, where `self` is a value of unknown type."""
    inside = m.scope.variables.get("super")
    if not isinstance(inside, Bound) or inside.args[-1] is not owner or not isinstance(cls := inside.args[0], Class):
        return None
    found = cls.find(name)
    return found if isinstance(found, Function) or name.isupper() else None


def _only_method(m: Machine, name: str) -> Function | None:
    """On a value of unknown type, a method that just one of the student's classes defines is taken to be that one."""
    candidates = m.methods.get(name, {})
    return next(iter(candidates.values())) if len(candidates) == 1 and name not in _COMMON_METHODS else None


def _instance_member(m: Machine, owner: Instance, name: str, site: Site) -> Value:
    if name in owner.attributes:
        return changeable(owner.attributes[name])
    if name == "__class__":
        return owner.cls
    found = owner.cls.find(name)
    if isinstance(found, Function):
        return bind(m, found, owner, site)
    if found is not None and not (owner.parts and name in owner.cls.fields):
        return _field_default(m, owner, name, found, site)
    return _opaque_member(m, owner, _foreign_name(owner.cls), name, site)


def _field_default(m: Machine, owner: Instance, name: str, default: Value, site: Site) -> Value:
    if isinstance(default, Call) and default.method.lower() == "field":
        factory = default.keywords.get("default_factory")
        default = m.call(factory, (), {}, site) if factory else default.argument(0, "default") or UNKNOWN
        owner.attributes[name] = default
    return _class_setting(owner.cls, name, default)


def _class_member(m: Machine, owner: Class, name: str, site: Site) -> Value:
    if name == "__name__":
        return Const(owner.title)
    found = owner.find(name)
    if isinstance(found, Function) and found.has_wrapper("classmethod"):
        return Bound(found, (owner,))
    return (
        _opaque_member(m, owner, _foreign_name(owner), name, site)
        if found is None
        else _class_setting(owner, name, found)
    )


def _class_setting(cls: Class, name: str, value: Value) -> Value:
    """`ENABLED = False` in a class stays so, unlike the default of a field."""
    return (
        value if name.isupper() and name not in cls.fields and isinstance(literal(value), bool) else changeable(value)
    )


def _foreign_name(cls: Class) -> str:
    return next((base.name for base in cls.foreign_bases if "." in base.name), "")


def bind(m: Machine, method: Function, owner: Value, site: Site) -> Value:
    if method.has_wrapper("staticmethod"):
        return method
    if method.has_wrapper("property", "computed_field"):
        return m.call(method, (owner,), {}, site)
    wants_class = isinstance(owner, Instance) and method.has_wrapper("classmethod")
    return Bound(method, (owner.cls if wants_class and isinstance(owner, Instance) else owner,))


def changeable(value: Value) -> Value:
    """A stored None, False or zero is usually a start, which code that we did not follow may have replaced."""
    return either((value, UNKNOWN)) if isinstance(value, Const) and not value.value else value


def item(m: Machine, owner: Value, index: Value, site: Site, default: Value | None = None) -> Value:
    if isinstance(owner, Choice):
        return over_options(owner, lambda option: item(m, option, index, site, default))
    if isinstance(owner, Table):
        return _entry(m, owner, index, site, default)
    if isinstance(owner, Collection):
        position = literal(index)
        if owner.exact and isinstance(position, int) and -len(owner.items) <= position < len(owner.items):
            return owner.items[position]
        return element(owner)
    if isinstance(owner, Class) and owner.is_enum:
        return owner.members.get(string(index) or "") or either(as_collection(owner).items, (index,))
    if isinstance(owner, Class):  # A generic class with its parameters.
        return owner
    if isinstance(owner, Instance) and owner.cls.has_base("NamedTuple"):
        return item(m, Collection([member(m, owner, name, site) for name in owner.cls.fields]), index, site)
    if isinstance(owner, Instance) and string(index) in owner.attributes:  # A TypedDict.
        return changeable(owner.attributes[string(index) or ""])
    name = owner.name if owner.op == "library" or "." in owner.name else ""
    value = Opaque("item", (owner, index, *([default] if default else [])), site, name, string(index) or "")
    if value.key:
        m.trace.reads.append(value)
    return value


def _entry(m: Machine, table: Table, index: Value, site: Site, default: Value | None) -> Value:
    keys = [option.value for option in index.options if isinstance(option, Const)]
    if len(keys) < len(index.options):
        found = [*table.entries.values(), *([default] if default else [])]
    else:
        found = [value for key in keys if (value := table.entries.get(key, default)) is not None]
        if isinstance(index, Const) and index.value in table.entries:
            return changeable(found[0])
    found += [value for _, value in table.others]
    if table.others or not table.entries or not found:
        m.trace.reads.append(unknown := Opaque("item", (table, index), site, key=string(index) or ""))
        found.append(unknown)
    return either(found, (index,) if table.others else (index, table), site)


def element(value: Value) -> Value:
    """Any one item of something."""
    if isinstance(value, Choice):
        return over_options(value, element)
    if isinstance(value, Collection) and value.items:
        some = either(value.items, value.tests)
        return either((some, UNKNOWN)) if isinstance(some, Const) and not value.exact else some
    return Opaque("element", (value,))


def store(m: Machine, owner: Value, key: Value, value: Value, site: Site) -> None:
    """Write an attribute or an item. The earlier value stays possible, since the write may be on one branch only."""
    name = string(key)
    m.record(Assigned(name or "", value, site, m.frame, owner))
    for option in owner.options:
        if isinstance(option, Table):
            option.put(key, value)
        elif isinstance(option, Collection):
            extend(m, option, [value], exact=False)
        elif name is not None and (fields := _fields(option)) is not None:
            fields[name] = either((fields.get(name, value), value), guard_tests(m))
        elif isinstance(option, Instance):  # A dict of the student's own class.
            option.parts = (*option.parts[-MOST_ITEMS:], value)
        elif name is None:
            fill_entry(option, Table(others=[(key, value)], site=site))


def fill_entry(entry: Value, content: Value) -> None:
    """Let a dict know what one of its unknown entries holds, as that of a defaultdict does once it is written to."""
    while entry.op == "item" and len(entry.parts) > 1:
        entry, key = entry.parts[:2]
        if isinstance(entry, Table):
            entry.put(key, content)
        content = Table(others=[(key, content)])


def _fields(owner: Value) -> dict[str, Value] | None:
    if isinstance(owner, Instance):
        return owner.attributes
    if isinstance(owner, Class):
        return owner.members
    return owner.scope.variables if isinstance(owner, Module) else None


def extend(m: Machine, collection: Collection, items: list[Value], exact: bool = True) -> None:
    collection.add(items)
    if m.frame.branch is not collection.branch:
        collection.exact = False
        collection.tests = (*collection.tests[-MOST_TESTS:], *guard_tests(m))
    collection.exact &= exact


def guard_tests(m: Machine) -> tuple[Value, ...]:
    """The tests of the conditions directly around this point."""
    tests: list[Value] = []
    frame = m.frame
    while isinstance(frame, Guard) and frame.parent and len(tests) < NEAREST_GUARDS:
        tests.append(frame.test)
        frame = frame.parent
    return tuple(tests)


def as_collection(value: Value) -> Collection:
    """What iterating over a value gives."""
    if isinstance(value, Collection):
        return value
    if isinstance(value, Table) and (value.entries or value.others):
        return Collection([key for key, _ in value.pairs()], exact=not value.others)
    if isinstance(value, Class) and value.is_enum:
        return Collection([one for one in value.members.values() if isinstance(one, Const)])
    if isinstance(value, Choice):
        inner = [as_collection(option) for option in value.options if isinstance(option, Collection | Table)]
        if any(one.items for one in inner):
            vague = [Opaque("element", (one,)) for one in value.options if isinstance(one, Opaque)]
            merged = Collection([], exact=False, tests=value.tests)
            merged.add(dict.fromkeys([*(one for each in inner for one in each.items), *vague]))
            return merged
    return Collection([Opaque("element", (value,))], exact=False)
