"""A report's bytes to a Report, by what they hold and not by their name."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from courtroom.errors import CourtroomError
from courtroom.intake.report.child import limits
from courtroom.intake.report.child.limits import Refused
from courtroom.intake.report.markdown import read_markdown
from courtroom.intake.report.process import in_child
from courtroom.records.report import NO_OCR, Report
from courtroom.text import decode

Linked = Callable[[str], bytes | None]

_MARKDOWN_SUFFIXES = (".md", ".markdown")
_OTHER_FORMATS = {
    b"version https://git-lfs": "it is a Git LFS pointer, not the file itself",
    b"<!doctype html": "it is a web page, not the report itself",
    b"<html": "it is a web page, not the report itself",
    b"{\\rtf": "it is an RTF file. Save it as PDF or .docx",
    b"\xd0\xcf\x11\xe0": "it is an encrypted or old-style Word file. Save it as PDF or .docx, with no password",
}


def read_report(name: str, data: bytes, linked: Linked = lambda path: None) -> Report:
    """Read a PDF, .docx, Markdown or text file. `linked` gives an image that Markdown names by a relative path."""
    try:
        report = Report.model_validate({"name": name, "data": data} | _contents(name, data, linked))
        if not report.drawings and not any(page.text.strip() or page.hidden_text for page in report.pages):
            if report.lacked_ocr:
                raise Refused(f"it holds only pictures, and {NO_OCR}")
            raise Refused("it has no text or picture that can be read")
    except Refused as refusal:
        raise CourtroomError(f"Report {name} cannot be read: {refusal}.") from refusal
    return report.model_copy(update={"notices": _notices(report)})


def _contents(name: str, data: bytes, linked: Linked) -> dict[str, Any]:
    if len(data) > limits.FILE_BYTES:
        raise Refused(f"it is larger than the limit of {limits.FILE_BYTES // 10**6} MB")
    opening = data[:1024].lstrip().lower()
    suffix = PurePath(name).suffix.lower()
    if not data.strip():
        raise Refused("the file is empty")
    if opening.startswith(b"%pdf-") or (suffix == ".pdf" and b"%pdf-" in opening):
        return {"kind": "pdf", **in_child("pdf.read", data)}
    if data.startswith(b"PK\x03\x04"):
        return {"kind": "docx", **in_child("word.read", data)}
    for signature, cause in _OTHER_FORMATS.items():
        if opening.startswith(signature):
            raise Refused(cause)
    text = decode(data)
    if text is None:
        raise Refused("it is not a PDF, .docx, Markdown or text file")
    is_plain = suffix not in _MARKDOWN_SUFFIXES
    return {"kind": "text" if is_plain else "markdown", **read_markdown(text, linked, as_typed=is_plain)}


def _notices(report: Report) -> tuple[str, ...]:
    notices = []
    if report.kind == "text" and PurePath(report.name).suffix.lower() in (".pdf", ".docx"):
        notices.append(f"{report.name} is plain text in spite of its name, and was read as text.")
    if scanned := sum(page.scanned for page in report.pages):
        notices.append(f"Pages of {report.name} that are pictures, and were read by OCR: {scanned}.")
    if report.lacked_ocr:
        return (*notices, f"The pictures and scanned pages of {report.name} were not read. {NO_OCR}.")
    if report.unread_pages:
        notices.append(
            f"Scanned pages of {report.name} left unread, past the limit of {limits.SCANNED_PAGES}: "
            f"{report.unread_pages}."
        )
    if report.unread_pictures:
        notices.append(
            f"Pictures in {report.name} that were not read (missing, remote, damaged or past a limit): "
            f"{report.unread_pictures}."
        )
    return tuple(notices)
