"""The student's source files in languages other than Python: those that are parsed, and those that are not."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt, shared
from courtroom.analysis.languages.grammars import BY_SUFFIX, LANGUAGES, line_of, syntax_tree
from courtroom.records.file_kinds import is_own_code, suffix_of
from courtroom.records.notebook import other_language_of
from courtroom.records.submission import Submission

if TYPE_CHECKING:
    from ast_grep_py import SgNode

UNREAD_LANGUAGES = (
    {".kt": "Kotlin", ".rb": "Ruby", ".php": "PHP", ".swift": "Swift", ".scala": "Scala", ".dart": "Dart"}
    | {".r": "R", ".rmd": "R", ".qmd": "Quarto", ".jl": "Julia", ".m": "MATLAB or Objective-C", ".rs": "Rust"}
    | {".hs": "Haskell", ".ml": "OCaml", ".fs": "F#", ".vb": "Visual Basic", ".ex": "Elixir", ".erl": "Erlang"}
    | {".lua": "Lua", ".pl": "Perl or Prolog", ".clj": "Clojure", ".rkt": "Racket", ".groovy": "Groovy"}
    | {".f90": "Fortran", ".pas": "Pascal", ".sol": "Solidity", ".zig": "Zig", ".cu": "CUDA", ".gd": "GDScript"}
)
_COMPONENTS = (".vue", ".svelte")
_SCRIPT = re.compile(r"(?<=<script)[^<>]*>(.*?)(?:</script|\Z)", re.DOTALL | re.IGNORECASE)
# Libraries that are copied in whole. They open with a licence, or keep a well-known name.
_LIBRARY_NAME = re.compile(
    r"(^|/)(jquery[^/]*|bootstrap[^/]*|popper|modernizr[^/]*)\.js$|(^|/)(catch|doctest|json)\.h(pp)?$|(^|/)stb_\w+\.h$"
    r"|(^|/)(wwwroot/lib|googletest)/",
    re.IGNORECASE,
)
_LIBRARY_BANNER = re.compile(r"\s*/\*!")
_LONGEST_MEAN_LINE = 500  # A script with longer ones was minified.


@dataclass(eq=False)
class CodeFile:
    submission: Submission
    path: str
    language: str

    @property
    def title(self) -> str:
        return LANGUAGES[self.language].title

    @cached_property
    def text(self) -> str:
        """Of a component, only its scripts, on their own lines."""
        text = self.submission.texts.get(self.path, "")
        return scripts_in(text) if suffix_of(self.path) in _COMPONENTS else text

    @cached_property
    def root(self) -> SgNode:
        return syntax_tree(self.text, self.language)

    @cached_property
    def problem(self) -> str:
        """Why some of it was not understood. Empty if all was."""
        if self.path not in self.submission.texts:
            return self.submission.unread[self.path]
        error = self.root.find(kind="ERROR")
        return f"the parser does not follow line {line_of(error)}" if error else ""

    def excerpt(self, line: int) -> Excerpt:
        return code_excerpt(self.submission, self.path, line)


@shared
def code_files(case: Casefile) -> list[CodeFile]:
    """Tests included. None is parsed until its tree is asked for."""
    submission = case.submission
    paths = sorted(path for path in {*submission.texts, *submission.unread} if _is_own(submission, path))
    languages = {path: BY_SUFFIX.get(suffix_of(path), "") for path in paths}
    is_c = "c" in languages.values()
    has_cpp = any(language == "cpp" and suffix_of(path) != ".h" for path, language in languages.items())
    return [
        CodeFile(submission, path, "c" if language == "cpp" and is_c and not has_cpp else language)
        for path, language in languages.items()
        if language not in ("", "python")
    ]


def understood_files(case: Casefile) -> list[CodeFile]:
    """Those whose names and declarations are read. Rust is only searched for patterns."""
    return [file for file in code_files(case) if file.language != "rust"]


@shared
def in_unread_languages(case: Casefile) -> dict[str, str]:
    """The language of each file that is in one of those."""
    submission = case.submission
    found = {}
    for path, size in sorted(submission.sizes.items()):
        language = UNREAD_LANGUAGES.get(suffix_of(path))
        if suffix_of(path) == ".ipynb":
            language = other_language_of(submission.texts.get(path, ""))
        if language and size and _is_own(submission, path):
            found[path] = language
    return found


@shared
def page_scripts(case: Casefile) -> dict[str, str]:
    """The scripts that are written inside each HTML page."""
    submission = case.submission
    pages = (path for path in submission.texts if suffix_of(path) in (".html", ".htm") and _is_own(submission, path))
    return {path: scripts_in(submission.texts[path]) for path in pages}


def scripts_in(markup: str) -> str:
    parts, position = [], 0
    for script in _SCRIPT.finditer(markup):
        parts += ["\n" * markup.count("\n", position, script.start(1)), script[1]]
        position = script.end(1)
    return "".join(parts)


def _is_own(submission: Submission, path: str) -> bool:
    if path in submission.starter or not is_own_code(path) or _LIBRARY_NAME.search(path):
        return False
    text = submission.texts.get(path, "") if suffix_of(path) == ".js" else ""
    return not _LIBRARY_BANNER.match(text) and len(text) <= _LONGEST_MEAN_LINE * (text.count("\n") + 10)
