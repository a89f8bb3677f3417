"""Markdown to HTML, as leniently as the sites that publish it."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt

from courtroom.authoring.importing.typed import EMPTY_CELL
from courtroom.authoring.importing.vocabulary import RUBRIC_TITLE
from courtroom.errors import CourtroomError

_FRONT_MATTER = re.compile(r"\A---\n(\w[\w-]*:.*\n(?:.*\n){0,40}?)---\n")
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_FORMATTING = re.compile(r"<!--|</?(br|b|i|u|em|strong|su[bp]|span|font|a|img|code|p|[uo]l|li|div|input)\b", re.I)
_BULLET = re.compile(r"^([ \t]*)[•◦▪●○■·][ \t]*", re.MULTILINE)
_HIDDEN = re.compile(r"\{%-? *comment *-?%\}.{0,20000}?\{%-? *endcomment *-?%\}", re.DOTALL)
# Liquid's and Hugo's tags, attributes, and the fences of admonitions. An include stays, to show that text is missing.
_SITE_MARKS = re.compile(r"\{%(?!-? *include)[^{}\n]*%\}|\{\{[<%][^{}\n]*\}\}|\{(: ?[.#\w]|#)[^{}\n]*\}|^:::+.*", re.M)
_WRAPPER = re.compile(r"^[ \t]*</?(section|div|details|summary|article|aside|center)\b.*>[ \t]*$", re.M | re.I)


def markdown_as_html(name: str, text: str) -> str:
    _refuse_lost_cells(name, text)
    text = _BULLET.sub(r"\1- ", _FRONT_MATTER.sub(_title_of_front_matter, text))
    text = _SITE_MARKS.sub("", _HIDDEN.sub("", text))
    text = _WRAPPER.sub(r"\g<0>\n", text)  # With no empty line after the tag, the Markdown inside would be plain text.
    text = re.sub(r"^(#{2,6})(?=[^\s#])", r"\1 ", text, flags=re.MULTILINE)
    text = re.sub(r"^(?=\t+[^\t\n*-]+\t)", EMPTY_CELL, text, flags=re.MULTILINE)
    text = re.sub(r"^[^\t\n|]+\t[^\t\n|]+\t(.*\t)?$", rf"\g<0>{EMPTY_CELL}", text, flags=re.MULTILINE)
    if not re.search(r"^\s*(#+|[-*+]) ", text, re.MULTILINE):
        text = _with_copied_headings(text)
    # People indent lists as they please, so an indented line is not taken for code.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    tokens = parser.parse(text)
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # Levels are numbered 4, 3, 2, 1, which HTML would count upwards.
        for child in token.children or ():
            if child.type == "html_inline" and not _FORMATTING.match(child.content):
                child.type = "text"  # A rubric that asks for a <nav> or a <script> only names it.
    return str(parser.renderer.render(tokens, parser.options, {}))


def _with_copied_headings(text: str) -> str:
    """Text copied from a browser has no marks. A numbered line that stands in no list was a heading."""
    lines = text.split("\n")
    is_numbered = [False, *(bool(re.match(r"\d+\. ", line)) for line in lines), False]
    for place, (line, following) in enumerate(pairwise(lines)):
        if RUBRIC_TITLE.fullmatch(line):
            lines[place] = f"## {line}"
        elif is_numbered[place : place + 3] == [False, True, False] and following[:1].strip():
            lines[place] = line.replace(".", r"\.", 1)
    return "\n".join(lines)


def _title_of_front_matter(match: re.Match[str]) -> str:
    title = re.search(r"^title: *[\"']?(.*?)[\"']?$", match[1], re.MULTILINE)
    return f"# {title[1]}\n" if title else ""


def _refuse_lost_cells(name: str, text: str) -> None:
    """Markdown drops the cells past a table's last column, and a level would go with them."""
    columns = 0
    for number, line in enumerate(text.split("\n"), 1):
        cells = re.split(r"(?<!\\)\|", line.strip().strip("| "))
        if TABLE_RULE.fullmatch(line):
            columns = len(cells)
        elif "|" not in line:
            columns = 0
        elif columns and len(cells) > columns:
            advice = r"Write a bar inside a cell as \|."
            raise CourtroomError(
                f"Rubric {name}, line {number}: it has more cells than the table has columns. {advice}"
            )
