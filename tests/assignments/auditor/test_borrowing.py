import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from courtroom.authoring.editing import examined
from courtroom.catalogue import parse_rubric, shipped_rubric
from courtroom.records.rubric import document_of, rubric_json
from courtroom.store import Store
from courtroom.store.rubrics import Rubrics

SHIPPED = shipped_rubric().dimensions
IDS = [criterion.id for criterion in SHIPPED]


def file_of(name, ids, **fields):
    criteria = [{"id": one, "name": "Ours", "target_artifact": "pdf_report"} | fields for one in ids]
    document = {"rubric_metadata": {"rubric_name": name}, "dimensions": criteria}
    return parse_rubric(json.dumps(document).encode(), "mine.json")


@pytest.mark.parametrize("ids", [*([one] for one in IDS), IDS[-3:], [*IDS[:5], "method"]])
def test_someones_own_rubric_borrows_no_checks_or_limits(ids):
    assert {(one.checks, one.statutes) for one in file_of("Chemistry lab", ids).dimensions} == {((), ())}


@pytest.mark.parametrize(
    ("name", "ids"),
    [("Automaton Auditor, second edition", ["judicial_nuance", "extra"]), ("Renamed", IDS), ("", IDS[3:])],
)
def test_the_courses_own_file_is_known_by_its_name_or_by_most_of_its_criteria(name, ids):
    lent = {one.id: (one.checks, one.statutes) for one in SHIPPED}
    for criterion in file_of(name, ids).dimensions:
        assert (criterion.checks, criterion.statutes) == lent.get(criterion.id, ((), ()))


def test_the_courses_own_file_keeps_what_the_instructor_added():
    limit = {"when": {"general.readme": False}, "at_most": 2}
    statutes = file_of("Automaton Auditor", IDS[:1], statutes=[limit]).dimensions[0].statutes
    assert (statutes[:-1], statutes[-1].when) == (SHIPPED[0].statutes, limit["when"])
    assert file_of("Automaton Auditor", IDS[:1], manual=True).dimensions[0].checks == ()


def test_checks_taken_out_of_a_copy_stay_out_in_the_editor_and_in_its_file():
    copy = document_of(shipped_rubric())
    copy["dimensions"][0] |= {"checks": [], "statutes": []}
    edited, _ = examined(copy)
    assert edited.dimensions[0].checks == ()
    assert parse_rubric(rubric_json(edited).encode(), "copy.json") == edited


def test_a_rubric_that_the_first_release_saved_keeps_the_checks_that_it_borrowed(tmp_path):
    emptied = {"id": IDS[0], "name": "Ours", "target_artifact": "github_repo", "checks": []}
    document = {"rubric_metadata": {"rubric_name": "Renamed"}, "dimensions": [emptied]}
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        old.executescript((Path(__file__).parents[2] / "store/format_1.sql").read_text(encoding="utf-8"))
        old.execute("INSERT INTO rubrics (id, document) VALUES ('mine', ?)", (json.dumps(document),))
        old.commit()
    rubric, _ = examined(Rubrics(Store(tmp_path / "old.sqlite").database).get("mine"))
    assert (rubric.dimensions[0].checks, rubric.dimensions[0].statutes) == (SHIPPED[0].checks, SHIPPED[0].statutes)
