"""Judges' tasks made in memory, and a bench to hear them."""

from courtroom.bench.choice import choose_bench, open_bench
from courtroom.bench.protocol import JudicialTask
from tests.support import court


def bench_of(server, stop=None, **models):
    return open_bench(choose_bench(server.kind, **models), stop)


def fact(evidence_id, found, **fields):
    """One whose words follow from its id, so that arguments can be read."""
    subject = evidence_id.rpartition(".")[2].replace("_", " ")
    state = {True: "is there", False: "is missing", None: "could not be read"}[found]
    defaults = {
        "goal": f"The work has its {subject}.",
        "rationale": f"The {subject} {state}.",
        "remediation": f"Add the {subject}.",
    }
    return court.fact(evidence_id, found, **defaults | fields)


def task_of(*facts, judge="Prosecutor", **criterion):
    """Each fact is a check, unless `checks` is given."""
    facts = facts or (fact("graph.fan_out", True), fact("graph.join", False))
    defaults = {"id": "graph", "name": "Graph", "checks": [one.evidence_id for one in facts]}
    return JudicialTask(judge, court.criterion(**defaults | criterion), facts)
