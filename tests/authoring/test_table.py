import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from courtroom.authoring.table import import_table
from courtroom.detectives.facts import probes_for
from courtroom.errors import CourtroomError

UNEVEN = [
    ["Criterion", "0", "1", "2", "3", "4"],
    ["Tests", "None", "3 tests", "Some", "Many", "All, in CI"],
    ["Café's report", "None", "Short", "Clear", "", ""],
]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows):
    workbook, saved = Workbook(), io.BytesIO()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Rubric")
    for row in rows:
        sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    workbook.save(saved)
    return saved.getvalue()


def as_markdown(rows):
    lines = [f"| **{row[0]}** | {' | '.join(row[1:])} |" for row in rows]
    return "\n".join(["# Week 6", "", lines[0], "|:--" * len(rows[0]) + "|", *lines[1:], "", "Good luck."]).encode()


def criteria(text):
    return import_table("week.csv", text.encode()).rubric.dimensions


@pytest.mark.parametrize(
    "data",
    [
        as_csv(UNEVEN),
        as_csv([["Week 6"], [], *(["", *row] for row in UNEVEN), ["", "Total", "6"]], ";"),
        as_csv([[row[0], *reversed(row[1:])] for row in UNEVEN]),
        as_csv([["Criterion", "Absent", "Weak", "Fair", "Good", "Great"], ["", *UNEVEN[0][1:]], *UNEVEN[1:]]),
        as_xlsx(UNEVEN),
        as_markdown(UNEVEN),
    ],
    ids=["csv", "title and total", "best first", "two header rows", "xlsx", "markdown"],
)
def test_uneven_scales_keep_their_own_points(data):
    tests, report = import_table("week", data).rubric.dimensions
    assert (tests.id, tests.points, tests.levels[2], tests.levels[5]) == ("tests", 4, "3 tests", "All, in CI")
    assert (report.name, report.points, report.levels) == ("Café's report", 2, {1: "None", 3: "Short", 5: "Clear"})
    assert (tests.needs_report, report.needs_report) == (False, True)


@pytest.mark.parametrize(
    ("text", "points", "weight", "levels"),
    [
        ("Criteria,Excellent,Adequate,Poor\nA,c,b,a", None, 1, {1: "a", 3: "b", 5: "c"}),
        ("Criteria,1,2,3,4,5,Weight\nA,a,b,c,d,e,x2", None, 2, {1: "a", 2: "b", 3: "c", 4: "d", 5: "e"}),
        ("Criteria,Level 1,Level 2,Level 3,Level 4\nA,a,b,c,d", 4, 1, {2: "a", 3: "b", 4: "c", 5: "d"}),
        ("Criteria,Weight,Good (2),Poor (0)\nA,30%,b,a", 30, 1, {1: "a", 5: "b"}),
        ('Criteria;Max points;Poor;Good\nA;2,5;a;"b\nc"', 2.5, 1, {1: "a", 5: "b c"}),
        ("Criteria,Top,Middle,Bottom\nA,10 pts: c,b (5 points),0: a", 10, 1, {1: "a", 3: "b", 5: "c"}),
        ("Criteria,Points,Weight\nA,１０,1.5E+00", 10, 1.5, {}),
        ("Criteria,Weight,Unmet,Partially met,Fully met\nA,0.125,a,b,c", None, 0.125, {1: "a", 3: "b", 5: "c"}),
        ("Criteria,Good (2),Poor (0)\nA (30 points),b,a", 30, 1, {1: "a", 5: "b"}),
        ("Criteria,Poor,Good\nA - 70%,a,b", 70, 1, {1: "a", 5: "b"}),
        ('Criteria,Ratings,,,Pts\nA,"4 pts\nC",2 pts B,0 pts A,4 pts', 4, 1, {1: "A", 3: "B", 5: "C"}),
        ("Category,Criterion,0,1\nCode,A,a,b", 1, 1, {1: "a", 5: "b"}),
        ("|*Criterion*|0|1|\n|-|-|-|\n|__A__|a|b|", 1, 1, {1: "a", 5: "b"}),
    ],
)
def test_the_ways_in_which_levels_are_valued(text, points, weight, levels):
    (only,) = criteria(text)
    assert (only.name, only.points, only.weight, only.levels) == ("A", points, weight, levels)


def test_a_level_that_cannot_keep_its_exact_points_is_pointed_out():
    notes = import_table("week.csv", b"Criterion,0,1,2,3\nPart one,,,,\nA,a,b,c,d").notes
    assert "Row 2, 'Part one', was left out: it has no levels or points." in notes
    assert "Out of 3, the level worth 2 becomes the score 4, which earns 2.25." in notes


@pytest.mark.parametrize("total", ["Total", "Total points possible", "Total (out of 5)", "Points total", "Overall"])
def test_a_total_is_no_criterion_and_a_criterion_is_no_total(total):
    found = criteria(f"Criterion,Points,Poor,Good\nTotal coverage,5,a,b\n{total},5,,")
    assert [one.name for one in found] == ["Total coverage"]


def test_writing_is_about_the_report_unless_it_is_of_tests_or_code():
    found = criteria("Criterion,0,1\nQuality of writing,a,b\nWriting unit tests,a,b")
    assert [one.needs_report for one in found] == [True, False]


def test_an_id_does_not_depend_on_how_accents_were_saved():
    assert criteria("Criterion,0,1\nCafe\u0301,a,b")[0].id == "café"


def test_ids_are_unique_and_borrow_no_checks():
    found = criteria("Criterion,0,1\nReport accuracy,a,b\nTests,a,b\nTests,c,d")
    assert [(one.id, one.checks) for one in found] == [("report_accuracy_2", ()), ("tests", ()), ("tests_2", ())]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Criterion,Red,Green\nA,a,b", "row 2: nothing says what the level 'Red' is worth"),
        ("Criterion,Points,0,1\nA,lots,a,b", "row 2: the points of 'A' is 'lots'"),
        ("Criterion,0,1\nA,a,b\n,c,d", "row 3: it has levels, but no criterion's name"),
        ("|Criterion|0|1|\n|-|-|-|\n|A|a|b|c|", "line 3: it has more cells"),
        ("Criterion,1 (Excellent),2 (Good),3 (Poor)\nA,a,b,c", "row 1: the best level has the lowest number"),
        ("Criterion,0,1", "has no criteria"),
        ("Just some words", "has no criteria"),
    ],
)
def test_a_table_that_is_unclear_is_refused_with_its_row(text, said):
    with pytest.raises(CourtroomError, match=rf"week\.csv.*{said}"):
        criteria(text)


CELLS = st.sampled_from(["", "Criterion", "Points", "Weight", "Poor", "Good", "0", "1", "2,5", "0 pts: a", "9%", "|"])


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS | st.text(max_size=4), min_size=1, max_size=5), min_size=1, max_size=4), st.booleans())
def test_any_table_gives_a_sound_rubric_or_a_message(rows, markdown):
    with suppress(CourtroomError):
        assert probes_for(import_table("week", (as_markdown if markdown else as_csv)(rows)).rubric)
