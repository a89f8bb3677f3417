import io
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from courtroom.errors import CourtroomError
from courtroom.export.gradebook import fill
from courtroom.export.registry import read_gradebook
from courtroom.store.classes import Student
from courtroom.tables import read_sheets
from tests.support.classes import entry
from tests.support.gradebooks import canvas, filled_canvas, moodle

PEOPLE = [("Okafor, Ada", "00123", "ada@example.org"), ("Müller, Chloé", "20262", "cm"), ("Lee, Sam", "20263", "s1")]
CANVAS = canvas(*PEOPLE, ("Lee, Sam", "20264", "s2"))


def student(student, share=0.7, **fields):
    hearing = SimpleNamespace(scorecard=SimpleNamespace(share_earned=share), days_late=0)
    return Student.model_construct(entry=entry(student, **fields), on_time=hearing)


def filled(text, *students, **options):
    _, book = read_gradebook("g.csv", text.encode())
    filling = fill(book, book.columns[-1], students, book.columns[-1].maximum, **options)
    return filling, filling.applied_to("g.csv", text.encode()).decode()


def test_canvas_gets_the_share_of_its_maximum_and_nothing_that_could_undo_a_later_grade():
    filling, text = filled(CANVAS, student("Ada O.", email="ADA@example.org"), student("chloe muller", 0.925))
    assert text == filled_canvas(
        ("Okafor, Ada", 0, "00123", "ada@example.org", "28.00"), ("Müller, Chloé", 1, "20262", "cm", "37.00")
    )
    assert [line.matched_by for line in filling.lines] == ["e-mail", "name"]
    assert [person.name for person in filling.strangers] == ["Lee, Sam", "Lee, Sam"]
    assert [column.title for column in filling.book.columns] == ["Quiz (101)", "Project (102)"]


@pytest.mark.parametrize(
    ("students", "rows"),
    [
        ([student("Ada Okafor", id="123")], [3]),
        ([student("Sam Lee", id="20264"), student("Sam Lee")], [6, None]),
        ([student("cm")], [4]),
        ([student("Ada Okafor", id="20262")], [None]),
        ([student("Someone Else", id="900")], [None]),
        ([student("Ada Okafor"), student("Ada Okafor")], [None, None]),
        ([student("Ada Okafor"), student("Ada Okafor", email="ada@example.org")], [None, 3]),
    ],
)
def test_an_id_comes_before_a_name_and_a_doubt_is_left_unfilled(students, rows):
    lines = filled(CANVAS, *students)[0].lines
    assert [line.person and line.person.row for line in lines] == rows
    assert all(bool(line.grade) != bool(line.why_not) for line in lines)


def test_unscored_is_never_zero_and_an_excused_student_stays_excused():
    text = CANVAS.replace("7.50,,", "7.50,12,", 1).replace("7.50,,", "7.50,EX,", 1)
    assert filled(text, student("Ada Okafor", None), student("Chloé Müller"))[1] == filled_canvas()


def test_the_lowest_score_earns_nothing_unless_the_instructor_says_otherwise():
    assert filled(CANVAS, student("Ada Okafor", 0.0))[0].lines[0].grade == "0.00"
    assert filled(CANVAS, student("Ada Okafor", 0.5), floor=Decimal("0.2"))[0].lines[0].grade == "24.00"


def test_moodle_is_filled_in_except_where_it_is_locked():
    text = moodle(("Ada Okafor", "ada@example.org"), ("Bo Löf", "bo@example.org")).replace("Yes", "No", 1)
    _, result = filled(
        text, student("Ada Okafor"), student("B.", email="bo@example.org"), student("Participant", id="700")
    )
    assert result == text.replace(",,100.00,Yes", ",70.00,100.00,Yes")


def test_a_worksheet_in_another_language_keeps_its_decimal_comma():
    text = (
        "ID;Vollständiger Name;ID-Nummer;Status;Bewertung;Bestwertung;Bewertung kann geändert werden\r\n"
        "Teilnehmer/in701;Ada Okafor;20261;Abgegeben;{};20,00;Ja\r\n"
        "Teilnehmer/in702;Bo Löf;20262;Abgegeben;20,00;20,00;Ja\r\n"
    )
    assert filled(text.format("20,00"), student("A. Okafor", id="20261"))[1] == text.format("14,00")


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
    filling, result = filled(text, student("Ada Okafor"))
    assert (result, filling.lines[0].why_not) == (
        filled_canvas(),
        "The gradebook does not give this student the assignment.",
    )


