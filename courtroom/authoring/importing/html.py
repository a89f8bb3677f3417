"""HTML to blocks."""

import re
from collections.abc import Iterator
from copy import deepcopy

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from courtroom.authoring.importing.document import BOLD_LINE, ITEM, PARAGRAPH, Block, table
from courtroom.authoring.importing.worth import worth_alone

_HEADINGS = {f"h{depth}": depth for depth in range(1, 7)}
_LISTS = ("ul", "ol")
_BOXES = ("p", "div", "li", "tr", "table", "pre", "blockquote", "section", "article", "main", "details", "summary")
_BLOCKS = (*_BOXES, "dl", "dt", "dd", "header", "form", *_LISTS, *_HEADINGS)
_UNSEEN = ("script", "style", "head", "nav", "template", "noscript", "svg", "button", "s", "del", etree.Comment)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|&#(x0*1?[\da-f]|0*([12]?\d|3[01]));", re.IGNORECASE)
_WIDEST_SPAN = 50


def html_blocks(page: str) -> list[Block]:
    try:
        root = document_fromstring(_CONTROLS.sub(" ", page).encode(), HTMLParser(encoding="utf-8"))
    except etree.ParserError:  # It holds nothing.
        return []
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    return list(_blocks(root, PARAGRAPH))


def _blocks(box: HtmlElement, depth: int) -> Iterator[Block]:
    """Text that stands loose between its child blocks makes paragraphs of its own."""
    loose = HtmlElement()
    loose.text = box.text
    for child in box:
        if child.tag not in _BLOCKS and next(child.iter(*_BLOCKS), None) is None:
            loose.append(deepcopy(child))
            continue
        yield from _paragraph(loose, depth)
        yield from _block(child, depth)
        loose = HtmlElement()
        loose.text = child.tail
    yield from _paragraph(loose, depth)


def _block(element: HtmlElement, depth: int) -> Iterator[Block]:
    if element.tag in _HEADINGS:
        if title := " ".join(_text(element).split()):
            yield Block(title, _HEADINGS[element.tag])
    elif element.tag == "summary" and depth == PARAGRAPH and next(element.iter(*_HEADINGS), None) is None:
        yield Block(" ".join(_text(element).split()), _HEADINGS["h6"])
    elif element.tag in _LISTS:
        yield from _items(element, max(depth, ITEM))
    elif element.tag == "table" and element.find(".//table") is None:
        yield from (Block(_text(caption), BOLD_LINE) for caption in element.findall("caption"))
        yield _table(element, max(depth, ITEM))
    elif element.tag == "pre":
        yield Block(element.text_content().strip("\n"), depth)
    else:
        yield from _blocks(element, depth)


def _paragraph(loose: HtmlElement, depth: int) -> Iterator[Block]:
    is_title = depth == PARAGRAPH and _is_bold(loose)
    for bold in [] if is_title else _bold_openings(loose):
        name, tail, following = _text(bold), bold.tail or "", bold.getnext()
        fills_line = not tail.strip() and following is not None and following.tag == "br"
        if depth == PARAGRAPH and bold is loose[0] and fills_line:
            yield Block(name, BOLD_LINE)
            loose.remove(bold)
        elif name[-1:].isalnum() and re.match(r"\s+\w", tail) and (tail.lstrip()[0].isupper() or worth_alone(name)):
            bold.tail = f":{tail}"  # A name in bold, then its words.
        elif re.fullmatch(r"(\S+ ){0,3}[^\W\d]{2,}\.", bold.text or "") and tail.strip():
            bold.text = f"{name[:-1]}:"
    if text := _text(loose):
        yield Block(text, BOLD_LINE if is_title and len(text) < 100 else depth)


def _bold_openings(loose: HtmlElement) -> list[HtmlElement]:
    """Bold words at the start of a line, or after its box to tick."""
    openings = []
    for bold in loose.iterchildren("b", "strong"):
        above = bold.getprevious()
        before = loose.text if above is None else above.tail
        if (above is None or above.tag == "br") and not (before or "").strip(" \n[]x"):
            openings.append(bold)
    return openings


def _items(listing: HtmlElement, depth: int) -> Iterator[Block]:
    """Numbers that do not count up from 1 are kept, since they are the values of levels."""
    numbers = [int(value) for item in listing if (value := item.get("value", "")).isdecimal()]
    counts_oddly = len(numbers) > 1 and (numbers[0] > numbers[-1] or numbers[0] == 0 < numbers[-1])
    holder = listing.getparent()
    is_after_bullet = (
        len(numbers) == 1 and holder.tag == "li" and not (holder.text or "").strip() and holder[0] is listing
    )
    for item in listing:
        blocks = list(_block(item, depth + 1))
        if item.tag == "li" and blocks and not blocks[0].rows:
            value = f"{item.get('value')}: " if counts_oddly or is_after_bullet else ""
            blocks[0] = Block(value + blocks[0].text, depth, is_numbered=listing.tag == "ol")
        yield from blocks


def _table(element: HtmlElement, depth: int) -> Block:
    """A merged cell's text is in its first row and column."""
    rows: list[list[str]] = []
    covered: set[tuple[int, int]] = set()
    bold = set()
    for number, line in enumerate(element.iter("tr")):
        cells = list(line.iterchildren("td", "th"))
        row: list[str] = []
        for cell in cells:
            while (number, len(row)) in covered:
                row.append("")
            down, across = range(_span(cell, "rowspan")), range(_span(cell, "colspan"))
            covered |= {(number + y, len(row) + x) for y in down for x in across}
            row.append(_text(cell))
        if any(map(_is_bold, [cell for cell in cells if _text(cell)][:1])):
            bold.add(number)
        rows.append(row)
    return table(rows, frozenset(bold), depth)


def _span(cell: HtmlElement, attribute: str) -> int:
    written = cell.get(attribute, "")
    return min(max(int(written), 1), _WIDEST_SPAN) if written.isdecimal() else 1


def _is_bold(element: HtmlElement) -> bool:
    """All its words, but for what stands in brackets."""
    plain = "".join(element.xpath(".//text()[not(ancestor::b or ancestor::strong)]"))
    words = re.sub(r"\(.*\)|points?|pts?|marks?|max", "", plain, flags=re.IGNORECASE)
    return bool(element.xpath(".//b|.//strong")) and not re.search(r"[^\W\d_]{2}", words)


def _text(element: HtmlElement) -> str:
    """Line by line. A tab between words stays, since it parts the cells of a pasted table."""
    lines = (re.sub(r"[^\S\t]+", " ", line).strip(" ") for line in "".join(_pieces(element)).split("\n"))
    return "\n".join(line for line in lines if line.strip())


def _pieces(element: HtmlElement) -> Iterator[str]:
    edge = "\n" if element.tag == "br" or element.tag in _BLOCKS else ""
    yield edge + re.sub(r"\n\s*", " ", element.text or "")
    for child in element:
        yield from _pieces(child)
        yield re.sub(r"\n\s*", " ", child.tail or "")
    yield edge
