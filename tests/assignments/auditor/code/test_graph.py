from courtroom.assignments.auditor.code.auditor import topology_of
from tests.support.sound_auditor import GRAPH_HEAD, NODES, assert_answer, auditor_files, cases, facts, finding
from tests.support.submissions import casefile_of

CHAIN = 'builder.set_entry_point("a")\nbuilder.add_edge("a", "b")\nbuilder.add_edge("b", "c")'
JOIN = '\nbuilder.add_edge("a", "c")\nbuilder.add_edge("b", "c")\n'
PLAIN_FAN = 'for judge in "x y z".split():\n    builder.add_edge("c", judge)\n'
JUDGES_IN_TURN = {
    "second_stage": 'for pair in zip(["c", "x", "y", "z"], ["x", "y", "z", "w"]):\n    builder.add_edge(*pair)',
    "last_stage": "",
}
HOME_MADE = """
class StateGraph:
    def __init__(self, schema): self.schema, self.steps = schema, []
    def add_node(self, name, action): self.steps.append(action)
    def add_edge(self, source, target): ...
    def add_conditional_edges(self, source, router): ...
    def compile(self): return self
builder ="""


def router(body, arguments=""):
    lines = "\n    ".join(body.split("\n"))
    return {"second_stage": f'def pick(state):\n    {lines}\nbuilder.add_conditional_edges("c", pick{arguments})'}


