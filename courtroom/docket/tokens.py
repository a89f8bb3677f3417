"""Source code as the tokens that a copy keeps: no comments, no layout, and none of the names that an author chooses.

Pygments says which words are a language's own. It is asked once a word, because lexing whole files with it takes as
long as grading them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from zlib import crc32

from pygments.lexers import get_lexer_by_name
from pygments.token import Keyword, Name, Operator, is_token_subtype

from courtroom.records.file_kinds import suffix_of
from courtroom.records.notebook import notebook_cells

NEW_LINE = 0
_NAME, _LITERAL = 1, 2
_TOKEN = re.compile(r"\d[\w.]*|\.?\w+|\n|\S")

_DOUBLE_QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
_QUOTED = _DOUBLE_QUOTED + r"|'(?:[^'\\\n]|\\.)*+'"
_QUOTED_CHARACTER = _DOUBLE_QUOTED + r"|'(?:[^'\\\n]|\\\w+|\\.)'"  # Where an apostrophe also stands alone.
_QUOTED_OR_TRANSPOSED = _DOUBLE_QUOTED + r"|'(?<![\w)\]}.']')[^'\n]*+'"


def _between(opening: str, closing: str) -> str:
    """One that is never closed runs to the end, so that no text is searched twice."""
    return rf"{re.escape(opening)}(?s:.*?)(?:{re.escape(closing)}|\Z)"


_DOCSTRINGS = _between('"""', '"""') + "|" + _between("'''", "'''")
_SLASHES = "//.*|" + _between("/*", "*/")


@dataclass(frozen=True)
class Language:
    lexer: str
    comments: str = _SLASHES
    strings: str = _QUOTED


_PYTHON = Language("python", f"#.*|{_DOCSTRINGS}")
_R = Language("r", "#.*")
_JULIA = Language("julia", f"{_between('#=', '=#')}|#.*|{_DOCSTRINGS}", _QUOTED_OR_TRANSPOSED)
_JAVASCRIPT = Language("typescript", strings=f"{_QUOTED}|`[^`]*+`")
_SUFFIXES = {
    _PYTHON: ".py .ipynb",
    _R: ".r .rmd .qmd",
    _JULIA: ".jl",
    _JAVASCRIPT: ".js .jsx .mjs .cjs .ts .mts .cts .tsx .vue .svelte",
    Language("matlab", f"{_between('%{', '%}')}|%.*", _QUOTED_OR_TRANSPOSED): ".m",
    Language("java"): ".java",
    Language("cpp"): ".c .h .cc .cpp .cxx .hpp .ino .cu",
    Language("csharp"): ".cs",
    Language("dart"): ".dart",
    Language("go", strings=_JAVASCRIPT.strings): ".go",
    Language("kotlin"): ".kt .kts",
    Language("php", f"{_SLASHES}|#.*"): ".php",
    Language("rust", strings=_QUOTED_CHARACTER): ".rs",
    Language("scala", strings=_QUOTED_CHARACTER): ".scala",
    Language("swift"): ".swift",
    Language("ruby", "#.*"): ".rb",
    Language("bash", r"#(?<!\S#).*"): ".sh",
    Language("sql", f"--.*|{_between('/*', '*/')}"): ".sql",
    Language("lua", f"{_between('--[[', ']]')}|--.*"): ".lua",
    Language("haskell", f"{_between('{-', '-}')}|--.*", _QUOTED_CHARACTER): ".hs",
    Language("ocaml", _between("(*", "*)"), _QUOTED_CHARACTER): ".ml",
    Language("racket", ";.*", _DOUBLE_QUOTED): ".rkt .scm",
}
LANGUAGES = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

_CHUNK_OPENING = r"[ \t]*`{3,}[ \t]*\{+(\w+).*"
_CHUNK = (re.compile(_CHUNK_OPENING), re.compile(r"[ \t]*`{3,}\s*"))
_SCRIPT = (re.compile(r"\s*<script\b(?!.*</script>).*"), re.compile(r"\s*</script>.*"))
# For files that hold code among prose or markup: the lines that open it, and those that close it.
_EMBEDDED = {".rmd": _CHUNK, ".qmd": _CHUNK, ".vue": _SCRIPT, ".svelte": _SCRIPT}


def readable_source(path: str, text: str) -> str:
    """The text that tokens' line numbers refer to. Of a notebook, that is its code cells."""
    if suffix_of(path) != ".ipynb":
        return text
    return "\n".join(cell.source for cell in notebook_cells(text) or () if cell.kind == "code")


def token_codes(path: str, text: str) -> Iterator[int]:
    """A number for each token, and `NEW_LINE` at each line's end."""
    suffix = suffix_of(path)
    language = LANGUAGES[suffix]
    if suffix == ".qmd" and (chunk := re.search(f"(?m)^{_CHUNK_OPENING}", text)):
        language = {"python": _PYTHON, "julia": _JULIA}.get(chunk[1], _R)
    if suffix in _EMBEDDED:
        text = _only_code(text, *_EMBEDDED[suffix])
    vocabulary = _vocabulary(language)
    return map(vocabulary.__getitem__, _TOKEN.findall(vocabulary.without_prose(text)))


def _only_code(text: str, opening: re.Pattern[str], closing: re.Pattern[str]) -> str:
    lines, is_code = [], False
    for line in text.split("\n"):
        was_code = is_code
        is_code = not closing.fullmatch(line) if is_code else bool(opening.fullmatch(line))
        lines.append(line if was_code and is_code else "")
    return "\n".join(lines)


class _Vocabulary(dict[str, int]):
    """Each token's code. Names that an author is free to choose all have one, and so do literals."""

    def __init__(self, language: Language) -> None:
        super().__init__({"\n": NEW_LINE})
        self._lexer = get_lexer_by_name(language.lexer, startinline=True)
        self._prose = re.compile(f"{language.comments}|{language.strings}")

    def without_prose(self, text: str) -> str:
        return self._prose.sub(_stand_in, text)

    def __missing__(self, token: str) -> int:
        if token[0].isdigit():
            return _LITERAL
        self[token] = _NAME if token.isidentifier() and not self._is_reserved(token) else crc32(token.encode())
        return self[token]

    def _is_reserved(self, word: str) -> bool:
        _, kind, _ = next(iter(self._lexer.get_tokens_unprocessed(f"{word} x\n")))
        return any(is_token_subtype(kind, family) for family in (Keyword, Name.Builtin, Operator))


_vocabulary = cache(_Vocabulary)


def _stand_in(prose: re.Match[str]) -> str:
    """A number for a string, and nothing for a comment. Both keep their lines."""
    text = prose[0]
    is_string = text[0] in "\"'`" and not text.startswith(('"""', "'''"))
    return (" 0 " if is_string else " ") + "\n" * text.count("\n")
