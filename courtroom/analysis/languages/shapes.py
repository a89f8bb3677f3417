"""A pattern as the shape of a piece of code, and the places that have that shape.

What a pattern leaves out of a declaration is free, so `@Entity class $A { $$$ }` finds a public class with other
annotations and a base class. ast-grep's own matching wants all of those spelt out, so it only parses here.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from courtroom.analysis.languages.grammars import LANGUAGES, syntax_tree

if TYPE_CHECKING:
    from ast_grep_py import SgNode

Bound = dict[str, str]  # The code that each named wildcard stands for.

_HOLE = "…"
_STAND_IN = "µ"  # Unlike `$`, it can start a name in every language.
_WILDCARD = re.compile(r"\$\$\$(?:[A-Z_][A-Z\d_]*)?|\$[A-Z_][A-Z\d_]*(?![a-z])")
_ONLY_WILDCARDS = re.compile(rf"(\s*{_STAND_IN}+\w*\s*[,;]?)+")
_ONE = re.compile(rf"{_STAND_IN}(\w+)(?<!{_STAND_IN});?")
_MANY = re.compile(rf"(/\*)?{_STAND_IN}{{3}}\w*(\*/|;)?")
# Among statements or members a bare name does not parse, and a comment does.
_MANY_STATEMENTS = re.compile(rf"(?<=[{{;}}])\s*({_STAND_IN}{{3}}[A-Z\d_]*)(?=\s*}}|\s+[\w@\[])")
_SEPARATORS = (",", ";", "", "\n")
_MARKS = ("annotation", "decorator", "attribute_list")  # Their order means nothing.
_SAME_KIND = {
    "marker_annotation": "annotation",
    "abstract_class_declaration": "class_declaration",
    # Alone, a member reads as a local one.
    "local_function_statement": "method_declaration",
    **dict.fromkeys(("field_declaration", "local_variable_declaration", "local_declaration_statement"), "declaration"),
    "optional_chain": ".",
}
# What may hold more than the pattern shows.
_OPEN = re.compile(
    r"(\w+_)?(declaration|definition|item|specifier|parameter)|(if|try|for|for_in|while|export|import)_statement"
    r"|arrow_function|function_expression|variable_declarator|function_declarator|annotation|attribute(_list)?"
    r"|class_heritage|(extends|implements|base_class|catch|except)_clause|(base|type)_list"
    r"|(class|interface|enum)_body|(field_)?declaration_list"
)
_OPTIONAL = ("type_arguments", "type_parameters")
_GENERIC = ("generic_type", "generic_name", "template_type", "template_function")


@dataclass(frozen=True)
class Shape:
    kind: str
    text: str
    parts: tuple[Shape, ...]


@lru_cache(maxsize=512)
def shape_of(pattern: str, language: str) -> Shape | None:
    """None if the pattern is not one whole construct of the language."""
    fragment = _WILDCARD.sub(lambda wildcard: wildcard[0].replace("$", _STAND_IN), pattern.strip())
    if _ONLY_WILDCARDS.fullmatch(fragment):
        return None
    if language != "python":
        fragment = _MANY_STATEMENTS.sub(r" /*\1*/ ", fragment)
    readings = []
    for setting in _settings(pattern, language):
        before, _, after = setting.partition(_HOLE)
        nodes = list(_descendants(syntax_tree(before + fragment + after, language)))
        span = len(before), len(before) + len(fragment)
        whole = [node for node in nodes if node.is_named() and _span(node) == span]
        if whole and not any(map(_is_flaw, nodes)) and whole[-1].kind() not in ("statement_list", "block"):
            readings.append((sum(node.kind() == "ERROR" for node in nodes), _shape(whole[-1])))
    if readings:
        return min(readings, key=lambda reading: reading[0])[1]
    # TypeScript's grammar keeps a method's decorators apart from it, so that the two are not one construct.
    return shape_of(pattern, "javascript") if language in ("typescript", "tsx") and pattern.startswith("@") else None


def _settings(pattern: str, language: str) -> list[str]:
    """A handler parses only after its `try`."""
    opening = ""
    if re.match(r"\s*(catch|except|finally)\b", pattern):
        opening = "try: pass\n" if language == "python" else "try {} "
    return [setting.replace(_HOLE, opening + _HOLE) for setting in LANGUAGES[language].settings]


def places_of(shape: Shape, root: SgNode) -> Iterator[SgNode]:
    kinds = [shape.kind, *(kind for kind, same in _SAME_KIND.items() if same == shape.kind)]
    for kind in kinds:
        try:
            candidates = root.find_all(kind=kind)
        except RuntimeError:  # This language has no such kind.
            continue
        yield from (node for node in candidates if _has_any(_fits(shape, node, {})))


def _has_any(ways: Iterator[Bound]) -> bool:
    return next(ways, None) is not None


def _shape(node: SgNode) -> Shape:
    parts = (part for part in _parts(node) if not _is_comment(part) or _MANY.fullmatch(part.text()))
    return Shape(_kind(node), _plain(node.text()), tuple(map(_shape, parts)))


def _kind(node: SgNode) -> str:
    return _SAME_KIND.get(node.kind(), node.kind())


def _plain(text: str) -> str:
    """Either kind of quotation mark is the same, and so is `?.` for a dot."""
    return text.strip().replace("'", '"').replace("?.", ".")


def _is_comment(node: SgNode) -> bool:
    return node.kind().endswith("comment")


def _parts(node: SgNode) -> list[SgNode]:
    """Its children, with Java's modifiers among them, and without separators."""
    parts: list[SgNode] = []
    for child in node.children():
        if child.kind() == "modifiers":
            parts += child.children()
        elif child.is_named() or child.text() not in _SEPARATORS:
            parts.append(child)
    return parts


