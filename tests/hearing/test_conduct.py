import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest

from courtroom.catalogue import shipped_rubric
from courtroom.detectives.facts import BUILT_IN
from courtroom.errors import BenchUnavailable, CourtroomError, Stopped
from courtroom.hearing import graph
from courtroom.hearing.conduct import hear
from courtroom.records.request import Attachment
from courtroom.records.verdict import BenchChoice
from tests.support.git_server import git_server
from tests.support.hearings import HISTORY, SAFETY, SHELL_TOOL, criterion, file_hearing, hold_hearing, rubric_of, scores
from tests.support.model_server import ModelServer, Opine, Say
from tests.support.repositories import write_files
from tests.support.sound_auditor import auditor_files


def test_the_graph_has_three_gated_detectives_one_join_and_the_judges():
    edges = {(edge.source, edge.target) for edge in graph.court().get_graph().edges}
    for gate, detective in [
        ("repo_gate", "repo_investigator"),
        ("doc_gate", "doc_analyst"),
        ("vision_gate", "vision_inspector"),
    ]:
        joined = {(gate, "evidence_aggregator"), (detective, "evidence_aggregator")}
        assert {("entry", gate), (gate, detective), *joined} <= edges
    assert {("evidence_aggregator", "evaluate_criterion"), ("evaluate_criterion", "chief_justice")} <= edges


def test_without_a_report_each_stage_runs_once_and_its_criteria_are_unscored(store, repo):
    events, hearing_id = [], file_hearing(store, repo, shipped_rubric())
    verdict = hear(store, hearing_id, progress=events.append)
    assert [event for event in events if isinstance(event, str)] == ["reading", "investigating", "judging", "ruling"]
    assert [name for name, score in scores(verdict).items() if score is None] == [
        "theoretical_depth",
        "report_accuracy",
        "swarm_visual",
    ]
    assert {item.found for item in verdict.evidence if item.evidence_id.startswith(("report.", "diagram."))} == {None}
    assert (verdict.overall_score, len(verdict.opinions)) == (None, 21)
    assert (store.hearings.get(hearing_id).status, store.hearings.verdict(hearing_id)) == ("done", verdict)


def test_nothing_to_judge_is_no_verdict(store, tmp_path):
    (tmp_path / "empty").mkdir()
    hearing_id = file_hearing(store, tmp_path / "empty")
    with pytest.raises(CourtroomError, match="empty: there is nothing to judge"):
        hear(store, hearing_id)
    hearing = store.hearings.get(hearing_id)
    assert (hearing.status, hearing.scorecard, "nothing to judge" in hearing.error) == ("failed", None, True)


def test_a_project_in_a_subfolder_beside_an_environment_and_data_is_graded_the_same(store, tmp_path):
    clutter = {"env/pyvenv.cfg": "", "env/bin/tool.py": SHELL_TOOL, "data.json": "[0]" + " " * 10**7}
    moved = {f"course/week2/{path}": text for path, text in auditor_files().items()}
    plain, cluttered = (
        scores(hold_hearing(store, write_files(tmp_path / name, files), shipped_rubric())[1])
        for name, files in [("plain", auditor_files()), ("cluttered", moved | clutter)]
    )
    assert cluttered == plain
    assert plain["graph_orchestration"] > 3


def test_a_file_that_does_not_parse_is_named(store, tmp_path):
    _, verdict = hold_hearing(store, write_files(tmp_path / "work", {"main.py": "def broken(:\n"}))
    assert any(notice.startswith("main.py could not be read") for notice in verdict.notices)


def test_supplied_test_results_are_shown_though_the_rubric_has_no_check_on_them(store, repo):
    junit = Attachment(name="r.xml", data=b"<testsuite><testcase name='a'><failure/></testcase></testsuite>")
    _, verdict = hold_hearing(store, repo, junit=junit)
    assert [item.found for item in verdict.evidence if item.evidence_id == "general.tests_pass"] == [False]
    assert (scores(verdict), "change no score" in verdict.notices[-1]) == ({"history": 3, "safety": 5}, True)


def test_a_probe_that_fails_costs_only_its_fact(store, repo, monkeypatch):
    monkeypatch.setitem(BUILT_IN, "history.commits", replace(BUILT_IN["history.commits"], find=lambda case: 1 / 0))
    found = {item.evidence_id: item.found for item in hold_hearing(store, repo)[1].evidence}
    assert (found["history.commits"], found["history.messages"]) == (None, True)


