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
    assert reports.attachment([position]).data == path.encode()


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


def alone(path, *entries):
    return match_reports(reports_in_zip("r.zip", zipped([(path, "Words")])), entries)


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("stonepat_20261_555_report.pdf", "it names no student"),
        ("stonepat_LATE_900_20261_report.pdf", "it names no student"),
        ("Pat Stone_20261_assignsubmission_file_/report.pdf", "it names no student"),
        ("Pat Stone_20261_assignsubmission_file_report.pdf", "it names no student"),
        (
            "stonepat_900_555_Review of Kim Vale.pdf",
            "it names Kim Vale, but has the name of another uploader, stonepat",
        ),
        ("Kim Vale 20999.pdf", "it names Kim Vale, but has the id 20999, not 20261"),
        ("valekim_900_555_20999.pdf", "it names Kim Vale, but has the id 20999, not 20261"),
        ("Kim Vale (kv2@example.org).pdf", "it names Kim Vale, but has the e-mail kv2@example.org, not kv@example.org"),
    ],
)
def test_a_file_that_is_someone_elses_by_any_identifier_is_not_used(path, why):
    reports = alone(path, entry("Kim Vale", id="20261", email="kv@example.org"))
    assert (reports.matched, reports.unmatched) == ({}, {path: why})


@pytest.mark.parametrize(
    "path",
    [
        "Kim Vale_20999_assignsubmission_file_/report.pdf",
        "Kim Vale/report.pdf",
        "valekim_20262_20999_report.pdf",
        "valekim_900_555_Review of Bo Stone.pdf",
        "valekimberly_900_555_20261.pdf",
        "Kim Vale 2026-03-01 v2.pdf",
        "final_kv@example.org_v2.pdf",
    ],
)
def test_a_zip_of_one_student_and_a_course_systems_numbers_mislead_nobody(path):
    entries = entry("Kim Vale", id="20261", email="kv@example.org"), entry("Bo Stone", id="20262")
    assert alone(path, *entries).matched == {0: path}


def test_a_name_may_have_any_number_of_words():
    name = "María de los Ángeles Ruiz de la Torre y Vega"
    assert list(alone(f"{name}_7_assignsubmission_file_/a.pdf", entry("Bo"), entry(name)).matched) == [1]


def test_a_course_number_in_everyones_file_is_no_id():
    assert sorted(match("15213 Chloé Müller.pdf", "15213 Ann Lee.pdf").matched) == [0, 1]


def test_two_uploaders_of_one_name_are_not_one_student():
    reports = match("leeann_881_1234_report.pdf", "leeann_882_1235_report.docx")
    assert (reports.matched, set(reports.unmatched.values())) == ({}, {"more than one uploader has the name Ann Lee"})


def test_the_roster_names_a_file_without_the_folder_that_wraps_the_zip():
    tree = reports_in_zip("r.zip", zipped([("all/report.pdf", "a"), ("all/bo/report.pdf", "b")]))
    entries = [entry("Ada", report="report.pdf"), entry("Bo", report="bo/report.pdf")]
    assert match_reports(tree, entries).matched == {0: "all/report.pdf", 1: "all/bo/report.pdf"}
