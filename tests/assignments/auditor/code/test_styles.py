"""The sound auditor, rewritten in other styles. Each changes the facts that it names, and no other."""

import json

import pytest

from courtroom.detectives.probe import GUESS
from tests.support.sound_auditor import FLAWS, GRAPH_HEAD, NODES, SETTLE, auditor_files, facts, finding

BOUND = "llm.with_structured_output(Opinion)"
URL_TEST = 'not url.startswith("https://")'
SECURITY_TEST = 'any(item.goal == "unsafe call" and item.found for item in evidences)'
SPREAD_TEST = "max(scores) - min(scores) > 2"
WEIGHTED = "(sum(scores) + 2 * lead.score) / (len(scores) + 2)"
JUDGE_NODES = NODES[NODES.index('builder.add_node("x"') : NODES.index('builder.add_node("w"')]
FUNCTIONS = "dict(a='read_code', b='read_report', c='gather', x='first', y='second', z='third', w='decide')"
EDGES = [["__start__", "a"], ["__start__", "b"], ["a", "c"], ["b", "c"]]
RULES = """
    return functools.reduce(lambda score, rule: rule(score, scores, evidences), [spread, facts, unsafe], final)
import functools
def spread(score, scores, found): return sorted(scores)[1] if max(scores) - min(scores) > 2 else score
def facts(score, scores, found): return score if any(item.found for item in found) else score - 1
def unsafe(score, scores, found): return min(score, 3) if any("os.system" in item.goal for item in found) else score
"""
BY_LABEL = """
    label = "pass" if final > 3 else "fail"
    if max(scores) - min(scores) > 2:
        label = "doubt"
    if not any(item.found for item in evidences):
        label = "fail"
    return {"pass": 4, "doubt": 3, "fail": 2}[label]
"""
NO_CAP = ("justice.security_cap", "justice.cap_on_evidence")
FREE_TEXT = ("judges.structured_output", "judges.always_structured", "judges.no_default_score")


def asking(answer, before=""):
    loop = f"for attempt in range(3):\n        try: return {answer}\n        except Exception: continue"
    return {"ask": f"{before}\ndef ask(messages):\n    {loop}"}


def cloning(*lines):
    head = "import asyncio, atexit, shutil, subprocess, tempfile, contextlib\n@contextlib.contextmanager\n"
    return {"tools": head + "\n    ".join(["def checkout(url):", "assert url.startswith('https://')", *lines])}


def settling(rest):
    return {"settle": SETTLE[: SETTLE.index("\n    if max")] + rest}


