"""What a PDF page holds besides text: pictures and drawn paths."""

from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from . import limits
from .geometry import Box
from .sheet import PdfPage

_DEEPEST_FORM = 12
_THINNEST_COVER = 6  # Points. Anything thinner is a rule or an underline.
_ARROWHEAD_POINTS = 16  # The longest side of one.


class Bitmap(NamedTuple):
    box: Box
    pixels: tuple[int, int]


class Shape(NamedTuple):
    box: Box
    fill: float | None  # Its lightness from 0 to 1, if it is filled.
    segments: int
    is_arrowhead: bool


@dataclass
class Artwork:
    bitmaps: list[Bitmap] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    text_ranks: dict[bytes, int] = field(default_factory=dict)  # How many covers are painted before each text.
    covers: list[Box] = field(default_factory=list)  # Pictures and filled shapes, in the order of painting.


def address_of(item: Any) -> bytes:
    """The pointer's own bytes, which cost far less than a cast. Some PDFs have an object for every letter."""
    return bytes(item)


def fill_of(item: Any) -> tuple[float, float]:
    """The lightness and the opacity of an object's fill, from 0 to 1."""
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    raw.FPDFPageObj_GetFillColor(item, red, green, blue, alpha)
    return (0.299 * red.value + 0.587 * green.value + 0.114 * blue.value) / 255, alpha.value / 255


def artwork_of(sheet: PdfPage) -> Artwork:
    artwork = Artwork()
    page = sheet.page.raw
    items = (raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page)))
    edges = [c_float() for _ in range(4)]
    for item, kind, matrix in islice(_leaves(artwork, items, None, 0), limits.SHAPES_PER_PAGE):
        raw.FPDFPageObj_GetBounds(item, *edges)
        bounds = [edge.value for edge in edges]
        box = sheet.place(*(matrix.on_rect(*bounds) if matrix else bounds))
        if not box.touches(sheet.frame):
            continue
        if kind == raw.FPDF_PAGEOBJ_PATH:
            artwork.shapes.append(_shape(item, box))
        elif box.area:
            width, height = c_uint(), c_uint()
            raw.FPDFImageObj_GetImagePixelSize(item, width, height)
            artwork.bitmaps.append(Bitmap(box, (width.value, height.value)))
        if min(box.width, box.height) > _THINNEST_COVER and (
            kind != raw.FPDF_PAGEOBJ_PATH or artwork.shapes[-1].fill is not None
        ):
            artwork.covers.append(box)
    return artwork


def _leaves(artwork: Artwork, items: Iterator[Any], matrix: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
    """Each path and image, with the matrix of the forms that hold it. Of a text, only its rank is noted."""
    for item in items:
        kind = raw.FPDFPageObj_GetType(item)
        if kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
            yield item, kind, matrix
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            artwork.text_ranks[address_of(item)] = len(artwork.covers)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            own = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(item, own)
            inner = pdfium.PdfMatrix.from_raw(own)
            members = (raw.FPDFFormObj_GetObject(item, index) for index in range(raw.FPDFFormObj_CountObjects(item)))
            yield from _leaves(artwork, members, inner.multiply(matrix) if matrix else inner, depth + 1)


def _shape(path: Any, box: Box) -> Shape:
    filled, stroked = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    segments = raw.FPDFPath_CountSegments(path)
    short, long = sorted((box.width, box.height))
    is_small = 1.5 < long < _ARROWHEAD_POINTS and long < 3 * short
    is_arrowhead = is_small and 3 <= segments <= 11 and _is_pointed(path, segments)
    lightness, opacity = fill_of(path)
    on_white = 1 - opacity * (1 - lightness)  # A shadow is a black that is nearly clear.
    return Shape(box, on_white if filled.value else None, segments, is_arrowhead)


def _is_pointed(path: Any, segments: int) -> bool:
    """Whether it has more distinct coordinates than an upright rectangle or one of its corners."""
    x, y = c_float(), c_float()
    across, down = set(), set()
    for index in range(segments):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
        across.add(round(x.value, 2))
        down.add(round(y.value, 2))
    return max(len(across), len(down)) > 2
