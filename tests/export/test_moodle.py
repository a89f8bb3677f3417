import csv
import io
import re
from decimal import Decimal
from html import unescape

import pytest
from openpyxl import Workbook

from courtroom.export.gradebook import fill
from courtroom.export.moodle_feedback import moodle_feedback
from courtroom.export.registry import read_gradebook
from courtroom.hearing.settle import comment
from courtroom.tables import read_sheets
from tests.support.classes import entry, graded_class
from tests.support.gradebooks import moodle
from tests.support.hearings import SAFETY, rubric_of, small_repository

WORKSHEET = moodle(("Chloé_M", "cm@example.org"), ("Bo Stone", "bo@example.org"), ("Cy Vale", "cy@example.org"))
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung){}\n"
    'Teilnehmer/in700,Bo Stone,bo@example.org,Abgegeben,,"10,00",Ja,"Montag, 2. März 2026, 10:00",-{}\n'
)
COURSE = (
    '"First name","Last name","ID number",Institution,Department,"Email address","Quiz: One (Real)",'
    '"Assignment: Project (Real)","Assignment: Project (Percentage)","Course total (Real)",'
    '"Last downloaded from this course"\n'
    "Bo,Stone,20262,,Physics,bo@example.org,7.50,-,-,7.50,1772400000\n"
    'Cy,Vale,20263,,Maths,cy@example.org,-,9.00,"22.50 %",9.00,1772400000\n'
)
REMARK = 'Très bien, <b>"mostly"</b>;=1+1\n谢谢'


@pytest.fixture
def record(store, tmp_path):
    work = small_repository(tmp_path / "work")
    record = graded_class(store, [entry("Chloé M", work), entry("Bo Stone", work)], rubric_of(SAFETY))
    comment(store, record.students[0].hearing.id, REMARK)
    return record


def filled(record, data):
    _, book = read_gradebook("w.csv", data)
    filling = fill(book, book.columns[-1], record.students, Decimal(40))
    feedback = moodle_feedback(filling, record)
    return feedback, read_sheets("w.csv", filling.applied_to("w.csv", data, feedback.cells))[0].rows


def saved(rows, form="utf-8"):
    if form == "xlsx":
        workbook, file = Workbook(), io.BytesIO()
        for row in rows:
            workbook.active.append(row)
        workbook.save(file)
        return file.getvalue()
    csv.writer(text := io.StringIO(), delimiter=";" if form == "utf-16" else ",").writerows(rows)
    return text.getvalue().encode(form)


@pytest.mark.parametrize("form", ["utf-8", "utf-16", "xlsx"])
def test_the_feedback_column_gets_text_that_stays_text(record, form):
    feedback, rows = filled(record, saved(read_sheets("w.csv", WORKSHEET.encode())[0].rows, form))
    assert [(row[4][:2], bool(row[-1])) for row in rows[1:]] == [("40", True), ("40", True), ("", False)]
    assert "<b>" not in rows[1][-1] and ";=" not in rows[1][-1]
    assert REMARK.replace("\n", " <br>") in unescape(rows[1][-1])
    assert [name.split("_", 4) for name in feedback.files] == [
        ["Chloé M", "700", "assignfeedback", "file", "feedback.md"],
        ["Bo Stone", "701", "assignfeedback", "file", "feedback.md"],
    ]


@pytest.mark.parametrize("tags", ["", "<[^>]+>"], ids=["with tags", "without"])
def test_our_own_comment_is_renewed_and_one_that_a_person_touched_is_kept(record, tags):
    _, rows = filled(record, WORKSHEET.encode())
    rows[1][-1] = re.sub(tags, "", rows[1][-1])
    rows[2][-1] = edited = "See me. " + rows[2][-1]
    comment(record.store, record.students[0].hearing.id, "On second thoughts")
    feedback, rows = filled(record, saved(rows))
    assert "On second thoughts" in rows[1][-1] and rows[2][-1] == edited
    assert feedback.remarks[0].endswith("in Moodle: Bo Stone.")


def test_the_feedback_column_is_found_in_any_language_and_never_guessed(record):
    assert filled(record, GERMAN.format(",Feedback als Kommentar", ",").encode())[1][1][-1].startswith("<p>")
    feedback, rows = filled(record, GERMAN.format("", "").encode())
    assert rows[1][-1] == "-" and "no column for feedback" in feedback.remarks[0]


def test_a_whole_courses_export_comes_back_with_nothing_that_could_erase_a_grade(record):
    system, book = read_gradebook("c.csv", COURSE.encode())
    assert (system, [one.title for one in book.columns]) == (
        "Moodle",
        ["Quiz: One (Real)", "Assignment: Project (Real)"],
    )
    filling = fill(book, book.columns[1], record.students, Decimal(40))
    assert filling.lines[1].before == ""
    assert filling.applied_to("c.csv", COURSE.encode()).decode().splitlines()[1:] == [
        "Bo,Stone,20262,bo@example.org,40.00,1772400000"
    ]


def test_a_whole_courses_export_is_read_in_another_language(record):
    text = (
        "Vorname;Nachname;ID-Nummer;Institution;E-Mail-Adresse;Aufgabe: Projekt（Punkte）;Zuletzt geladen\n"
        "Bo;Stone;20262;;bo@example.org;7,50;1772400000\n"
    )
    _, book = read_gradebook("c.csv", text.encode())
    assert fill(book, book.columns[0], record.students, Decimal(10)).lines[1].grade == "10,00"
