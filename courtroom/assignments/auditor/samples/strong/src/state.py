"""The graph's shared state. Every key that parallel nodes write has a reducer."""

import operator
from typing import Annotated, TypedDict

from src.models import CriterionResult, Evidence, JudicialOpinion


class AgentState(TypedDict, total=False):
    repo_url: str
    pdf_path: str
    criteria: list[dict]
    repo_files: list[str]
    claimed_paths: list[str]
    evidences: Annotated[dict[str, list[Evidence]], operator.ior]
    opinions: Annotated[list[JudicialOpinion], operator.add]
    errors: Annotated[list[str], operator.add]
    results: list[CriterionResult]
    final_report: str


def all_evidence(state: AgentState) -> list[Evidence]:
    return [item for items in state.get("evidences", {}).values() for item in items]