def test_a_worksheet_may_hold_a_long_online_text():
    text = moodle(("Ada Okafor", "ada@example.org")).replace("Yes,-,", f'Yes,-,"<img src=""{"A" * 200_000}"">"')
    assert filled(text, student("Ada Okafor"))[1] == text.replace(",,100.00", ",70.00,100.00")


@given(st.sampled_from([CANVAS, moodle(("Ada Okafor", "ada@example.org"), ("Bo Löf", "bo@example.org"))]), st.data())
def test_a_damaged_gradebook_is_refused_or_changes_in_one_cell_at_most(text, data):
    start = data.draw(st.integers(0, len(text)))
    text = text[:start] + data.draw(st.text(',;"\n\r\t 0(', max_size=3)) + text[start + data.draw(st.integers(0, 9)) :]
    with suppress(CourtroomError):
        _, book = read_gradebook("g.csv", text.encode())
        result = fill(book, book.columns[-1], [student("Ada Okafor")], Decimal(10)).applied_to("g.csv", text.encode())
        before, after = (list(chain(*rows)) for rows in (book.sheet.rows, read_sheets("g.csv", result)[0].rows))
        if book.frame:
            assert set(after) - set(before) <= {"7.00", "7,00"}
        else:
            assert [new for old, new in zip(before, after, strict=True) if new != old] in ([], ["7.00"], ["7,00"])


@pytest.mark.parametrize(
    ("row", "identifiers", "why_not"),
    [
        (("Vale, Kim", "20999", "kv"), {"id": "20261"}, "the id 20999, not 20261"),
        (("Vale, Kim", "B20999", "kv"), {"id": "20261"}, "the id B20999, not 20261"),
        (("Vale, Kim", "B20261", "kv"), {"id": "A20261"}, "the id B20261, not A20261"),
        (("Vale, Kim", "", "20999"), {"id": "20261"}, "the id 20999, not 20261"),
        (("Vale, Kim", "", "20.999"), {"id": "20261"}, "the id 20.999, not 20261"),
        (("Vale, Kim", "", "kv2@example.org"), {"email": "kv@example.org"}, "the e-mail kv2@example.org, not kv@"),
        (("Vale, Kim", "20999", "kv@example.org"), {"id": "20261", "email": "kv@example.org"}, "the id 20999"),
        (("Stone, Pat", "20261", "ps"), {"id": "20261"}, "The row of Stone, Pat has another name."),
        (("Stone, Pat", "30555", "ps"), {"id": "900"}, "Not in the gradebook."),
    ],
)
def test_an_identifier_that_contradicts_a_match_vetoes_it(row, identifiers, why_not):
    filling, text = filled(canvas(row), student("Kim Vale", **identifiers))
    assert why_not in filling.lines[0].why_not
    assert (text, [person.name for person in filling.strangers]) == (filled_canvas(), [row[0]])


@pytest.mark.parametrize(
    ("row", "identifiers"),
    [
        (("Vale, Kimberly", "20261", "kv@example.org"), {"id": "20261", "email": "kim@home.example"}),
        (("Stone, Kimberly", "20261", "kv@example.org"), {"id": "20261", "email": "kv@example.org"}),
        (("Вейл, Ким", "20261", "kv"), {"id": "20261"}),
        (("Vale, Kim", "s0020261", "kv"), {"id": "20261"}),
        (("Vale, Kim", "2026-1", "kv"), {"id": "20261"}),
        (("Vale, Kim", "", "kv27"), {"id": "20261", "email": "kim@example.org"}),
        (("Vale, Kim", "20999", "kv"), {"id": "7"}),
        (("Vale, Kim", "555", "kv"), {"id": "900"}),
    ],
)
def test_another_way_to_write_the_same_student_vetoes_nothing(row, identifiers):
    assert filled(canvas(row), student("Kim Vale", **identifiers))[0].lines[0].grade == "28.00"


def test_canvas_own_number_finds_nobody_and_hides_nobody():
    text = canvas(("Stone, Pat", "30555", "ps"), ("Vale, Kim", "20261", "kv")).replace(",900,", ",20261,")
    assert filled(text, student("Kim Vale", id="20261"))[1] == filled_canvas(("Vale, Kim", 1, "20261", "kv", "28.00"))
    assert filled(text.replace(",20261,kv", ",,kv"), student("kvale", id="20261"))[1] == filled_canvas()


