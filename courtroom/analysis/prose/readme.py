"""Which files are the README, and a Markdown document as headings and paragraphs."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from courtroom.analysis.casefile import Casefile, Excerpt, shared
from courtroom.records.file_kinds import is_own_code, suffix_of
from courtroom.records.notebook import notebook_cells

if TYPE_CHECKING:
    from markdown_it.token import Token

_README = re.compile(
    r"(^|/)read[_ -]?me(([._ -][^/]*)?\.(md|markdown|mdx|[qr]md|rst|txt|adoc|org|ipynb|html|pdf|docx?|rtf))?$",
    re.IGNORECASE,
)
_HTML_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_HTML_HEADING = re.compile(r"<(h[1-6]|summary)\b[^<>]*>(.*?)</\1>", re.DOTALL | re.IGNORECASE)
_HTML_TAG = re.compile(r"<[^<>]*>")
_OTHER_HEADING = re.compile(r"(?:#{1,6}|={1,6} )(.+)")  # Markdown's with no space after it, and AsciiDoc's.


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "prose", "code"]
    text: str  # As a reader sees it, without markup.
    excerpt: Excerpt  # As it was written.
    links: tuple[str, ...] = ()  # Where its links and pictures lead.


@shared
def all_readmes(case: Casefile) -> list[str]:
    """Those that are not blank or the starter's, nearest the root first."""
    submission = case.submission
    named = (path for path, size in submission.sizes.items() if size and _README.search(path))
    own = (path for path in named if is_own_code(_as_shown(path)) and path not in submission.starter)
    return sorted((path for path in own if submission.texts.get(path, "unread").strip()), key=_rank)


def readme_paths(case: Casefile) -> list[str]:
    """The README is the one at the root, or else those nearest to it."""
    paths = all_readmes(case)
    return [path for path in paths if _rank(path)[0] == _rank(paths[0])[0]]


def _as_shown(path: str) -> str:
    """GitHub shows a README in its own folder as the root's."""
    return path.removeprefix(".github/") if path.count("/") == 1 else path


def _rank(path: str) -> tuple[int, int, str]:
    return _as_shown(path).count("/"), len(path), path


def blocks_of(case: Casefile, path: str) -> list[Block]:
    """Empty if the file was not read."""
    read = _blocks_read(case)
    if path not in read:
        read[path] = list(_blocks(path, case.submission.texts.get(path, "")))
    return read[path]


@shared
def _blocks_read(_: Casefile) -> dict[str, list[Block]]:
    return {}


def _blocks(path: str, text: str) -> Iterator[Block]:
    if suffix_of(path) != ".ipynb":
        yield from _markdown_blocks(path, text)
        return
    for cell in notebook_cells(text) or ():
        if cell.kind == "markdown":
            for block in _markdown_blocks(path, cell.source):
                excerpt = Excerpt(f"{path}:cell {cell.number}", block.excerpt.content)
                yield Block(block.kind, block.text, excerpt, block.links)


def _markdown_blocks(path: str, text: str) -> Iterator[Block]:
    """Plain text and reStructuredText read well enough as Markdown."""
    from markdown_it import MarkdownIt

    lines, previous = text.split("\n"), ""
    for token in MarkdownIt().enable("table").parse(text):
        start, end = token.map or (0, 0)
        excerpt = Excerpt(f"{path}:{start + 1}", "\n".join(lines[start:end]).rstrip(), start + 1)
        if token.type == "inline":
            seen = "".join(map(_seen, token.children or ()))
            yield Block("heading" if previous == "heading_open" else "prose", seen, excerpt, _links(token))
            headings = filter(None, map(_OTHER_HEADING.fullmatch, seen.split("\n")))
            yield from (Block("heading", heading[1], excerpt) for heading in headings)
        elif token.type in ("fence", "code_block"):
            yield Block("code", token.content, excerpt)
        elif token.type == "html_block":
            markup = _HTML_COMMENT.sub("", token.content)
            yield from (Block("heading", _without_tags(one[2]), excerpt) for one in _HTML_HEADING.finditer(markup))
            yield Block("prose", _without_tags(_HTML_HEADING.sub("", markup)), excerpt)
        previous = token.type


def _seen(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return token.content if token.type in ("text", "code_inline") else ""


def _links(inline: "Token") -> tuple[str, ...]:
    targets = (token.attrs.get("href") or token.attrs.get("src") for token in inline.children or ())
    return tuple(str(target) for target in targets if target)


def _without_tags(markup: str) -> str:
    return html.unescape(_HTML_TAG.sub("", markup)).strip()
