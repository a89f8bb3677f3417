from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from courtroom.bench import model as model_bench
from courtroom.errors import BenchUnavailable
from courtroom.hearing import graph
from courtroom.hearing import run as hearing_run
from courtroom.hearing.conduct import hear
from courtroom.records.request import Attachment
from courtroom.records.verdict import JUDGES
from tests.support.hearings import criterion, file_hearing, hold_hearing, rubric_of
from tests.support.model_server import Opine, Say, Status, answer
from tests.support.waiting import PATIENCE


def meeting_first(parties, function):
    """It returns only if that many threads are in it at once."""
    barrier = Barrier(parties, timeout=PATIENCE)

    def meet(*arguments):
        barrier.wait()
        return function(*arguments)

    return meet


def test_with_one_slot_the_detectives_work_side_by_side_and_the_judges_in_order(store, repo, model, monkeypatch):
    monkeypatch.setattr(graph, "investigate", meeting_first(3, graph.investigate))
    names = [f"part{number}" for number in range(8)]
    rubric = rubric_of(*(criterion(name, {"id": "history.commits"}) for name in names))
    hold_hearing(store, repo, rubric, "ollama", report=Attachment(name="r.md", data=b"# Report\n\nIt clones."))
    asked = [(request.criterion.lower(), request.judge) for request in model.requests]
    assert (asked, model.most_at_once) == ([(name, judge) for name in names for judge in JUDGES], 1)


def test_one_hearing_s_reading_does_not_hold_up_another_s(store, repo, monkeypatch):
    monkeypatch.setattr(hearing_run, "read_submission", meeting_first(2, hearing_run.read_submission))
    with ThreadPoolExecutor() as pool:
        hearings = [pool.submit(hear, store, file_hearing(store, repo)) for _ in range(2)]
        assert [hearing.result().overall_score for hearing in hearings] == [4.0, 4.0]


def test_a_vote_s_fingerprint_is_taken_once(store, repo, model, monkeypatch):
    hold_hearing(store, repo, bench="ollama")
    built, build = [], model_bench.opinion_prompt
    monkeypatch.setattr(model_bench, "opinion_prompt", lambda *asked: built.append(asked) or build(*asked))
    _, recalled = hold_hearing(store, repo, bench="ollama")
    assert len(built) == len(recalled.opinions) == 6


@pytest.mark.parametrize("answered", [1, 2], ids=["after the reading", "among the judges"])
def test_a_resumed_hearing_still_counts_what_it_asked_before(store, repo, model, answered):
    questions = ({"id": name, "probe": "question", "value": f"Does it {name}?"} for name in ("clone", "ask"))
    hearing_id = file_hearing(store, repo, rubric_of(criterion("tool", *questions)), "ollama")
    model.script = [Opine()] * answered
    model.reading = {"Does it": answer("yes", "import subprocess")}
    model.otherwise = lambda request: Status(401)
    with pytest.raises(BenchUnavailable):
        hear(store, hearing_id)
    model.otherwise = lambda request: Opine()
    assert [hear(store, hearing_id).usage.calls for _ in range(2)] == [4, 4]


def test_a_judge_who_is_heard_again_still_counts_the_failed_attempts(store, repo, model):
    model.script = [Say("A 3, I think.")] * 3
    hearing_id, _ = hold_hearing(store, repo, bench="ollama")
    assert hear(store, hearing_id).usage.calls == len(model.requests) == 9
    assert hold_hearing(store, repo, bench="ollama")[1].usage.calls == 0
