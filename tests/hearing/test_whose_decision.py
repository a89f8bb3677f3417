"""A decision belongs to one student, in one assignment, under one rubric."""

import pytest

from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.regrade import regrade
from courtroom.errors import CourtroomError
from courtroom.export.markdown import verdict_markdown
from courtroom.hearing import settle
from courtroom.hearing.offers import offer_for, take
from courtroom.records.request import Attachment
from tests.support.classes import entry, graded_class, hear_class
from tests.support.hearings import HISTORY, criterion, hold_hearing, renamed, rubric_of, scores
from tests.support.repositories import commit, write_files

WRITE_UP = criterion("paper", {"id": "forest", "probe": "report_text", "value": "forest"}, target_artifact="pdf_report")


def report(text):
    return Attachment(name="report.md", data=f"# Report\n\n{text}\n".encode())


def offered(store, hearing_id):
    return offer_for(store, store.hearings.get(hearing_id), store.hearings.verdict(hearing_id))


def current(store, docket_id):
    (student,) = hear_class(store, docket_id).students
    return student.hearing.id, store.hearings.verdict(student.hearing.id)


@pytest.mark.parametrize("bos_report", ["A forest.", "A tree."])
def test_two_students_on_one_link_share_nothing(store, repo, bos_report):
    ada, _ = hold_hearing(store, repo, student="Ada", report=report("A forest."))
    settle.override_score(store, ada, "history", 1, "Private reason.")
    settle.comment(store, ada, "Private word.")
    bo, verdict = hold_hearing(store, repo, student="Bo", report=report(bos_report))
    assert (scores(verdict)["history"], "Private" in verdict_markdown(verdict), offered(store, bo)) == (3, False, None)


def test_a_score_on_the_interim_leaves_the_finished_final_alone(store, repo):
    interim, _ = hold_hearing(store, repo)
    commit(repo, {"notes.md": "Done."})
    final, before = hold_hearing(store, repo)
    settle.override_score(store, interim, "history", 1, "Rushed.")
    assert store.hearings.verdict(final) == before


def test_a_decision_leaves_a_finished_hearing_of_the_same_hand_in_alone(store, repo):
    first, _ = hold_hearing(store, repo)
    second, before = hold_hearing(store, repo)
    settle.override_score(store, first, "history", 1, "Rushed.")
    assert (store.hearings.verdict(second), scores(hold_hearing(store, repo)[1])["history"]) == (before, 1)


def test_decisions_on_other_work_at_the_link_are_offered_and_count_only_when_taken(store, repo):
    interim, _ = hold_hearing(store, repo)
    settle.override_score(store, interim, "history", 1, "Rushed.")
    settle.comment(store, interim, "Keep going.")
    commit(repo, {"notes.md": "Done."})
    final, verdict = hold_hearing(store, repo)
    assert (verdict.corrections, verdict.comment) == ((), "")

    score, _ = offered(store, final).decisions
    verdict = take(store, final, [score])
    assert (scores(verdict)["history"], verdict.criteria[0].reviewed, verdict.comment) == (1, True, "")
    settle.undo(store, final, verdict.corrections[0].number)
    assert [one.kind for one in offered(store, final).decisions] == ["comment"]
    assert scores(store.hearings.verdict(interim))["history"] == 1


def test_an_override_counts_under_an_edit_of_its_rubric_and_under_no_other(store, repo):
    settle.override_score(store, hold_hearing(store, repo)[0], "history", 1, "Rushed.")
    assert scores(hold_hearing(store, repo, renamed(rubric_of(), "Week 3"))[1])["history"] == 3
    (same,) = hold_hearing(store, repo, renamed(rubric_of(HISTORY), "Smaller", "Small"))[1].criteria
    assert (same.final_score, same.re_evaluation_required) == (1, False)
    (reworded,) = hold_hearing(store, repo, rubric_of(HISTORY | {"success_pattern": "Ten commits."}))[1].criteria
    assert (reworded.final_score, reworded.re_evaluation_required) == (1, True)


def test_a_classs_decisions_wait_under_another_rubric_unless_it_is_called_an_edit(store, repo):
    record = graded_class(store, [entry("Ada", repo)])
    settle.override_score(store, record.students[0].hearing.id, "history", 1, "Rushed.")
    seen = []
    for name, is_an_edit in (("Week 3", False), ("Small", False), ("A copy", True), ("A copy", False)):
        regrade(store, record.docket.id, renamed(rubric_of(), name), is_an_edit=is_an_edit)
        seen.append(scores(current(store, record.docket.id)[1])["history"])
    assert seen == [3, 1, 1, 1]


def test_a_new_hand_in_flags_every_decision_and_not_handed_in_lapses(store, repo, tmp_path):
    talk = criterion("talk", manual=True)
    docket_id = graded_class(store, [entry("Ada", repo)], rubric_of(HISTORY, WRITE_UP, talk)).docket.id
    first, _ = current(store, docket_id)
    settle.count_as_not_handed_in(store, first, "paper")
    settle.count_as_not_handed_in(store, first, "talk")
    settle.comment(store, first, "Commit more often.", "history")
    settle.comment(store, first, "Where is the report?")

    write_files(tmp_path, {"ada.md": report("A forest.").data})
    enrol(store, docket_id, Intake([entry("Ada", repo, report=str(tmp_path / "ada.md"))]))
    _, verdict = current(store, docket_id)
    assert scores(verdict) == {"history": 3, "paper": 5, "talk": 1}
    assert [result.re_evaluation_required for result in verdict.criteria] == [True, False, True]
    assert "comment was written on an earlier hand-in" in verdict.notices[-1]

    with pytest.raises(CourtroomError, match="Nothing was saved"):
        settle.override_score(store, first, "history", 1, "From a stale tab.")