STYLES = {
    "instructor": asking(
        "client.chat.completions.create(response_model=Opinion, messages=messages)",
        "import instructor\nclient = instructor.from_provider('any')",
    ),
    "a Gemini chat": asking(
        "genai.Client().chats.create(config={'response_schema': Opinion}).send_message(messages).parsed",
        "from google import genai",
    ),
    "an agent with an output type": asking(
        "Agent(output_type=Opinion).run_sync(messages).output", "from pydantic_ai import Agent"
    ),
    "a node that only notes a failure": {
        "nodes": NODES + "from app.state import Evidence\n"
        "builder.add_node('oops', lambda state: {'evidences': [Evidence(found=False)]})",
        "second_stage": ("END if", "'oops' if"),
    },
    "a change in place, which LangGraph never sees": {"judges": ("opinions = []", "state['results'] = opinions = []")},
    "urllib": asking(
        "Opinion(**json.load(urlopen(Request('https://x.test/api/chat', json.dumps(body(messages))))))",
        "import json\nfrom urllib.request import Request, urlopen\n"
        "def body(messages): return {'messages': messages, 'format': Opinion.model_json_schema()}",
    ),
    "pipe": asking(
        f"ChatPromptTemplate(messages).pipe({BOUND}).invoke({{}})",
        "from langchain_core.prompts import ChatPromptTemplate",
    ),
    "a Retrying object": {
        "ask": "from tenacity import Retrying\ndef ask(messages):\n"
        f"    try: return Retrying()({BOUND}.invoke, messages)\n    except Exception: return None"
    },
    "suppress": {
        "ask": "from contextlib import suppress\ndef ask(messages):\n    for _ in range(3):\n"
        f"        with suppress(Exception): return {BOUND}.invoke(messages)"
    },
    "a clamped score": {
        "ask": (
            f"return {BOUND}.invoke(messages)",
            f"score = {BOUND}.invoke(messages).score\n            if score > 5: score = 5\n"
            "            return Opinion(judge='a', score=max(1, score), argument='')",
        )
    },
    "nodes named by an enum": {
        "nodes": (
            JUDGE_NODES,
            "import enum\nclass Seat(enum.Enum):\n    X = 1\n    Y = 2\n    Z = enum.auto()\n"
            "for seat, judge in zip(Seat, (first, second, third)): builder.add_node(seat.name.lower(), judge)\n",
        )
    },
    "nodes found in globals": {"nodes": f"for n, f in {FUNCTIONS}.items(): builder.add_node(n, globals()[f])"},
    "a configured runnable": {
        "nodes": ("first)", "RunnableLambda(first).with_config(run_name='x'))"),
        "graph_head": GRAPH_HEAD + "from langchain_core.runnables import RunnableLambda",
    },
    "edges from JSON": {
        "first_stage": "import json\nfor a, b in json.load(open('edges.json')): builder.add_edge(a, b)",
        "files": {"edges.json": json.dumps(EDGES)},
    },
    "a set-up node that notes evidence": {
        "nodes": NODES + "builder.add_node('clone_repo', read_code)",
        "first_stage": "builder.add_edge(START, 'clone_repo')\nbuilder.add_edge(['a', 'b'], 'c')\n"
        "for name in ('a', 'b'): builder.add_edge('clone_repo', name)",
    },
    "judges behind a switch": {
        "second_stage": "def run(judged=False):\n    if judged:\n"
        "        builder.add_conditional_edges('c', lambda state: END if state['errors'] else ['x', 'y', 'z'])\n"
        "    return builder.compile().invoke({})",
        "main": "",
    },
    "a channel": {"state": ("Opinion], operator.add]", "Opinion], BinaryOperatorAggregate(list, operator.add)]")},
    "a model validator": {
        "state": (" = Field(ge=1, le=5)", "\n    @model_validator()\n    def check(self): assert 1 <= self.score <= 5")
    },
    "a sliced URL": {"tools": (URL_TEST, 'url[:8] != "https://"')},
    "a URL type": {"tools": (URL_TEST, "not pydantic.HttpUrl(url)")},
    "a URL checked by the script": {
        "tools": (URL_TEST, "not url"),
        "main": "import sys\nfrom app.graph import builder\nurl = sys.argv[1]\n"
        "if not url.startswith('https://'): sys.exit(2)\nbuilder.compile().invoke({'url': url})",
    },
    "atexit and asyncio.timeout": cloning(
        "folder = tempfile.mkdtemp()",
        "atexit.register(shutil.rmtree, folder)",
        "with asyncio.timeout(9): subprocess.check_call(['git', 'clone', url, folder])",
        "yield folder",
    ),
    "rules folded by reduce": settling(RULES),
    "attrgetter": {
        "settle": "from operator import attrgetter"
        + SETTLE.replace("[one.score for one in opinions]", "list(map(attrgetter('score'), opinions))")
    },
    "the Tech Lead counted twice": {"settle": (WEIGHTED, "sum([*scores, lead.score]) / 4")},
    "print to a file": {"justice": ('page.write("# Verdict\\n" + ', 'print("# Verdict", file=page, end=')},
}
GAPS = {
    "a score for an answer with none": (
        FREE_TEXT,
        asking("Opinion(judge='a', score=int(m[1]) if (m := re.search('(.)', llm.invoke(messages))) else 3)"),
    ),
    "a default for a missing key": (
        FREE_TEXT,
        asking("Opinion(judge='a', score=json.loads(llm.invoke(messages)).get('score', 3))", "import json"),
    ),
    "a default in a dict": (FREE_TEXT[2:], {"ask": ("return None", "return {'judge': 'a', 'score': 3}")}),
    "a URL that is looked at and never refused": (
        ("tools.url_checked",),
        {"tools": ('raise ValueError("not a web address")', "url = 'https://' + url")},
    ),
    "a clone that is removed only when it fails": (
        ("tools.clone_cleaned_up",),
        cloning(
            "folder = tempfile.mkdtemp()",
            "if subprocess.run(['git', 'clone', url, folder], timeout=9).returncode != 0:",
            "    shutil.rmtree(folder)",
            "    raise OSError",
            "yield folder",
        ),
    ),
    "a route on a setting": (
        ("graph.conditional_edges", "graph.failure_route_works"),
        {"second_stage": ('END if state["errors"]', "END if __import__('os').getenv('SKIP_JUDGES')")},
    ),
    "rounding is no spread": (
        ("justice.variance_rule", "justice.variance_reevaluates"),
        {"settle": (SPREAD_TEST, "abs(final - round(final)) > 0.4")},
    ),
    "a cap that is only named after security": (
        NO_CAP,
        {"settle": (SECURITY_TEST, "scores[0] == 1 and SETTINGS.get('security_override')")},
    ),
    "a cap on a field that the state lacks": (
        NO_CAP,
        {
            "settle": SETTLE.replace("evidences):\n    scores", "evidences, unsafe):\n    scores").replace(
                SECURITY_TEST, "unsafe"
            ),
            "justice": ('state["evidences"])', 'state["evidences"], state.get("unsafe"))'),
        },
    ),
    "a score looked up by a label": (NO_CAP, settling(BY_LABEL)),
}


