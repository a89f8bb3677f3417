"""The records that pass between the nodes."""

from typing import Literal

from pydantic import BaseModel, Field


class Evidence(BaseModel):
    id: str
    criterion_id: str
    goal: str
    found: bool
    content: str = ""
    location: str
    rationale: str
    confidence: float = Field(ge=0.0, le=1.0)


class JudicialOpinion(BaseModel):
    judge: Literal["Prosecutor", "Defense", "TechLead"]
    criterion_id: str
    argument: str = Field(min_length=20)
    cited_evidence: list[str]
    score: int = Field(ge=1, le=5)


class CriterionResult(BaseModel):
    name: str
    final_score: int | None = Field(ge=1, le=5)
    opinions: list[JudicialOpinion]
    rules_applied: list[str] = []
    dissent: str | None = None
