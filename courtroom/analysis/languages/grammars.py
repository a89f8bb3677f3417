"""The languages that a `pattern` can search, and making a pattern into a rule for ast-grep."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_HOLE = "…"
_STAND_IN = "µ"  # Unlike `$`, it can start a name in every language.
_ONLY_WILDCARDS = re.compile(rf"(\s*{_STAND_IN}+\w*\s*,?)+")


@dataclass(frozen=True)
class Language:
    suffixes: tuple[str, ...]
    # A pattern is a fragment. These are the places where it may stand, to be tried in order.
    settings: tuple[str, ...]


_SCRIPT = ("…", "class Host { … }", "… class Host {}", "host = { … }")
_CLASSES = ("class Host { void host() { … } }", "class Host { void host() { …; } }", "class Host { … }", "…")
_C = ("void host() { …; }", "void host() { … }", "…", "…\n")
LANGUAGES = {
    "javascript": Language((".js", ".jsx", ".mjs", ".cjs"), _SCRIPT),
    "typescript": Language((".ts", ".mts", ".cts"), _SCRIPT),
    "tsx": Language((".tsx",), _SCRIPT),
    "java": Language((".java",), ("…", "…;", "class Host { … }", "… class Host {}")),
    "go": Language((".go",), ("func host() { … }", "…\n")),
    "rust": Language((".rs",), ("…", "fn host() { … }", "… fn host() {}")),
    "c": Language((".c", ".h"), _C),
    "cpp": Language((".cpp", ".hpp"), _C),
    "csharp": Language((".cs",), _CLASSES),
}
OTHER_NAMES = {
    "js": "javascript",
    "jsx": "javascript",
    "ts": "typescript",
    "golang": "go",
    "c++": "cpp",
    "c#": "csharp",
}
BY_SUFFIX = {suffix: name for name, language in LANGUAGES.items() for suffix in language.suffixes}


def syntax_tree(text: str, language: str) -> SgNode:
    from ast_grep_py import SgRoot

    return SgRoot(text, language).root()


@lru_cache(maxsize=512)
def rule_for(pattern: str, language: str) -> Any | None:
    """None if the pattern is not one whole construct of the language: ast-grep would match nothing, silently."""
    fragment = pattern.replace("$", _STAND_IN)
    if _ONLY_WILDCARDS.fullmatch(fragment):
        return None
    for setting in LANGUAGES[language].settings:
        before, _, after = setting.partition(_HOLE)
        root = syntax_tree(before + fragment + after, language)
        nodes = list(_descendants(root))
        span = len(before), len(before) + len(fragment)
        whole = [node for node in nodes if node.is_named() and _span(node) == span]
        if whole and not any(map(_is_flaw, nodes)) and not _is_sequence(whole[-1]):
            rule: Any = {"rule": {"pattern": {"context": before + pattern + after, "selector": whole[-1].kind()}}}
            try:
                root.find(rule)
            except RuntimeError:
                continue
            return rule
    return None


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
    return (
        not _ONLY_WILDCARDS.fullmatch(node.text()) if node.kind() == "ERROR" else not node.text() and node.kind() != ";"
    )


def _is_sequence(node: SgNode) -> bool:
    return node.kind() == "statement_list"
