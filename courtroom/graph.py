"""The one graph behind the dashboard, the command and the class run."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send

from courtroom.bench.protocol import JudicialTask
from courtroom.detectives.catalog import probes_for
from courtroom.detectives.investigation import aggregate, investigate, missing_artefact
from courtroom.detectives.probe import Casefile
from courtroom.record import Audit, Detective, Evidence, Vote
from courtroom.sitting import Sitting, render_verdict
from courtroom.tracing import tracing

GATES: dict[str, Detective] = {
    "repo_gate": "repo_investigator",
    "doc_gate": "doc_analyst",
    "vision_gate": "vision_inspector",
}


class State(TypedDict, total=False):
    case: Casefile
    evidence: Annotated[list[Evidence], operator.add]
    opinions: Annotated[list[Vote], operator.add]
    audit: Audit


def entry(state: State, runtime: Runtime[Sitting]) -> State:
    sitting = runtime.context
    submission = sitting.submission
    sitting.begin("investigating")
    return {
        "case": Casefile(submission, sitting.remembering(sitting.bench.ask), sitting.remembering(sitting.bench.look))
    }


def detective_node(detective: Detective) -> Callable[..., State]:
    def gather(state: State, runtime: Runtime[Sitting]) -> State:
        runtime.context.heed_stop()
        probes = [probe for probe in probes_for(runtime.context.rubric) if probe.detective == detective]
        return {"evidence": investigate(state["case"], probes)}

    return gather


def evidence_aggregator(state: State, runtime: Runtime[Sitting]) -> State:
    sitting, case = runtime.context, state["case"]
    sitting.heed_stop()
    added, notices = aggregate(case, sitting.rubric, state["evidence"])
    sitting.save_findings([*state["evidence"], *added], [*case.submission.notices, *notices])
    sitting.begin("judging")
    return {"evidence": added}


def to_judges(state: State, runtime: Runtime[Sitting]) -> str | list[Send]:
    submission = state["case"].submission
    if not submission.sizes and not submission.report:
        return END
    tasks = runtime.context.tasks(submission.filing, state["evidence"])
    runtime.context.order.fix(tasks)
    # With no task, the verdict still has to say what waits for the instructor.
    return [Send("evaluate_criterion", task) for task in tasks] or "chief_justice"


def evaluate_criterion(state: JudicialTask, runtime: Runtime[Sitting]) -> State:
    return {"opinions": [runtime.context.vote(state)]}


def chief_justice(state: State, runtime: Runtime[Sitting]) -> State:
    runtime.context.begin("ruling")
    return {"audit": render_verdict(runtime.context.store, runtime.context.hearing_id)}


def _gate_router(detective: Detective) -> Callable[[State], str]:
    return lambda state: "evidence_aggregator" if missing_artefact(detective, state["case"].submission) else detective


@cache
def court() -> CompiledStateGraph[State, Sitting, Any, Any]:
    graph = StateGraph(State, context_schema=Sitting)
    graph.add_node(entry)
    graph.add_node(evidence_aggregator, defer=True)  # Once, however unequal the branches.
    graph.add_node(evaluate_criterion, input_schema=JudicialTask)
    graph.add_node(chief_justice)

    graph.add_edge(START, "entry")
    for gate, detective in GATES.items():
        graph.add_node(gate, lambda state: {})
        graph.add_node(detective, detective_node(detective))
        graph.add_edge("entry", gate)
        graph.add_conditional_edges(gate, _gate_router(detective), [detective, "evidence_aggregator"])
        graph.add_edge(detective, "evidence_aggregator")
    graph.add_conditional_edges("evidence_aggregator", to_judges, ["evaluate_criterion", "chief_justice", END])
    graph.add_edge("evaluate_criterion", "chief_justice")
    graph.add_edge("chief_justice", END)
    return graph.compile()


def run(sitting: Sitting) -> Audit | None:
    """The verdict, or None if there was nothing to judge."""
    threads = max(len(GATES), sitting.bench.concurrency)
    with tracing():
        final = court().invoke({}, {"max_concurrency": threads}, context=sitting)
    audit: Audit | None = final.get("audit")
    return audit
