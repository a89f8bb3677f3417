import pytest

from courtroom.docket.reports import match_reports, reports_at, reports_in_zip
from courtroom.errors import CourtroomError
from courtroom.export.class_record import zipped
from tests.support.classes import entry

CLASS = [
    entry("Chloé Müller", id="20261", email="cmuller@example.org"),
    entry("Ann Lee"),
    entry("Ann Lee Smith"),
    entry("Sam Roe", id="20264"),
    entry("Sam Roe", id="20265"),
    entry("Named", id="2", report="late/x.pdf"),
]


def match(*paths):
    return match_reports(reports_in_zip("r.zip", zipped((path, path) for path in (*paths, ".DS_Store", ".x"))), CLASS)


@pytest.mark.parametrize(
    ("path", "position"),
    [
        ("mullerchloe_881_1234_Final Report.pdf", 0),
        ("Chloe\u0301 Müller_77_assignsubmission_file_/report.docx", 0),
        ("week2-20261.pdf", 0),
        ("CMuller.md", 0),
        ("ann_lee.pdf", 1),
        ("Ann Lee Smith.pdf", 2),
        ("sam-roe-20265.pdf", 4),
        ("late/X.pdf", 5),
    ],
)
def test_a_report_goes_to_the_one_student_whom_it_names(path, position):
    reports = match(path)
    assert (reports.matched, reports.unmatched) == ({position: path}, {})
    assert reports.attachment(position).data == path.encode()


def test_what_is_in_doubt_is_listed_and_given_to_nobody():
    reports = match("sam roe.pdf", "week 2.pdf", "joann leeds.pdf", "ann lee 1.pdf", "ann lee 2.pdf", "20261.png")
    assert reports.matched == {}
    assert reports.unmatched == {
        "sam roe.pdf": "it could belong to Sam Roe or Sam Roe",
        "week 2.pdf": "it names no student",
        "joann leeds.pdf": "it names no student",
        "ann lee 1.pdf": "it is one of 2 files for Ann Lee",
        "ann lee 2.pdf": "it is one of 2 files for Ann Lee",
        "20261.png": "it is not a PDF, Word, Markdown or text file",
    }


def test_a_missing_folder_or_a_broken_zip_is_named(tmp_path):
    with pytest.raises(CourtroomError, match="gone: No such file"):
        reports_at(tmp_path / "gone")
    with pytest.raises(CourtroomError, match="whole zip"):
        reports_in_zip("r.zip", b"PK")


@pytest.mark.parametrize(
    ("cells", "paths", "matched"),
    [
        (["ada/report.pdf", "bo/report.pdf"], ["report.pdf"], {}),
        (["https://example.org/ada/p/blob/main/report.pdf"], ["report.pdf"], {}),
        (["report.pdf", "bo/report.pdf"], ["report.pdf", "bo/report.pdf"], {0: "report.pdf", 1: "bo/report.pdf"}),
        (["reports/team.pdf", "reports/team.pdf"], ["team.pdf"], {0: "team.pdf", 1: "team.pdf"}),
        (["./Chloé.pdf"], ["Chloe\u0301.pdf"], {0: "Chloe\u0301.pdf"}),
    ],
)
def test_a_file_that_the_roster_names_is_never_one_that_only_ends_alike(cells, paths, matched):
    tree = reports_in_zip("r.zip", zipped((path, path) for path in (*paths, ".x")))
    assert match_reports(tree, [entry("Someone", report=cell) for cell in cells]).matched == matched
