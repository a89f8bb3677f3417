from contextlib import suppress
from decimal import Decimal
from itertools import chain
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.errors import CourtroomError
from courtroom.export.gradebook import fill
from courtroom.export.registry import read_gradebook
from courtroom.tables import read_sheets
from tests.support.classes import entry
from tests.support.gradebooks import canvas, moodle

PEOPLE = [("Okafor, Ada", "00123", "ada@example.org"), ("Müller, Chloé", "20262", "cm"), ("Lee, Sam", "20263", "s1")]
CANVAS = canvas(*PEOPLE, ("Lee, Sam", "20264", "s2"))


def seat(student, share=0.7, **fields):
    return SimpleNamespace(entry=entry(student, **fields), scorecard=SimpleNamespace(share_earned=share))


def filled(text, *seats, floor=Decimal(0)):
    _, book = read_gradebook("g.csv", text.encode())
    filling = fill(book, book.columns[-1], seats, book.columns[-1].maximum, floor)
    return filling, filling.applied_to("g.csv", text.encode()).decode()


def test_canvas_gets_the_share_of_its_maximum_and_is_otherwise_unchanged():
    filling, text = filled(CANVAS, seat("Ada O.", email="ADA@example.org"), seat("chloe muller", 0.925))
    assert text == CANVAS.replace("7.50,,", "7.50,28.00,", 1).replace("7.50,,", "7.50,37.00,", 1)
    assert [line.matched_by for line in filling.lines] == ["e-mail", "name"]
    assert [person.name for person in filling.strangers] == ["Lee, Sam", "Lee, Sam"]
    assert [column.title for column in filling.book.columns] == ["Quiz (101)", "Project (102)"]


@pytest.mark.parametrize(
    ("seats", "rows"),
    [
        ([seat("Ada Okafor", id="123")], [3]),
        ([seat("Sam Lee", id="20264"), seat("Sam Lee")], [6, None]),
        ([seat("cm")], [4]),
        ([seat("Ada Okafor", id="20262")], [None]),
        ([seat("Someone Else", id="900")], [None]),
        ([seat("Ada Okafor"), seat("Ada Okafor")], [None, None]),
        ([seat("Ada Okafor"), seat("Ada Okafor", email="ada@example.org")], [None, 3]),
    ],
)
def test_an_id_comes_before_a_name_and_a_doubt_is_left_unfilled(seats, rows):
    lines = filled(CANVAS, *seats)[0].lines
    assert [line.person and line.person.row for line in lines] == rows
    assert all(bool(line.grade) != bool(line.why_not) for line in lines)


def test_unscored_is_never_zero_and_an_excused_student_stays_excused():
    text = CANVAS.replace("7.50,,", "7.50,12,", 1).replace("7.50,,", "7.50,EX,", 1)
    assert filled(text, seat("Ada Okafor", None), seat("Chloé Müller"))[1] == text


def test_the_lowest_score_earns_nothing_unless_the_instructor_says_otherwise():
    assert filled(CANVAS, seat("Ada Okafor", 0.0))[0].lines[0].grade == "0.00"
    assert filled(CANVAS, seat("Ada Okafor", 0.5), floor=Decimal("0.2"))[0].lines[0].grade == "24.00"


def test_moodle_is_filled_in_except_where_it_is_locked():
    text = moodle(("Ada Okafor", "ada@example.org"), ("Bo Löf", "bo@example.org")).replace("Yes", "No", 1)
    _, result = filled(text, seat("Ada Okafor"), seat("B.", email="bo@example.org"), seat("Participant", id="700"))
    assert result == text.replace(",,100.00,Yes", ",70.00,100.00,Yes")


def test_a_worksheet_in_another_language_keeps_its_decimal_comma():
    text = (
        "ID;Vollständiger Name;ID-Nummer;Status;Bewertung;Bestwertung;Bewertung kann geändert werden\r\n"
        "Teilnehmer/in701;Ada Okafor;20261;Abgegeben;{};20,00;Ja\r\n"
        "Teilnehmer/in702;Bo Löf;20262;Abgegeben;20,00;20,00;Ja\r\n"
    )
    assert filled(text.format("20,00"), seat("A. Okafor", id="20261"))[1] == text.format("14,00")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,repo\nAda,x", "not a gradebook from Canvas or Moodle"),
        ("Student,ID,Section,Final Score\nAda,1,A,5", "has no assignment"),
        ("Identifier,Full name,Grade,Scale\nParticipant 1,Ada,,Pass", "must be in points"),
        ("Identifier,Status,Grade,Maximum grade\nParticipant 1,Submitted,,100.00", "reveal their identities"),
    ],
)
def test_a_file_that_cannot_take_grades_says_why(text, cause):
    with pytest.raises(CourtroomError, match=cause):
        read_gradebook("g.csv", text.encode())


def test_a_student_who_was_not_given_the_assignment_gets_no_grade():
    text = CANVAS.replace("7.50,,", "7.50,N/A,", 1)
    filling, result = filled(text, seat("Ada Okafor"))
    assert (result, filling.lines[0].why_not) == (text, "The gradebook does not give this student the assignment.")


def test_a_worksheet_may_hold_a_long_online_text():
    text = moodle(("Ada Okafor", "ada@example.org")).replace("Yes,-,", f'Yes,-,"<img src=""{"A" * 200_000}"">"')
    assert filled(text, seat("Ada Okafor"))[1] == text.replace(",,100.00", ",70.00,100.00")


@given(st.sampled_from([CANVAS, moodle(("Ada Okafor", "ada@example.org"), ("Bo Löf", "bo@example.org"))]), st.data())
def test_a_damaged_gradebook_is_refused_or_changes_in_one_cell_at_most(text, data):
    start = data.draw(st.integers(0, len(text)))
    text = text[:start] + data.draw(st.text(',;"\n\r\t 0(', max_size=3)) + text[start + data.draw(st.integers(0, 9)) :]
    with suppress(CourtroomError):
        _, book = read_gradebook("g.csv", text.encode())
        result = fill(book, book.columns[-1], [seat("Ada Okafor")], Decimal(10)).applied_to("g.csv", text.encode())
        before, after = (chain(*rows) for rows in (book.sheet.rows, read_sheets("g.csv", result)[0].rows))
        assert [new for old, new in zip(before, after, strict=True) if new != old] in ([], ["7.00"], ["7,00"])
