from pathlib import Path

import pytest

from courtroom.cli import main
from courtroom.docket.regrade import regrade
from tests.support.hearings import HISTORY, SAFETY, SHELL_TOOL, rubric_json, rubric_of, small_repository
from tests.support.model_server import ModelServer, Opine, Say
from tests.support.repositories import write_files

BARE = ["docket", "roster.csv", "--out", "out", "--jobs", "1"]
FIRST = [*BARE, "--rubric", "small.json"]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small_repository(tmp_path / "repo")
    write_files(tmp_path, {"small.json": rubric_json(), "roster.csv": "student,repo\nAda,repo\n"})


def the_class(store):
    (docket,) = store.dockets.all()
    return docket


def hearing(store):
    return store.dockets.students(the_class(store).id)[0].hearing


def criteria(store):
    return [grade.criterion_id for grade in hearing(store).scorecard.grades]


def add_student():
    Path("roster.csv").write_text("student,repo\nAda,repo\nBo,other\n")
    small_repository(Path("other").resolve(), SHELL_TOOL)


def test_what_is_left_out_is_kept_and_named_until_it_is_dropped(store, capsys):
    write_files(Path(), {"starter/given.py": "x = 1\n", "reports/ada.md": "Words"})
    main([*FIRST, "--deadline", "2099-01-01", "--starter", "starter", "--reports", "reports"])
    first = hearing(store)
    assert "Kept" not in capsys.readouterr().err

    add_student()
    main([*BARE, "--feedback"])
    said = capsys.readouterr().err
    kept = ["rubric: Small", "bench: rules", "deadline", "starter", "1 report"]
    assert ([what for what in kept if f"Kept the {what}" not in said], hearing(store)) == ([], first)
    assert "None was given for: Bo." in said

    main([*BARE, "--no-deadline"])
    request = hearing(store).request
    assert (request.deadline, request.starter, request.report.name) == (None, first.request.starter, "ada.md")
    main([*BARE, "--no-starter"])
    assert (hearing(store).request.starter, criteria(store)) == (None, ["history", "safety"])


def test_a_kept_starter_that_is_gone_blocks_no_export():
    write_files(Path(), {"starter/given.py": "x = 1\n", "roster.csv": "student,repo\nAda,repo\nBo,typo\n"})
    main([*FIRST, "--starter", "starter"])
    Path("starter").rename("moved")
    assert (main([*BARE, "--feedback"]), Path("out/feedback.zip").exists()) == (3, True)


def test_a_rubric_file_counts_when_it_is_given_and_has_changed(store, capsys):
    main(FIRST)
    regrade(store, the_class(store).id, rubric_of(SAFETY))
    main(BARE)
    main(FIRST)
    assert (criteria(store), "changed on the dashboard" in capsys.readouterr().err) == (["safety"], True)

    Path("small.json").write_text(rubric_json(HISTORY))
    main(BARE)
    assert criteria(store) == ["safety"]
    main(FIRST)
    assert (criteria(store), "replaces the one" in capsys.readouterr().err) == (["history"], True)


def test_the_bench_and_each_model_change_only_by_their_own_option(store, monkeypatch):
    def bench_after(*options):
        assert main([*BARE, *options]) == 0
        bench = hearing(store).bench
        return bench.kind, bench.model, bench.vision_model

    with ModelServer("openai", models=["big", "small", "eye"]) as model:
        model.configure(monkeypatch)
        main([*FIRST, "--judges", "openai", "--model", "big", "--vision-model", "eye"])
        monkeypatch.setenv("JUDGE_PROVIDER", "rules")
        assert bench_after() == bench_after("--judges", "openai") == ("openai", "big", "eye")
        assert bench_after("--model", "small") == ("openai", "small", "eye")
        assert bench_after("--vision-model=") == ("openai", "small", None)
        assert bench_after("--judges", "rules") == ("rules", None, None)
        monkeypatch.setenv("JUDGE_PROVIDER", "openai")
        assert bench_after() == ("rules", None, None)


@pytest.mark.parametrize(("script", "status"), [([], 0), ([Opine()] * 3 + [Say("No idea.")] * 9, 3)])
def test_a_bench_that_is_down_blocks_no_export(store, monkeypatch, script, status):
    with ModelServer() as model:
        model.configure(monkeypatch).script = list(script)
        assert main([*FIRST, "--judges", "ollama"]) == status
    first = hearing(store)
    for options in ([], ["--judges", "ollama"]):
        assert main([*BARE, "--feedback", *options]) == status
        assert (Path("out/feedback.zip").exists(), hearing(store)) == (True, first)


def test_a_kept_bench_takes_a_new_context_only_from_the_setting(store, monkeypatch):
    with ModelServer() as model:
        model.configure(monkeypatch)
        main([*FIRST, "--judges", "ollama"])
        monkeypatch.setenv("COURTROOM_MODEL_CONTEXT", "12000")
        main(BARE)
        monkeypatch.delenv("COURTROOM_MODEL_CONTEXT")
        main(BARE)
    assert hearing(store).bench.context_tokens == 12_000


@pytest.mark.parametrize("options", [[], ["--model", "llama3.2"]])
def test_a_kept_bench_leaves_the_machine_only_once_it_is_chosen_by_name(store, monkeypatch, capsys, options):
    with ModelServer() as model:
        model.configure(monkeypatch)
        main([*FIRST, *options])
        asked = len(model.requests)
        add_student()
        monkeypatch.setattr("courtroom.bench.server.Server.is_loopback", False)
        assert (main(BARE), len(model.requests)) == (1, asked)
        assert "only when chosen" in capsys.readouterr().err
        main([*BARE, "--judges", "ollama"])
        assert len(model.requests) > asked
        assert "work go to 127.0.0.1" in capsys.readouterr().err
