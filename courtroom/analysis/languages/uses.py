"""Imports, calls, annotations and base classes in languages other than Python, by the names that they may go by."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from courtroom.analysis.languages.code import CodeFile
from courtroom.analysis.languages.grammars import field_text, line_of, nodes_of
from courtroom.analysis.languages.spellings import aliases_in

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_BRACKETS = re.compile(r"\([^()]*\)|<[^<>]*>|\[[^\[\]]*\]|\{[^{}]*\}")
_SEPARATOR = re.compile(r"\s*(?:::|->|[?!]?\.|/|:)\s*")
_NAME = re.compile(r"[\w$@#.-]+")
_MOST_STEPS = 4  # From a variable to what made it, and on to where that was imported from.
_DEEPEST_BRACKETS = 40


class Grammar(NamedTuple):
    """The kinds of node that hold each thing."""

    imports: tuple[str, ...]
    calls: tuple[str, ...]
    annotations: tuple[str, ...]
    bases: tuple[str, ...]
    variables: tuple[str, ...]


_JS = Grammar(
    ("import_statement", "export_statement", "call_expression"),
    ("call_expression", "new_expression"),
    ("decorator",),
    ("class_heritage",),
    ("variable_declarator",),
)
_TS = _JS._replace(
    bases=("extends_clause", "implements_clause", "extends_type_clause"),
    variables=("variable_declarator", "required_parameter", "public_field_definition"),
)
_C = Grammar(("preproc_include",), ("call_expression",), ("attribute",), (), ())
GRAMMARS = {
    "javascript": _JS,
    "typescript": _TS,
    "tsx": _TS,
    "java": Grammar(
        ("import_declaration",),
        ("method_invocation", "object_creation_expression", "method_reference"),
        ("annotation", "marker_annotation"),
        ("superclass", "type_list"),
        ("variable_declarator", "formal_parameter", "enhanced_for_statement", "resource"),
    ),
    "go": Grammar(
        ("import_spec",),
        ("call_expression",),
        (),
        ("field_declaration", "type_elem"),
        ("short_var_declaration", "parameter_declaration", "var_spec", "field_declaration"),
    ),
    "csharp": Grammar(
        ("using_directive",),
        ("invocation_expression", "object_creation_expression"),
        ("attribute",),
        ("base_list",),
        ("variable_declarator", "parameter", "property_declaration"),
    ),
    "c": _C,
    "cpp": _C._replace(
        calls=("call_expression", "new_expression"),
        bases=("base_class_clause",),
        variables=("declaration", "parameter_declaration", "field_declaration"),
    ),
}


@dataclass(frozen=True)
class NameUse:
    line: int
    written: str
    names: tuple[str, ...]  # All that it may be called in full, with dots between the parts.


def dotted(code: str) -> str:
    """`a.b.c` for `a::b<T>(x)->c`."""
    code = code.replace("->", ".")
    for _ in range(_DEEPEST_BRACKETS):
        code, removed = _BRACKETS.subn("", code)
        if not removed:
            break
    words = _SEPARATOR.sub(".", code).split()
    return words[-1].strip("*&?!.").removeprefix("this.") if words else ""


def module_name(written: str) -> str:
    """`net.http` for `"net/http"`."""
    return _SEPARATOR.sub(".", written.strip("\"'`<>").removeprefix("node:")).lstrip(".")


def imported_module(node: SgNode) -> str:
    """As it is written, without its quotation marks. Empty if the node imports nothing."""
    if node.kind() == "call_expression":
        arguments = node.field("arguments")
        is_import = field_text(node, "function") in ("require", "import") and arguments
        strings = [one for one in arguments.children() if one.kind() == "string"] if is_import and arguments else []
        return strings[0].text()[1:-1] if strings else ""
    if node.kind() in ("import_declaration", "using_directive"):
        return node.text().rstrip("; ").replace("=", " ").split()[-1]
    required = next((one for one in node.children() if one.kind() == "import_require_clause"), node)
    return (field_text(required, "source") or field_text(node, "path")).strip()[1:-1]


class Names:
    """Those of one file."""

    def __init__(self, file: CodeFile) -> None:
        self._root, self._language, self._grammar = file.root, file.language, GRAMMARS[file.language]

    def uses(self, kind: str) -> Iterator[NameUse]:
        if kind == "import":
            for node, module in self.imports:
                yield NameUse(line_of(node), module, tuple(self._import_names(node, module_name(module))))
            return
        found = {"call": self._calls, "decorator": self._annotations, "base_class": self._bases}[kind]()
        for node, code in found:
            if _NAME.fullmatch(written := dotted(code)):
                yield NameUse(line_of(node), written, self._in_full(written))

    @cached_property
    def imports(self) -> list[tuple[SgNode, str]]:
        return [(one, name) for one in nodes_of(self._root, *self._grammar.imports) if (name := imported_module(one))]

    def _import_names(self, node: SgNode, module: str) -> Iterator[str]:
        yield module
        if self._language == "go":
            yield _go_package(module)
        elif self._language in ("c", "cpp"):
            yield ".".join(module.split(".")[-2:])
        elif self._language == "java" and not module.endswith("*"):
            yield module.rpartition(".")[2]
        elif self._language in ("java", "csharp"):  # A whole package brings in any class that the file names.
            yield from (f"{module.removesuffix('.*')}.{name}" for name in self._class_names)
        else:
            members = nodes_of(node, "import_specifier")
            yield from (f"{module}.{field_text(member, 'name')}" for member in members)

    @cached_property
    def _class_names(self) -> set[str]:
        kinds = ("identifier", "type_identifier") if self._language == "java" else ("identifier",)
        return {name for node in nodes_of(self._root, *kinds) if (name := node.text())[:1].isupper()}

    def _calls(self) -> Iterator[tuple[SgNode, str]]:
        for node in nodes_of(self._root, *self._grammar.calls):
            if node.kind() == "method_invocation":
                yield node.field("name") or node, f"{_chain(node.field('object'))}.{field_text(node, 'name')}"
            elif node.kind() == "method_reference":
                yield node, node.text().removesuffix("::new")
            else:
                yield node, _chain(node)

    def _annotations(self) -> Iterator[tuple[SgNode, str]]:
        for node in nodes_of(self._root, *self._grammar.annotations):
            yield node, field_text(node, "name") or node.text().lstrip("@").partition("(")[0]

    def _bases(self) -> Iterator[tuple[SgNode, str]]:
        for node in nodes_of(self._root, *self._grammar.bases):
            parent = node.parent()
            if node.kind() == "field_declaration":  # Go embeds a type by giving it no name.
                yield node, "" if node.field("name") else field_text(node, "type")
            elif not (parent and parent.kind() == "permits"):
                named = (one for one in node.children() if one.is_named() and one.kind() != "access_specifier")
                yield from ((one, one.text()) for one in named)

    def _in_full(self, written: str) -> tuple[str, ...]:
        names, waiting = [written], [written]
        for _ in range(_MOST_STEPS):
            parts = (name.partition(".") for name in waiting)
            meant = [origin + dot + rest for first, dot, rest in parts for origin in self._origins.get(first, ())]
            waiting = [name for name in dict.fromkeys(meant) if name not in names]
            names += waiting
        # A name that starts with no variable or import may belong to any package that is imported whole.
        unplaced = [name for name in names if name.partition(".")[0] not in self._origins]
        return (*names, *(f"{package}.{name}" for package in self._open_packages for name in unplaced))

    @cached_property
    def _open_packages(self) -> list[str]:
        modules = [module_name(module) for _, module in self.imports]
        if self._language == "java":
            return ["java.lang", *(module.removesuffix(".*") for module in modules if module.endswith("*"))]
        if self._language == "cpp":
            return re.findall(r"\busing (?:namespace )?(\w+)", self._root.text())
        return ["System", *modules] if self._language == "csharp" else []

    @cached_property
    def _origins(self) -> dict[str, list[str]]:
        """What each short name may stand for: an import, or a variable's class or maker. Scopes are not told apart."""
        pairs = [(one.local, f"{one.owner}.{one.name}".lstrip(".")) for one in aliases_in(self._root, self._language)]
        pairs += self._imported_names()
        pairs += (pair for node in nodes_of(self._root, *self._grammar.variables) for pair in _variable(node))
        origins: dict[str, list[str]] = {}
        for local, origin in dict.fromkeys(pairs):
            if local != origin and _NAME.fullmatch(origin):
                origins.setdefault(local, []).append(origin)
        return origins

    def _imported_names(self) -> Iterator[tuple[str, str]]:
        for node, written in self.imports:
            module = module_name(written)
            if self._language == "java":
                yield module.rpartition(".")[2], module
            elif self._language == "go":
                yield field_text(node, "name") or _go_package(module), re.sub(r"\.v\d+$", "", module)
            elif self._language == "csharp":
                yield field_text(node, "name"), module
            elif node.kind() == "import_statement":
                for member in nodes_of(node, "import_specifier"):
                    name = field_text(member, "name")
                    yield field_text(member, "alias") or name, f"{module}.{name}"


