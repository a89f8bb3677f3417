from langgraph.graph import END, START, StateGraph
from src.nodes.detectives import doc_analyst, evidence_aggregator, repo_investigator
from src.nodes.judges import defense, prosecutor, tech_lead
from src.nodes.justice import chief_justice
from src.state import AgentState

graph = StateGraph(AgentState)
graph.add_node("repo_investigator", repo_investigator)
graph.add_node("doc_analyst", doc_analyst)
graph.add_node("evidence_aggregator", evidence_aggregator)
graph.add_node("prosecutor", prosecutor)
graph.add_node("defense", defense)
graph.add_node("tech_lead", tech_lead)
graph.add_node("chief_justice", chief_justice)

graph.add_edge(START, "repo_investigator")
graph.add_edge(START, "doc_analyst")
graph.add_edge("repo_investigator", "evidence_aggregator")
graph.add_edge("doc_analyst", "evidence_aggregator")
# one judge at a time, I kept hitting the rate limit
graph.add_edge("evidence_aggregator", "prosecutor")
graph.add_edge("prosecutor", "defense")
graph.add_edge("defense", "tech_lead")
graph.add_edge("tech_lead", "chief_justice")
graph.add_edge("chief_justice", END)

app = graph.compile()
