"""The languages that are parsed, and their syntax trees."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ast_grep_py import SgNode


@dataclass(frozen=True)
class Language:
    title: str
    suffixes: tuple[str, ...]
    # A pattern is a fragment. These are the places where it may stand, to be tried in order.
    settings: tuple[str, ...]


_SCRIPT = ("…", "class Host { … }", "… class Host {}", "host = { … }")
_CLASSES = (
    "class Host { void host() { … } }",
    "class Host { void host() { …; } }",
    "class Host { … }",
    "…",
    "try {} …",
)
_C = ("void host() { …; }", "void host() { … }", "…", "…\n", "class Host { … };")
LANGUAGES = {
    "python": Language("Python", (".py", ".ipynb"), ("…", "…\ndef host(): pass")),
    "javascript": Language("JavaScript", (".js", ".jsx", ".mjs", ".cjs"), _SCRIPT),
    "typescript": Language("TypeScript", (".ts", ".mts", ".cts", ".vue", ".svelte"), _SCRIPT),
    "tsx": Language("TypeScript", (".tsx",), _SCRIPT),
    "java": Language("Java", (".java",), ("…", "…;", "class Host { … }", "… class Host {}")),
    "go": Language("Go", (".go",), ("func host() { … }", "…\n")),
    "rust": Language("Rust", (".rs",), ("…", "fn host() { … }", "… fn host() {}")),
    "c": Language("C", (".c", ".h"), _C),
    "cpp": Language("C++", (".cpp", ".cc", ".cxx", ".h", ".hpp", ".hh", ".hxx", ".ipp", ".tpp", ".ino"), _C),
    "csharp": Language("C#", (".cs", ".csx"), _CLASSES),
}
OTHER_NAMES = {
    "py": "python",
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


def field_text(node: SgNode | None, name: str) -> str:
    child = node.field(name) if node else None
    return child.text() if child else ""


def line_of(node: SgNode) -> int:
    return node.range().start.line + 1


def nodes_of(root: SgNode, *kinds: str) -> list[SgNode]:
    """Each kind must be one of the tree's language."""
    return root.find_all(any=[{"kind": kind} for kind in kinds]) if kinds else []
