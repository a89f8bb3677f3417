import json

import pytest

from courtroom.authoring.drafting import draft_criteria
from courtroom.authoring.editing import examined
from courtroom.bench.choice import choose_bench, open_bench
from courtroom.errors import CourtroomError
from tests.support.checks import DRAFTED, PROSE
from tests.support.model_server import ModelServer, Say


def drafted(monkeypatch, *replies, prose=PROSE):
    with ModelServer() as server:
        server.configure(monkeypatch)
        server.script, server.otherwise = [Say(json.dumps(reply)) for reply in replies], lambda _: Say("Sorry.")
        return list(draft_criteria(open_bench(choose_bench("ollama")).ask, prose))


def test_what_the_prose_does_not_bear_out_or_could_never_work_is_dropped(monkeypatch):
    wild = {"points": 99, "packages": ["django"], "calls": ["a Dockerfile"], "facts": ["general.magic"]}
    first, second, third = drafted(monkeypatch, {"criteria": ["Set-up", "Set up", "Style"]}, DRAFTED, DRAFTED | wild)
    assert (first["points"], [check["id"] for check in first["checks"]]) == (
        10,
        ["general.readme", "has_the_file_dockerfile"],
    )
    assert ("points" in second, [check["probe"] for check in second["checks"]]) == (False, ["file"])
    assert third == {"id": "style", "name": "Style", "target_artifact": "github_repo"}
    assert examined({"dimensions": [first, second, third]})[1] == ()


def test_each_criterion_is_held_to_its_own_part_of_the_text(monkeypatch):
    outline, muddled = {"criteria": ["1. Set-up (10 points)", "2. Style"]}, DRAFTED | {"about": "report", "poor": ""}
    first, second = drafted(
        monkeypatch, outline, muddled, muddled, prose=f"1. {PROSE}\n2. Style: keep the report tidy."
    )
    assert (first["name"], first["target_artifact"], list(first["levels"])) == ("Set-up", "github_repo", ["3", "5"])
    assert (second["target_artifact"], "points" in second, len(second["checks"])) == ("pdf_report", False, 1)


def test_a_model_that_gives_nothing_is_an_error(monkeypatch):
    with pytest.raises(CourtroomError, match="no usable list"):
        drafted(monkeypatch)
