"""A small, sound auditor in memory, and ways to change one part of it."""

from textwrap import dedent

import pytest

from courtroom.assignments.auditor import code as code_facts
from courtroom.detectives.probe import probes_in
from tests.support.submissions import casefile_of

PROBES = probes_in(code_facts)

STATE = """
import operator
from typing import Annotated, TypedDict

from pydantic import BaseModel, Field

class Evidence(BaseModel):
    goal: str
    found: bool
    location: str
    confidence: float = Field(ge=0, le=1)

class Opinion(BaseModel):
    judge: str
    criterion: str
    score: int = Field(ge=1, le=5)
    argument: str
    cited: list[str] = []

class State(TypedDict):
    url: str
    criteria: list[str]
    evidences: Annotated[list[Evidence], operator.add]
    opinions: Annotated[list[Opinion], operator.add]
    errors: Annotated[list[str], operator.add]
    results: list[dict]
"""

TOOLS = """
import subprocess
import tempfile
from contextlib import contextmanager

@contextmanager
def checkout(url):
    if not url.startswith("https://"):
        raise ValueError("not a web address")
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(["git", "clone", url, folder], capture_output=True, timeout=60)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        yield folder
"""

DETECTIVES = """
from pathlib import Path

from app.state import Evidence
from app.tools import checkout

def read_code(state):
    try:
        with checkout(state["url"]) as folder:
            files = list(Path(folder).rglob("*.py"))
    except Exception as error:
        return {"errors": [str(error)]}
    return {"evidences": [Evidence(goal="code", found=bool(files), location=".", confidence=1)]}

def read_report(state):
    text = Path("report.md").read_text()
    return {"evidences": [Evidence(goal="report", found="graph" in text, location="report.md", confidence=1)]}

def gather(state):
    return {}
"""

PROMPTS = """
CRITIC = (
    "You doubt everything that you are told. Hunt for each flaw, shortcut and unproven boast in this work, and name "
    "the missing piece bluntly. Promises mean nothing to you without proof on the page. Where a required part is "
    "absent or only pretended, give a score of 1 and do not soften it."
)
ADVOCATE = (
    "Speak for the student. Reward effort and sound intent, even where bugs remain, since a thoughtful design that "
    "stumbles still shows real understanding. Point out clever workarounds that a hasty reader would overlook. When "
    "the idea is right but unfinished, award at least 3 points for it."
)
ENGINEER = (
    "Imagine inheriting this repository on Monday morning. Ask whether it runs, whether a colleague could maintain "
    "it, and how much debt comes along. Ignore both charm and blame, and stay with what can be measured. Rate it 5 "
    "only if your team could ship it unchanged today."
)
"""

JUDGES_HEAD = """
from langchain_openai import ChatOpenAI

from app.prompts import ADVOCATE, CRITIC, ENGINEER
from app.state import Opinion

llm = ChatOpenAI()
"""

ASK = """
def ask(messages):
    for attempt in range(3):
        try:
            return llm.with_structured_output(Opinion).invoke(messages)
        except ValueError:
            continue
    return None
"""

JUDGES_TAIL = """
def opine(state, persona):
    opinions = []
    for criterion in state["criteria"]:
        opinions.append(ask([("system", persona), ("user", f"Weigh {criterion} by {state['evidences']}")]))
    return {"opinions": opinions}

def first(state):
    return opine(state, CRITIC)

def second(state):
    return opine(state, ADVOCATE)

def third(state):
    return opine(state, ENGINEER)
"""

SETTLE = """
def settle(opinions, evidences):
    scores = [one.score for one in opinions]
    lead = next(one for one in opinions if one.judge == "TechLead")
    final = (sum(scores) + 2 * lead.score) / (len(scores) + 2)
    if max(scores) - min(scores) > 2:
        final = sorted(scores)[1]
    if not any(item.found for item in evidences):
        final = min(final, 2)
    if any(item.goal == "unsafe call" and item.found for item in evidences):
        final = min(final, 3)
    return round(final)
"""

JUSTICE_TAIL = """
def decide(state):
    results = []
    for criterion in state["criteria"]:
        opinions = [one for one in state["opinions"] if one.criterion == criterion]
        results.append({"criterion": criterion, "final_score": settle(opinions, state["evidences"])})
    with open("verdict.md", "w") as page:
        page.write("# Verdict\\n" + "\\n".join(f"## {one['criterion']}: {one['final_score']}" for one in results))
    return {"results": results}
"""

GRAPH_HEAD = """
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send

from app.detectives import gather, read_code, read_report
from app.judges import first, second, third
from app.justice import decide
from app.state import State

builder = StateGraph(State)
"""

NODES = """
builder.add_node("a", read_code)
builder.add_node("b", read_report)
builder.add_node("c", gather)
builder.add_node("x", first)
builder.add_node("y", second)
builder.add_node("z", third)
builder.add_node("w", decide)
"""

FIRST_STAGE = """
builder.add_edge(START, "a")
builder.add_edge(START, "b")
builder.add_edge(["a", "b"], "c")
"""

SECOND_STAGE = """
builder.add_conditional_edges("c", lambda state: END if state["errors"] else ["x", "y", "z"])
"""

LAST_STAGE = """
builder.add_edge(["x", "y", "z"], "w")
builder.add_edge("w", END)
"""

MAIN = """
import sys

from app.graph import builder

if __name__ == "__main__":
    builder.compile().invoke({"url": sys.argv[1]})
"""

PARTS = {
    "app/state.py": {"state": STATE},
    "app/tools.py": {"tools": TOOLS},
    "app/detectives.py": {"detectives": DETECTIVES},
    "app/prompts.py": {"prompts": PROMPTS},
    "app/judges.py": {"judges_head": JUDGES_HEAD, "ask": ASK, "judges": JUDGES_TAIL},
    "app/justice.py": {"settle": SETTLE, "justice": JUSTICE_TAIL},
    "app/graph.py": {
        "graph_head": GRAPH_HEAD,
        "nodes": NODES,
        "first_stage": FIRST_STAGE,
        "second_stage": SECOND_STAGE,
        "last_stage": LAST_STAGE,
    },
    "main.py": {"main": MAIN},
}
FLAWS = ("tools.shell_execution", "security.chmod_777")


def auditor_files(files=None, **changes):
    """The sound auditor. A change gives a part's new text, or a pair of old and new text within it."""
    assert set(changes) <= {name for parts in PARTS.values() for name in parts}
    written = {
        path: "\n".join(_changed(text, changes.get(name, text)) for name, text in parts.items())
        for path, parts in PARTS.items()
    }
    return written | (files or {})


def _changed(text, change):
    if isinstance(change, str):
        return dedent(change)
    old, new = change
    assert old in text
    return text.replace(old, new)


def finding(fact, files, **fields):
    return next(probe for probe in PROBES if probe.id == fact).find(casefile_of(files, **fields))


def facts(files, **fields):
    case = casefile_of(files, **fields)
    return {probe.id: probe.find(case).found for probe in PROBES}


def cases(table):
    """Parametrize a test by a table of `{fact: {answer: {name: changes to the sound auditor}}}`."""
    rows = [
        pytest.param(fact, answer, changes, id=f"{fact} {answer}: {name}")
        for fact, answers in table.items()
        for answer, variants in answers.items()
        for name, changes in variants.items()
    ]
    return pytest.mark.parametrize(("fact", "answer", "changes"), rows)


def assert_answer(fact, answer, changes):
    found = finding(fact, auditor_files(**changes))
    assert found.found is answer, found.rationale
