"""The model detective in a whole hearing."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from fpdf import FPDF
from PIL import Image

from courtroom.bench.choice import choose_bench
from courtroom.detectives.reading import material
from courtroom.export.criterion import deciding_evidence
from courtroom.hearing import settle
from courtroom.hearing.conduct import hear, reopen
from courtroom.hearing.reckoning import usage_of_hearing
from courtroom.records.locations import parse_location
from courtroom.records.question import tokens_in
from courtroom.records.request import Request
from courtroom.store import Store
from tests.support.hearings import criterion, hold_hearing, open_hearing, rubric_of
from tests.support.model_server import ModelServer, Opine, Say, answer, observations, observed
from tests.support.ollama import real_ollama
from tests.support.repositories import commit

FILES = {
    "README.md": "# Rain\n\nThe forecast is served with Flask, and cached in Redis.\n",
    "serve.py": 'import flask\n\napp = flask.Flask("rain")\napp.run(port=9696)\n',
    "data/rain.csv": "day,millimetres\n1,4\n",
}
LEVELS = [{"points": 0, "text": "Not served."}, {"points": 2, "text": "A script."}, {"points": 4, "text": "A service."}]
SERVING = criterion("serving", scale=LEVELS)
SERVED = observed("built", 'flask.Flask("rain")', "serve.py", asked="There is a web service")
CLAIM = "served with Flask, and cached in Redis"


@pytest.fixture
def model(monkeypatch):
    with ModelServer() as server:
        server.reading = {"Serving": observations(SERVED)}
        yield server.configure(monkeypatch)


@pytest.fixture
def hold(tmp_path):
    def held(*criteria, files=None):
        commit(tmp_path / "work", FILES | (files or {}))
        return hold_hearing(Store(), tmp_path / "work", rubric_of(*criteria or [SERVING]), "ollama")

    return held


def readings(model):
    return [request for request in model.requests if request.is_reading]


def test_the_judges_choose_a_level_from_what_was_read_and_verified(model, hold):
    model.reading["Serving"] = observations(
        SERVED,
        observed("broken", "app.run(port=9696)", "serve.py"),
        observed("built", file="rain.csv"),
        observed("missing", asked="It has a health check"),
        observed("built", "redis.Redis(host)", "serve.py"),
    )
    _, verdict = hold()
    assert [(item.found, item.location) for item in verdict.evidence if item.evidence_class == "READING"] == [
        *((True, ""), (True, "serve.py:3"), (False, "serve.py:4")),
        *((True, "data/rain.csv"), (False, ""), (None, "")),
    ]
    assert verdict.criteria[0].points_earned == 4
    reading, judge, *_ = model.requests
    assert "data/rain.csv" in reading.prompt and "millimetres" not in reading.prompt
    assert '[serve.py, line 3] app = flask.Flask("rain")' in judge.prompt and "It has a health check" in judge.prompt
    assert "redis.Redis" not in judge.prompt + verdict.model_dump_json()


def test_the_student_s_feedback_has_what_was_established_and_not_the_model_s_doubts(model, hold):
    findings = observations(SERVED, observed("built", "invented()", asked="It is cached"))
    model.reading["Serving"] = findings | {"close_call": "It is thin."}
    _, verdict = hold()
    assert [item.goal for item in deciding_evidence(verdict, verdict.criteria[0])] == ["There is a web service"]


@pytest.mark.parametrize("state", ["built", "claimed"])
def test_a_readme_s_claim_buys_no_level(model, hold, state):
    model.reading["Serving"] = observations(observed(state, CLAIM, "README.md"))
    _, verdict = hold()
    assert verdict.criteria[0].points_earned is None
    reason = verdict.criteria[0].unscored_reason
    assert reason.count(f"is not the code: “The forecast is {CLAIM}.” (README.md, line 3).") == 1


def test_a_missing_thing_keeps_its_quotation_which_buys_no_level(model, hold):
    model.reading["Serving"] = observations(observed("missing", CLAIM, "README.md"), observed("missing", "invented()"))
    _, verdict = hold()
    read = [(item.found, item.location) for item in verdict.evidence if item.evidence_class == "READING"]
    assert read == [(False, ""), (False, "README.md:3"), (False, "")]
    assert "no verified evidence" in verdict.criteria[0].unscored_reason


def test_faulty_work_is_summed_up_as_an_attempt_and_may_earn_a_level(model, hold):
    model.reading["Serving"], model.scores = observations(observed("broken", "app.run(port=9696)", "serve.py")), 2
    _, verdict = hold()
    summary = next(item for item in verdict.evidence if item.evidence_class == "READING")
    assert summary.found and "sound or faulty" in summary.goal and verdict.criteria[0].points_earned == 2


def test_a_large_notebook_or_readme_is_read_without_its_pictures(model, hold):
    picture = "iVBO" * 40_000
    output = {"output_type": "display_data", "data": {"image/png": picture * 20}}
    cell = {"cell_type": "code", "source": "rain.hist()", "outputs": [output]}
    readme = f"It rains.\n![](data:image/png;base64,{picture})"
    _, verdict = hold(files={"eda.ipynb": json.dumps({"cells": [cell]}), "README.md": readme})
    (reading,) = readings(model)
    assert "rain.hist()" in reading.prompt and "It rains." in reading.prompt
    assert not any("could not be read" in notice for notice in verdict.notices)


@pytest.mark.parametrize(
    ("path", "text"),
    [("eda.ipynb", '{"cells": ['), ("eda.ipynb", '{"cells": [{}]}'), ("guide.md", "It rains.\n" * 30_000)],
    ids=["cut off", "odd cells", "too large"],
)
def test_the_detective_and_the_instructor_are_told_what_could_not_be_read(model, hold, path, text):
    _, verdict = hold(files={path: text})
    assert f"{path} (could not be read)" in readings(model)[0].prompt
    assert f"The model did not read everything. These could not be read: {path}." in verdict.notices


def test_a_report_inside_a_handed_in_zip_is_read_and_a_jar_is_listed(model, tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.multi_cell(0, text="The gauge is emptied at dawn, and its reading is then written down. " * 20)
    with ZipFile(tmp_path / "work.zip", "w") as archive:
        for path, data in (FILES | {"report.pdf": bytes(pdf.output()), "rain.jar": b"PK\0"}).items():
            archive.writestr(f"rain/{path}", data)
    hold_hearing(Store(), tmp_path / "work.zip", rubric_of(SERVING), "ollama")
    assert all(words in readings(model)[0].prompt for words in ("rain.jar", "The gauge is emptied at dawn"))


def test_twenty_criteria_that_are_met_or_not_share_one_call_in_a_large_context():
    rubric = rubric_of(*(criterion(f"part_{number}", scale=LEVELS[:2]) for number in range(20)))
    assert usage_of_hearing(rubric, 128_000).calls == 1 + 3 * 20


def test_what_was_looked_for_in_all_the_work_and_not_found_earns_the_lowest_level(model, hold):
    model.reading["Serving"], model.scores = observations(observed("missing")), 0
    assert hold()[1].criteria[0].points_earned == 0


@pytest.mark.parametrize(
    "step",
    [
        Say("I would rather not."),
        Opine({"criterion_1": observations()}),
        Opine({"criterion_1": observations(observed("built", "invented()"), observed("missing"))}),
    ],
)
def test_a_reading_that_fails_says_nothing_or_invents_is_unscored_and_no_judge_is_asked(model, hold, step):
    model.otherwise, model.scores = lambda request: step if request.is_reading else Opine(), 0
    assert hold()[1].criteria[0].points_earned is None
    assert model.requests == readings(model)


def test_what_is_past_the_budget_is_named_and_nothing_is_then_absent(model, hold, monkeypatch):
    monkeypatch.setattr(material, "MOST_CHARACTERS", 200)
    model.reading["Serving"] = observations(SERVED, observed("missing"))
    _, verdict = hold(files={"long.py": "total = 1\n" * 30})
    assert "The model did not read everything. These were left out for length: long.py." in verdict.notices
    assert "long.py (left out for length)" in readings(model)[0].prompt
    assert [item.found for item in verdict.evidence if item.evidence_class == "READING"] == [True, True, None]


LONG = {f"step_{n}.py": "".join(f"rain_{n}_{day} = gauge.read({day})\n" for day in range(150)) for n in range(5)}


def test_a_small_context_reads_every_line_in_parts_as_reckoned(model, hold):
    model.reading["Serving"] = lambda request: observations(
        SERVED if "app.run" in request.prompt else observed("missing")
    )
    _, verdict = hold(files=LONG)
    prompts = [request.prompt for request in readings(model)]
    assert len(prompts) > 1 and all(tokens_in(prompt) + 2048 <= 8192 for prompt in prompts)
    assert all(sum(line in prompt for prompt in prompts) == 1 for text in LONG.values() for line in text.splitlines())
    assert [item.found for item in verdict.evidence if item.evidence_class == "READING"] == [True, True]
    reckoned = usage_of_hearing(rubric_of(SERVING), 8192, sum(map(len, LONG.values())))
    assert abs(reckoned.calls - len(model.requests)) <= 2


def test_one_failed_part_leaves_the_criterion_unscored_and_alone_is_read_again(model, hold):
    model.otherwise = lambda request: Say("No.") if "rain_4_149" in request.prompt else Opine()
    hearing_id, verdict = hold(files=LONG)
    assert verdict.criteria[0].points_earned is None
    model.otherwise, before = lambda request: Opine(), len(readings(model))
    assert hear(Store(), hearing_id).criteria[0].points_earned == 4
    assert len(readings(model)) == before + 1


def test_a_regrade_a_resume_and_a_corrected_fact_read_nothing_again(model, hold):
    store, (hearing_id, verdict) = Store(), hold()
    hear(store, reopen(store, hearing_id, rubric_of(SERVING), choose_bench("ollama")))
    settle.correct_fact(store, hearing_id, verdict.criteria[0].evidence_ids[1], False, "It never starts.")
    hear(store, hearing_id)
    assert (len(readings(model)), len(model.requests)) == (1, 7)


def test_a_vision_model_is_shown_the_screenshot_that_the_reading_names(model, tmp_path):
    file = BytesIO()
    Image.new("RGB", (300, 200), "blue").save(file, "JPEG")
    commit(tmp_path / "work", FILES | {"shots/live.jpg": file.getvalue(), "shots/logo.jpg": file.getvalue()})
    model.reading["Serving"] = observations(observed("built", file="shots/live.jpg"))
    sight = Say('{"description": "A forecast in a browser.", "bears": true}')
    model.otherwise = lambda request: sight if request.pictures else Opine()
    store, bench = Store(), choose_bench("ollama", vision_model=model.models[0])
    hear(store, open_hearing(store, Request(repo=str(tmp_path / "work")), rubric_of(SERVING), bench))
    assert [request.pictures for request in model.requests] == [0, 1, 0, 0, 0]
    assert "A forecast in a browser. [shots/live.jpg]" in model.requests[-1].prompt


FLASK = {"id": "flask", "probe": "import", "value": "flask"}
REDIS = {"id": "redis", "probe": "import", "value": "redis"}


def test_nothing_is_read_where_checks_settle_everything(model, hold):
    hold(criterion("serving", FLASK, REDIS))
    assert len(model.requests) == 3 and not readings(model)


@pytest.mark.parametrize(("quotation", "found"), [("import redis", True), (CLAIM, None)])
def test_an_undetermined_fact_is_settled_only_by_code(model, hold, quotation, found):
    model.reading = {"Is this true": answer("yes", quotation)}
    _, verdict = hold(criterion("serving", FLASK, REDIS), files={"cache.py": "import redis\ndef broken(:\n"})
    assert next(item.found for item in verdict.evidence if item.evidence_id == "redis") is found


@pytest.mark.parametrize(
    ("quotation", "is_flagged"), [("app.run(port=9696)", True), ("import redis", False), (CLAIM, False)]
)
def test_a_verified_challenge_flags_its_criterion_and_changes_nothing(model, hold, quotation, is_flagged):
    model.reading["redis is false"] = [
        {"fact": "redis", "file": "", "quotation": quotation, "note": "It is home-made."}
    ]
    _, verdict = hold(SERVING, criterion("cache", FLASK, REDIS))
    cache = verdict.criteria[1]
    assert ([check.met for check in cache.checks], cache.final_score) == ([True, False], 4)
    assert any("home-made" in reason for reason in cache.review_reasons) is is_flagged
    assert not any("home-made" in request.prompt for request in model.requests)


def test_a_less_sure_detective_or_judge_raises_the_doubt(model, hold):
    names = ("plain", "hazy", "torn")
    model.reading = {name.title(): observations(SERVED, sure="low" if name == "hazy" else "high") for name in names}
    model.otherwise = lambda request: Opine({"sure": "low" if request.criterion == "Torn" else "high"})
    plain, hazy, torn = hold(*(criterion(name, scale=LEVELS) for name in names))[1].criteria
    assert plain.doubt < min(hazy.doubt, torn.doubt) and not plain.re_evaluation_required


@pytest.mark.ollama
def test_a_real_ollama_completes_a_course_s_submission_and_no_quotation_is_invented(tmp_path, monkeypatch):
    commit(tmp_path / "work", FILES)
    store = Store()
    with real_ollama(monkeypatch) as name:
        bench = choose_bench("ollama", name)
        verdict = hear(store, open_hearing(store, Request(repo=str(tmp_path / "work")), rubric_of(SERVING), bench))
    assert verdict.usage.reply_tokens and verdict.criteria[0].points_earned in (None, 0, 2, 4)
    read = [item for item in verdict.evidence if item.evidence_class == "READING"]
    assert read and "no usable answer" not in read[0].rationale
    for item in read:
        assert item.content in FILES.get(
            parse_location(item.location).path, item.content * ("commit:" in item.location)
        )
