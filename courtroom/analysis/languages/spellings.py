"""Other ways to spell a source file, so that a pattern sees through aliases. Every spelling keeps the file's lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_DOTTED_NAME = re.compile(r"(?!(true|false|null|undefined)$)[A-Za-z_$][\w$]*(\.[\w$]+)*")


class Alias(NamedTuple):
    local: str
    owner: str  # The module or class that it comes from, if it is a member of one.
    name: str


def other_spellings(root: SgNode, language: str) -> set[str]:
    aliases = list(_ALIASES[language](root)) if language in _ALIASES else []
    spellings = set()
    if aliases:
        spellings.add(_renamed(root, language, {one.local: one.name for one in aliases}))
        spellings.add(_renamed(root, language, {one.local: f"{one.owner}.{one.name}".lstrip(".") for one in aliases}))
    if language in ("typescript", "tsx"):  # `useState($$$)` is meant to match `useState<User>(...)` too.
        spellings.add(_without(root, root.find_all(kind="type_arguments", inside={"kind": "call_expression"})))
    if "React." in root.text():  # And `React.useState(...)`.
        members = root.find_all(pattern="React.$NAME") if _ALIASES.get(language) is _script_aliases else []
        spellings.add(_edited(root, [(node, node.text().replace("React.", "", 1)) for node in members]))
    if language == "java":  # `class $A { $$$ }` is meant to match a public class too.
        modifiers = root.find_all(kind="modifiers")
        spellings.add(_without(root, modifiers))
        keywords = [word for node in modifiers for word in node.children() if not word.is_named()]
        spellings.add(_without(root, keywords))
    return spellings


def _renamed(root: SgNode, language: str, names: dict[str, str]) -> str:
    kinds = ["identifier", "package_identifier"] if language == "go" else ["identifier"]
    uses = (node for kind in kinds for node in root.find_all(kind=kind) if node.text() in names)
    return _edited(root, [(node, names[node.text()]) for node in uses if not _is_member_name(node)])


def _is_member_name(node: SgNode) -> bool:
    before = node.prev()
    return before is not None and before.text() == "."


def _without(root: SgNode, nodes: list[SgNode]) -> str:
    return _edited(root, [(node, "\n" * node.text().count("\n")) for node in nodes])


def _edited(root: SgNode, changes: list[tuple[SgNode, str]]) -> str:
    # The root starts at the first token, not at the first line.
    return "\n" * root.range().start.line + root.commit_edits([node.replace(text) for node, text in changes])


def _field(node: SgNode | None, name: str) -> str:
    child = node.field(name) if node else None
    return child.text() if child else ""


def _module_name(quoted: str) -> str:
    """Empty for the student's own files, whose names say nothing of what they export."""
    last = re.split("[/:]", re.sub(r"/v\d+$", "", quoted.strip("\"'`")))[-1]
    return last if last.isidentifier() and not quoted[1:].startswith(".") else ""


def _script_aliases(root: SgNode) -> Iterator[Alias]:
    for statement in root.find_all(kind="import_statement"):
        module = _module_name(_field(statement, "source"))
        for name in statement.find_all(kind="identifier"):
            parent = name.parent()
            if parent and parent.kind() == "import_specifier":
                yield Alias(_field(parent, "alias") or name.text(), module, _field(parent, "name"))
            elif module:
                yield Alias(name.text(), "", module)
    for declarator in root.find_all(kind="variable_declarator"):
        target, value = declarator.field("name"), _field(declarator, "value")
        required = re.fullmatch(r"require\((.*)\)", value)
        origin = _module_name(required[1]) if required else value
        if target is None or not (required or _DOTTED_NAME.fullmatch(origin)):
            continue
        if target.kind() == "identifier" and origin:
            yield Alias(target.text(), "", origin)
        for part in target.children() if target.kind() == "object_pattern" else ():
            if part.is_named():
                yield Alias(_field(part, "value") or part.text(), origin, _field(part, "key") or part.text())


def _go_aliases(root: SgNode) -> Iterator[Alias]:
    for spec in root.find_all(kind="import_spec"):
        if (local := _field(spec, "name")) and local != "_" and (module := _module_name(_field(spec, "path"))):
            yield Alias(local, "", module)


def _java_aliases(root: SgNode) -> Iterator[Alias]:
    for declaration in root.find_all(kind="import_declaration"):
        if member := re.fullmatch(r"import\s+static\s+[\w.]*?(\w+)\.(\w+)\s*;", declaration.text()):
            yield Alias(member[2], member[1], member[2])


_ALIASES: dict[str, Callable[[SgNode], Iterator[Alias]]] = {
    "javascript": _script_aliases,
    "typescript": _script_aliases,
    "tsx": _script_aliases,
    "go": _go_aliases,
    "java": _java_aliases,
}
