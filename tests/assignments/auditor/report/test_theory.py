import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.assignments.auditor import report as report_facts
from courtroom.assignments.auditor.report import theory
from courtroom.detectives.probe import probes_in
from tests.support.auditors import auditor
from tests.support.documents import FAN, PROSE, markdown_case, new_pdf, read_pdf, write
from tests.support.submissions import casefile_of

PROBES = probes_in(report_facts)

CONCEPTS = (theory.dialectical_synthesis, theory.fan_in_fan_out, theory.metacognition, theory.state_synchronization)
FLUENT = """
# Dialectical Synthesis
Three judges read the same evidence from opposed stances, and the ChiefJustice resolves their conflict by fixed rules.
# Fan-Out and Fan-In
The RepoInvestigator and the DocAnalyst run in parallel, and the aggregator waits for both before any judge starts.
# Metacognition
The system checks its own judges: an opinion that cites evidence which nobody found is overruled.
# State Synchronisation
Each list in AgentState has the reducer operator.add, so parallel nodes append and never overwrite each other.
"""
PLAIN = """
We use dialectical synthesis. Three judge see same evidence but they not agree. Then chief justice decide final score.

For fan out and fan in, all detective is working in same time. After they finish, one node collect the result.

Our system have metacognition. It check own answer again when score of judge is very far.

State synchronization we do by reducer. When two node write in same time, data is not lost, it is added together.
"""
KEYWORDS = [
    *("Dialectical Synthesis", "Fan-In/Fan-Out", "Metacognition", "State Synchronization", "Prosecutor", "Defense"),
    *(
        "Chief Justice",
        "reducers",
        "operator.add",
        "parallel detectives",
        "aggregator",
        "self-audit",
        "race conditions",
    ),
]


def explained(case):
    return [probe.find(case).found for probe in CONCEPTS]


@pytest.mark.parametrize("text", [FLUENT, PLAIN], ids=["fluent", "plain"])
def test_an_explanation_counts_in_any_english_and_any_format(text):
    assert explained(markdown_case(text)) == [True] * 4
    assert explained(casefile_of(report=read_pdf(new_pdf(text)))) == [True] * 4


@pytest.mark.parametrize(
    "text",
    [
        PROSE,
        "# Dialectical Synthesis\n# Fan-Out and Fan-In\n# Metacognition\n# State Synchronisation",
        f"# Dialectical Synthesis\n{PROSE}\n# Metacognition\nThis is a very important idea for any modern system.",
        "Our design shows metacognition of the highest order.\n\nWe also took great care over state synchronization.",
        "The DocAnalyst searches for the term Metacognition, and checks its own result against the rubric's rules.",
        'A judge may say "the student grasps state synchronization", and the reducers merge such parallel opinions.',
        "Typed state keeps the nodes in step. It also allows reducers for the fan-in merging of results.",
        "Figure 2: Fan-out of the parallel detectives and fan-in at the aggregator.",
        "Three judges disagree, and a rule resolves it. Reducers keep parallel nodes from overwriting each other.",
        "We did not implement metacognition, so the system never checks its own scores against the evidence.",
        "There is no fan-out here: the detectives run in turn and the aggregator collects the results.",
        "# Metacognition\nMetacognition is thinking about thinking: a learner evaluates its own reasoning over time.",
        "Add a section on metacognition that says how the chief justice checks its own judges.",
        "Success: the report explains how dialectical synthesis is done by three judges with conflicting views.",
    ],
    ids=[
        "absent",
        "headings",
        "empty sections",
        "boasts",
        "search term",
        "quotation",
        "in passing",
        "caption",
        "never named",
        "not built",
        "disowned",
        "textbook",
        "still to write",
        "pasted rubric",
    ],
)
def test_naming_without_explaining_earns_nothing(text):
    assert explained(markdown_case(text)) == [False] * 4


@pytest.mark.parametrize(
    ("probe", "text"),
    [
        (CONCEPTS[0], "The prosecutor attacks, and the chief justice decides.\n\nThis is our dialectical synthesis."),
        (CONCEPTS[1], "I use fanout. One node start three detective. After, fanin collect all result in one node."),
        (CONCEPTS[2], "For metacognition, the chief justice compares each opinion with the evidence."),
        (CONCEPTS[3], "To keep the state synchronized, a reducer stops parallel nodes from overwriting each other."),
    ],
)
def test_an_explanation_needs_no_heading_and_no_jargon(probe, text):
    assert probe.find(markdown_case(text)).found


def test_a_heading_for_several_concepts_counts_for_those_that_its_section_explains():
    heading = "# Dialectical synthesis, metacognition and state synchronisation"
    case = markdown_case(f"{heading}\nThree judges disagree about the work, and the chief justice resolves it.")
    assert explained(case) == [True, False, False, False]


@given(st.permutations(KEYWORDS), st.sampled_from([", ", "; ", " ", " | ", "\n- ", "\n\n"]))
def test_a_list_of_keywords_raises_nothing(keywords, separator):
    case = markdown_case(f"# Design\n{PROSE}\n\n{separator}{separator.join(keywords)}\n\n{PROSE}", auditor(FAN))
    assert explained(case) == [False] * 4
    assert not theory.grounded.find(case).found


def test_a_hidden_explanation_earns_nothing():
    pdf = new_pdf()
    pdf.set_text_color(255)
    write(pdf, FLUENT)
    assert explained(casefile_of(report=read_pdf(pdf))) == [False] * 4


def test_the_evidence_gives_the_page_and_the_passage():
    pdf = new_pdf()
    pdf.add_page()
    write(pdf, FLUENT)
    excerpt = theory.metacognition.find(casefile_of(report=read_pdf(pdf))).excerpt
    assert excerpt.location == "report:2"
    assert excerpt.content.startswith("Metacognition\nThe system checks its own judges")
    assert "reducer" not in excerpt.content


@pytest.mark.parametrize(
    ("text", "files", "found"), [(FLUENT, auditor(FAN), True), (PLAIN, auditor(FAN), False), (FLUENT, {}, False)]
)
def test_explanations_are_grounded_by_names_that_the_code_has(text, files, found):
    assert theory.grounded.find(markdown_case(text, files)).found is found


def test_depth_needs_a_full_paragraph_on_three_concepts():
    assert theory.in_depth.find(markdown_case(FLUENT)).found is False
    assert theory.in_depth.find(markdown_case(FLUENT.replace(".\n", f". {PROSE}\n"))).found is True


def test_design_reasons_are_sentences_that_weigh_a_choice():
    reasons = (
        "We parse the code because a search of the text is easy to fool. "
        "The state is typed, so that a wrong key fails at once. "
        "We took fixed rules instead of a fourth model for the verdict."
    )
    assert theory.design_reasons.find(markdown_case(reasons)).found is True
    assert theory.design_reasons.find(markdown_case(FLUENT)).found is False


def test_without_a_report_every_fact_about_it_is_undetermined():
    case = casefile_of(auditor(FAN))
    assert {probe.find(case).found for probe in PROBES if probe.id.startswith("report.")} == {None}
