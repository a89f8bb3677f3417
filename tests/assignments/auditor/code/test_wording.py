import re

import pytest

from courtroom.assignments.auditor import code as code_facts
from courtroom.detectives.facts import BUILT_IN
from courtroom.detectives.probe import probes_in
from tests.support.sound_auditor import auditor_files, finding
from tests.support.submissions import casefile_of

PROBES = probes_in(code_facts)

CHAIN = 'builder.set_entry_point("a")\nbuilder.add_edge("a", "b")\nbuilder.add_edge("b", "c")'
ASKS_FOR_TEXT = "def ask(messages): return Opinion.model_validate_json(llm.invoke(messages).content)"


@pytest.mark.parametrize(
    ("twins", "changes"),
    [
        (("justice.variance_rule", "justice.variance_reevaluates"), {"settle": ("max(scores) - min(scores)", "0")}),
        (("graph.detectives_parallel", "graph.detectives_in_step"), {"first_stage": CHAIN}),
        (("graph.conditional_edges", "graph.failure_route_works"), {"second_stage": 'builder.add_edge("c", "x")'}),
        (("judges.structured_output", "judges.always_structured"), {"ask": ASKS_FOR_TEXT}),
    ],
)
def test_facts_that_one_change_mends_give_one_advice_for_one_file(twins, changes):
    findings = [finding(fact, auditor_files(**changes)) for fact in twins]
    assert [one.found for one in findings] == [False, False]
    assert len({one.excerpt.location.partition(":")[0] for one in findings}) == 1
    assert len({BUILT_IN[fact].remediation for fact in twins}) == 1


def test_no_goal_makes_a_double_negative_with_the_answer_no():
    assert [one.goal for one in BUILT_IN.values() if re.search(r"\b(no|not|none|never)\b", one.goal, re.I)] == []


def test_no_sentence_opens_with_a_bare_name():
    case = casefile_of(auditor_files())
    rationales = [probe.find(case).rationale for probe in PROBES]
    assert [one for one in rationales if not one[0].isupper()] == []
