"""What an expression may be. A value keeps what it was made from, so probes can follow it back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from courtroom.analysis.program.source import Site, Source, children, text_of

if TYPE_CHECKING:
    from courtroom.analysis.program.scope import Scope
    from courtroom.analysis.program.trace import Frame

Literal = str | int | float | bool | None
MOST_OPTIONS = 16
MOST_ITEMS = 200
MOST_TESTS = 12  # Of the conditions that decided a value, the latest are kept.


class Value:
    op: str = ""  # How an `Opaque` value came about.
    name: str = ""  # The qualified name, where it has one: "subprocess.run", or "fastapi.FastAPI" for an instance.
    key: str = ""  # The field that was read to get it, by attribute, index or `get`.
    site: Site | None = None
    parts: tuple[Value, ...] = ()  # The data that it was made from.
    tests: tuple[Value, ...] = ()  # The conditions that decided it.

    @property
    def options(self) -> tuple[Value, ...]:
        return (self,)

    def ingredients(self) -> Iterable[Value]:
        return self.parts


@dataclass(eq=False, repr=False)
class Const(Value):
    value: Literal
    site: Site | None = None


@dataclass(eq=False, repr=False)
class EnumMember(Const):
    label: str = ""


@dataclass(eq=False, repr=False)
class Opaque(Value):
    """A value that only running the program would give.

    `op` is an operator, or: "library" (a name from outside), "input" (a parameter that no caller gives), "member",
    "item", "element", "text" (a string with holes), "error", "missing" (from a module that does not exist),
    "unread" (from a file that does not parse) or "unknown".
    """

    op: str
    parts: tuple[Value, ...] = ()
    site: Site | None = None
    name: str = ""
    key: str = ""


UNKNOWN = Opaque("unknown")
NONE = Const(None)


class Choice(Value):
    """One of several values. Make it with `either`."""

    def __init__(self, parts: tuple[Value, ...], tests: tuple[Value, ...], site: Site | None = None) -> None:
        self.parts, self.tests, self.site = parts, tests, site
        flat = tuple({option: None for part in parts for option in part.options})
        self._options = flat if len(flat) <= MOST_OPTIONS else (*flat[:MOST_OPTIONS], Opaque("element", parts))

    @property
    def options(self) -> tuple[Value, ...]:
        return self._options


def either(values: Iterable[Value], tests: tuple[Value, ...] = (), site: Site | None = None) -> Value:
    distinct = tuple(dict.fromkeys(values))
    if len(distinct) > 1:
        return Choice(distinct, tests, site)
    return distinct[0] if distinct else UNKNOWN


@dataclass(eq=False, repr=False)
class Collection(Value):
    """A list, tuple or set."""

    items: list[Value]
    exact: bool = True  # False: an item may be absent or repeated, or there may be others.
    branch: Frame | None = None  # The one it was made on. What is added on another may not be there.
    tests: tuple[Value, ...] = ()

    def add(self, items: Iterable[Value]) -> None:
        self.items.extend(list(items))
        if len(self.items) > MOST_ITEMS:
            self.items[MOST_ITEMS // 2 :] = [Opaque("element", tuple(self.items[MOST_ITEMS // 2 :]))]
            self.exact = False

    def ingredients(self) -> Iterable[Value]:
        return self.items


@dataclass(eq=False, repr=False)
class Table(Value):
    """A dict."""

    entries: dict[Literal, Value] = field(default_factory=dict)
    others: list[tuple[Value, Value]] = field(default_factory=list)  # Entries whose keys are not constants.
    site: Site | None = None
    written_keys: frozenset[Literal] = frozenset()  # Those that it has on every path, being written in its braces.

    def put(self, key: Value, value: Value) -> None:
        if isinstance(key, Const):
            self.entries[key.value] = either((self.entries.get(key.value, value), value))
        elif len(self.others) < MOST_ITEMS:
            self.others.append((key, value))

    def pairs(self) -> list[tuple[Value, Value]]:
        return [*((Const(key), value) for key, value in self.entries.items()), *self.others]

    def ingredients(self) -> Iterable[Value]:
        return [*self.entries.values(), *(value for _, value in self.others)]


@dataclass(eq=False, repr=False)
class Module(Value):
    stem: str
    source: Source | None  # None: a folder with no __init__.py.
    scope: Scope
    name: str = ""
    imports: list[Module] = field(default_factory=list)
    stars: list[Value] = field(default_factory=list)  # What it imports `*` from.


@dataclass(eq=False, repr=False)
class Function(Value):
    definition: Site
    scope: Scope
    title: str  # Its `__name__`.
    name: str = ""
    defaults: dict[str, Value] = field(default_factory=dict)
    owner: Class | None = None
    wrappers: tuple[Value, ...] = ()  # Decorators from libraries.

    @property
    def parameters(self) -> list[str]:
        written = map(text_of, children(self.definition.node.child_by_field_name("parameters")))
        return [text.partition("=")[0].partition(":")[0].strip() for text in written]

    def has_wrapper(self, *endings: str) -> bool:
        return any(wrapper.name.endswith(endings) for wrapper in self.wrappers)


@dataclass(eq=False, repr=False)
class Bound(Value):
    """A method with its instance, or a partial with its arguments."""

    function: Value
    args: tuple[Value, ...]
    keywords: dict[str, Value] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class Field:
    name: str
    annotation: Value
    default: Value | None
    site: Site


@dataclass(eq=False, repr=False)
class Class(Value):
    definition: Site
    title: str
    name: str = ""
    bases: tuple[Value, ...] = ()
    members: dict[str, Value] = field(default_factory=dict)
    own_fields: dict[str, Field] = field(default_factory=dict)
    wrappers: tuple[Value, ...] = ()

    def __post_init__(self) -> None:
        parents = [option for base in self.bases for option in base.options]
        inherited = [one for parent in parents if isinstance(parent, Class) for one in parent.lineage]
        self.lineage: list[Class] = [self, *dict.fromkeys(inherited)][:MOST_OPTIONS]

    @property
    def foreign_bases(self) -> list[Value]:
        """The ancestors that the student did not write."""
        bases = (option for one in self.lineage for base in one.bases for option in base.options)
        return [base for base in bases if not isinstance(base, Class)]

    def has_base(self, ending: str) -> bool:
        return any(base.name.endswith(ending) for base in self.foreign_bases)

    @property
    def is_enum(self) -> bool:
        return any(base.name.startswith("enum.") for base in self.foreign_bases)

    @property
    def fields(self) -> dict[str, Field]:
        return {name: item for one in reversed(self.lineage) for name, item in one.own_fields.items()}

    def find(self, name: str) -> Value | None:
        return next((one.members[name] for one in self.lineage if name in one.members), None)


@dataclass(eq=False, repr=False)
class Instance(Value):
    cls: Class
    frame: Frame
    site: Site | None = None
    attributes: dict[str, Value] = field(default_factory=dict)
    parts: tuple[Value, ...] = ()  # Arguments that no attribute is known to hold.

    def ingredients(self) -> Iterator[Value]:
        yield from self.attributes.values()
        yield from self.parts


def literal(value: Value | None) -> Literal:
    return value.value if isinstance(value, Const) else None


def string(value: Value | None) -> str | None:
    return value.value if isinstance(value, Const) and isinstance(value.value, str) else None


def number(value: Value | None) -> float | None:
    held = literal(value)
    return held if isinstance(held, int | float) and not isinstance(held, bool) else None


def function_of(value: Value) -> Function | None:
    """The student's function behind a method, a partial or a library's wrapper."""
    for _ in range(MOST_OPTIONS):
        if isinstance(value, Bound):
            value = value.function
        elif isinstance(value, Instance):
            value = value.cls.find("__call__") or UNKNOWN
        elif value.op == "call" and value.name.endswith((".with_config", ".with_retry")):
            value = value.parts[0]
        elif value.op == "call" and len(value.parts) > 1:
            value = value.parts[1]
    return value if isinstance(value, Function) else None


def fields_of(value: Value) -> dict[str, Value]:
    """The entries of a dict, or the attributes of an instance."""
    if isinstance(value, Table):
        return {str(key): entry for key, entry in value.entries.items()}
    return value.attributes if isinstance(value, Instance) else {}
