"""A .docx to the fields of a Report, as one page."""

from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from docx import Document
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from . import limits
from .limits import Refused
from .pictures import Fields, read_files

_TINY_POINTS = 2.5
_PALE = 0xF0  # In each of red, green and blue.
_BOLD_LINE_LEVEL = 10  # Below all of Word's heading styles.
_RUNS = "./w:r | ./*[not(self::w:moveFrom)]/w:r | ./w:sdt/w:sdtContent/w:r"  # Also in links, fields and insertions.
_PICTURES = ".//a:blip/@r:embed | .//*[local-name() = 'imagedata']/@r:id"  # The second is how older Words keep them.
_PLAIN_FILLS = ("auto", "FFFFFF", "ffffff")


def read(data: bytes) -> Fields:
    _check_archive(data)
    document = Document(BytesIO(data))
    body = document.element.body
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}  # Only ids are translated.
    text, headings, levels, hidden = "", [], [], []
    for element in body.iter(qn("w:p")):
        paragraph = Paragraph(element, document)
        shown, style = "", styles.get(element.style, "")
        for run in (Run(run, paragraph) for run in element.xpath(_RUNS)):
            if _is_hidden(run):
                hidden.append(run.text)
            else:
                shown += run.text
        if shown.strip() and (level := _heading_level(paragraph, style, shown)):
            headings.append(shown)
            levels.append(level)
        text += ("• " if _is_listed(element, style) else "") + shown + _ending(element, shown)
        limits.check_length(len(text))
    page = {"number": 1, "text": text.strip("\n"), "hidden_text": " ".join(hidden).strip()}
    page |= {"headings": headings, "heading_levels": levels}
    parts = document.part.related_parts
    images = [parts[key] for key in dict.fromkeys(body.xpath(_PICTURES)) if key in parts]
    pictures = read_files([(image.partname.filename, image.blob) for image in images])
    pictures["unread_pictures"] += _has_shapes(body)
    return {"pages": [page]} | pictures


def _check_archive(data: bytes) -> None:
    try:
        members = ZipFile(BytesIO(data)).infolist()
    except BadZipFile as error:
        raise Refused("the .docx is cut off or damaged") from error
    if not any(member.filename.startswith("word/") for member in members):
        raise Refused("it is a zip archive, but not a .docx")
    if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
        raise Refused(f"it unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB")


def _is_hidden(run: Run) -> bool:
    if run.element.rPr is None:
        return False
    font = run.font
    if font.hidden or (font.size is not None and font.size.pt < _TINY_POINTS):
        return True
    return font.color.rgb is not None and min(font.color.rgb) >= _PALE and not _has_backing(run.element)


def _has_backing(run: Any) -> bool:
    """Whether a highlight, a fill, a styled table or a shape may lie behind it."""
    fills = run.xpath("ancestor-or-self::*/*[self::w:rPr or self::w:pPr or self::w:tcPr]/w:shd/@w:fill")
    others = run.xpath(
        "w:rPr/w:highlight | ancestor::w:txbxContent | ancestor::w:tbl/w:tblPr/w:tblStyle | //w:background"
    )
    return bool(others) or any(fill not in _PLAIN_FILLS for fill in fills)


def _heading_level(paragraph: Paragraph, style: str, text: str) -> int | None:
    if style.startswith(("heading", "title")):
        return int(style[-1]) if style[-1] in "123456789" else 1
    is_short = len(text.split()) <= 12 and "\n" not in text and not _is_in_table(paragraph._p)
    is_bold = all(run.bold for run in paragraph.runs if run.text.strip())
    return _BOLD_LINE_LEVEL if is_short and is_bold and not _is_listed(paragraph._p, style) else None


def _is_listed(element: Any, style: str) -> bool:
    is_numbered = element.pPr is not None and element.pPr.numPr is not None
    return style.startswith("list") or (is_numbered and not style.startswith("heading"))


def _is_in_table(element: Any) -> bool:
    return bool(element.getparent().tag == qn("w:tc"))


def _ending(element: Any, text: str) -> str:
    """A table's row is one line, and so is each paragraph of text art or source."""
    if _is_in_table(element) and element.getparent().getnext() is not None:
        return "\t"
    return "\n\n" if text.rstrip().endswith((".", "?", "!")) or _is_in_table(element) else "\n"


def _has_shapes(body: Any) -> bool:
    """Word's own shapes and SmartArt cannot be laid out without Word."""
    return any(not kind.endswith("/picture") for kind in body.xpath(".//a:graphicData/@uri"))
