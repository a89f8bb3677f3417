"""The functions and methods that a file declares, in languages other than Python."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from courtroom.analysis.languages.code import CodeFile
from courtroom.analysis.languages.grammars import field_text, line_of, nodes_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_SCRIPT = (
    "function_declaration",
    "generator_function_declaration",
    "method_definition",
    "arrow_function",
    "function_expression",
)
_METHODS = ("method_declaration", "constructor_declaration")
_KINDS = {
    "javascript": _SCRIPT,
    "typescript": _SCRIPT,
    "tsx": _SCRIPT,
    "java": _METHODS,
    "csharp": _METHODS,
    "go": ("function_declaration", "method_declaration"),
    "c": ("function_declarator",),
    "cpp": ("function_declarator",),
}
_BODIES = ("statement_block", "block", "constructor_body", "compound_statement", "arrow_function")
# A comment stands before the whole statement that declares a function.
_WRAPPERS = re.compile(
    r"(export|expression)_statement|(lexical|variable|template|field)_declaration|(variable|pointer|reference)_declarator"
    r"|(public_)?field_definition|pair|assignment_expression|declaration|function_definition"
)
_ANY_COMMENT_DOCUMENTS = ("go", "c", "cpp")
_INHERITS = re.compile(r"@Override\b|\boverride\b")
_LINES_BETWEEN = 2


@dataclass(frozen=True)
class Function:
    file: CodeFile
    node: SgNode  # The whole statement that declares it.
    name: str
    has_body: bool
    is_documented: bool
    overrides: bool
    has_types: bool

    @property
    def line(self) -> int:
        return line_of(self.node)


def functions_in(file: CodeFile) -> Iterator[Function]:
    """Those that have a name, and are not inside another."""
    for node in nodes_of(file.root, *_KINDS[file.language]):
        if any(around.kind() in _BODIES for around in node.ancestors()):
            continue
        whole, name = node, field_text(node, "name") or field_text(node, "declarator")
        while (parent := whole.parent()) and _WRAPPERS.fullmatch(parent.kind()):
            whole = parent
            name = name or next(filter(None, (field_text(parent, f) for f in ("name", "key", "left", "property"))), "")
        if name and not name.startswith("("):  # In C, that is a pointer to a function.
            opening = whole.text().partition("{")[0]
            has_body = "{" in whole.text() or "=>" in opening
            is_documented = _is_documented(whole, file.language)
            overrides = bool(_INHERITS.search(opening))
            yield Function(file, whole, name, has_body, is_documented, overrides, _has_types(node, file.language))


def _is_documented(declaration: SgNode, language: str) -> bool:
    below, before = declaration, declaration.prev()
    while before and (before.kind() == "decorator" or before.kind().endswith("comment") or not before.text().strip()):
        if before.kind().endswith("comment") and _documents(before, below, language):
            return True
        below, before = before, before.prev()
    return False


def _documents(comment: SgNode, below: SgNode, language: str) -> bool:
    if language not in _ANY_COMMENT_DOCUMENTS:
        return comment.text().startswith(("/**", "///")) and any(map(str.isalpha, comment.text()))
    before, place = comment.prev(), comment.range()
    ends_a_line = before is not None and before.text().strip() and before.range().end.line == place.start.line
    ends_a_line = ends_a_line and before is not None and before.range().end.column > 0
    is_near = below.range().start.line - place.end.line <= _LINES_BETWEEN
    return is_near and not ends_a_line and any(map(str.isalpha, comment.text()))


def _has_types(function: SgNode, language: str) -> bool:
    if language == "javascript":
        return False
    if language not in ("typescript", "tsx"):
        return True
    listed = function.field("parameters")
    parameters = [one for one in listed.children() if one.kind().endswith("parameter")] if listed else []
    typed = [one for one in parameters if one.field("type")]
    is_declared = function.field("return_type") or field_text(function.parent(), "type")
    # TypeScript infers the result, so a function with no parameters has nothing left to annotate.
    return bool(is_declared) or (2 * len(typed) >= len(parameters) and listed is not None)