def _decorators_before(node: SgNode) -> Iterator[SgNode]:
    """TypeScript keeps those of a method, or of an exported class, outside it."""
    before = node.prev()
    while before and (before.kind() in ("decorator", "export", "default") or _is_comment(before)):
        yield before
        before = before.prev()


def _fits(shape: Shape, node: SgNode, bound: Bound) -> Iterator[Bound]:
    """Each way in which the node has the shape."""
    if wildcard := _ONE.fullmatch(shape.text):
        name, code = wildcard[1], " ".join(node.text().split())
        if node.is_named() and (name.startswith("_") or bound.get(name, code) == code):
            yield bound | {name: code}
    elif node.kind() in _GENERIC and shape.kind not in _GENERIC:
        yield from _fits(shape, node.children()[0], bound)
    elif not shape.parts:
        if shape.text == _plain(node.text()):
            yield bound
    elif shape.kind == _kind(node):
        yield from _parts_fit(shape, node, bound)


def _parts_fit(shape: Shape, node: SgNode, bound: Bound) -> Iterator[Bound]:
    parts = [part for part in _parts(node) if not _is_comment(part)]
    if shape.kind == "decorator" and parts[-1].kind() in ("call", "call_expression"):
        yield from _fits(shape.parts[-1], parts[-1].children()[0], bound)  # `@Get` is also `@Get("/")`.
    is_python_member = shape.kind == "attribute" and any(part.text == "." for part in shape.parts)
    if is_python_member or not _OPEN.fullmatch(shape.kind):
        yield from _in_order(shape.parts, parts, bound, is_open=False)
        return
    marks = [part for part in shape.parts if part.kind in _MARKS]
    others = [part for part in shape.parts if part.kind not in _MARKS]
    unmarked = [part for part in parts if _kind(part) not in _MARKS]
    for marked in _in_any_order(marks, [*parts, *_decorators_before(node)] if marks else [], bound):
        yield from _in_order(others, unmarked, marked, is_open=True)


def _in_any_order(shapes: Sequence[Shape], nodes: list[SgNode], bound: Bound) -> Iterator[Bound]:
    if not shapes:
        yield bound
        return
    for node in nodes:
        for further in _fits(shapes[0], node, bound):
            yield from _in_any_order(shapes[1:], nodes, further)


def _in_order(shapes: Sequence[Shape], nodes: list[SgNode], bound: Bound, is_open: bool) -> Iterator[Bound]:
    """Where it is open, or after `$$$`, any nodes may be passed over."""
    may_skip = is_open
    while shapes and _MANY.fullmatch(shapes[0].text):
        shapes, may_skip = shapes[1:], True
    if not shapes:
        if may_skip or all(node.kind() in _OPTIONAL for node in nodes):
            yield bound
        return
    for place, node in enumerate(nodes):
        # Ways that bind the same names alike have the same future, and there can be very many of them.
        ways = {tuple(sorted(way.items())): way for way in _fits(shapes[0], node, bound)}
        for further in ways.values():
            yield from _in_order(shapes[1:], nodes[place + 1 :], further, is_open)
        if not may_skip and node.kind() not in _OPTIONAL:
            return


def _descendants(root: SgNode) -> Iterator[SgNode]:
    """Each before its children."""
    waiting = root.children()
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.children()


def _span(node: SgNode) -> tuple[int, int]:
    start = node.range().start.index
    return start, start + len(node.text().rstrip())


def _is_flaw(node: SgNode) -> bool:
    """A wildcard may stand where no name could, as for a class's members. An empty node is one the parser made up."""
    if node.kind() == "ERROR":
        return not _ONLY_WILDCARDS.fullmatch(node.text())
    return not node.text() and node.kind() != ";"