def worksheet(*answers, workflow=""):
    """In a language whose titles are not known."""
    rows = [
        f"Osallistuja 70{at},{name},2026{at},{name[0]}@example.org,Palautettu,,20.00,{workflow}{answer},-\n"
        for at, (name, answer) in enumerate(zip(("Ada Okafor", "Bo Löf"), answers, strict=False))
    ]
    return (
        f"Tunniste,Nimi,Numero,Osoite,Tila,Arvosana,Enintään,{workflow and 'Vaihe,'}Muutettavissa,Muokattu\n"
        + "".join(rows)
    )


@pytest.mark.parametrize("identifiers", [{"id": "20999"}, {"email": "other@example.org"}])
def test_a_namesake_in_moodle_is_left_alone(identifiers):
    assert filled(worksheet("Kyllä"), student("Ada Okafor", **identifiers))[1] == worksheet("Kyllä")


@pytest.mark.parametrize("workflow", ["", "Julkaistu,"])
@pytest.mark.parametrize(
    ("yes", "no"), [("Ja", "Nein"), ("Sí", "No"), ("Ναι", "Όχι"), ("Ano", "Ne"), ("はい", "いいえ"), ("Da", "Unknown")]
)
def test_a_locked_grade_stays_in_any_language(yes, no, workflow):
    filling, _ = filled(worksheet(no, yes, workflow=workflow), student("Ada Okafor"), student("Bo Löf"))
    assert [line.grade for line in filling.lines] == [None, "14.00"]


def test_a_lock_is_never_guessed():
    assert filled(worksheet("Nein"), student("Ada Okafor"))[1] == worksheet("Nein")
    with pytest.raises(CourtroomError, match="may have locked grades"):
        filled(worksheet("Ydw", "Nac ydw"))


def test_moodle_users_are_told_what_it_skips():
    english, translated = (filled(text)[0].advice for text in (moodle(("Ada", "a@b.org")), worksheet("Ja")))
    assert "skips every row that was graded since" in english and "translated dates" not in english
    assert "translated dates" in translated


@pytest.mark.parametrize(
    ("maximum", "pass_mark", "grades"),
    [
        ("40.00", None, ["40.00", None, None, "0.00"]),
        ("40.00", Decimal("0.5"), ["40.00", "40.00", "0.00", "0.00"]),
        ("0.00", Decimal("0.5"), ["complete", "complete", "incomplete", "incomplete"]),
    ],
)
def test_a_pass_fail_column_gets_all_or_nothing(maximum, pass_mark, grades):
    text = canvas(*((name, "", name) for name in "ABCD")).replace("7.50,,", "7.50,incomplete,", 1)
    students = map(student, "ABCD", (1.0, 0.5, 0.1, 0.0))
    filling, _ = filled(text.replace("40.00", maximum), *students, pass_mark=pass_mark)
    assert [line.grade for line in filling.lines] == grades


def test_a_column_that_may_be_pass_fail_says_so():
    assert "give a pass mark" in filled(CANVAS)[0].advice
    assert filled(CANVAS, pass_mark=Decimal("0.5"))[0].advice == ""
    assert filled(CANVAS.replace("7.50,,", "7.50,12,", 1))[0].advice == ""


@pytest.mark.parametrize(("share", "maximum", "grade"), [(2 / 3, "15", "10.00"), (1 / 12, "1.5", "0.13")])
def test_a_grade_is_rounded_last(share, maximum, grade):
    assert filled(CANVAS.replace("40.00", maximum), student("Ada Okafor", share))[0].lines[0].grade == grade


def test_a_workbook_goes_back_to_canvas_with_the_same_cells_as_a_csv():
    workbook, saved = Workbook(), io.BytesIO()
    for row in read_sheets("g.csv", CANVAS.encode())[0].rows:
        workbook.active.append(row)
    workbook.save(saved)
    _, book = read_gradebook("g.xlsx", saved.getvalue())
    result = fill(book, book.columns[1], [student("cm")], Decimal(40)).applied_to("g.xlsx", saved.getvalue())
    expected = filled_canvas(("Müller, Chloé", 1, "20262", "cm", "28")).encode()
    assert [sheet.rows for sheet in read_sheets("g.xlsx", result)] == [read_sheets("g.csv", expected)[0].rows]
