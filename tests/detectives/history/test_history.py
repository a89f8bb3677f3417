from datetime import timedelta

import pytest

from courtroom.detectives.facts import BUILT_IN
from courtroom.records.submission import Commit
from tests.support.repositories import START
from tests.support.submissions import casefile_of

PROBES = [probe for probe in BUILT_IN.values() if probe.evidence_class == "HISTORY"]
FILES = {
    "tools.py": "import subprocess\n" * 60,
    "wiring.py": "builder.add_edge(a, b)\n" * 60,
    "nodes.py": "x = 1\n" * 60,
}
SETUP = ("Declare the dependencies", {})
TOOLS = ("Clone into a temporary folder", {"tools.py": 60})
GRAPH = ("Wire the parallel detectives", {"wiring.py": 60})
NODES = [(f"Handle the {word} report", {"nodes.py": 30}) for word in ("empty", "long", "scanned", "lost")]
MORE = [(f"Explain the {word} verdict", {"nodes.py": 30}) for word in ("split", "capped", "late", "full")]
UPLOAD = ("Add files via upload", dict.fromkeys(FILES, 200))


def findings(steps, minutes_apart=90, files=FILES):
    commits = tuple(
        Commit(sha=f"{n:040}", message=message, at=START + timedelta(minutes=n * minutes_apart), added_lines=lines)
        for n, (message, lines) in enumerate(steps)
    )
    case = casefile_of(files, commits=commits)
    return {probe.id.removeprefix("history."): probe.find(case) for probe in PROBES}


def facts(steps, **options):
    return {fact: finding.found for fact, finding in findings(steps, **options).items()}


@pytest.mark.parametrize("steps", [[SETUP, TOOLS, *NODES, GRAPH, *MORE], [UPLOAD]])
@pytest.mark.parametrize(
    ("fact", "bar"),
    [
        ("commits", "the check asks for 4"),
        ("bulk_upload", "the limit is half"),
        ("burst", "the limit is two thirds"),
        ("sittings", "the check asks for 3"),
        ("steady", "the check asks for 10, with none over 25%"),
        ("messages", "the limit is a quarter"),
    ],
)
def test_a_figure_comes_with_the_bar_that_it_is_held_to(steps, fact, bar):
    assert bar in findings(steps)[fact].rationale


def test_a_steady_history_meets_everything():
    found = facts([SETUP, TOOLS, *NODES, GRAPH, *MORE])
    assert {fact for fact in found if found[fact]} == {"commits", "progression", "sittings", "steady", "messages"}


def test_one_upload_padded_with_readme_commits_meets_nothing():
    found = facts([SETUP, UPLOAD, *[(f"Describe step {n} of the set-up", {}) for n in range(12)]])
    assert {fact for fact in found if found[fact]} == {"single_upload", "bulk_upload", "opening_upload", "burst"}


def test_finished_code_committed_file_by_file_is_a_burst():
    found = facts([SETUP, TOOLS, *NODES, GRAPH], minutes_apart=1)
    assert (found["burst"], found["sittings"], found["bulk_upload"]) == (True, False, False)


@pytest.mark.parametrize(
    ("steps", "progresses"),
    [
        ([SETUP, GRAPH, TOOLS], False),
        ([TOOLS, GRAPH], False),
        ([SETUP, ("Clone into a temporary folder", {"before_the_move/tools.py": 60}), GRAPH], True),
        ([SETUP, ("Clone into a temporary folder", {"first_name.py": 60}), GRAPH], None),
        ([SETUP, ("Clone somewhere", {"first_name.py": 60}), GRAPH, ("Time the clone", {"tools.py": 20})], None),
        ([("Lay out placeholders", dict.fromkeys(FILES, 2)), TOOLS, GRAPH], True),
    ],
)
def test_progression_follows_the_code_not_the_messages(steps, progresses):
    assert facts(steps)["progression"] is progresses


@pytest.mark.parametrize(
    ("messages", "specific"),
    [
        (["update", "fix: changes", "final code"], False),
        (["Retry bad answers"] * 3, False),
        (["Create state.py", "Update src/graph.py", "small bug fix", "second commit"], False),
        (["Bound the scores in state.py", "Add reducers to state.py"], True),
        (["增加重试逻辑"], True),
    ],
)
def test_vague_or_repeated_messages_say_nothing(messages, specific):
    assert facts([(message, {"nodes.py": 30}) for message in messages])["messages"] is specific


def test_there_is_no_progression_without_a_graph():
    assert facts([SETUP, TOOLS], files={"tools.py": FILES["tools.py"]})["progression"] is False


def test_generated_scaffolding_is_not_the_students_code():
    scaffolding = ("Install the planning kit", {".kit/scripts/setup.sh": 2000, "vendor/library.py": 2000})
    assert facts([scaffolding, TOOLS, *NODES, GRAPH, *MORE]) == facts([SETUP, TOOLS, *NODES, GRAPH, *MORE])


def test_without_a_history_every_fact_is_undetermined():
    assert {probe.find(casefile_of(FILES)).found for probe in PROBES} == {None}
