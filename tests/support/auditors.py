"""Small programs for a report to be true or false about."""

from tests.support.documents import edges_of

_HEAD = """\
import operator
from typing import Annotated, TypedDict

from langchain_ollama import ChatOllama
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

class Evidence(BaseModel):
    found: bool
    location: str

class JudicialOpinion(BaseModel):
    score: int
    argument: str

class AgentState(TypedDict):
    evidences: Annotated[list[Evidence], operator.add]
    opinions: Annotated[list[JudicialOpinion], operator.add]
    verdict: float

model = ChatOllama(model="any").with_structured_output(JudicialOpinion)

def RepoInvestigator(state):
    return {"evidences": [Evidence(found=True, location="repo")]}

def DocAnalyst(state):
    return {"evidences": [Evidence(found=True, location="report")]}

def VisionInspector(state):
    return {"evidences": [Evidence(found=True, location="figure")]}

def Aggregator(state):
    return {}

def Prosecutor(state):
    return {"opinions": [model.invoke("You are the Prosecutor. Trust no one. Hunt for flaws and risks, and be harsh.")]}

def Defense(state):
    return {"opinions": [model.invoke("You are the Defense. Reward effort and intent, and give generous credit.")]}

def TechLead(state):
    return {"opinions": [model.invoke("You are the Tech Lead. Ask only whether it works and can be maintained.")]}

def ChiefJustice(state):
    return {"verdict": sum(opinion.score for opinion in state["opinions"]) / 3}

builder = StateGraph(AgentState)
"""


def auditor(steps):
    """The files of a program whose graph runs these steps."""
    nodes = [f'builder.add_node("{name}", {name})' for step in steps[1:] for name in step]
    edges = [f'builder.add_edge("{a}", "{b}")'.replace('"START"', "START") for a, b in edges_of(steps)]
    ending = [f'builder.add_edge("{steps[-1][0]}", END)', "builder.compile().invoke({})"]
    return {"src/graph.py": _HEAD + "\n".join([*nodes, *edges, *ending]), "pyproject.toml": "[project]"}
