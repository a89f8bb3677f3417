from datetime import timedelta

import pytest

from courtroom.analysis.prose.padding import is_word_salad, padding_in
from courtroom.detectives.facts import BUILT_IN, probes_for
from courtroom.detectives.investigation import evidence_of
from courtroom.records.submission import Commit
from tests.support.hearings import criterion, rubric_of
from tests.support.repositories import START
from tests.support.submissions import casefile_of

HONEST = (
    "The service keeps a list of books in one table. Each request is checked before it is stored, and a wrong one is "
    "answered with the reason why. We chose this because the club is small, and nobody wants to look after a server."
)
SPANISH = (
    "El servicio guarda una lista de libros en una tabla. Cada solicitud se revisa antes de guardarla, y si es "
    "incorrecta se responde con el motivo. Lo elegimos porque el club es chico y nadie quiere cuidar un servidor."
)


def kinds(probe, files=None, **fields):
    fact = evidence_of(casefile_of(files, **fields), probe)
    return {caveat.kind for caveat in fact.caveats}


@pytest.mark.parametrize(
    ("text", "is_padding"),
    [
        (HONEST, False),
        ("word " * 10, False),
        (HONEST + "\n" + "| 1 | yes | no |\n" * 50, False),
        ("word " * 50, True),
        (" ".join(f"word{number}" for number in range(50)), True),
        ("The data shows a trend. " * 20, True),
        (f"Lorem ipsum dolor sit amet. {HONEST}", True),
    ],
)
def test_padding(text, is_padding):
    assert bool(padding_in(text)) is is_padding


def test_sentences_in_any_language_are_no_word_salad():
    salad = " ".join(word for word in HONEST.split() if len(word) > 4) * 2
    assert [is_word_salad(text) for text in (HONEST, SPANISH, salad)] == [False, False, True]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import json\njson.loads('1')\n", set()),
        ("import json, sys\nif sys.argv:\n    sys.exit()\njson.loads('1')\n", set()),
        ("import json, sys\njson.loads('1')\nsys.exit()\n", set()),
        ("import json, sys\nsys.exit()\njson.loads('1')\n", {"hollow", "cannot_run"}),
        ("import json\ndef read():\n    return 1\n    json.loads('1')\nread()\n", {"hollow", "cannot_run"}),
        ("import json\nfrom src.settings import TEXT\njson.loads(TEXT)\n", {"may_not_run"}),
    ],
)
def test_whether_a_rubrics_own_check_is_met_by_code_that_could_run(code, expected):
    probe = probes_for(rubric_of(criterion("own", {"id": "reads", "probe": "call", "value": "json.loads"})))[0]
    assert kinds(probe, {"main.py": code}) == expected


@pytest.mark.parametrize(("body", "expected"), [("assert 'a' in 'abc'", {"nominal"}), ("assert add(1) == 2", set())])
def test_tests_that_try_nothing(body, expected):
    tests = "".join(f"def test_{name}():\n    {body}\n" for name in "abc")
    assert kinds(BUILT_IN["general.tests"], {"test_shop.py": tests}) == expected


@pytest.mark.parametrize(
    ("fact", "minutes_apart", "expected"),
    [
        ("history.sittings", lambda step: 180, {"nominal"}),
        ("history.sittings", lambda step: 180 + step, set()),
        ("history.commits", lambda step: 1, {"nominal"}),
        ("history.commits", lambda step: 20, set()),
        ("history.steady", lambda step: 20, {"near_miss"}),
    ],
)
def test_what_lies_behind_a_history(fact, minutes_apart, expected):
    commits, at = [], START
    for step in range(8):
        at += timedelta(minutes=minutes_apart(step))
        commits.append(Commit(sha=f"{step:040}", message=f"Step {step}", at=at, added_lines={f"part{step}.py": 20}))
    assert kinds(BUILT_IN[fact], {"part0.py": "pass"}, commits=commits) == expected
