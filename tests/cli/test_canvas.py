import shutil
from pathlib import Path

import pytest

from courtroom.canvas import posting
from courtroom.cli import main
from tests.support.canvas_server import TOKEN, canvas_server
from tests.support.hearings import SAFETY, rubric_json, small_repository


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    monkeypatch.setattr(posting, "POLL_SECONDS", 0)
    with canvas_server() as server:
        yield server


def test_from_the_list_of_courses_to_posted_grades(site, tmp_path, capsys):
    archive = Path(shutil.make_archive("work", "zip", small_repository(tmp_path / "work"))).read_bytes()
    site.hand_in(site.enrol("Ada Reed"), {"work.zip": archive})
    site.enrol("Bo Stone")
    Path("rubric.json").write_text(rubric_json(SAFETY))
    assert main(["canvas", "list", site.url]) == main(["canvas", "list", f"{site.url}/courses/12"]) == 0
    assert f"{site.address}  Project" in capsys.readouterr().out

    assert main(["canvas", "pull", site.address, "--out", "in"]) == 0
    main(["docket", "in/roster.csv", "--out", "out", "--rubric", "rubric.json", "--judges", "rules"])
    posting_it = ["canvas", "post", site.address, "--from", "out"]
    assert main(posting_it) == 3 and not site.jobs
    assert "Ada Reed: no grade becomes 40.00" in capsys.readouterr().out
    assert main([*posting_it, "--yes"]) == main([*posting_it, "--yes"]) == 3
    assert (site.scores(), list(map(len, site.comments()))) == ([40, None], [1, 0])
    assert not any(TOKEN.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_pulling_again_keeps_a_roster_that_was_edited(site):
    site.enrol("Ada Reed")
    pulling = ["canvas", "pull", site.address, "--out", "in"]
    assert main(pulling) == main(pulling) == 0
    Path("in/roster.csv").write_text("mended")
    assert (main(pulling), Path("in/roster.csv").read_text()) == (1, "mended")
    assert main([*pulling, "--replace"]) == 0 and "Ada Reed" in Path("in/roster.csv").read_text()