def test_a_kept_hearing_is_judged_again_with_its_source_gone(store, repo):
    hearing_id, _ = hold_hearing(store, repo, report=Attachment(name="r.md", data=b"# Report\n\nIt clones."))
    shutil.rmtree(repo)
    again = store.hearings.reopen(hearing_id, rubric_of(SAFETY), BenchChoice(kind="rules"))
    store.delete_hearing(hearing_id)
    assert scores(hear(store, again)) == {"safety": 5}
    assert store.hearings.submission(again).report.data == b"# Report\n\nIt clones."


def test_a_token_in_a_link_is_not_stored(store, repo, tmp_path):
    with git_server(tmp_path / "host") as server:
        hold_hearing(store, server.publish(repo).replace("://", "://ada:s3cret@"))
    assert not [file for file in store.database.path.parent.glob("courtroom.*") if b"s3cret" in file.read_bytes()]


def test_a_rerun_asks_nothing_and_a_changed_criterion_asks_only_about_itself(store, repo, model):
    _, first = hold_hearing(store, repo, bench="ollama")
    _, second = hold_hearing(store, repo, bench="ollama")
    assert (len(model.requests), first.usage.calls, second.usage.calls) == (6, 6, 0)
    assert scores(second) == scores(first)
    hold_hearing(store, repo, rubric_of(HISTORY, SAFETY | {"success_pattern": "No shell."}), "ollama")
    assert [request.criterion for request in model.requests[6:]] == ["Safety"] * 3


def test_failures_are_neither_scored_nor_remembered(store, repo, model):
    failure = Say("I would give it a 3.")
    model.script = [failure] * 6 + [Opine()] + [failure] * 3  # It passes the trial that two failed judges lead to.
    hearing_id, verdict = hold_hearing(store, repo, bench="ollama")
    assert (scores(verdict)["history"], verdict.overall_score, len(verdict.abstentions)) == (None, None, 3)
    assert scores(hear(store, hearing_id))["history"] == 4
    assert len(model.requests) == 10 + 3 + 3


def test_a_stopped_hearing_keeps_its_opinions_and_resumes(store, repo, model):
    hearing_id, stop = file_hearing(store, repo, bench="ollama"), Event()
    model.allow(4)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(hear, store, hearing_id, stop=stop)
        model.wait_for(requests=5)
        assert (store.hearings.get(hearing_id).status, len(store.votes.of(hearing_id))) == ("running", 4)
        with pytest.raises(CourtroomError, match="already running"):
            hear(store, hearing_id)
        stop.set()
        assert isinstance(running.exception(), Stopped)
    assert store.hearings.get(hearing_id).status == "stopped"
    model.allow()
    assert hear(store, hearing_id).usage.calls == 6
    assert len(model.requests) == 7


def test_a_server_that_is_down_stops_the_hearing_ready_to_resume(store, repo, monkeypatch):
    with ModelServer() as server:
        server.configure(monkeypatch)
        hearing_id = file_hearing(store, repo, bench="ollama")
    with pytest.raises(BenchUnavailable):
        hear(store, hearing_id)
    assert (store.hearings.get(hearing_id).status, store.hearings.verdict(hearing_id)) == ("stopped", None)


def test_a_model_is_not_asked_about_what_could_not_be_determined(store, tmp_path, model):
    _, verdict = hold_hearing(store, write_files(tmp_path / "work", {"main.py": "x = 1"}), rubric_of(HISTORY), "ollama")
    assert (scores(verdict), model.requests) == ({"history": None}, [])


def test_a_criterion_without_checks_is_judged_on_a_reading(store, tmp_path, model):
    files = {"cache.py": "def evict_stale_entries(cache):\n    cache.clear()\n", "greet.py": "print('hello')\n"}
    work = write_files(tmp_path / "work", files)
    rubric = rubric_of(criterion("caching", success_pattern="Stale entries are evicted."))
    _, verdict = hold_hearing(store, work, rubric, "ollama")
    assert [item.location for item in verdict.evidence if item.location] == ["cache.py:1"]
    assert (scores(verdict), "evict_stale_entries" in model.requests[0].prompt) == ({"caching": 4}, True)
    assert scores(hold_hearing(store, work, rubric)[1]) == {"caching": None}
