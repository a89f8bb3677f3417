"""The review queue acts only on what it showed, and loses nothing that was entered."""

import pytest
from streamlit import config

from courtroom.catalogue import load_rubric
from courtroom.docket.regrade import regrade
from courtroom.export.feedback import feedback_markdown
from courtroom.export.markdown import verdict_markdown
from courtroom.hearing.settle import comment, override_score, pin, undo
from courtroom.store import Store
from tests.support.classes import entry, graded_class, hear_class
from tests.support.documents import PROSE, mermaid_of
from tests.support.hearings import HISTORY, SAFETY, SHELL_TOOL, criterion, rubric_of, small_repository
from tests.support.pages import SCRIPTS, run_page, text_of
from tests.support.rendering import visible
from tests.support.repositories import commit

DOCKET = next(script for script in SCRIPTS if "Docket" in script)
VERDICT = next(script for script in SCRIPTS if "Verdict" in script)
EDITED = rubric_of(SAFETY | {"weight": 2}, HISTORY)


@pytest.fixture
def record(store, tmp_path):
    """Ada and Bo are flagged on `safety`, and Cy is not."""
    unsafe, safe = small_repository(tmp_path / "unsafe", SHELL_TOOL), small_repository(tmp_path / "safe")
    return graded_class(
        store, [entry("Ada", unsafe), entry("Bo", unsafe), entry("Cy", safe)], rubric_of(SAFETY, HISTORY)
    )


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


def enter_score(app, score, reason):
    app.segmented_control[0].set_value(score)
    app.text_input[0].set_value(reason)
    press(app, "Set the score")


def in_view(app):
    return [box.value for box in app.selectbox]


def safety_results(record):
    return [verdict.criteria[0] for _, verdict in record.reloaded().verdicts()]


def test_a_pass_stays_on_its_criterion_until_the_instructor_moves_on(store, tmp_path):
    unsafe, safe = small_repository(tmp_path / "unsafe", SHELL_TOOL), small_repository(tmp_path / "safe")
    rubric = rubric_of(SAFETY, criterion("style", manual=True))
    record = graded_class(store, [entry("Ada", unsafe), entry("Bo", safe)], rubric)
    app = run_page(DOCKET, tab="Review")
    app.selectbox[0].select("safety").run()
    press(app, "Accept 1")
    assert in_view(app) == ["safety", record.students[1].id]
    assert in_view(run_page(DOCKET, **app.query_params))[0] == "safety"
    press(app, "Next criterion")
    assert in_view(app)[0] == "style"


@pytest.mark.parametrize("way", ["Skip", "Accept 1", "another student", "another criterion"])
def test_a_typed_comment_is_saved_however_the_instructor_moves_on(record, way):
    app = run_page(DOCKET, tab="Review")
    app.text_area[0].set_value("Come and see me.")
    if way == "another student":
        app.selectbox[1].select(record.students[2].id).run()
    elif way == "another criterion":
        app.selectbox[0].select("history").run()
    else:
        press(app, way)
    assert [result.comment for result in safety_results(record)] == ["Come and see me.", "", ""]
    assert app.text_area[0].value == ""


def test_a_score_for_a_replaced_hearing_is_refused_aloud_and_can_be_set_again(store, record):
    app = run_page(DOCKET, tab="Review")
    regrade(store, record.docket.id, EDITED)
    hear_class(store, record.docket.id)
    app.text_area[0].set_value("Come and see me.")
    enter_score(app, 3, "Mended in class")
    assert "Your score of 3 was not saved: the student's hearing was replaced" in text_of(app)
    assert [result.final_score for result in safety_results(record)] == [1, 1, 5]
    assert safety_results(record)[0].comment == "Come and see me."
    assert (app.segmented_control[0].value, app.text_input[0].value) == (3, "Mended in class")
    enter_score(app, 3, "Mended in class")
    assert [result.final_score for result in safety_results(record)] == [3, 1, 5]


def test_a_score_set_when_the_class_has_no_verdict_left_is_refused_aloud(store, record):
    app = run_page(DOCKET, tab="Review")
    for student in record.students:
        store.delete_hearing(student.hearing.id)
    enter_score(app, 3, "Mended in class")
    assert "Your score of 3 was not saved" in text_of(app) and "You wrote: Mended in class" in text_of(app)


def test_a_score_that_a_colleague_changed_meanwhile_is_not_overwritten_unseen(store, record):
    app = run_page(DOCKET, tab="Review")
    override_score(store, record.students[0].hearing.id, "safety", 4, "A colleague's")
    enter_score(app, 2, "Mine")
    assert "Your score of 2 was not saved: this criterion's result changed" in text_of(app)
    assert in_view(app) == ["safety", record.students[0].id]
    assert [result.final_score for result in safety_results(record)] == [4, 1, 5]


def test_nothing_is_saved_from_a_page_that_may_no_longer_be_opened(record):
    app = run_page(DOCKET, tab="Review")
    config.set_option("server.address", "0.0.0.0")  # Open to others with no sign-in, which every page refuses.
    try:
        app.text_area[0].set_value("Come and see me.")
        enter_score(app, 3, "Mended in class")
    finally:
        config.set_option("server.address", "127.0.0.1")
    result = safety_results(record)[0]
    assert (result.final_score, result.comment) == (1, "")


@pytest.mark.parametrize("about", ["", "safety"])
@pytest.mark.parametrize("export", [verdict_markdown, feedback_markdown])
def test_a_comment_keeps_its_lines_in_the_students_files(store, record, about, export):
    verdict = comment(store, record.students[0].hearing.id, "Two things\nfirst this\n\nAnd that", about)
    assert "> Two things  \n> first this\n>\n> And that" in export(verdict)


