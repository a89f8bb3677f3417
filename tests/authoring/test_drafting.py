import json

import pytest

from courtroom.cli import main
from courtroom.records.rubric import rubric_from
from tests.support.checks import DRAFTED, PUBLISHED
from tests.support.model_server import ModelServer, Say
from tests.support.repositories import commit

(CONTAINER,) = DRAFTED["criteria"]
ESSAY = "We mostly care about your container, which can earn you 4 of the marks.\n\n" + "Be kind to others. " * 400
OUTLINED = {"name": "Container", "levels": [{"points": 4, "text": "It has one."}]}


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setenv("COURTROOM_MODEL_CONTEXT", "32768")
    with ModelServer() as server:
        server.otherwise = lambda request: Say("Sorry.")
        yield server.configure(monkeypatch)


@pytest.fixture
def draft(model, tmp_path, capsys):
    def run(*replies, text=PUBLISHED, name="rubric.md", status=0):
        model.script = [Say(json.dumps(reply)) for reply in replies]
        (tmp_path / name).write_text(text, encoding="utf-8")
        assert main(["rubric", "draft", str(tmp_path / name), "--judges", "ollama"]) == status
        printed = capsys.readouterr()
        return printed.out and json.loads(printed.out), printed.err

    return run


def changed(**fields):
    return {"criteria": [CONTAINER | fields]}


def test_the_rule_bench_grades_with_a_draft_as_it_was_printed(draft, model, tmp_path):
    document, said = draft(DRAFTED)
    assert len(model.requests) == 1
    assert "Container: Whether the image builds." in said
    assert document["dimensions"][0]["blind_spot"] == "Whether the image builds."
    (tmp_path / "drafted.json").write_text(json.dumps(document))
    works = [
        {"a.py": "x = 1"},
        {"app/Dockerfile": "FROM x"},
        {"Dockerfile": "FROM x", "README.md": "docker compose up"},
    ]
    earned = []
    for number, files in enumerate(works):
        commit(tmp_path / str(number), files)
        options = ["--rubric", tmp_path / "drafted.json", "--judges", "rules", "--json", tmp_path / "verdict.json"]
        main(["audit", *map(str, [tmp_path / str(number), *options])])
        earned.append(json.loads((tmp_path / "verdict.json").read_text())["criteria"][0]["points_earned"])
    assert earned == [0, 1, 3]


def test_the_courses_names_words_and_points_never_change(draft, tmp_path, capsys):
    document, _ = draft(changed(name="Docker", scale=[{"points": 9}]))
    main(["rubric", "import", str(tmp_path / "rubric.md")])
    (imported,), (drafted,) = (
        rubric_from(json.loads(capsys.readouterr().out)).dimensions,
        rubric_from(document).dimensions,
    )
    assert (drafted.name, drafted.wording) == (imported.name, imported.wording)


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"levels": [{"points": 1, "needs": ["dockerfil"]}]}, "'dockerfil', which is not a check"),
        ({"levels": [{"points": 2, "needs": ["image"]}]}, "No level is worth 2"),
        ({"levels": [{"points": 0, "needs": ["image"]}]}, "lowest level has 'needs'"),
        ({"levels": [{"points": 1, "needs": ["image"]}, {"points": 3, "needs": ["image"]}]}, "same needs"),
        ({"checks": [check | {"value": ["\\bdocker"]} for check in CONTAINER["checks"]]}, "regular expression"),
        ({"checks": [*CONTAINER["checks"], {"id": "a", "goal": "", "probe": "fact", "value": "magic"}]}, "magic"),
    ],
)
def test_the_model_is_told_what_to_mend(draft, model, wrong, told):
    assert draft(changed(**wrong), DRAFTED)[0] == draft(DRAFTED)[0]
    assert told in model.requests[1].prompt.partition("Mend this")[2]


def test_checks_that_stay_invalid_are_left_out_and_the_others_kept(draft, model):
    text = PUBLISHED + "| Image | None | Some | All |\n"
    wrong = CONTAINER | {"id": "image", "levels": [{"points": 1, "needs": ["nothing"]}]}
    document, said = draft({"criteria": [CONTAINER, wrong]}, *[{"criteria": [wrong]}] * 2, text=text)
    assert ["checks" in criterion for criterion in document["dimensions"]] == [True, False]
    assert "Image: has no checks" in said
    assert [request.prompt.rpartition("for: ")[2] for request in model.requests] == [
        "container, image.",
        "image.",
        "image.",
    ]


