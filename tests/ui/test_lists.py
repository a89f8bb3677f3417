"""Past hearings, Compare and Similar code say only what is so."""

import re

import pytest

from courtroom.bench.choice import BENCH_NAMES
from courtroom.records.request import Request
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store
from tests.support.classes import entry, graded_class
from tests.support.hearings import SAFETY, hold_hearing, rubric_of, small_repository
from tests.support.pages import SCRIPTS, run_page, text_of
from tests.support.programs import program
from tests.support.repositories import write_files

COMPARE, DOCKET = (next(script for script in SCRIPTS if title in script) for title in ("Compare", "Docket"))


def test_a_hearing_is_found_by_the_names_of_its_bench_and_model():
    hearings = Store().hearings
    by_rules = hearings.open(Request(repo="engine"), rubric_of(), BenchChoice(kind="rules"))
    by_model = hearings.open(Request(repo="loom"), rubric_of(), BenchChoice(kind="ollama", model="llama3.2:3b"))

    def found(words):
        return [hearing.id for hearing in hearings.search(words, bench_names=BENCH_NAMES)]

    assert found("Rule bench") == [by_rules]
    assert found("LLAMA3.2") == found("ollama loom") == [by_model]
    assert found("llama3.2 engine") == []


def test_compare_puts_nobody_in_the_place_of_a_deleted_hearing(store, tmp_path):
    ada, bo, cy = (hold_hearing(store, small_repository(tmp_path / name))[0] for name in ("ada", "bo", "cy"))
    store.delete_hearing(ada)
    app = run_page(COMPARE, first=ada, second=bo)
    assert "The first hearing has no verdict here" in text_of(app) and "<table" not in text_of(app)
    assert [box.value for box in app.selectbox] == [None, bo]
    app.selectbox[0].select(cy).run()
    assert f"hearing={cy}" in text_of(app) and "no verdict here" not in text_of(app)


def similar_code(store, tmp_path, **programs):
    entries = [entry(name, write_files(tmp_path / name, {"main.py": text})) for name, text in programs.items()]
    graded_class(store, [*entries, entry("Zed")], rubric_of(SAFETY))
    return text_of(run_page(DOCKET, tab="Similar code"))


def test_similar_code_names_what_it_did_not_compare(store, tmp_path):
    common = program(0, steps=100)
    own = {name: common + program(name) for name in ("Ada", "Bo", "Cy")}
    shown = similar_code(store, tmp_path, **own, Dee=common, Eve="print(1)")
    assert "3 of 6 submissions were compared" in shown
    assert "Not compared (the work has not been read): Zed." in shown
    assert "Not compared (too little code of their own): Eve." in shown
    assert "Not compared (nearly all of the code is shared by much of the class): Dee." in shown
    assert "Compared in part (most of the code is shared by much of the class): Ada, Bo, Cy." in shown


@pytest.mark.parametrize("steps", [360, 700])
def test_a_listing_ends_at_the_line_that_its_heading_names(store, tmp_path, steps):
    shown = similar_code(store, tmp_path, Ada=program(1, steps), Bo=program(1, steps))
    named = int(re.search(r">lines \d+ to [^<]*?(\d+)<", shown)[1])
    assert named == int(re.findall(r'class="number">(\d+)<', shown)[-1]) >= 360
    assert ("shown as far as" in shown) == (steps == 700)
