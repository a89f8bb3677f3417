"""A PDF to the fields of a Report."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from . import limits
from .geometry import Box, clusters
from .hidden import Eye
from .lines import Line, body_size, lines_of, typeset, upright_lines
from .pictures import Fields, ocr_fault, read_in_turn
from .shapes import Artwork, artwork_of
from .sheet import PdfPage, open_pdf
from .vectors import vector_drawings
from .words import Word, upright_sheet

if TYPE_CHECKING:
    from PIL.Image import Image

    from .bitmaps import Picture

_FEW_WORDS = 25  # A header and a footer, on a page that is otherwise a picture.
_SCALE = 2.5  # Pixels to the point, where a region has no pixels of its own.
_CAPTION = re.compile(r"diagram|architecture|graph|flow|topology|fan-?out|figure", re.IGNORECASE)


class PictureCandidate(NamedTuple):
    """A region that is worth OCR."""

    page: int
    box: Box
    form: str
    scale: tuple[float, float]
    promise: tuple[bool, float]  # The higher, the likelier a diagram.


@dataclass
class Leaf:
    """What was found on a page, before any OCR."""

    number: int
    lines: list[Line]
    hidden: str
    drawings: list[Fields] = field(default_factory=list)
    candidates: list[PictureCandidate] = field(default_factory=list)
    scan: PictureCandidate | None = None  # The whole page, if it has pictures and next to no text.


def read(data: bytes) -> Fields:
    with open_pdf(data) as document:
        leaves, length = [], 0
        for number in range(1, len(document) + 1):
            leaves.append(_leaf(document, number))
            length += len(leaves[-1].hidden) + sum(len(word.text) for line in leaves[-1].lines for word in line.words)
            limits.check_length(length)
        pages = _pages(leaves)
        scans = _scans(leaves)
        most_scans = 0 if scans and ocr_fault() else limits.SCANNED_PAGES
        for leaf, picture, figure in _searched_ahead(document, scans[:most_scans]):
            _read_scan(leaf, picture, figure, pages)
        candidates = (partial(_read_picture, document, candidate) for candidate in _likeliest(leaves))
        pictures = read_in_turn(candidates, [drawing for leaf in leaves for drawing in leaf.drawings])
    return {"pages": pages, "unread_pages": len(scans[most_scans:]), "lacked_ocr": not most_scans} | pictures


def warm_up() -> None:
    """Most reports have a picture to read."""
    from .ocr import load_models

    load_models()


def _leaf(document: Any, number: int) -> Leaf:
    sheet, words = upright_sheet(document, number)
    artwork = artwork_of(sheet)
    eye = Eye(sheet, artwork, words)
    seen: list[Word] = []
    unseen: list[Word] = []
    for word in words:
        (seen if eye.sees(word) else unseen).append(word)
    leaf = Leaf(number, upright_lines(seen), " ".join(word.text for word in unseen))
    regions = list(_bitmap_regions(sheet, artwork, seen))
    as_placed = lines_of(seen) if any(word.turns for word in seen) else leaf.lines
    for box, drawing in vector_drawings(sheet, artwork.shapes, as_placed):
        if drawing is None:
            regions.append((box.within(sheet.frame), "vector", (_SCALE, _SCALE)))
        else:
            leaf.drawings.append(drawing | {"figure": {"form": "vector", "page": number, "box": sheet.shares(box)}})
    for box, form, scale in regions:
        beside = " ".join(word.text for word in seen if box.grown(70).holds(word.box))
        leaf.candidates.append(PictureCandidate(number, box, form, scale, (bool(_CAPTION.search(beside)), box.area)))
    if regions and len(seen) < _FEW_WORDS:
        leaf.scan = PictureCandidate(number, sheet.frame, regions[0][1], (_SCALE, _SCALE), (False, 0))
    sheet.page.close()
    return leaf


def _bitmap_regions(
    sheet: PdfPage, artwork: Artwork, seen: list[Word]
) -> Iterator[tuple[Box, str, tuple[float, float]]]:
    """Pictures large enough to be a diagram, with the scale of their own pixels. Some PDFs hold them in strips."""
    inked = [word.box for word in seen if word.inked]
    large = [bitmap for bitmap in artwork.bitmaps if max(bitmap.box.width, bitmap.box.height) > 60]
    pictures = [bitmap for bitmap in large if not _is_background(bitmap.box, inked)]
    for region in clusters((bitmap.box for bitmap in pictures), 0.5):
        box, (width, height) = next(bitmap for bitmap in pictures if region.holds(bitmap.box))
        shown = region.within(sheet.frame)
        scale = max(width, 1) / box.width, max(height, 1) / box.height
        if not 0.2 < scale[0] / scale[1] < 5:  # Turned on its side, or a stretched swatch of colour.
            scale = _SCALE, _SCALE
        short, long = sorted((shown.width, shown.height))
        if (short > 24 and shown.area > 8000) or (short > 10 and long > 300):  # A long chain is a thin strip.
            yield shown, "bitmap", scale


def _is_background(box: Box, words: list[Box]) -> bool:
    inner = box.grown(-4)
    return sum(map(inner.holds, words)) > min(_FEW_WORDS, box.area / 4000)


def _pages(leaves: list[Leaf]) -> list[Fields]:
    body = body_size(line for leaf in leaves for line in leaf.lines)
    typed = [typeset(leaf.lines, body) for leaf in leaves]
    sizes = sorted({size for _, headings in typed for _, size in headings}, reverse=True)
    return [
        {
            "number": leaf.number,
            "text": text,
            "hidden_text": leaf.hidden,
            "headings": [heading for heading, _ in headings],
            "heading_levels": [sizes.index(size) + 1 for _, size in headings],
        }
        for leaf, (text, headings) in zip(leaves, typed, strict=True)
    ]


def _scans(leaves: list[Leaf]) -> list[tuple[Leaf, PictureCandidate]]:
    """In a typed report, a page with only a picture is a figure, unless the picture fills it."""
    bare = [(leaf, leaf.scan) for leaf in leaves if leaf.scan]
    if len(bare) > len(leaves) / 2:
        return bare
    return [(leaf, scan) for leaf, scan in bare if max(one.box.area for one in leaf.candidates) > 0.8 * scan.box.area]


def _searched_ahead(
    document: Any, scans: list[tuple[Leaf, PictureCandidate]]
) -> Iterator[tuple[Leaf, "Picture", Fields]]:
    """The next page's lines are found while this one's are read, so that no core waits. pdfium stays on this thread."""
    if not scans:
        return
    from concurrent.futures import ThreadPoolExecutor

    from .bitmaps import Picture

    with ThreadPoolExecutor(1) as finder:
        begun = []
        for leaf, scan in scans:
            image, figure = _rendered(document, scan)
            begun.append((leaf, finder.submit(Picture, image), figure))
            while len(begun) > (0 if leaf is scans[-1][0] else 1):
                earlier, search, figure = begun.pop(0)
                yield earlier, search.result(), figure


def _read_scan(leaf: Leaf, picture: "Picture", figure: Fields, pages: list[Fields]) -> None:
    """Once one page has proved to be text, so are those that hold only a table or a few short lines."""
    from .scans import has_prose, transcript

    is_text = has_prose(picture)
    if is_text or (picture.lines and any(page.get("scanned") for page in pages)):
        text, headings = transcript(picture)
        page = pages[leaf.number - 1]
        page |= {"text": text, "headings": headings, "heading_levels": [1] * len(headings), "scanned": True}
    drawing = picture.drawing()
    if drawing["links"] or not is_text:
        leaf.drawings.append(drawing | figure)
    leaf.candidates = []


def _likeliest(leaves: list[Leaf]) -> list[PictureCandidate]:
    """Without letterheads, which stand in the same place on many pages."""
    candidates = [candidate for leaf in leaves for candidate in leaf.candidates]
    places = Counter((candidate.box, candidate.scale) for candidate in candidates)
    once = [one for one in candidates if places[one.box, one.scale] < 3 or one.box.height > 150]
    return sorted(once, key=lambda candidate: candidate.promise, reverse=True)


def _rendered(document: Any, candidate: PictureCandidate) -> tuple["Image", Fields]:
    sheet = PdfPage(document, candidate.page)
    figure = {"form": candidate.form, "page": candidate.page, "box": sheet.shares(candidate.box)}
    image = sheet.render(candidate.box, *candidate.scale)
    sheet.page.close()
    return image, {"figure": figure}


def _read_picture(document: Any, candidate: PictureCandidate) -> Fields:
    from .bitmaps import Picture

    image, figure = _rendered(document, candidate)
    return Picture(image).drawing() | figure
