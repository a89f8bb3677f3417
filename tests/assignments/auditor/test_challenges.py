"""What each judge finds behind the facts about an auditor."""

import pytest

from courtroom.catalogue import shipped_rubrics
from courtroom.detectives.facts import BUILT_IN
from courtroom.detectives.investigation import evidence_of
from courtroom.store import Store
from tests.support.auditors import auditor
from tests.support.documents import FAN, markdown_case, mermaid_of
from tests.support.hearings import hold_hearing
from tests.support.repositories import write_files
from tests.support.sound_auditor import PROBES, auditor_files
from tests.support.submissions import casefile_of

UNEVEN = """
builder.add_node("prepare", gather)
builder.add_edge(START, "a")
builder.add_edge(START, "prepare")
builder.add_edge("prepare", "b")
builder.add_node("b2", read_report)
builder.add_edge(START, "b2")
for name in ("a", "b", "b2"):
    builder.add_edge(name, "c")
"""
NO_JUDGES = {
    "graph_head": ("from app.judges import first, second, third\nfrom app.justice import decide\n", ""),
    "nodes": 'builder.add_node("a", read_code)\nbuilder.add_node("b", read_report)\nbuilder.add_node("c", gather)\n',
    "second_stage": "",
    "last_stage": 'builder.add_edge("c", END)\n',
}
WRITTEN_OUT = "def weigh(state):\n    score = 1\n" + "    score += len(state)\n" * 15 + "    return score\n"
STUBS = "def read_code(state): ...\ndef read_report(state): ...\ndef gather(state): ...\n"


def kinds(fact, case):
    return [caveat.kind for caveat in evidence_of(case, BUILT_IN[fact]).caveats]


def test_the_sound_auditor_has_no_caveat():
    case = casefile_of(auditor_files())
    assert [caveat for probe in PROBES for caveat in evidence_of(case, probe).caveats] == []


@pytest.mark.parametrize(
    ("fact", "kind", "changes"),
    [
        (
            "state.reducers",
            "nominal",
            {"state": ("list[Evidence], operator.add", "list[Evidence], lambda a, b: b or a")},
        ),
        ("state.partial_updates", "thin", {"detectives": ("    return {}", "    return state")}),
        ("state.partial_updates", "thin", {"detectives": ("    return {}", "    return {'errors': state['errors']}")}),
        ("graph.evidence_fan_in", "nominal", {"first_stage": UNEVEN}),
        ("tools.url_checked", "thin", {"tools": ('not url.startswith("https://")', '";" in url')}),
        ("judges.ask_model", "near_miss", NO_JUDGES | {"files": {"app/judges.py": WRITTEN_OUT}}),
        ("justice.exists", "near_miss", NO_JUDGES | {"files": {"app/justice.py": WRITTEN_OUT}}),
        ("graph.detectives_parallel", "near_miss", {"detectives": STUBS}),
        ("graph.can_start", "near_miss", {"graph_head": ("app.justice", "app.Justice")}),
    ],
)
def test_a_caveat_on_the_code(fact, kind, changes):
    assert kinds(fact, casefile_of(auditor_files(**changes))) == [kind]


def test_a_route_that_lets_a_detectives_failure_reach_the_judges_does_not_work():
    only_at_the_start = {
        "first_stage": """
            builder.add_conditional_edges(START, lambda state: ["a", "b"] if state["url"] else END)
            builder.add_edge(["a", "b"], "c")
        """,
        "second_stage": 'for name in ("x", "y", "z"):\n    builder.add_edge("c", name)\n',
    }
    finding = BUILT_IN["graph.failure_route_works"].find(casefile_of(auditor_files(**only_at_the_start)))
    assert (finding.found, "keeps a failure from the judges" in finding.rationale) == (False, True)


def test_a_forgotten_import_does_not_hide_the_state():
    files = auditor_files(graph_head=("from app.state import State\n", ""))
    assert BUILT_IN["state.reducers"].find(casefile_of(files)).found is True


def test_names_that_lost_letters_to_ocr_are_still_detectives():
    steps = [["Start"], ["RpoInvstigatr", "DocAalyst"], ["Aggregator"], ["End"]]
    assert BUILT_IN["diagram.detectives_parallel"].find(markdown_case(mermaid_of(steps, "down"))).found is True


def test_a_failure_route_that_is_only_drawn_differs_from_the_code():
    case = markdown_case(mermaid_of([*FAN, ["ErrorHandler"]], "down"), auditor(FAN))
    assert BUILT_IN["diagram.matches_code"].find(case).found is False


def test_renaming_the_package_is_one_slip_and_the_defense_says_so(tmp_path):
    parts = ("state", "tools", "detectives", "prompts", "judges", "justice", "graph")
    report = " ".join(f"The {part} part is written in src/{part}.py for now." for part in parts)
    report += " Reducers in graph.py merge the state. Each opinion is a Pydantic model. We clone with tempfile."
    work = write_files(tmp_path / "work", auditor_files({"report.md": report}))
    verdict = hold_hearing(Store(), work, shipped_rubrics()["auditor"])[1]
    (result,) = [one for one in verdict.criteria if one.criterion_id == "report_accuracy"]
    (defense,) = [one for one in verdict.opinions if (one.judge, one.criterion_id) == ("Defense", "report_accuracy")]
    assert result.final_score >= 3
    assert "moved, and not invented: src/state.py is app/state.py" in defense.argument
