"""Some machines can have no OCR. What it would have read is then undetermined, and never absent."""

import pytest
from fpdf import FPDF

from courtroom.assignments.auditor.diagram import probes
from courtroom.cli import main
from courtroom.errors import CourtroomError
from courtroom.intake.report import read_report
from courtroom.intake.report.process import stop_readers
from courtroom.records.report import NO_OCR
from tests.support.documents import (
    FAN,
    PROSE,
    bitmap_of,
    new_pdf,
    picture_of_text,
    picture_pdf,
    png_bytes,
    read_pdf,
    vector_pdf,
)
from tests.support.repositories import write_files
from tests.support.submissions import casefile_of


@pytest.fixture(autouse=True, scope="module")
def readers_without_ocr(tmp_path_factory):
    missing = write_files(tmp_path_factory.mktemp("path"), {"onnxruntime.py": "raise ImportError('no onnxruntime')"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(missing))
        stop_readers()
        yield
        stop_readers()


def with_a_scanned_page(pdf):
    pdf.add_page()
    pdf.image(picture_of_text([PROSE[:90]] * 9, size=(900, 1270)), x=0, y=0, w=pdf.w, h=pdf.h)
    return pdf


def markdown_with_a_picture():
    return read_report("report.md", f"{PROSE}\n\n![Flow](flow.png)".encode(), lambda _: png_bytes(bitmap_of(FAN)))


@pytest.mark.parametrize(
    "read",
    [
        lambda: read_pdf(picture_pdf(bitmap_of(FAN))),
        lambda: read_pdf(with_a_scanned_page(new_pdf())),
        markdown_with_a_picture,
    ],
    ids=["picture", "scanned page", "Markdown"],
)
def test_the_text_is_read_and_the_diagram_is_undetermined_with_the_cause(read):
    report = read()
    assert "The auditor reads a repository" in report.pages[0].text
    assert [NO_OCR in notice for notice in report.notices] == [True]
    finding = probes.present.find(casefile_of(None, report=report))
    assert finding.found is None
    assert NO_OCR in finding.rationale


def test_a_report_that_is_all_scans_is_refused_with_the_cause():
    with pytest.raises(CourtroomError, match="it holds only pictures, and OCR is not available"):
        read_pdf(with_a_scanned_page(FPDF(unit="pt")))


def test_a_report_that_needs_no_ocr_loses_nothing():
    report = read_pdf(vector_pdf(FAN))
    assert report.notices == ()
    assert probes.present.find(casefile_of(None, report=report)).found


def test_the_doctor_says_why(capsys):
    main(["doctor"])
    assert "off   OCR is not available (no onnxruntime)" in capsys.readouterr().out
