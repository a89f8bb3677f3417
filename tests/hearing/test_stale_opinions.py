"""A model's scores do not follow a corrected fact by themselves, and the verdict says so."""

from courtroom.hearing import settle
from courtroom.hearing.conduct import hear
from courtroom.store import Store
from tests.support.hearings import hold_hearing, small_repository


def argued_before(verdict):
    return [
        one.criterion_id for one in verdict.criteria if any("Ask the judges again" in x for x in one.review_reasons)
    ]


def test_a_criterion_is_flagged_from_the_correction_until_the_model_is_asked_again(tmp_path, model):
    store = Store()
    hearing_id, verdict = hold_hearing(store, small_repository(tmp_path / "repo"), bench="ollama")
    assert argued_before(verdict) == []
    corrected = settle.correct_fact(store, hearing_id, "history.commits", True, "The rest is on a branch.")
    assert (argued_before(corrected), corrected.criteria[0].re_evaluation_required) == (["history"], True)
    assert argued_before(hear(store, hearing_id)) == []
    assert argued_before(settle.undo(store, hearing_id, corrected.corrections[0].number)) == []


def test_the_rule_bench_follows_a_correction_at_once(tmp_path):
    store = Store()
    hearing_id, _ = hold_hearing(store, small_repository(tmp_path / "repo"))
    corrected = settle.correct_fact(store, hearing_id, "history.commits", True, "The rest is on a branch.")
    assert (argued_before(corrected), corrected.criteria[0].final_score) == ([], 5)
