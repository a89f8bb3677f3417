import operator
from typing import Annotated, TypedDict

from pydantic import BaseModel


class Evidence(BaseModel):
    goal: str
    found: bool
    location: str
    confidence: float


class JudicialOpinion(BaseModel):
    judge: str
    score: int
    argument: str


def keep_latest(current, update):
    # stops the InvalidUpdateError
    return update


class AgentState(TypedDict):
    repo_url: str
    pdf_path: str
    evidences: Annotated[list[Evidence], keep_latest]
    opinions: Annotated[list[JudicialOpinion], operator.add]
    final_report: str