TABLE = {
    "graph.exists": {False: {"no nodes": {"nodes": ""}}},
    "graph.detectives_parallel": {
        True: {
            "through gates": {
                "first_stage": """
                for name in ("a", "b"):
                    builder.add_node(f"{name}_gate", lambda state: {})
                    builder.add_edge(START, name + "_gate")
                    builder.add_conditional_edges(f"{name}_gate", lambda s: "go" if s["url"] else "skip",
                                                  {"go": name, "skip": "c"})
                    builder.add_edge(name, "c")
                """
            },
            "by sends": {
                "first_stage": "builder.set_conditional_entry_point(lambda s: [Send(n, s) for n in 'a b'.split()])"
            },
            "two entry points": {"first_stage": 'builder.set_entry_point("a").set_entry_point("b")' + JOIN},
            "by a helper": {
                "first_stage": "def fan(graph, source, *targets):\n    for one in targets:\n"
                "        graph.add_edge(source, one)\nfan(builder, '__start__', 'a', 'b')"
            },
            "named by __name__": {
                "first_stage": "for action in [read_code, read_report]:\n    builder.add_node(action)\n"
                "    builder.add_edge(START, action.__name__)"
            },
            "named by an enum": {
                "first_stage": "from enum import Enum\nclass N(str, Enum):\n    A = 'a'\n    B = 'b'\n"
                "for one in N:\n    builder.add_edge(START, one.value)"
            },
            "in a subgraph": {
                "first_stage": """
                inner = StateGraph(State)
                for name, action in {"p": read_code, "q": read_report}.items():
                    inner.add_node(name, action)
                    inner.add_edge(START, name)
                builder.add_node("inner", inner.compile())
                builder.add_edge(START, "inner")
                builder.add_edge("inner", "c")
                """
            },
            "behind a setting": {
                "first_stage": "import os\nif os.getenv('FAST'):\n    builder.add_edge(START, 'b')\n"
                "else:\n    builder.add_edge('a', 'b')\nbuilder.add_edge(START, 'a')"
            },
        },
        False: {
            "a chain": {"first_stage": CHAIN},
            "a sequence": {
                "first_stage": "builder.add_sequence([read_code, read_report])\nbuilder.add_edge(START, 'read_code')"
            },
            "a chain by index": {
                "first_stage": "order = [START, 'a', 'b', 'c']\nfor i in range(len(order) - 1):\n"
                "    builder.add_edge(order[i], order[i + 1])"
            },
            "one or the other": {
                "first_stage": "builder.add_conditional_edges(START, lambda s: 'a' if s['url'] else 'b')"
            },
            "threads in one node": {
                "first_stage": """
                from concurrent.futures import ThreadPoolExecutor
                def both(state):
                    with ThreadPoolExecutor() as pool:
                        jobs = [pool.submit(action, state) for action in (read_code, read_report)]
                    return {"evidences": [item for job in jobs for item in job.result()["evidences"]]}
                builder.add_node(both)
                builder.add_edge(START, "both")
                """
            },
            "behind a flag that is off": {
                "first_stage": "def wire(fast=False):\n    builder.add_edge(START if fast else 'a', 'b')\n"
                "    builder.add_edge(START, 'a')\nwire()"
            },
            "a home-made engine": {"graph_head": ("builder =", HOME_MADE)},
        },
    },
    "graph.evidence_fan_in": {
        True: {"plain edges": {"first_stage": ('builder.add_edge(["a", "b"], "c")', JOIN)}},
        False: {
            "straight to the judges": {"first_stage": ('"c")', '"x")')},
            "no join": {"first_stage": ('["a", "b"], "c"', '["a", "b"], END')},
            "no parallel detectives": {"first_stage": CHAIN},
        },
    },
    "graph.judges_parallel": {
        True: {
            "plain edges": {"second_stage": PLAIN_FAN},
            "plain and conditional mixed": {
                "second_stage": 'builder.add_conditional_edges("c", lambda s: "x")\nbuilder.add_edge("c", "y")'
            },
            "one node sent each criterion": router(
                "return [Send('x', {'criteria': [one]}) for one in state['criteria']]"
            ),
            "sends collected in a loop": router(
                "out = []\nfor name in ['x', 'y']:\n    out.append(Send(name, state))\nreturn out"
            ),
            "a command": {"nodes": ("gather", "lambda s: Command(goto=['x', 'y', 'z'])"), "second_stage": ""},
            "generated from the rubric": {
                "second_stage": "import json\nfor one in json.load(open('rubric.json')):\n"
                "    builder.add_node(f'j_{one}', first)\n    builder.add_edge('c', f'j_{one}')"
            },
            "partials and wrappers": {
                "nodes": NODES.replace("first", "__import__('functools').partial(first)").replace(
                    "second", "__import__('langchain_core').runnables.RunnableLambda(second)"
                ),
                "second_stage": 'builder.add_conditional_edges("c", lambda s: ["x", "y"])',
            },
        },
        False: {
            "in turn": JUDGES_IN_TURN,
            "in turn, started twice by uneven branches": JUDGES_IN_TURN
            | {"first_stage": 'builder.add_edge(START, "b")\n' + CHAIN + JOIN},
            "placeholders": {
                "judges": "def prosecutor(state): return {'opinions': []}\nfirst = second = third = prosecutor"
            },
            "from a module that is missing": {"graph_head": ("app.judges", "app.bench")},
            "one of three": router("return state['next']", ", ['x', 'y', 'z']"),
        },
    },
    "graph.opinions_fan_in": {False: {"each ends by itself": {"last_stage": ""}}},
    "graph.detectives_in_step": {
        False: {
            "one is never started": {"nodes": NODES + "builder.add_node('d', read_report)"},
            "one waits": {"nodes": NODES + "builder.add_node('d', read_report).add_edge('a', 'd')"},
        }
    },
    "graph.can_start": {
        True: {
            "an import for the type checker": {
                "graph_head": GRAPH_HEAD + "import typing\nif typing.TYPE_CHECKING:\n    import app.hints"
            },
            "a name that its package finds on demand": {
                "graph_head": ("app.justice import", "app import"),
                "files": {
                    "app/__init__.py": "def __getattr__(name):\n    from . import justice\n    return justice.decide"
                },
            },
            "an optional import": {"graph_head": GRAPH_HEAD + "try:\n    import app.extra\nexcept ImportError: ..."},
        },
        False: {
            "a name that the module lacks": {"graph_head": ("import decide", "import decide, publish")},
            "a module in another folder": {"graph_head": ("app.justice", "app.nodes.justice")},
            "an edge to nowhere": {"last_stage": ('"w", END', '"w", "publish"')},
            "no entry point": {"first_stage": JOIN},
        },
    },
    "graph.conditional_edges": {
        True: {
            "missing evidence": router(
                "return 'go' if len(state['evidences']) else 'stop'", ", {'go': 'x', 'stop': END}"
            ),
            "a boolean": router("return not state.get('errors')", ", {True: 'x', False: 'w'}"),
            "a match": router("match state['errors']:\n    case []: return 'x'\n    case _: return END"),
            "a command": {
                "nodes": ("gather", "lambda s: Command(goto=END if s['errors'] else 'x')"),
                "second_stage": "",
            },
        },
        False: {
            "a test that always holds": {"second_stage": ('state["errors"]', 'state["errors"] or True')},
            "plain edges": {"second_stage": PLAIN_FAN},
            "always the same fan": router("return [Send(name, state) for name in ('x', 'y', 'z')]"),
            "a fan for each criterion": router("return [Send(j, c) for c in state['criteria'] for j in ('x', 'y')]"),
            "a fan for some criteria": router(
                "return [Send(j, c) for c in state['criteria'] if c != 'style' for j in ('x', 'y')]"
            ),
            "both answers lead to one node": router(
                "return 'no' if state['errors'] else 'ok'", ", {'no': 'x', 'ok': 'x'}"
            ),
            "only a debate": router("return 'x' if max(o.score for o in state['opinions']) > 4 else END"),
        },
    },
    "graph.failure_route_works": {
        False: {
            "not a field of the state": router("return END if state.get('failed') else 'x'"),
            "never written": {"detectives": ('{"errors": [str(error)]}', "{}")},
            "defeated by plain edges": {"last_stage": PLAIN_FAN},
        }
    },
}