@pytest.mark.parametrize(
    ("gaps", "changes"),
    [*(((), changes) for changes in STYLES.values()), *GAPS.values()],
    ids=[*STYLES, *GAPS],
)
def test_a_style_changes_only_its_own_facts(gaps, changes):
    found = facts(auditor_files(**changes))
    assert found == {fact: fact not in (*FLAWS, *gaps) for fact in found}


@pytest.mark.parametrize(
    "changes",
    [
        asking("Opinion(**newsdk.infer(messages))", "import newsdk"),
        {"judges": ("append(ask(", "append(state['client'].consult(")},
        {"nodes": f"import plugins\nfor name in {FUNCTIONS}: builder.add_node(name, plugins.load(name))"},
    ],
    ids=["an unknown client", "a client in the state", "nodes from plugins"],
)
def test_what_cannot_be_followed_is_never_absent(changes):
    found = facts(auditor_files(**changes))
    assert found["judges.structured_output"] is None
    assert {fact for fact in found if found[fact] is False} == set(FLAWS)


@pytest.mark.parametrize(
    ("fact", "changes"),
    [
        (
            "justice.security_cap",
            {
                "justice": "def decide(state): print([o.score for o in state['opinions']])",
                "nodes": ('"w", decide)', '"w", lambda s: None).add_node("justice", decide).add_edge("w", "justice")'),
            },
        ),
        (
            "judges.structured_output",
            {
                "ask": "def ask(m):\n    later.add(lambda: llm.with_structured_output(Opinion).invoke(m))\n"
                "    return Opinion(**llm.invoke(m))"
            },
        ),
    ],
    ids=["scores that are not seen to come out", "a binding whose use is not seen"],
)
def test_a_lost_trail_gives_only_a_guess(fact, changes):
    found = finding(fact, auditor_files(**changes))
    assert (found.found, found.confidence) == (False, GUESS)


def test_a_data_file_whose_aliases_never_end_is_cut_short():
    files = auditor_files({"loop.yaml": "&a [*a, *a]"}, main="import yaml\nprint(yaml.safe_load(open('loop.yaml')))")
    assert finding("graph.exists", files).found
