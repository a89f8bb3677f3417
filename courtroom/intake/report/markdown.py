"""Markdown and plain text, as one page."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from courtroom.intake.report.child import limits
from courtroom.intake.report.process import in_child

if TYPE_CHECKING:
    from markdown_it.token import Token

_COMMENT = r"<!--(?P<comment>.*?)(?:-->|\Z)"
_UNSEEN_STYLE = (
    r"display:\s*none|visibility:\s*hidden|font-size:\s*[01](?:px|pt)?\b(?!\.|r?em)"
    r"|(?<!-)color[:=][\s\"']*(?:white|#fff)"
)
_UNSEEN_ELEMENT = (
    rf"<(?P<tag>span|div|p|font)\b(?![^<>]*background)[^<>]{{0,300}}?(?:{_UNSEEN_STYLE}|\shidden\b)[^<>]*>"
    r"(?P<element>.*?)(?:</(?P=tag)>|\Z)"
)
_CODE = r"^[ \t]*```.*?(?:^[ \t]*```|\Z)|`[^`\n]+`"  # Matched first, because what it holds is shown.
_UNSEEN = re.compile(f"{_CODE}|{_COMMENT}|{_UNSEEN_ELEMENT}", re.DOTALL | re.IGNORECASE | re.MULTILINE)
_HTML_IMAGE = re.compile(r"<img\b[^<>]*?\bsrc=[\"']([^\"'<>]+)", re.IGNORECASE)
_HTML_TAG = re.compile(r"<[^<>]*>")
_BADGE = re.compile(r"shields\.io|badge", re.IGNORECASE)


def read_markdown(source: str, linked: Callable[[str], bytes | None], as_typed: bool) -> dict[str, Any]:
    """The fields of a Report. Plain text is kept `as_typed`, though any Markdown in it still marks its headings."""
    from markdown_it import MarkdownIt

    shown, hidden = _split_hidden(source)
    limits.check_length(len(re.sub(r";base64,[\w+/=]+", "", shown)))
    tokens = MarkdownIt("commonmark").enable("table").parse(shown)
    openings = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    lines = shown.split("\n")
    typed_headings = [lines[span[0]] for at in openings if (span := tokens[at].map)]
    page = {
        "number": 1,
        "text": shown if as_typed else "".join(map(_text, tokens)).strip("\n"),
        "hidden_text": hidden,
        "headings": typed_headings if as_typed else [_plain(tokens[at + 1]) for at in openings],
        "heading_levels": [int(tokens[at].tag[1]) for at in openings],
    }
    addresses = dict.fromkeys(address for address in _images(tokens) if not _BADGE.search(address[:200]))
    pictures = [_picture(address, linked) for address in addresses]
    return {"pages": [page]} | (in_child("pictures.read_files", pictures) if pictures else {})


def _split_hidden(source: str) -> tuple[str, str]:
    hidden = []

    def take(match: re.Match[str]) -> str:
        if match.lastgroup is None:
            return match[0]
        hidden.append(match[match.lastgroup].strip())
        return ""

    return _UNSEEN.sub(take, source), "\n".join(hidden)


def _text(token: "Token") -> str:
    match token.type:
        case "inline":
            return _plain(token)
        case "fence" | "code_block":
            return f"{token.content}\n"
        case "html_block":
            return _HTML_TAG.sub("", token.content) + "\n"
        case "list_item_open":
            return "• "
        case "td_close" | "th_close":
            return "\t"
        case "paragraph_close" | "heading_close" | "tr_close":
            return "\n\n"
    return ""


def _plain(inline: "Token") -> str:
    """The words without their markup. Underscores stay, since `__init__.py` is not meant as bold."""
    parts = []
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            parts.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.markup == "__":
            parts.append(token.markup)
    return "".join(parts)


def _images(tokens: "list[Token]") -> Iterator[str]:
    for token in tokens:
        if token.type == "image":
            yield str(token.attrs["src"])
        elif token.type.startswith("html"):
            yield from _HTML_IMAGE.findall(token.content)
        else:
            yield from _images(token.children or [])


def _picture(address: str, linked: Callable[[str], bytes | None]) -> tuple[str, bytes | None]:
    """An image's name and bytes. One on the web is never fetched."""
    if address.startswith("data:"):
        with suppress(ValueError):
            return "embedded", b64decode(address.partition(",")[2])
        return "embedded", None
    path = unquote(re.split(r"[?#]", address)[0])
    return path, None if re.match(r"[a-zA-Z][\w+.-]*:|//", path) else linked(path)
