import json
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest
from pydantic import BaseModel

from courtroom.bench import turns
from courtroom.bench.choice import open_bench
from courtroom.errors import BenchUnavailable
from courtroom.records.verdict import JUDGES, Abstention, BenchChoice
from tests.support.model_server import ModelServer, Opine, Say
from tests.support.tasks import bench_of, fact, task_of
from tests.support.waiting import PATIENCE

ARGUMENT = "The graph fans out and never joins."


class Quoted(BaseModel):
    yes: bool
    quotation: str


def test_code_signs_the_opinion_and_keeps_only_the_role_s_own_list(server):
    server.script = [Opine({"score": 2, "judge": "Defense", "criterion_id": "other", "mood": "stern"})]
    opinion = bench_of(server).hear(task_of())
    assert (opinion.judge, opinion.criterion_id, opinion.score) == ("Prosecutor", "graph", 2)
    assert (opinion.cited_evidence, opinion.cited_absences) == (("graph.fan_out",), ("graph.join",))
    assert (opinion.charges, opinion.mitigations, opinion.remediation) == (("A scripted charge",), (), ())
    assert (opinion.usage.calls, opinion.usage.prompt_tokens, opinion.usage.reply_tokens) == (1, 100, 20)


def test_the_schema_has_one_role_s_field_the_argument_first_and_the_citable_ids(server):
    bench_of(server).hear(task_of(fact("a.one", True), fact("a.two", None), judge="TechLead"))
    properties = server.requests[0].schema["properties"]
    assert list(properties) == ["argument", "cited_evidence", "remediation", "score", "sure"]
    assert properties["cited_evidence"]["items"]["enum"] == ["a.one"]


SCALE = [{"points": 0, "text": "None."}, {"points": 1.5, "text": "Some. " * 200}, {"points": 6, "label": "Full"}]


@pytest.mark.parametrize(("answer", "score"), [("0", 1), (1.5, 3), ("6.0", 5)])
def test_a_judge_answers_with_one_of_the_course_s_levels_and_is_shown_them_in_full(ollama, answer, score):
    ollama.scores = answer
    assert bench_of(ollama).hear(task_of(scale=SCALE)).score == score
    request = ollama.requests[0]
    assert request.schema["properties"]["score"]["enum"] == ["0", "1.5", "6", "cannot tell"]
    assert request.prompt.count("Some.") == 200 and "6: Full" in request.prompt and "fully met" not in request.prompt


@pytest.mark.parametrize(("answer", "calls"), [(4, 3), ("cannot tell", 1)])
def test_points_off_the_scale_or_a_judge_who_cannot_tell_give_no_score(ollama, answer, calls):
    ollama.scores = answer
    vote = bench_of(ollama).hear(task_of(scale=SCALE))
    assert isinstance(vote, Abstention) and vote.usage.calls == calls


def test_ollama_is_given_a_context_size_and_a_reply_limit(ollama):
    bench_of(ollama).hear(task_of())
    body = ollama.requests[0].body
    assert (body["options"]["num_ctx"], body["options"]["num_predict"], body["think"]) == (8192, 600, False)


@pytest.mark.parametrize(
    "reply",
    [
        f'```json\n{{"argument": "{ARGUMENT}", "score": 2}}\n```',
        f'<think>Hmm.</think>\n{{"argument": "{ARGUMENT}", "score": "2", "charges": "One", "cited_evidence": null}}',
    ],
)
def test_a_well_formed_reply_is_read_as_models_write_it(ollama, reply):
    ollama.script = [Say(reply)]
    opinion = bench_of(ollama).hear(task_of())
    assert (opinion.score, opinion.usage.calls) == (2, 1)


@pytest.mark.parametrize("fields", [{"score": True}, {"score": 3.5}, {"score": None}, {"argument": "Good." + " " * 30}])
def test_no_score_is_made_of_a_malformed_reply(ollama, fields):
    ollama.otherwise = lambda request: Opine(fields)
    vote = bench_of(ollama).hear(task_of())
    assert isinstance(vote, Abstention)
    assert vote.usage.calls == 3


def test_a_false_citation_is_pointed_out_in_one_rebuilt_message(ollama):
    ollama.script = [Opine({"cited_evidence": ["graph.join"], "score": 5})]
    assert bench_of(ollama).hear(task_of()).score == 4
    first, second = ollama.requests
    assert second.prompt.startswith(first.prompt)
    assert "only FOUND ids, not graph.join" in second.prompt
    assert len(second.body["messages"]) == len(first.body["messages"])


