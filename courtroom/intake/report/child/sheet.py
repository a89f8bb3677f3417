"""A PDF and its pages, in the coordinates in which a reader sees them."""

from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from . import limits
from .geometry import Box
from .limits import Refused

if TYPE_CHECKING:
    from PIL.Image import Image

_RENDERED_PIXELS = 5_000_000
_LONGEST_SIDE = 8000


def open_pdf(data: bytes) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("it is encrypted. Save it again with no password") from error
        raise Refused("the PDF is damaged" if b"%%EOF" in data[-1024:] else "the PDF is cut off") from error
    if len(document) > limits.PAGES:
        raise Refused(f"it has {len(document)} pages, more than the limit of {limits.PAGES}")
    return document


class PdfPage:
    """A page, measured in points from its top left corner once it is cropped and turned."""

    def __init__(self, document: pdfium.PdfDocument, number: int) -> None:
        try:
            self.page = document[number - 1]
        except pdfium.PdfiumError as error:
            raise Refused(f"page {number} of the PDF is damaged") from error
        self.frame = Box(0, 0, *self.page.get_size())
        self._crop = self.page.get_bbox()
        self.rotation = self.page.get_rotation()

    def place(self, left: float, bottom: float, right: float, top: float) -> Box:
        """A rectangle of the PDF's own space, in ours."""
        x0, y0, x1, y1 = self._crop
        match self.rotation:
            case 90:
                return Box(bottom - y0, left - x0, top - y0, right - x0)
            case 180:
                return Box(x1 - right, bottom - y0, x1 - left, top - y0)
            case 270:
                return Box(y1 - top, x1 - right, y1 - bottom, x1 - left)
        return Box(left - x0, y1 - top, right - x0, y1 - bottom)

    def shares(self, box: Box) -> Box:
        return box.within(self.frame).scaled(1 / self.frame.width, 1 / self.frame.height)

    def render(self, region: Box, across: float, down: float) -> "Image":
        """A region at so many pixels to the point, or at fewer where that would be too large."""
        wanted = region.scaled(across, down)
        shrink = min(1, (_RENDERED_PIXELS / wanted.area) ** 0.5, _LONGEST_SIDE / max(wanted.width, wanted.height))
        part = wanted.scaled(shrink, shrink)
        whole = self.frame.scaled(across * shrink, down * shrink)
        width, height = max(1, round(part.width)), max(1, round(part.height))
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        placement = map(round, (-part.left, -part.top, whole.width, whole.height))
        raw.FPDF_RenderPageBitmap(bitmap, self.page, *placement, 0, raw.FPDF_REVERSE_BYTE_ORDER)
        image: Image = bitmap.to_pil()
        return image
