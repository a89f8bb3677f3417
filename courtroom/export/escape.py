"""Anyone's text as Markdown that shows it and does nothing else, on GitHub and in Streamlit alike."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

# Terminal escapes, and marks that reorder what a reader sees.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# People and models set code in backticks. That much of their Markdown is kept, where it stands apart and is harmless.
_CODE = r"(?<!\S)`[^`|\s](?:[^`|]*[^`|\s])?`(?=[.,;:)”]*(?: |$))"
_WORD = re.compile(rf"({_CODE}|[\w./:@-]+(?:\(\w*\))?)")
# Renderers make links of addresses and pictures of :shortcodes: however they are escaped, but never inside code.
# Names with underscores read best as code too.
_ACTIVE_WORD = re.compile(r"://|www\.|[\w.-]@|\w\.[^\W\d]{2}|:[\w/-]+:|_", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*\[\]<|~$]|&(?=#?\w*(?:;|$))|:(?=[^\W\d])|(?<!\S)#")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=>:]))")


@lru_cache(maxsize=4096)  # A class's verdicts repeat the same goals and advice.
def inline(text: str) -> str:
    """Text on one line, safe in a paragraph, heading, list item, table cell or link label."""
    pieces, plain = [], ""
    for position, piece in enumerate(_WORD.split(_CONTROLS.sub("", " ".join(text.split())).strip())):
        is_word = position % 2 == 1
        if is_word and (piece.startswith("`") or _ACTIVE_WORD.search(piece)):
            word = piece.rstrip("." if piece.startswith(":") else ".:")
            pieces += [_escaped(plain), f"`{word.strip('`')}`"]
            plain = piece[len(word) :]
        else:
            plain += piece
    return _BLOCK_START.sub(r"\1\\", "".join(pieces) + _escaped(plain))


def quotation(text: str) -> str:
    """Text as a block quote that keeps its paragraphs, lines and indents."""
    paragraphs = (list(lines) for filled, lines in groupby(map(_line, text.splitlines()), key=bool) if filled)
    return "\n>\n".join("  \n".join(f"> {line}" for line in lines) for lines in paragraphs)


def _line(text: str) -> str:
    indent = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
    return (words := inline(text)) and "\N{NO-BREAK SPACE}" * indent + words


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def fenced(text: str, language: str = "") -> str:
    """Text as a code block, inside a fence that nothing in it can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join((fence + language, _CONTROLS.sub("", text).strip("\n"), fence))


def linked(text: str, url: str | None) -> str:
    """Text that links to a percent-encoded address of our own making, if there is one."""
    return f"[{inline(text)}]({url})" if url else inline(text)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are already Markdown."""
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def table_of(columns: Mapping[str, Sequence[str]]) -> str:
    """A table by its columns, without those that are empty."""
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    return table(list(filled), zip(*filled.values(), strict=True))


def bullets(items: Iterable[str]) -> str:
    """A list of items that are already Markdown, and may run over several lines."""
    return "\n".join("- " + re.sub(r"\n(?=.)", "\n  ", item) for item in items)


def blocks(*parts: str) -> str:
    """The parts that are not empty, with a blank line between them."""
    return "\n\n".join(filter(None, parts))


def titled(title: str, *parts: str) -> str:
    """Blocks under a title, or nothing if they are all empty."""
    return blocks(title, *parts) if any(parts) else ""
