from courtroom.bench.choice import BENCH_NAMES
from courtroom.record import BenchChoice
from courtroom.request import Request
from courtroom.store import Store
from tests.support.hearings import rubric_of


def test_a_hearing_is_found_by_the_names_of_its_bench_and_model():
    hearings = Store().hearings
    by_rules = hearings.open(Request(repo="engine"), rubric_of(), BenchChoice(kind="rules"))
    by_model = hearings.open(Request(repo="loom"), rubric_of(), BenchChoice(kind="ollama", model="llama3.2:3b"))

    def found(words):
        return [hearing.id for hearing in hearings.search(words, bench_names=BENCH_NAMES)]

    assert found("Rule bench") == [by_rules]
    assert found("LLAMA3.2") == found("ollama loom") == [by_model]
    assert found("llama3.2 engine") == []