def test_a_level_that_is_left_to_judgement_is_named(draft):
    document, said = draft(changed(levels=CONTAINER["levels"][:1]))
    assert ["needs" in level for level in document["dimensions"][0]["scale"]] == [False, True, False]
    assert "Container: the level worth 3 is a matter of judgement" in said


def test_the_instructors_own_checks_and_scores_are_not_drafted_over(draft, model):
    own = {"id": "tests", "name": "Tests", "target_artifact": "github_repo", "checks": [{"id": "general.tests"}]}
    talk = {"id": "talk", "name": "Talk", "target_artifact": "github_repo", "manual": True}
    bare = {"id": "container", "name": "Container", "target_artifact": "github_repo", "points": 5}
    document, _ = draft(changed(levels=[]), text=json.dumps({"dimensions": [own, talk, bare]}), name="mine.json")
    assert document["dimensions"][:2] == [own, talk]
    assert (document["dimensions"][2]["points"], len(document["dimensions"][2]["checks"])) == (5, 4)
    assert draft(text=json.dumps(document), name="again.json")[0] == document
    assert len(model.requests) == 1


def test_the_model_reads_what_the_import_cannot_and_may_invent_nothing(draft):
    invented = [OUTLINED, OUTLINED | {"name": "Elegance"}, {"name": "Be kind", "levels": [{"points": 7}]}]
    checks = changed(levels=[{"points": 4, "needs": ["image"]}])
    document, said = draft(*[{"criteria": invented}] * 3, checks, text=ESSAY)
    (criterion,) = document["dimensions"]
    assert (criterion["name"], [level["points"] for level in criterion["scale"]]) == ("Container", [0, 4])
    assert "no criterion named 'Elegance'" in said
    assert "does not give 'Be kind' 7 points" in said


def test_where_the_import_is_unsure_the_model_adds_to_it_and_changes_nothing_that_was_plain(draft):
    text = f"{PUBLISHED}\nWe also look at your manners, for 2 points.\n\nTotal: 5 points\n"
    read = [{"name": "container", "levels": [{"points": 2}]}, {"name": "manners", "levels": [{"points": 2}]}]
    open_one = {"id": "manners", "checks": [], "levels": []}
    document, said = draft({"criteria": read}, {"criteria": [CONTAINER, open_one]}, text=text)
    scales = {one["name"]: [level["points"] for level in one["scale"]] for one in document["dimensions"]}
    assert scales == {"Container": [0, 1, 3], "manners": [0, 2]}
    assert "manners: is a matter of judgement" in said


def test_a_long_text_is_read_whole_in_parts_that_fit(draft, model, monkeypatch):
    monkeypatch.setenv("COURTROOM_MODEL_CONTEXT", "8192")
    paragraphs = [f"Paragraph {number} is about nothing much at all and goes on." for number in range(600)]

    def read(request):
        if "List its criteria" not in request.prompt:
            return Say(json.dumps(changed(levels=[{"points": 4, "needs": ["image"]}])))
        return Say(json.dumps({"criteria": [OUTLINED] if "your container" in request.prompt else []}))

    model.otherwise = read
    document, _ = draft(text="\n\n".join([*paragraphs, ESSAY[:75]]))
    assert [criterion["name"] for criterion in document["dimensions"]] == ["Container"]
    sent = "".join(request.prompt for request in model.requests)
    assert all(sent.count(paragraph) == 1 for paragraph in paragraphs)
    assert max(len(request.prompt) for request in model.requests) < 8192 * 2


def test_a_model_that_drafts_nothing_is_an_error(draft):
    document, said = draft(status=1)
    assert not document
    assert "not one JSON object" in said


def test_drafting_needs_a_model(tmp_path, capsys):
    (tmp_path / "rubric.md").write_text(PUBLISHED)
    assert main(["rubric", "draft", str(tmp_path / "rubric.md"), "--judges", "rules"]) == 1
    assert "Drafting needs a model" in capsys.readouterr().err
