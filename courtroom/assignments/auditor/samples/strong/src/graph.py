"""Two fan-outs, two fan-ins, and a way out when there is nothing to judge."""

from langgraph.graph import END, START, StateGraph
from src.nodes.aggregator import evidence_aggregator, report_failure
from src.nodes.detectives import doc_analyst, repo_investigator, vision_inspector
from src.nodes.judges import defense, prosecutor, tech_lead
from src.nodes.justice import chief_justice
from src.state import AgentState

DETECTIVES = ["repo_investigator", "doc_analyst", "vision_inspector"]
JUDGES = ["prosecutor", "defense", "tech_lead"]


def route_after_evidence(state: AgentState) -> list[str]:
    if state.get("errors") and not state.get("repo_files"):
        return ["report_failure"]
    return JUDGES


def build_graph():
    builder = StateGraph(AgentState)
    builder.add_node("repo_investigator", repo_investigator)
    builder.add_node("doc_analyst", doc_analyst)
    builder.add_node("vision_inspector", vision_inspector)
    builder.add_node("evidence_aggregator", evidence_aggregator)
    builder.add_node("report_failure", report_failure)
    builder.add_node("prosecutor", prosecutor)
    builder.add_node("defense", defense)
    builder.add_node("tech_lead", tech_lead)
    builder.add_node("chief_justice", chief_justice)

    for detective in DETECTIVES:
        builder.add_edge(START, detective)
    builder.add_edge(DETECTIVES, "evidence_aggregator")
    builder.add_conditional_edges("evidence_aggregator", route_after_evidence, [*JUDGES, "report_failure"])
    builder.add_edge(JUDGES, "chief_justice")
    builder.add_edge("chief_justice", END)
    builder.add_edge("report_failure", END)
    return builder.compile()
