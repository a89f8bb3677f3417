import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import psutil
import pytest

from courtroom.bench.choice import choose_bench
from courtroom.docket.cost import expected_usage
from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.run import RunOptions, run_docket
from courtroom.errors import BenchUnavailable, CourtroomError, Stopped
from courtroom.intake import checkout
from courtroom.records.request import Access
from tests.support.classes import entry, open_class, overall
from tests.support.documents import FAN, vector_pdf
from tests.support.git_server import git_server
from tests.support.hearings import criterion, rubric_of
from tests.support.intake import KEY
from tests.support.model_server import ModelServer, Opine, Say, answer
from tests.support.repositories import commit, git
from tests.support.waiting import PATIENCE


def run(store, docket_id, **options):
    run_docket(store, docket_id, Access(), Event(), RunOptions(**options))
    return store.dockets.students(docket_id)


def workers():
    return [child for child in psutil.Process().children() if "docket.worker" in " ".join(child.cmdline())]


def test_a_worker_that_dies_costs_one_submission_and_a_retry_hears_only_that(store, safe, tmp_path):
    with git_server(tmp_path / "host") as host, ThreadPoolExecutor() as pool:
        docket_id = open_class(store, [entry("Ada", host.publish(safe)), entry("Bo", safe)])
        stalled = Event()

        def stall(_):
            host.stall = True
            host.contacted.clear()
            stalled.set()

        running = pool.submit(run, store, docket_id, jobs=1, begun=stall)
        assert stalled.wait(PATIENCE)
        assert host.contacted.wait(PATIENCE)
        (worker,) = workers()
        worker.kill()
        ada, bo = running.result()
        assert ("died" in ada.cause, overall([ada, bo])) == (True, [None, 4.0])

        host.stall, heard = False, []
        assert overall(run(store, docket_id, heard=heard.append)) == [4.0, 4.0]
    assert ([student.name for student in heard], workers()) == (["Ada"], [])


def test_links_are_checked_first_and_each_token_opens_only_its_own_row(store, safe, tmp_path):
    with git_server(tmp_path / "host") as host:
        link, host.login = host.publish(safe), "ada:s3cret"
        docket_id = open_class(store, [])
        entries = [entry("Ada", link.replace("//", "//ada:s3cret@")), entry("Bo", link)]
        logins, events = enrol(store, docket_id, Intake(entries)).logins, []
        students = run(
            store, docket_id, logins=logins, remark=events.append, begun=lambda students: events.append(len(students))
        )
    assert (overall(students), "private" in events[0], events[1]) == ([4.0, None], True, 1)


def test_a_model_bench_keeps_its_bound_pauses_and_resumes_without_asking_twice(store, safe, unsafe, monkeypatch):
    monkeypatch.setenv("COURTROOM_MODEL_CONCURRENCY", "2")
    with ModelServer() as model, ThreadPoolExecutor() as pool:
        model.configure(monkeypatch).allow(3)
        docket_id = open_class(store, [entry("Ada", safe), entry("Bo", unsafe)], bench=choose_bench("ollama"))
        running = pool.submit(run, store, docket_id)
        model.wait_for(requests=5)
        with pytest.raises(CourtroomError, match="is being graded"):
            run(store, docket_id)
        store.dockets.pause(docket_id)
        with pytest.raises(Stopped):
            running.result()
        assert (model.most_at_once, store.dockets.get(docket_id).running) == (2, False)
        model.allow()
        assert None not in overall(run(store, docket_id))
        assert len(model.requests) <= expected_usage(rubric_of(), None, 2).calls + 2  # Two were under way at the pause.


def test_a_models_failures_are_retried_and_a_dead_server_halts_the_class(store, safe, unsafe, monkeypatch):
    with ModelServer() as model:
        model.configure(monkeypatch).otherwise = lambda request: Say("No idea.") if request.judge else Opine()
        bench = choose_bench("ollama")
        docket_id = open_class(store, [entry("Ada", safe)], bench=bench)
        assert overall(run(store, docket_id)) == [None]
        model.otherwise = lambda _: Opine()
        assert overall(run(store, docket_id)) == [4.0]
    docket_id = open_class(store, [entry("Bo", unsafe)], bench=bench)
    with pytest.raises(BenchUnavailable):
        run(store, docket_id)
    assert [student.state for student in store.dockets.students(docket_id)] == ["waiting"]


