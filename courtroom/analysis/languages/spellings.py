"""Other ways to spell a source file, so that a pattern sees through aliases. Every spelling keeps the file's lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from courtroom.analysis.languages.grammars import field_text, nodes_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_DOTTED_NAME = re.compile(r"(?!(true|false|null|undefined)$)[A-Za-z_$][\w$]*(\.[\w$]+)*")


class Alias(NamedTuple):
    local: str
    owner: str  # The module or class that it comes from, if it is a member of one.
    name: str


def aliases_in(root: SgNode, language: str) -> list[Alias]:
    return list(_ALIASES[language](root)) if language in _ALIASES else []


def other_spellings(root: SgNode, language: str) -> set[str]:
    aliases = aliases_in(root, language)
    spellings = set()
    if aliases:
        spellings.add(_renamed(root, language, {one.local: one.name for one in aliases}))
        spellings.add(_renamed(root, language, {one.local: f"{one.owner}.{one.name}".lstrip(".") for one in aliases}))
    if "React." in root.text():  # `useState($$$)` is meant to match `React.useState(...)` too.
        members = root.find_all(pattern="React.$NAME") if _ALIASES.get(language) is _script_aliases else []
        spellings.add(_edited(root, [(node, node.text().replace("React.", "", 1)) for node in members]))
    return spellings


def _renamed(root: SgNode, language: str, names: dict[str, str]) -> str:
    kinds = ["identifier", "package_identifier"] if language == "go" else ["identifier"]
    uses = (node for kind in kinds for node in root.find_all(kind=kind) if node.text() in names)
    return _edited(root, [(node, names[node.text()]) for node in uses if not _is_member_name(node)])


def _is_member_name(node: SgNode) -> bool:
    before = node.prev()
    return before is not None and before.text() == "."


def _edited(root: SgNode, changes: list[tuple[SgNode, str]]) -> str:
    # The root starts at the first token, not at the first line.
    return "\n" * root.range().start.line + root.commit_edits([node.replace(text) for node, text in changes])


def _module_name(quoted: str) -> str:
    """Empty for the student's own files, whose names say nothing of what they export."""
    last = re.split("[/:]", re.sub(r"/v\d+$", "", quoted.strip("\"'`")))[-1]
    return last if last.isidentifier() and not quoted[1:].startswith(".") else ""


def _script_aliases(root: SgNode) -> Iterator[Alias]:
    for statement in root.find_all(kind="import_statement"):
        module = _module_name(field_text(statement, "source"))
        for name in statement.find_all(kind="identifier"):
            parent = name.parent()
            if parent and parent.kind() == "import_specifier":
                yield Alias(field_text(parent, "alias") or name.text(), module, field_text(parent, "name"))
            elif module:
                yield Alias(name.text(), "", module)
    for declarator in root.find_all(kind="variable_declarator"):
        target, value = declarator.field("name"), field_text(declarator, "value")
        required = re.fullmatch(r"require\((.*)\)", value)
        origin = _module_name(required[1]) if required else value
        if target is None or not (required or _DOTTED_NAME.fullmatch(origin)):
            continue
        if target.kind() == "identifier" and origin:
            yield Alias(target.text(), "", origin)
        for part in target.children() if target.kind() == "object_pattern" else ():
            if part.is_named():
                yield Alias(field_text(part, "value") or part.text(), origin, field_text(part, "key") or part.text())


def _go_aliases(root: SgNode) -> Iterator[Alias]:
    for spec in root.find_all(kind="import_spec"):
        if (local := field_text(spec, "name")) and local != "_" and (module := _module_name(field_text(spec, "path"))):
            yield Alias(local, "", module)


def _java_aliases(root: SgNode) -> Iterator[Alias]:
    for declaration in root.find_all(kind="import_declaration"):
        if member := re.fullmatch(r"import\s+static\s+[\w.]*?(\w+)\.(\w+)\s*;", declaration.text()):
            yield Alias(member[2], member[1], member[2])


def _python_aliases(root: SgNode) -> Iterator[Alias]:
    for statement in nodes_of(root, "import_statement", "import_from_statement"):
        module = field_text(statement, "module_name").lstrip(".")
        for name in statement.field_children("name"):
            imported = field_text(name, "name") or name.text()
            yield Alias(field_text(name, "alias") or imported, module, imported)


_ALIASES: dict[str, Callable[[SgNode], Iterator[Alias]]] = {
    "python": _python_aliases,
    "javascript": _script_aliases,
    "typescript": _script_aliases,
    "tsx": _script_aliases,
    "go": _go_aliases,
    "java": _java_aliases,
}