LEVELS = [{"points": 0, "text": "No *guide*"}, {"points": 5, "text": "Some"}, {"points": 10, "label": "Good"}]
BY_HAND = rubric_of(criterion("usage", scale=LEVELS), criterion("style", scale=LEVELS))


@pytest.fixture
def by_hand(store, tmp_path):
    return graded_class(store, [entry(name, small_repository(tmp_path / name)) for name in ("Ada", "Bo")], BY_HAND)


def points(record):
    return [[grade.number for grade in student.scorecard.grades] for student in record.reloaded().students]


def give_points(app, number):
    next(field for field in app.number_input if "any points" in field.label).set_value(number)
    press(app, "Set the score")


def test_a_level_takes_one_press_and_any_points_can_be_given(by_hand):
    app = run_page(DOCKET, tab="Review")
    press(app, r"**0 pt** No \*guide\*")
    give_points(app, 11)
    assert "worth from 0 to 10 points, not 11" in text_of(app)
    give_points(app, 8)
    assert points(by_hand) == [[0, None], [8, None]]


def test_points_that_share_a_place_on_the_scale_are_not_overwritten_unseen(store, tmp_path):
    rubric = rubric_of(criterion("usage", scale=[{"points": 5, "text": "Some"}, {"points": 10, "text": "All"}]))
    record = graded_class(store, [entry("Ada", small_repository(tmp_path / "work"))], rubric)
    override_score(store, record.students[0].hearing.id, "usage", 2, "Thin")
    app = run_page(DOCKET, tab="Review")
    override_score(store, record.students[0].hearing.id, "usage", 3, "Less thin")
    give_points(app, 4)
    assert "Your score of 4 was not saved" in text_of(app) and points(record) == [[3]]


def test_a_colleagues_score_that_came_up_with_another_click_is_not_overwritten(store, by_hand):
    app = run_page(DOCKET, tab="Review")
    override_score(Store(signed_in=lambda: "kim@example.edu"), by_hand.students[0].hearing.id, "usage", 5, "Fair")
    press(app, "Save the comment")
    press(app, "**10 pt**")
    assert "kim@example.edu settled this" in text_of(app) and points(by_hand)[0][0] == 5
    press(app, "**10 pt**")
    assert points(by_hand)[0][0] == 10


def test_a_grader_keeps_to_their_share_and_can_finish_each_student_first(by_hand):
    press(run_page(DOCKET, tab="Review", share="criterion-2-of-2"), "**5 pt**")
    assert points(by_hand) == [[None, 5], [None, None]]
    assert in_view(run_page(DOCKET, tab="Review", share="student-2-of-2"))[1] == by_hand.students[1].id
    app = run_page(DOCKET, tab="Review", order="student", criterion="style")
    for level in ("**0 pt**", "**10 pt**", "**5 pt**"):
        press(app, level)
    assert points(by_hand) == [[5, 5], [10, 0]]


def test_two_comments_written_at_once_are_both_kept_and_then_offered_again(store, by_hand):
    app = run_page(DOCKET, tab="Review")
    comment(store, by_hand.students[0].hearing.id, "Theirs.", "usage")
    app.text_area[0].set_value("Mine.").run()
    assert app.text_area[0].value == "Theirs.\n\nMine." and "Both are kept" in text_of(app)
    press(app, "Skip")
    press(app, "Mine.")
    assert [result.comment for result in safety_results(by_hand)] == ["Theirs.\n\nMine.", "Mine."]


def test_a_name_given_once_is_on_each_decision_and_not_in_the_students_files(store, by_hand):
    app = run_page(DOCKET, tab="Review")
    next(field for field in app.text_input if field.label == "Your name").set_value("Kim Wu").run()
    press(app, "**5 pt**")
    hearing_id = by_hand.students[0].hearing.id
    verdict = pin(store, hearing_id, "usage", "main.py:2", "print(```)", "Say what it prints.")
    assert [one.by for one in verdict.corrections] == ["Kim Wu"] * 2 and not app.text_input
    assert "By Kim Wu" in text_of(run_page(VERDICT, hearing=hearing_id, tab="Your decisions"))
    feedback = feedback_markdown(verdict)
    assert "main.py, line 2" in visible(feedback) and "print(```)\n````\n\n> Say what it prints." in feedback
    assert "Kim" not in feedback + verdict_markdown(verdict)
    assert "Say what" not in feedback_markdown(undo(store, hearing_id, verdict.corrections[-1].number))


def test_passages_that_only_matched_words_are_not_in_the_feedback(store, tmp_path):
    record = graded_class(store, [entry("Ada", small_repository(tmp_path / "work"))], rubric_of(criterion("clone")))
    verdict = override_score(store, record.students[0].hearing.id, "clone", 4, "Fine")
    assert "subprocess" in verdict.evidence[0].content and "subprocess" not in feedback_markdown(verdict)


def test_a_diagram_is_reviewed_from_its_picture(store, tmp_path):
    work = small_repository(tmp_path / "work")
    chart = mermaid_of([["Fetch"], ["Mill", "Sift"], ["Bake"]], "down")
    commit(work, {"report.md": f"# Report\n\n{PROSE}\n\n```mermaid\n{chart}\n```\n"})
    graded_class(store, [entry("Ada", work)], load_rubric())
    diagram = next(one.id for one in load_rubric().dimensions if one.target_artifact == "pdf_images")
    app = run_page(DOCKET, tab="Review", criterion=diagram)
    assert "Mill" in app.code[0].value and '<details class="fact" open>' not in text_of(app)
