"""The one graph behind the dashboard, the command and the class run."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send

from courtroom.analysis.casefile import Casefile
from courtroom.bench.protocol import JudicialTask
from courtroom.bench.tracing import tracing
from courtroom.detectives.facts import probes_for
from courtroom.detectives.investigation import aggregate, investigate, missing_artefact
from courtroom.detectives.reading.detective import read_work
from courtroom.hearing.run import HearingRun, rule_on
from courtroom.records.verdict import Detective, Evidence, Verdict, Vote
from courtroom.store.summaries import Findings

GATES: dict[str, Detective] = {
    "repo_gate": "repo_investigator",
    "doc_gate": "doc_analyst",
    "vision_gate": "vision_inspector",
}


class State(TypedDict, total=False):
    case: Casefile
    evidence: Annotated[list[Evidence], operator.add]
    findings: Findings  # All the evidence, once the aggregator has completed it.
    opinions: Annotated[list[Vote], operator.add]
    verdict: Verdict


def entry(state: State, runtime: Runtime[HearingRun]) -> State:
    run = runtime.context
    submission = run.submission
    run.begin("investigating")
    return {"case": Casefile(submission, look=run.remembering(run.bench.look))}


def detective_node(detective: Detective) -> Callable[..., State]:
    def gather(state: State, runtime: Runtime[HearingRun]) -> State:
        runtime.context.heed_stop()
        probes = [probe for probe in probes_for(runtime.context.rubric) if probe.detective == detective]
        return {"evidence": investigate(state["case"], probes)}

    return gather


def evidence_aggregator(state: State, runtime: Runtime[HearingRun]) -> State:
    run, case = runtime.context, state["case"]
    run.heed_stop()
    added, notices = aggregate(case, run.rubric, state["evidence"])
    evidence = [*state["evidence"], *added]
    if run.bench.ask:
        evidence, unread = read_work(run.with_model(case), run.rubric, evidence)
        notices += unread
    findings = run.save_findings(evidence, [*case.submission.notices, *notices])
    run.begin("judging")
    return {"findings": findings}


def to_judges(state: State, runtime: Runtime[HearingRun]) -> str | list[Send]:
    submission = state["case"].submission
    if not submission.sizes and not submission.report:
        return END
    tasks = runtime.context.tasks(submission.filing, state["findings"].evidence)
    runtime.context.order.fix(tasks)
    # With no task, the verdict still has to say what waits for the instructor.
    return [Send("evaluate_criterion", task) for task in tasks] or "chief_justice"


def evaluate_criterion(state: JudicialTask, runtime: Runtime[HearingRun]) -> State:
    return {"opinions": [runtime.context.vote(state)]}


def chief_justice(state: State, runtime: Runtime[HearingRun]) -> State:
    run = runtime.context
    run.begin("ruling")
    return {"verdict": rule_on(run.store, run.hearing_id, state["findings"], state["opinions"])}


def _gate_router(detective: Detective) -> Callable[[State], str]:
    return lambda state: "evidence_aggregator" if missing_artefact(detective, state["case"].submission) else detective


@cache
def court() -> CompiledStateGraph[State, HearingRun, Any, Any]:
    graph = StateGraph(State, context_schema=HearingRun)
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


def hear(run: HearingRun) -> Verdict | None:
    """The verdict, or None if there was nothing to judge."""
    threads = max(len(GATES), run.bench.concurrency)
    with tracing():
        final = court().invoke({}, {"max_concurrency": threads}, context=run)
    verdict: Verdict | None = final.get("verdict")
    return verdict
