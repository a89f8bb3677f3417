"""Where the detectives join, and the report is checked against the code."""

from src.nodes.detectives import observed
from src.state import AgentState


def evidence_aggregator(state: AgentState) -> dict:
    if "repo_files" not in state:
        return {}
    missing = [path for path in state.get("claimed_paths", []) if path not in state["repo_files"]]
    evidence = observed("report.missing_paths", "The report names files that do not exist", missing, "the report")
    return {"evidences": {"cross_check": [evidence]}}


def report_failure(state: AgentState) -> dict:
    causes = "\n".join(f"- {error}" for error in state.get("errors", []))
    return {"final_report": f"# No verdict\n\n{causes}\n"}
