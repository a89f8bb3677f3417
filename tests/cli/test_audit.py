import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from courtroom.cli import main
from courtroom.paths import home
from courtroom.store import Store
from tests.support.command import COMMAND
from tests.support.git_server import git_server
from tests.support.hearings import criterion, rubric_json, small_repository
from tests.support.intake import KEY
from tests.support.model_server import ModelServer


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small_repository(tmp_path / "repo")
    (tmp_path / "small.json").write_text(rubric_json())


def test_a_complete_verdict_exits_0_and_keeps_the_contract(tmp_path, capsys):
    assert main(["audit", "repo", "--rubric", "small.json", "--json", "out/v.json", "--markdown", "v.md"]) == 0
    verdict, (printed, progress) = json.loads((tmp_path / "out/v.json").read_text()), capsys.readouterr()
    assert (verdict["format"], verdict["overall_score"], verdict["bench"]["kind"]) == (1, 4.0, "rules")
    assert (verdict["submission"]["repo"], len(verdict["submission"]["commit"])) == (str(tmp_path / "repo"), 40)
    assert {"evidence", "opinions", "criteria", "ruling", "execution_log"} < set(verdict)
    assert {"final_score", "variance", "dissent_summary", "review_reasons"} < set(verdict["criteria"][0])
    assert "rule bench" in progress
    assert [file.name for file in home().glob("courtroom.sqlite*")] == ["courtroom.sqlite"]
    assert "Overall: 4.0 of 5" in printed
    assert "History" in (tmp_path / "v.md").read_text()


@pytest.mark.parametrize("report", [["--no-report"], [], ["--report", "empty.pdf"]])
def test_a_missing_or_broken_report_exits_3_with_no_made_up_score(tmp_path, capsys, report):
    (tmp_path / "empty.pdf").touch()
    assert main(["audit", "repo", "--json", "v.json", *report]) == 3
    assert json.loads((tmp_path / "v.json").read_text())["overall_score"] is None
    assert capsys.readouterr().out.splitlines()[-1].startswith("No overall score yet: between ")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["nowhere"], "nowhere: there is no such repository"),
        (["repo", "--commit", "f00d"], "repo: it has no branch, tag or commit 'f00d'"),
        (["repo", "--report", "lost.pdf"], "lost.pdf: No such file"),
        (["repo", "--rubric", "lost.json"], "lost.json: No such file"),
        (["repo", "--rubric", "cut.json"], "cut.json"),
        (["repo", "--rubric", "typo.json"], "history.commits"),
        (["repo", "--judges", "ollama"], "does not answer"),
        (["repo", "--rubric", "small.json", "--markdown", "small.json"], "would overwrite"),
    ],
)
def test_no_verdict_exits_1_and_the_last_line_names_the_cause(tmp_path, capsys, arguments, named):
    (tmp_path / "cut.json").write_text(rubric_json()[:-5])
    (tmp_path / "typo.json").write_text(rubric_json(criterion("a", {"id": "history.comits"})))
    assert main(["audit", *arguments, "--json", "v.json"]) == 1
    assert named in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "v.json").exists()


def test_wrong_usage_exits_2():
    with pytest.raises(SystemExit, match="2"):
        main(["audit", "repo", "--report", "r.pdf", "--no-report"])


@pytest.mark.parametrize(
    "arguments",
    [
        ["audit", "repo", "s3cret"],
        ["audit", "repo", "--token", "s3cret"],
        ["audit", "repo", "--token=s3cret"],
        ["https://ada:s3cret@git.example/a/b"],
        ["audit", "repo", "--judges", "ada:s3cret@git.example/a/b"],
        ["audit", "repo", "--report", "https://git.example/a/r.pdf?token=s3cret"],
        ["audit", "repo", "--judges", KEY],
        ["audit", "repo", "--commit", KEY],
    ],
)
def test_a_token_typed_in_the_wrong_place_is_not_repeated(capsys, arguments):
    with suppress(SystemExit):
        main(arguments)
    said = capsys.readouterr().err
    assert "error: " in said.lower()
    assert "s3cret" not in said
    assert KEY not in said


def test_help_imports_nothing_heavy():
    listing = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    assert "audit" in listing.stdout
    assert not [name for name in ("pydantic", "langgraph", "streamlit") if name in listing.stderr]


@pytest.mark.parametrize("blow", ["SIGTERM"] if os.name == "nt" else ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_killed_run_loses_only_the_call_in_flight(monkeypatch, capsys, blow):
    arguments = ["audit", "repo", "--rubric", "small.json", "--judges", "ollama"]
    with ModelServer() as model:
        model.configure(monkeypatch).allow(4)
        with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as run:
            model.wait_for(requests=5)
            run.send_signal(signal.Signals[blow])
            assert "Traceback" not in run.communicate(timeout=60)[1]
        assert [hearing.status for hearing in Store().hearings.search()] == ["stopped"]
        model.allow()
        assert main(arguments) == 0
        assert len(model.requests) == 7
        assert capsys.readouterr().out.splitlines()[-1].startswith("Model: 2 calls, ")


@pytest.mark.parametrize(("chosen", "is_traced"), [("", False), ("1", True)])
def test_only_our_own_setting_turns_tracing_on(tmp_path, chosen, is_traced):
    with git_server(tmp_path / "listener") as listener:
        switches = ["LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "LANGCHAIN_TRACING"]
        settings = {"LANGSMITH_ENDPOINT": listener.url, "LANGSMITH_API_KEY": "key", "COURTROOM_TRACING": chosen}
        environment = os.environ | dict.fromkeys(switches, "true") | settings
        subprocess.run([*COMMAND, "audit", "repo", "--rubric", "small.json"], env=environment, check=True)
        assert listener.contacted.is_set() is is_traced


def test_the_doctor_fails_only_for_what_is_set_up_and_broken(monkeypatch, capsys):
    assert main(["doctor"]) == 1
    assert [line for line in capsys.readouterr().out.splitlines() if line.startswith("FAIL  Ollama at")]
    with ModelServer() as model:
        model.configure(monkeypatch)
        assert main(["doctor"]) == 0
    monkeypatch.setenv("PATH", "")
    assert main(["doctor"]) == 1
    assert "git is not on the PATH" in capsys.readouterr().out


def test_a_name_that_the_terminal_cannot_show_does_not_cost_the_verdict(tmp_path):
    (tmp_path / "small.json").write_text(rubric_json(criterion("history", {"id": "history.commits"}, name="ታሪክ")))
    command = [*COMMAND, "audit", "repo", "--rubric", "small.json"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, b"\\u1273" in done.stdout) == (0, True)


def test_a_courses_scale_is_printed_in_its_points_and_the_full_record_is_an_option(tmp_path, capsys):
    checks = [{"id": name, "probe": "file", "value": f"{name}.py"} for name in ("main", "other")]
    scale = [{"points": 0}, {"points": 6, "needs": ["main"]}, *({"points": n, "needs": ["other"]} for n in (8, 9))]
    (tmp_path / "own.json").write_text(rubric_json(criterion("files", *checks, scale=scale)))
    for options, is_full in (([], False), (["--full"], True)):
        assert main(["audit", "repo", "--rubric", "own.json", "--markdown", "v.md", *options]) == 0
        assert capsys.readouterr().out.splitlines() == ["Files  6 of 9 points", "Overall: 6 of 9 points"]
        assert ("How the ruling was reached" in (tmp_path / "v.md").read_text()) is is_full
