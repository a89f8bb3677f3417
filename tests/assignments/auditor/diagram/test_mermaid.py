import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.analysis.drawings.mermaid import mermaid_spans, parse_mermaid
from courtroom.assignments.auditor import diagram as diagram_facts
from courtroom.assignments.auditor.diagram.flow import shown_in
from courtroom.detectives.probe import probes_in
from courtroom.records.report import Page, Report
from tests.support.submissions import casefile_of

PROBES = probes_in(diagram_facts)


def edges(source):
    graph = parse_mermaid(source)
    return {f"{graph.labels[a]}>{graph.labels[b]}" for a, targets in graph.next.items() for b in targets}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("graph TD; A-->B; B-->C", "A>B B>C"),
        ("flowchart LR\nA([Go]) --> B{Ok?} --> C((End))", "Go>Ok? Ok?>End"),
        ('graph TD\nA["x[0]"] -->|list[int]| B[(Store)]', "x[0]>Store"),
        ("graph TD\nA -- no: stop --> B\nA -.-> C\nA ==> D\nA -. late .-> E", "A>B A>C A>D A>E"),
        ("graph TD\nA --> B & C --> D", "A>B A>C B>D C>D"),
        ("graph TD\nA:::hot --> B\n%% B --> C\nstyle A fill:#fff", "A>B"),
        ("graph TD\nA -->\nB\nB\n--> C", "A>B B>C"),
        ("graph TD\nsubgraph G[Group]\nB\nC\nend\nA --> G\nG --> D", "A>B A>C B>D C>D"),
        ("sequenceDiagram\nA->>B: asks\nB-->>C: answers", "A>B B>C"),
        ("graph TD;\nS([<p>go</p>]):::first\nS -. &nbsp;ok&nbsp; .-> B;\nB --> C;", "<p>go</p>>B B>C"),
        ("stateDiagram-v2\n[*] --> A\nA --> B: done\nB --> [*]", "START>A A>B B>END"),
    ],
)
def test_edges_are_read_in_each_notation(source, expected):
    assert edges(source) == set(expected.split())


def test_a_retry_loop_does_not_make_a_fan_a_chain():
    graph = parse_mermaid("graph TD\nS --> Prosecutor & Defense --> Chief\nChief -->|again| S")
    assert shown_in(graph, "judge", 1).parallel


def test_source_goes_on_past_a_footer_and_ends_at_prose():
    lines = ["Intro.", "graph TD", "A --> B", "Page 3 of 9", "B --> C", "", "The graph above is what the code builds."]
    assert list(mermaid_spans(lines)) == [range(1, 5)]


PIECES = [
    *("graph TD", "stateDiagram", "subgraph ", "end", "-->", "--", "-.->", "==>", "->", "[*]", "%%", "+--", "│", "▼"),
    *("Prosecutor", "Defense", "DocAnalyst", "Chief", "A", "B", " v ", "\n", "\n", "\n", *'[](){}|&;:" \t'),
]


@given(st.lists(st.sampled_from(PIECES), max_size=120).map("".join))
def test_any_jumble_gives_a_sound_graph_and_determined_facts(text):
    graph = parse_mermaid(text)
    assert all(target in graph.labels for targets in graph.next.values() for target in targets)
    assert all(node not in graph.after[node] for node in graph.labels)
    case = casefile_of(report=Report(name="a.txt", kind="text", pages=(Page(number=1, text=f"graph TD\n{text}"),)))
    assert all(probe.find(case).found is not None for probe in PROBES if probe.evidence_class == "DIAGRAM")


@given(st.permutations(["S --> P[Prosecutor]", "S --> D[Defense]", "P --> J[Chief]", "D --> J", "J --> E"]))
def test_the_order_of_the_lines_changes_nothing(lines):
    assert shown_in(parse_mermaid("\n".join(["graph TD", *lines])), "judge", 1).parallel
