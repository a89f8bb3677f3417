import csv
import io
import zipfile

import pytest

from courtroom.export.class_record import ClassRecord
from courtroom.export.names import file_stems
from courtroom.export.registry import EXPORTS
from courtroom.hearing import settle
from courtroom.store import Store
from tests.support.classes import entry, graded_class
from tests.support.hearings import HISTORY, SAFETY, SHELL_TOOL, criterion, rubric_of, small_repository


@pytest.fixture
def record(tmp_path):
    safe, unsafe = small_repository(tmp_path / "one"), small_repository(tmp_path / "two", SHELL_TOOL)
    entries = [entry("Adaé", safe, id="=1"), entry("=cmd|x;@y", unsafe), entry("No link")]
    return graded_class(Store(), entries, rubric_of(HISTORY | {"points": 2}, SAFETY | {"points": 6}))


def table(record, name):
    return list(csv.reader(io.StringIO(EXPORTS[name].make(record).decode("utf-8-sig"))))


def test_grades_have_a_row_for_everyone_no_zero_and_no_formula(record):
    assert [row[:5] for row in table(record, "grades.csv")] == [
        ["student", "overall_score", "history", "safety", "status"],
        ["Adaé", "4.5", "3", "5", "complete (rule bench)"],
        ["'=cmd|x;'@y", "1.5", "3", "1", "complete, 1 to review (rule bench)"],
        ["No link", "", "", "", "failed: The roster gives no repository."],
    ]


def rows_of_grades(record):
    titles, *rows = table(record, "grades.csv")
    return [dict(zip(titles, row, strict=True)) for row in rows]


def test_grades_tell_namesakes_apart(store, tmp_path):
    one, two = small_repository(tmp_path / "one"), small_repository(tmp_path / "two")
    rows = rows_of_grades(graded_class(store, [entry("Sam", one, id="20261"), entry("Sam", two, email="s@x.org")]))
    assert [(row["id"], row["email"], row["link"], row["verdict_file"]) for row in rows] == [
        ("20261", "", str(one), "Sam.md"),
        ("", "s@x.org", str(two), "Sam (2).md"),
    ]


def test_grades_say_what_is_flagged_and_why_until_it_is_reviewed(record):
    hearing_id = record.students[1].hearing.id
    (reason,) = record.store.hearings.verdict(hearing_id).criteria[1].review_reasons
    assert [row["to_review"] for row in rows_of_grades(record)] == ["", f"safety: {reason}", ""]
    settle.override_score(record.store, hearing_id, "safety", 2, "Looked at")
    assert [row["to_review"] for row in rows_of_grades(record.reloaded())] == ["", "", ""]


def test_a_quotation_mark_hides_no_formula_from_a_spreadsheet_that_cuts_at_semicolons(store):
    assert table(graded_class(store, [entry('x;"=1')]), "grades.csv")[1][0] == "x;'\"=1"


def test_points_are_the_rubrics_own(record):
    titles, ada, _, nobody = table(record, "points.csv")
    assert titles[3:8] == ["percent", "points_earned", "points_possible", "history", "safety"]
    assert (ada[1], ada[3:8], nobody[3:8]) == ("'=1", ["87.5", "7", "8", "1", "6"], [""] * 5)


def test_feedback_has_what_the_student_needs_and_nothing_that_is_the_courts(record):
    hearing_id = record.students[1].hearing.id
    settle.override_score(record.store, hearing_id, "history", 2, "Weaker than Adaé")
    settle.correct_fact(record.store, hearing_id, "history.messages", False, "Copied from Adaé")
    settle.comment(record.store, hearing_id, "Come and see me")
    archive = zipfile.ZipFile(
        io.BytesIO(EXPORTS["feedback.zip"].make(ClassRecord.load(record.store, record.docket.id)))
    )
    assert archive.namelist() == ["Adaé.md", "=cmd_x;@y.md"]
    text = archive.read("=cmd_x;@y.md").decode()
    assert all(words in text for words in ("Come and see me", "History: 2 of 5", "What to fix", "os.system"))
    assert not any(word in text.lower() for word in ("adaé", "ruling", "prosecut", "defense", "flagged"))


def test_names_become_files_that_stay_in_the_folder_and_stay_apart():
    names = ["../../x", "a\\b:c", "Sam", "sam", "Sam (2)", "CON", "..", "", "Chloe\u0301", "Chloé", "é" * 300]
    stems = ["____x", "a_b_c", "Sam", "sam (2)", "Sam (2) (2)", "_CON", "_", "student", "Chloé", "Chloé (2)", "é" * 60]
    assert file_stems(names) == stems


def test_a_criterion_that_waits_for_the_instructor_takes_no_other_column_and_blames_no_report(tmp_path):
    rubric = rubric_of(criterion("status", manual=True, points=2))
    record = graded_class(Store(), [entry("Ada", small_repository(tmp_path / "one"))], rubric)
    for name in ("grades.csv", "points.csv"):
        row = dict(zip(*table(record, name), strict=True))
        assert row["status (criterion)"] == ""
        assert row["status"].startswith("incomplete: 1 of 1 criterion unscored. Give your own score")
