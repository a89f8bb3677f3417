"""With a course's own scale, every page and export speaks in its points, and none in the court's scores."""

import csv
import io
import json
import re

import pytest

from courtroom.export.feedback import feedback_markdown
from courtroom.export.grades import grades_csv, points_csv
from courtroom.export.markdown import verdict_markdown
from courtroom.export.phrases import overall_phrase
from courtroom.hearing import settle
from courtroom.records.rubric import document_of
from courtroom.store.rubrics import BlindGrade, Rubrics
from courtroom.ui.hearing.verdict import TABS
from tests.support import court
from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFE_TOOL, SHELL_TOOL, criterion, rubric_of
from tests.support.pages import SCRIPTS, run_page, text_of
from tests.support.repositories import write_files

A, B, C = ({"id": name, "probe": "file", "value": f"{name}.py"} for name in "abc")
NO_SHELL = {"id": "tools.shell_execution", "expect": False}


def scale(*needs):
    """Four levels, whose places are 1, 2.33, 3.67 and 5."""
    named = zip((0, 10, 20, 60), ("Missing", "Begun", "Good", "Whole"), ([], *needs), strict=True)
    return [{"points": points, "label": label, "text": f"It is {label}.", "needs": ids} for points, label, ids in named]


CRITERIA = (
    criterion("files", A, B, C, {"id": "either", "any_of": ["b", "c"]}, scale=scale(["a"], ["either"], ["b", "c"])),
    criterion("taste", A, NO_SHELL, scale=scale(["a"], [], [])),
)
COURTS_SCORE = re.compile(
    r"\b[1-4]\.(33|67)|\bof\s5\b(?! checks)|\b[Aa] [135] earns|\bat [1-5]\b|\bbetween 1\b|1 as 0%"
)
SMALL_NUMBER = re.compile(r"[1-5](\.\d+)?\b")  # No figure of this course's is one.


@pytest.fixture
def record(store, tmp_path):
    def work(names, tool=SAFE_TOOL):
        return write_files(tmp_path / f"work_{names}", {"main.py": tool} | {f"{one}.py": "x = 1\n" for one in names})

    students = [entry("Ada", work("ab")), entry("Bo", work("")), entry("Cy", work("abc", SHELL_TOOL))]
    return graded_class(store, students, rubric_of(*CRITERIA))


def page(name, **parameters):
    return run_page(next(script for script in SCRIPTS if name in script), **parameters)


def assert_in_points(app):
    html = text_of(app)
    traces = [json.loads(chart.proto.spec)["data"][1] for chart in app.main.get("plotly_chart")]
    widgets = [str(one.proto) for kind in ("button_group", "button", "selectbox") for one in app.main.get(kind)]
    words = [re.sub(r"<[^>]*>", "", html), *widgets, *(text for one in traces for text in one["hovertext"])]
    assert not COURTS_SCORE.search(" ".join(words))
    chips = re.findall(r'class="(?:score s\d[\w ]*|value|figure)">([^<]*)<', html)
    cells = [text for one in traces for text in one["text"] if not text.endswith("&#37;")]
    assert not any(map(SMALL_NUMBER.match, chips + cells)), chips + cells
    return chips + cells


def test_every_page_of_a_hearing_is_in_points(record):
    ada, bo, cy = (student.hearing.id for student in record.students)
    for name in ("Live", "Evidence", "Judges", "Disagreements"):
        assert "20" in assert_in_points(page(name, hearing=ada))
    for tab in TABS:
        assert_in_points(page("Verdict", hearing=cy, tab=tab))
    assert "<b>0</b> of 120 points" in text_of(page("Verdict", hearing=bo))
    assert {"30", "0", "60"} <= set(assert_in_points(page("Past")))
    compared = page("Compare", first=bo, second=ada)
    assert assert_in_points(compared) == ["0", "20", "0", "10"] and ">+30<" in text_of(compared)


def test_a_class_is_shown_in_points(record):
    cells = assert_in_points(page("Docket", tab="Scores"))
    assert [cell.split()[0] for cell in cells if cell] == ["20", "10", "30", "0", "0", "0", "60", "10", "60"]
    statistics = page("Docket", tab="Statistics")
    assert_in_points(statistics)
    assert "from 0 to 60" in text_of(statistics) and "Up to 10 points apart" in text_of(statistics)


