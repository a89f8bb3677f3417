"""Which words of a PDF page a reader cannot see."""

from functools import cached_property
from typing import TYPE_CHECKING, cast

from .shapes import Artwork
from .sheet import PdfPage
from .words import Word

if TYPE_CHECKING:
    from PIL.Image import Image

_TINY_POINTS = 2.5
_PALE = 0.88
_SAME_LIGHTNESS = 0.1
_LEAST_CONTRAST = 16  # Of 255.
_LARGEST_NODE = 0.02  # Of the page.
_MOST_COVERS = 40
_SCALE = 1.5


class Eye:
    """Suspects a word by its ink, and settles the doubt by looking at the rendered page."""

    def __init__(self, sheet: PdfPage, artwork: Artwork, words: list[Word]) -> None:
        self.sheet, self.artwork = sheet, artwork
        self.dark_fills = [
            (shape.box, shape.fill)
            for shape in artwork.shapes
            if shape.fill is not None and shape.fill < _PALE and min(shape.box.width, shape.box.height) > 6
        ][:200]
        covered = sum(bitmap.box.area for bitmap in artwork.bitmaps) > sheet.frame.area / 2
        self.is_scan = covered and sum(word.inked for word in words) < len(words) / 5

    def sees(self, word: Word) -> bool:
        if not self.sheet.frame.touches(word.box):
            return False
        if not word.inked:
            return self.is_scan and self._has_contrast(word)  # A scanner lays its OCR over the picture.
        if word.size < _TINY_POINTS:
            return self._is_in_a_node(word)
        return not (self._may_blend_in(word) or self._may_be_covered(word)) or self._has_contrast(word)

    def _is_in_a_node(self, word: Word) -> bool:
        """A large diagram that was shrunk to fit the page has tiny labels, each in a small shape."""
        largest = min(_LARGEST_NODE * self.sheet.frame.area, (40 * word.size) ** 2)
        return any(shape.box.area < largest and shape.box.holds(word.box) for shape in self.artwork.shapes)

    def _may_blend_in(self, word: Word) -> bool:
        return word.lightness > _PALE or any(
            abs(fill - word.lightness) < _SAME_LIGHTNESS and box.holds(word.box) for box, fill in self.dark_fills
        )

    def _may_be_covered(self, word: Word) -> bool:
        covers = self.artwork.covers
        rank = self.artwork.text_ranks.get(word.address, len(covers))
        return any(box.holds(word.box) for box in covers[rank : rank + _MOST_COVERS])

    def _has_contrast(self, word: Word) -> bool:
        if not any(letter.isalnum() for letter in word.text):
            return True
        shares = self.sheet.shares(word.box).scaled(*self._grey.size)
        inset = shares.height / 4  # Clear of the lines above and below.
        left, top = int(shares.left), int(shares.top + inset)
        patch = self._grey.crop((left, top, max(left + 1, int(shares.right)), max(top + 1, int(shares.bottom - inset))))
        darkest, lightest = cast(tuple[int, int], patch.getextrema())
        return lightest - darkest >= _LEAST_CONTRAST

    @cached_property
    def _grey(self) -> "Image":
        return self.sheet.render(self.sheet.frame, _SCALE, _SCALE).convert("L")
