"""Winnowed token fingerprints of source code, which survive new names, comments and layout.

Schleimer, Wilkerson and Aiken, "Winnowing: local algorithms for document fingerprinting", 2003.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from threading import Event
from typing import Any, NamedTuple
from zlib import crc32

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Name, Number, String
from pygments.util import ClassNotFound

from courtroom.file_kinds import is_source, suffix_of
from courtroom.intake.starter import read_starter
from courtroom.notebook import notebook_cells
from courtroom.request import Access
from courtroom.submission import Submission

RUN = 20  # The tokens in a fingerprint. Any common stretch of RUN + WINDOW - 1 tokens is found.
WINDOW = 8
_LONGEST_FILE = 300_000  # In characters. Anything longer is generated.


class Fingerprint(NamedTuple):
    value: int
    path: str
    first_line: int
    last_line: int


def own_source(submission: Submission) -> dict[str, str]:
    return {path: _code(path, text) for path, text in submission.texts.items() if path not in submission.starter}


def fingerprints(texts: Mapping[str, str]) -> Iterator[Fingerprint]:
    for path, text in texts.items():
        if is_source(path) and len(text) <= _LONGEST_FILE and (lexer := _lexer(suffix_of(path))):
            tokens = list(_tokens(text, lexer))
            codes = tuple(code for code, _ in tokens)
            runs = [hash(codes[start : start + RUN]) for start in range(len(codes) - RUN + 1)]
            for start in _winnowed(runs):
                yield Fingerprint(runs[start], path, tokens[start][1], tokens[start + RUN - 1][1])


def packed(prints: Iterable[Fingerprint]) -> bytes:
    """Their distinct values, as 64-bit integers."""
    return array("q", sorted({one.value for one in prints})).tobytes()


def starter_fingerprints(starter: str, access: Access, stop: Event) -> bytes:
    texts = read_starter(starter, access, stop).texts
    return packed(fingerprints({path: _code(path, text) for path, text in texts.items()}))


def _winnowed(runs: list[int]) -> list[int]:
    """Where the least value of each window is."""
    starts = range(max(len(runs) - WINDOW + 1, 1) if runs else 0)
    return sorted({runs.index(min(runs[start : start + WINDOW]), start) for start in starts})


def _tokens(text: str, lexer: Lexer) -> Iterator[tuple[int, int]]:
    """Each token's code and line. Names that an author is free to choose all have one code, and so do literals."""
    line, previous = 1, ""
    for _, kind, value in lexer.get_tokens_unprocessed(text):
        word = value.strip()
        if word and not _is_kind(kind, Comment, String.Doc):
            if _is_kind(kind, String, Number):
                word = "literal"
            elif _is_kind(kind, Name) and not _is_kind(kind, Name.Builtin) and previous != ".":
                word = "name"
            if word != "literal" or previous != "literal":  # A lexer cuts a string into many tokens.
                yield crc32(word.encode(errors="replace")), line
            previous = word
        line += value.count("\n")


@cache
def _is_kind(kind: Any, *families: Any) -> bool:
    return any(kind in family for family in families)


def _code(path: str, text: str) -> str:
    if suffix_of(path) != ".ipynb":
        return text
    return "\n".join(cell.source for cell in notebook_cells(text) or () if cell.kind == "code")


@cache
def _lexer(suffix: str) -> Lexer | None:
    try:
        return get_lexer_for_filename("source" + {".ipynb": ".py", ".r": ".R"}.get(suffix, suffix))
    except ClassNotFound:
        return None