def _go_package(module: str) -> str:
    return re.sub(r"\.v\d+$", "", module).rpartition(".")[2]


def _chain(node: SgNode | None) -> str:
    """The names that lead up to a value, as `a.b.c` for `await a.b(x).c`. It has `_` for anything nameless."""
    names: list[str] = []
    while node is not None:
        if node.kind() == "call_expression" and (module := imported_module(node)) and names:
            names.append(module_name(module))
            break
        member = next(filter(None, map(node.field, ("property", "field", "name"))), None)
        owners = ("function", "constructor", "object", "operand", "argument", "expression", "scope", "type")
        owner = next(filter(None, map(node.field, owners)), None)
        if node.kind() in ("await_expression", "non_null_expression", "expression_list", "parenthesized_expression"):
            owner = next(one for one in node.children() if one.is_named())
        elif node.kind() == "conditional_access_expression":
            member, owner = node.children()[-1], node.field("condition")
        if member or not owner:
            name = dotted((member or node).text())
            names.append(name if _NAME.fullmatch(name) and "string" not in node.kind() else "_")
        node = owner
    return ".".join(reversed(names))


def _variable(node: SgNode) -> Iterator[tuple[str, str]]:
    """Its name, with its declared class and with the call that made it."""
    named = next(filter(None, map(node.field, ("name", "pattern", "left", "declarator"))), None)
    if named is None:
        return
    name = re.split("[,=({]", named.text())[0].strip("*& ")
    declared = field_text(node, "type") or field_text(node.parent(), "type")
    if declared not in ("", "var", "auto"):
        yield name, dotted(declared.lstrip(": "))
    value = node.field("value") or node.field("right") or named.field("value") or node.children()[-1]
    if value.kind().endswith(("expression", "invocation", "expression_list")):
        yield name, _chain(value)
