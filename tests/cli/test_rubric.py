import io
import json

from courtroom.cli import main
from tests.support.hearings import criterion, rubric_json


def test_check_lists_every_fault(tmp_path, capsys):
    (tmp_path / "mine.json").write_text(rubric_json(criterion("a", {"id": "general.test"}, {"id": "general.readm"})))
    assert main(["rubric", "check", str(tmp_path / "mine.json")]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert first.endswith("Did you mean 'general.tests'?")
    assert "mine.json: criterion 'a', check 'general.readm', field 'id'" in second


def test_an_imported_table_passes_the_check(tmp_path, capsys):
    (tmp_path / "week.csv").write_text("Criterion,0,1,2\nStyle,a,b,c\n")
    assert main(["rubric", "import", str(tmp_path / "week.csv")]) == 0
    (tmp_path / "week.json").write_text(capsys.readouterr().out)
    assert main(["rubric", "check", str(tmp_path / "week.json")]) == 0
    assert "style: no checks, so it needs a model or your own score" in capsys.readouterr().out


def test_an_import_from_standard_input_says_its_total_and_its_doubts(monkeypatch, capsys):
    page = "- Café (2 points)\n- Tests (3 points)\n- Total: 6 points"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(page.encode())))
    assert main(["rubric", "import", "-"]) == 0
    printed = capsys.readouterr()
    assert [one["name"] for one in json.loads(printed.out)["dimensions"]] == ["Café", "Tests"]
    assert "2 criteria, 5 points in all." in printed.err
    assert "Check: The page gives a total of 6" in printed.err


def test_what_a_rubric_is_made_from_can_be_printed(capsys):
    assert main(["rubric", "show", "fastapi"]) == 0
    assert json.loads(capsys.readouterr().out)["dimensions"][0]["points"] == 20
    assert main(["rubric", "facts"]) == 0
    assert "general.readme" in capsys.readouterr().out