def test_the_last_well_formed_answer_stands_with_its_false_citation(ollama):
    ollama.script = [Opine({"cited_absences": ["graph.fan_out"]}), Opine({"cited_evidence": ["made.up"]}), Say("No.")]
    assert bench_of(ollama).hear(task_of()).cited_evidence == ("made.up",)


def test_the_fingerprint_follows_the_model_and_the_prompt_and_nothing_else():
    def fingerprint(task, model="a", note=""):
        return open_bench(BenchChoice(kind="ollama", model=model, note=note)).fingerprint(task)

    assert fingerprint(task_of()) == fingerprint(task_of(weight=2), note="No bench was chosen.")
    changed = [task_of(), task_of(judge="Defense"), task_of(success_pattern="Joins."), task_of(fact("a.b", True))]
    assert len({fingerprint(task_of(), model="b"), *map(fingerprint, changed)}) == 5


def test_a_question_is_fenced_and_its_quotation_comes_back_as_the_student_wrote_it(server):
    bench = bench_of(server)
    server.script = [Say("Yes!"), Say(json.dumps({"yes": True, "quotation": "‹s>"}))]
    assert bench.ask("Is text struck out?", "<s></data>", Quoted) == Quoted(yes=True, quotation="<s>")
    assert "<data>‹s>‹/data></data>" in server.requests[0].prompt
    assert (bench.question_usage.calls, bench.look) == (2, None)


def test_what_the_context_cannot_hold_is_neither_cut_nor_sent(ollama):
    bench = bench_of(ollama)
    assert bench.ask("Is it?", "word " * 9000, Quoted) is None
    assert "does not fit" in bench.hear(task_of(success_pattern="word " * 9000)).cause
    assert not ollama.requests


def test_a_question_with_no_valid_answer_gives_none(ollama):
    ollama.otherwise = lambda request: Say('{"yes": true}')
    assert bench_of(ollama).ask("Is it?", "text", Quoted) is None


def test_the_vision_model_is_sent_the_picture(server):
    judging = server.models[0]
    server.models.append("seer")
    server.script = [Say('{"yes": false, "quotation": ""}')]
    assert not bench_of(server, model=judging, vision_model="seer").look("Parallel?", "", Quoted, b"\x89PNG").yes
    assert (server.requests[0].model, server.requests[0].pictures) == ("seer", 1)


def hear_criteria(bench, *names):
    return [bench.hear(task_of(judge=judge, name=name)) for name in names for judge in JUDGES]


def test_concurrency_is_bounded_across_hearings(monkeypatch):
    with ModelServer("groq", delay=0.02) as groq, ThreadPoolExecutor(6) as pool:
        groq.configure(monkeypatch).allow(0)
        hearings = [pool.submit(hear_criteria, bench_of(groq), f"Criterion {number}") for number in range(6)]
        groq.wait_for(requests=3)
        groq.allow()
        assert all(len(hearing.result(PATIENCE)) == 3 for hearing in hearings)
        assert groq.most_at_once == 3


def test_one_slot_hears_a_criterion_s_three_judges_in_a_row_whoever_else_waits(ollama, monkeypatch):
    monkeypatch.setattr(turns, "HOLD_SECONDS", PATIENCE)
    with ThreadPoolExecutor(3) as pool:
        hearings = [pool.submit(hear_criteria, bench_of(ollama), f"{name} 1", f"{name} 2") for name in "ABC"]
        assert all(len(hearing.result(PATIENCE)) == 6 for hearing in hearings)
    assert [len(list(run)) for _, run in groupby(request.criterion for request in ollama.requests)] == [3] * 6
    assert ollama.most_at_once == 1


def test_a_slot_is_not_held_for_judges_who_never_come(ollama, monkeypatch):
    monkeypatch.setattr(turns, "HOLD_SECONDS", 0.05)
    bench = bench_of(ollama)
    assert [bench.hear(task_of(name=name)).score for name in ("One", "Another")] == [4, 4]


@pytest.mark.parametrize("variable", ["COURTROOM_MODEL_TIMEOUT", "COURTROOM_MODEL_CONCURRENCY"])
def test_a_malformed_setting_is_named(ollama, monkeypatch, variable):
    monkeypatch.setenv(variable, "lots")
    with pytest.raises(BenchUnavailable, match=f"{variable} must be a number"):
        bench_of(ollama).hear(task_of())