def test_a_question_that_the_model_failed_is_asked_again_and_then_never(store, safe, monkeypatch):
    question = {"id": "clones", "probe": "question", "value": "Does it clone?", "goal": "It clones"}
    rubric = rubric_of(criterion("history", {"id": "history.commits"}, {"id": "history.messages"}, question))
    with ModelServer() as model:
        model.configure(monkeypatch).otherwise = lambda request: Opine() if request.judge else Say("No idea.")
        docket_id = open_class(store, [entry("Ada", safe)], rubric, choose_bench("ollama"))
        run(store, docket_id)
        model.script = [Say(json.dumps({"question_1": answer("yes", "def main(url):")}))]
        (student,) = run(store, docket_id)
        facts = {fact.evidence_id: fact.found for fact in store.hearings.verdict(student.hearing.id).evidence}
        heard = []
        run(store, docket_id, heard=heard.append)
    assert (facts["clones"], heard) == (True, [])


def test_a_figure_that_the_vision_model_failed_on_is_shown_again_and_then_never(store, safe, monkeypatch):
    commit(safe, {"report.pdf": bytes(vector_pdf(FAN).output())})
    rubric = rubric_of(criterion("figure", {"id": "diagram.parallel"}))
    sight = {"description": "", "kind": "architecture_diagram", "detectives_parallel": True, "judges_parallel": True}
    with ModelServer() as model:
        model.configure(monkeypatch).otherwise = lambda request: Opine() if request.judge else Say("No idea.")
        bench = choose_bench("ollama", vision_model=model.models[0])
        docket_id = open_class(store, [entry("Ada", safe)], rubric, bench)
        run(store, docket_id)
        model.script = [Say(json.dumps(sight))]
        (student,) = run(store, docket_id)
        facts = {fact.evidence_id: fact for fact in store.hearings.verdict(student.hearing.id).evidence}
        heard = []
        run(store, docket_id, heard=heard.append)
    assert facts["diagram.parallel"].rationale.endswith("The vision model agrees.")
    assert heard == []


def test_a_linked_report_that_holds_a_key_is_graded_again_only_when_it_changes(store, safe, tmp_path):
    commit(tmp_path / "papers", {"report.md": f"# Report\n\nMy key is {KEY}.\n"})
    with git_server(tmp_path / "host") as host:
        link = host.publish(tmp_path / "papers")
        docket_id = open_class(store, [entry("Ada", safe, report=f"{link}/blob/main/report.md")])
        (first,) = run(store, docket_id)
        (unchanged,) = run(store, docket_id, new_work="grade")
        commit(tmp_path / "papers", {"report.md": f"# A better report\n\nMy key is {KEY}.\n"})
        git(tmp_path / "papers", "push", "--quiet", tmp_path / "host/student/project", "main")
        (changed,) = run(store, docket_id, new_work="grade")
    assert first.cause == ""
    assert first.hearing.id == unchanged.hearing.id != changed.hearing.id


def test_a_large_report_is_started_first(store, safe, tmp_path):
    (scan := tmp_path / "report.pdf").write_bytes(bytes(vector_pdf(FAN).output()) + b" " * 10**6)
    heard = []
    entries = [entry("Ada", safe), entry("Bo", safe, report=str(scan)), entry("Cy", safe)]
    run(store, open_class(store, entries), jobs=1, heard=heard.append)
    assert [student.name for student in heard] == ["Bo", "Ada", "Cy"]


def test_running_again_clones_only_what_has_new_commits(store, safe, tmp_path, monkeypatch):
    with git_server(tmp_path / "host") as host:
        docket_id = open_class(store, [entry(name, host.publish(safe, f"{name}/work")) for name in ("Ada", "Bo")])
        run(store, docket_id, jobs=1)
        commit(safe, {"more.py": "x = 1\n"})
        git(safe, "push", "--quiet", host.root / "Bo/work", "HEAD")
        cloned, remarks, clone = [], [], checkout.clone
        monkeypatch.setattr(checkout, "clone", lambda link, *rest: cloned.append(link.url) or clone(link, *rest))
        run(store, docket_id, new_work="mention", remark=remarks.append)
    assert cloned == [f"{host.url}/Bo/work"]
    assert [remark.partition(":")[0] for remark in remarks] == ["Bo"]
