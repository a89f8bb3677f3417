import io
import zipfile

import pytest

from courtroom.errors import CourtroomError
from courtroom.hearing import settle
from courtroom.hearing.conduct import hear
from courtroom.records.request import Attachment
from tests.support.hearings import SAFETY, SHELL_TOOL, criterion, hold_hearing, rubric_of, scores, small_repository
from tests.support.model_server import ModelServer
from tests.support.repositories import commit, git


def history_of(verdict):
    return verdict.criteria[0]


def test_an_override_applies_at_once_outlives_a_rerun_and_can_be_undone(store, repo):
    hearing_id, _ = hold_hearing(store, repo)
    assert settle.override_score(store, hearing_id, "history", 5, "Agreed in class.").overall_score == 5
    assert store.hearings.get(hearing_id).scorecard.overall_score == 5

    again_id, again = hold_hearing(store, repo, commit=git(repo, "rev-parse", "HEAD"))
    assert (history_of(again).final_score, history_of(again).re_evaluation_required) == (5, False)
    store.delete_hearing(hearing_id)
    undone = settle.undo(store, again_id, again.corrections[0].number)
    assert (scores(undone)["history"], [entry.kind for entry in undone.corrections]) == (3, ["score", "undo"])


def test_an_override_reaches_no_other_work(store, repo):
    interim = git(repo, "rev-parse", "HEAD")
    earlier_id, _ = hold_hearing(store, repo)
    commit(repo, {"notes.md": "Done."})
    settle.override_score(store, hold_hearing(store, repo)[0], "history", 1, "Late.")
    assert scores(store.hearings.verdict(earlier_id))["history"] == 3
    assert scores(hold_hearing(store, repo, commit=interim)[1])["history"] == 3
    assert scores(hold_hearing(store, repo, student_key="class:someone")[1])["history"] == 3


def test_two_students_zips_of_one_name_share_no_override(store):
    def hold(text):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr("main.py", text)
        return hold_hearing(store, "work.zip", archive=Attachment(name="work.zip", data=buffer.getvalue()))

    first_id, _ = hold("x = 1")
    settle.count_as_not_handed_in(store, first_id, "history")
    assert [scores(hold(text)[1])["history"] for text in ("x = 1", "x = 2")] == [1, None]
    assert store.parts.get_bytes(first_id, "archive") is None


def test_correcting_a_finding_lifts_the_caps(store, tmp_path):
    hearing_id, verdict = hold_hearing(store, small_repository(tmp_path / "shell", SHELL_TOOL))
    assert (scores(verdict)["safety"], verdict.criteria[1].security_capped) == (1, True)
    verdict = settle.correct_fact(store, hearing_id, "tools.shell_execution", False, "It is never run.")
    assert (scores(verdict), verdict.overall_score, verdict.overall_capped) == ({"history": 3, "safety": 5}, 4, False)
    assert settle.criteria_to_hear_again(store, hearing_id) == []


def test_with_a_model_only_the_corrected_criterion_is_heard_again(store, repo, model):
    hearing_id, before = hold_hearing(store, repo, bench="ollama")
    corrected = settle.correct_fact(store, hearing_id, "history.commits", True, "The rest is on a branch.")
    assert (len(model.requests), settle.criteria_to_hear_again(store, hearing_id)) == (6, ["history"])
    model.scores = 5
    assert scores(hear(store, hearing_id)) == {"history": 5, "safety": 4}
    undone = settle.undo(store, hearing_id, corrected.corrections[0].number)
    assert (undone.opinions, len(model.requests)) == (before.opinions, 9)


def test_a_hearing_is_settled_after_its_bench_is_gone(store, repo, monkeypatch):
    with ModelServer("groq") as server, monkeypatch.context() as temporarily:
        server.configure(temporarily)
        hearing_id, _ = hold_hearing(store, repo, bench="groq")
    settle.correct_fact(store, hearing_id, "history.commits", True, "The rest is on a branch.")
    assert scores(settle.override_score(store, hearing_id, "safety", 2, "No time limit."))["safety"] == 2


def test_a_manual_criterion_waits_and_is_settled_in_one_step(store, repo):
    hearing_id, verdict = hold_hearing(store, repo, rubric_of(SAFETY, criterion("talk", manual=True)))
    assert (verdict.overall_score, verdict.overall_range) == (None, (3, 5))
    assert settle.override_score(store, hearing_id, "talk", 4, "Clear talk.").overall_score == 4.5
    assert settle.comment(store, hearing_id, "Well done.").comment == "Well done."


@pytest.mark.parametrize(
    ("target", "score", "reason", "cause"),
    [("history", 5, " ", "Give a reason"), ("history", 6, "x", "1 to 5"), ("style", 5, "x", "no criterion 'style'")],
)
def test_a_bad_override_is_refused_and_not_kept(store, repo, target, score, reason, cause):
    hearing_id, _ = hold_hearing(store, repo)
    with pytest.raises(CourtroomError, match=cause):
        settle.override_score(store, hearing_id, target, score, reason)
    assert store.corrections.of(hearing_id) == []