def test_the_review_queue_is_in_points(record):
    app = page("Docket", tab="Review")
    assert_in_points(app)
    assert any(button.label.startswith("Accept 10") for button in app.button)


def test_the_preview_and_the_calibration_are_in_points(record):
    rubrics = Rubrics(record.store.database)
    rubric_id = rubrics.add(document_of(record.rubric), record.rubric.identity)
    blind = page("Rubric", rubric=rubric_id, tab="Calibrate")
    assert [option.content for option in blind.main.get("button_group")[0].proto.options] == ["0", "10", "20", "60"]
    rubrics.save_blind_grade(record.students[0].hearing.id, BlindGrade(scores={"files": 1}, handed_in=True))
    agreement = page("Rubric", rubric=rubric_id, tab="Calibrate")
    assert_in_points(agreement)
    assert "you 0, court 20" in text_of(agreement) and "20.0 points kinder" in text_of(agreement)

    stricter = CRITERIA[0] | {"scale": scale(["a"], ["c"], ["b", "c"])}
    rubrics.save(rubric_id, rubrics.get(rubric_id) | {"dimensions": [stricter, CRITERIA[1]]})
    moves = page("Rubric", rubric=rubric_id, tab="Preview and regrade")
    assert assert_in_points(moves) == ["20", "10"] and ">-10<" in text_of(moves)
    assert_in_points(page("Rubric", rubric=rubric_id))


def test_every_export_is_in_points(record):
    settle.override_score(record.store, record.students[0].hearing.id, "taste", 13.5, "Nearly.")
    record = record.reloaded()
    for _, verdict in record.verdicts():
        assert not COURTS_SCORE.search(verdict_markdown(verdict) + feedback_markdown(verdict))
        assert not COURTS_SCORE.search(verdict_markdown(verdict, full=True).partition("## Criteria")[2])
    assert "20 of 60 points (Good)" in feedback_markdown(next(record.verdicts())[1])
    for export in (grades_csv, points_csv):
        rows = csv.DictReader(io.StringIO(export(record)))
        figures = [[row[name] for name in ("files", "taste", "points_earned", "points_possible")] for row in rows]
        assert figures == [["20", "13.5", "33.5", "120"], ["0", "0", "0", "120"], ["60", "10", "60", "120"]]


def test_while_something_is_unscored_the_range_is_in_exact_points():
    criteria = [court.criterion(name, scale=[{"points": 7}, {"points": 33}]) for name in "ab"]
    verdict = court.ruled(criteria, court.votes(5, on="a"))
    assert overall_phrase(verdict) == "No overall score yet: between 40 and 66 of 66 points"


def test_a_fact_that_follows_from_others_is_not_offered_for_correction(record):
    shown = text_of(page("Evidence", hearing=record.students[0].hearing.id))
    assert sorted(re.findall(r'data-press="correct:(\w+)"', shown)) == ["a", "b", "c"]


def test_an_alternative_that_was_not_needed_is_not_shown_as_unmet(store, tmp_path):
    rubric = rubric_of(criterion("files", A, B, {"id": "either", "goal": "Has a script", "any_of": ["a", "b"]}))
    (ada,) = graded_class(store, [entry("Ada", write_files(tmp_path / "ada", {"a.py": "x = 1\n"}))], rubric).students
    shown = text_of(page("Evidence", hearing=ada.hearing.id))
    assert "It is one way to meet “Has a script”." in shown and "Not needed: “Has a script” is met" in shown
    assert "Not met" not in shown


def test_where_nothing_was_judged_no_page_says_that_all_is_well(store, tmp_path):
    works = [entry(name, write_files(tmp_path / name, {"README.md": f"Taste, by {name}.\n"})) for name in ("Al", "Bo")]
    record = graded_class(store, works, rubric_of(criterion("taste", scale=scale([], [], []))))
    first, second = (student.hearing.id for student in record.students)
    assert "The judges gave no scores" in text_of(page("Disagreements", hearing=first))
    assert "No shared checks" in text_of(page("Compare", first=first, second=second))
    assert "2 scores wait for you under Review" in text_of(page("Docket", tab="Export"))
    statistics = text_of(page("Docket", tab="Statistics"))
    assert "They agree" not in statistics and "Every check" not in statistics
