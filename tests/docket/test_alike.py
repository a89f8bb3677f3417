"""One decision settles its like, and overwrites nobody's."""

import pytest

from courtroom.docket.alike import Decisions
from courtroom.docket.review import Changes, Share, changes_among, review_queue
from courtroom.errors import CourtroomError
from courtroom.hearing.settle import accept, override_score
from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFETY, SHELL_TOOL, criterion, rubric_of, small_repository
from tests.support.repositories import commit


@pytest.fixture
def record(store, tmp_path):
    """Ada has been given 3. Cy and Di have her evidence, and Bo has not."""
    unsafe, safe = small_repository(tmp_path / "unsafe", SHELL_TOOL), small_repository(tmp_path / "safe")
    entries = [entry("Ada", unsafe), entry("Bo", safe), entry("Cy", unsafe), entry("Di", unsafe)]
    record = graded_class(store, entries, rubric_of(SAFETY))
    override_score(store, record.students[0].hearing.id, "safety", 3, "Ada showed me")
    return record


def decisions_of(record):
    return Decisions(record.reloaded(), "safety")


def scores(record):
    return [student.scorecard.grades[0].number for student in record.reloaded().students]


def settle_group(decisions, but=""):
    precedent = decisions.latest_precedent("")
    chosen = [student.id for student in precedent.alike if student.name != but]
    return [student.name for student in decisions.repeat(precedent, chosen, "The same")]


def test_a_group_is_settled_once_and_undone_at_once(record):
    shown = decisions_of(record)
    assert [[one.name for one, _ in group] for group in shown.uneven_groups()] == [["Ada", "Cy", "Di"]]
    assert (settle_group(shown), settle_group(shown)) == (["Cy", "Di"], [])
    after = decisions_of(record)
    assert scores(record) == [3, 5, 3, 3] and all(after.grades[one.id].reviewed for one in record.students[2:])
    assert (after.latest_precedent(""), after.uneven_groups()) == (None, [])
    assert (after.undo(after.latest_repeats("")), after.undo(after.latest_repeats(""))) == (2, 0)
    assert scores(record) == [3, 5, 1, 1]


def test_whoever_is_left_out_or_was_settled_meanwhile_keeps_their_score(store, record):
    shown = decisions_of(record)
    accept(store, record.students[2].hearing.id, "safety")
    assert settle_group(shown, but="Di") == [] and scores(record) == [3, 5, 1, 1]


def test_undo_spares_a_later_decision(store, record):
    settle_group(decisions_of(record))
    shown = decisions_of(record)
    override_score(store, record.students[3].hearing.id, "safety", 4, "Better")
    assert shown.undo(shown.latest_repeats("")) == 1 and scores(record) == [3, 5, 1, 4]


def test_a_score_that_has_since_changed_is_not_repeated(store, record):
    shown = decisions_of(record)
    override_score(store, record.students[0].hearing.id, "safety", 2, "On reflection")
    with pytest.raises(CourtroomError, match="has changed"):
        settle_group(shown)


def test_a_colleagues_score_is_not_offered(record):
    assert decisions_of(record).latest_precedent("Kim") is None


def test_work_graded_by_hand_is_alike_only_if_it_reads_the_same(store, tmp_path):
    first, second = small_repository(tmp_path / "a"), small_repository(tmp_path / "b")
    commit(first, {"README.md": "The usage is easy."})
    commit(second, {"README.md": "The usage is hard."})
    entries = [entry("Ada", first), entry("Bo", second), entry("Cy", first)]
    record = graded_class(store, entries, rubric_of(criterion("usage", manual=True)))
    assert [student.name for student, _ in review_queue(record.students, "usage")] == ["Ada", "Cy", "Bo"]


def test_the_most_doubtful_come_first(record):
    def doubted(student, doubt):
        grade = student.scorecard.grades[0].model_copy(update={"doubt": doubt, "likeness": ""})
        hearing = student.hearing.model_copy(
            update={"scorecard": student.scorecard.model_copy(update={"grades": (grade,)})}
        )
        return student.model_copy(update={"on_time": hearing})

    students = list(map(doubted, record.students, (0.6, 0.1, 0.9, 0.7)))
    assert [student.name for student, _ in review_queue(students, "safety")] == ["Cy", "Di", "Ada", "Bo"]


def test_changes_are_counted_apart_for_flagged_and_unflagged_scores(store, record):
    for student in record.students[1:3]:
        accept(store, student.hearing.id, "safety")
    grades = record.reloaded().grades
    assert (changes_among(grades, True), changes_among(grades, False)) == (Changes(2, 1), Changes(1, 0))


def test_the_shares_of_a_split_cover_everything_once():
    parts = [Share("student", part, 3) for part in (1, 2, 3)]
    assert sorted(one for share in parts for one in share.students(range(10))) == list(range(10))
    assert parts[1].criteria("abc") == "abc" and Share("criterion", 2, 2).criteria("abc") == "b"
