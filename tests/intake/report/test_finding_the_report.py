"""Which document is graded, and whether the instructor is told that it was a guess."""

import pytest

from courtroom.records.request import Attachment
from tests.support.documents import PROSE, new_pdf
from tests.support.intake import read
from tests.support.repositories import write_files

LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 123456\n"
OWN = "We compared three ways to store the readings, and kept the one that was simplest to test. " * 3


def pdf(text):
    return bytes(new_pdf(text).output())


REPORT, OTHER, FIGURE = (
    pdf(PROSE),
    pdf(OWN),
    pdf("Latency by run\nSeconds\n10 20 30\nFigure 1: The time falls as more workers are added."),
)
PAPER = pdf(f"On Sorting Socks\nProceedings of the Ninth Workshop on Laundry\nAbstract\n{PROSE}")


def graded(folder, files, **fields):
    """The document that was read, and whether that was a guess."""
    submission = read(write_files(folder / "work", {"main.py": "x = 1", **files}), **fields)
    assert bool(submission.filing.report_problem) == (submission.report is None)
    return submission.report and submission.filing.report, [guess.about for guess in submission.filing.guesses] != []


@pytest.mark.parametrize(
    "final",
    [
        {"final_report.pdf": LFS_POINTER},
        {"final_report.pdf": b""},
        {"final_report.pdf": REPORT[:300]},
        {"report.pdf": b"\x00\x01\x02"},
        {"Final Report.doc": b"\xd0\xcf\x11\xe0 old"},
    ],
)
def test_nothing_earlier_stands_in_for_a_final_report_that_cannot_be_read(tmp_path, final):
    submission = read(write_files(tmp_path, {**final, "interim_report.md": PROSE, "notes.pdf": OTHER}))
    assert (submission.report, submission.filing.report) == (None, *final)
    assert "Not used: interim_report.md, notes.pdf." in submission.notices


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"REPORT.md": PROSE, "reports/architecture.pdf": FIGURE}, "REPORT.md"),
        ({"REPORT.md": PROSE, "reports/final_architecture.pdf": FIGURE}, "REPORT.md"),
        ({"reports/interim.md": PROSE, "reports/latency.pdf": FIGURE}, "reports/interim.md"),
        ({"final_report.pdf": LFS_POINTER, "final_report.md": PROSE}, "final_report.md"),
        ({"final_report.md": PROSE, "interim_report.pdf": OTHER, "slides.pdf": OTHER}, "final_report.md"),
        ({"Week 2 Report.pdf": REPORT, "report.md": PROSE, "docs/Week 2 Report.pdf": REPORT}, "Week 2 Report.pdf"),
        ({"REPORT.md": PROSE, "final_report_diagram.pdf": FIGURE}, "REPORT.md"),
        ({"Final Report with Charts.pdf": REPORT, "interim_report.md": OWN}, "Final Report with Charts.pdf"),
        ({"reports/week2.pdf": REPORT}, "reports/week2.pdf"),
        ({"report.pdf": pdf(f"Abstract\n{PROSE}\nReferences\nProceedings of a workshop")}, "report.pdf"),
        ({"reports/architecture.pdf": FIGURE}, None),
        ({"docs/socks.pdf": PAPER}, None),
        ({"Socks Technical Report.pdf": PAPER}, None),
    ],
)
def test_a_clear_choice_is_no_guess(tmp_path, files, expected):
    assert graded(tmp_path, files) == (expected, False)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"docs/socks.pdf": REPORT}, "docs/socks.pdf"),
        ({"World Wheat Harvest Outlook Report.pdf": REPORT}, "World Wheat Harvest Outlook Report.pdf"),
        ({"REPORT.md": PROSE, "final_results.pdf": OTHER}, "final_results.pdf"),
        ({"paper.pdf": REPORT}, "paper.pdf"),
        ({"final_report.pdf": LFS_POINTER, "REPORT.md": PROSE}, "REPORT.md"),
        ({"lab1_report.md": PROSE, "lab2_report.md": OWN}, "lab2_report.md"),
        ({"REPORT.md": PROSE, "reports/week2.pdf": OTHER}, "REPORT.md"),
    ],
)
def test_a_choice_that_may_be_wrong_is_a_guess(tmp_path, files, expected):
    assert graded(tmp_path, files) == (expected, True)


@pytest.mark.parametrize(
    ("given", "files", "expected"),
    [
        ({"final_report.pdf": REPORT}, {"final_report.pdf": REPORT}, (None, False)),
        ({"template.pdf": REPORT}, {"docs/final_report.pdf": REPORT}, (None, False)),
        ({"report_template.md": PROSE}, {"report.pdf": REPORT}, (None, False)),
        ({"final_report.pdf": REPORT}, {"final_report.pdf": REPORT, "REPORT.md": OWN}, ("REPORT.md", False)),
        ({"final_report.pdf": b""}, {"final_report.pdf": b"", "interim_report.md": OWN}, ("interim_report.md", False)),
        ({"REPORT.md": PROSE}, {"REPORT.md": f"By Kim Vale\n\n{PROSE}"}, ("REPORT.md", True)),
        (
            {"REPORT.md": "# Method\n\n# Results"},
            {"REPORT.md": f"# Method\n\n{OWN}\n\n# Results"},
            ("REPORT.md", False),
        ),
    ],
)
def test_the_starters_own_report_is_not_the_students(tmp_path, given, files, expected):
    starter = write_files(tmp_path / "starter", {"main.py": "", **given})
    assert graded(tmp_path, files, starter=str(starter)) == expected


def test_the_starters_report_earns_nothing_when_it_is_uploaded(tmp_path):
    starter = write_files(tmp_path / "starter", {"main.py": "", "report.pdf": REPORT})
    assert graded(tmp_path, {}, starter=str(starter), report=Attachment(name="mine.pdf", data=REPORT)) == (None, False)