@cases(TABLE)
def test_graph_fact(fact, answer, changes):
    assert_answer(fact, answer, changes)


def test_roles_are_told_by_behaviour_when_names_say_nothing():
    topology = topology_of(casefile_of(auditor_files()))
    roles = {node.name: node.role for node in topology.nodes}
    assert roles == {
        **dict.fromkeys(("START", "END"), "terminal"),
        **dict.fromkeys("ab", "detective"),
        **dict.fromkeys("xyz", "judge"),
        "c": "other",
        "w": "justice",
    }
    assert {edge.target for edge in topology.edges if edge.kind == "conditional"} == {"x", "y", "z", "END"}
    assert finding("graph.exists", auditor_files()).exhibit == topology


def test_a_program_with_no_graph_has_no_topology():
    assert topology_of(casefile_of({"main.py": "text = 'StateGraph(State).add_node()'"})) is None


def test_the_fullest_of_several_graphs_is_judged():
    small = "\npreview = StateGraph(State).add_node('a', read_code).set_entry_point('a')\n"
    assert finding("graph.judges_parallel", auditor_files(graph_head=GRAPH_HEAD + small)).found


def test_a_builder_that_no_script_calls_is_still_an_entry_point():
    files = auditor_files(main="")
    head, _, body = files["app/graph.py"].partition("builder = ")
    files["app/graph.py"] = head + "def build():\n    builder = " + body.replace("\n", "\n    ")
    assert finding("graph.judges_parallel", files).found


def test_wiring_that_depends_on_a_setting_is_only_a_guess():
    changes = TABLE["graph.detectives_parallel"][True]["behind a setting"]
    assert finding("graph.detectives_parallel", auditor_files(**changes)).confidence < 0.8


def test_a_node_whose_name_is_not_known_makes_what_is_missing_only_a_guess():
    files = auditor_files(nodes=('"w"', "input()"))
    assert all(finding(fact, files).confidence < 0.8 for fact in ("justice.exists", "graph.can_start"))


def test_two_graphs_that_a_script_runs_in_turn_are_judged_together():
    second = """
court = StateGraph(State)
for name, action in {"x": first, "y": second, "z": third}.items():
    court.add_node(name, action).add_edge(START, name).add_edge(name, "w")
court.add_node("w", decide)
"""
    main = "from app.graph import builder, court\ncourt.compile().invoke(builder.compile().invoke({}))"
    nodes = NODES[: NODES.index('builder.add_node("x"')]
    found = facts(auditor_files(nodes=nodes, second_stage="", last_stage=second, main=main))
    assert found["graph.detectives_parallel"] and found["graph.evidence_fan_in"] and found["graph.judges_parallel"]


def test_judges_and_justice_that_a_script_calls_count_without_a_graph():
    main = """
    from app.detectives import read_code
    from app.judges import first, second, third
    from app.justice import decide

    def audit(state):
        state["evidences"] = read_code(state)["evidences"]
        state["opinions"] = first(state)["opinions"] + second(state)["opinions"] + third(state)["opinions"]
        return decide(state)

    audit({"url": input(), "criteria": input().split()})
    """
    found = facts(auditor_files(files={"app/graph.py": ""}, main=main))
    assert not any(found[fact] for fact in found if fact.startswith("graph."))
    assert [fact for fact in found if fact.startswith(("judges.", "justice.")) and not found[fact]] == []


def test_a_detective_that_scores_what_it_finds_is_still_a_detective():
    detectives = ('"graph" in text', 'sum(part.get("score") for part in state["parts"]) > 1')
    assert finding("graph.detectives_parallel", auditor_files(detectives=detectives)).found
