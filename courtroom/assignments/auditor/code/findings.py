"""What all code probes have in common: starter code earns nothing, and what could not be read is never "absent"."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps

from courtroom.analysis.casefile import Casefile, shared
from courtroom.assignments.auditor.code.auditor import auditor, auditor_reach
from courtroom.assignments.auditor.code.roles import has_telling_name
from courtroom.detectives.code_findings import undetermined
from courtroom.detectives.probe import GUESS, Finding, Probe, probe

Find = Callable[[Casefile], Finding]
Hidden = Callable[[Casefile], Iterable[str]]


def code_probe(id: str, goal: str, remediation: str, hidden_by: Hidden) -> Callable[[Find], Probe]:
    """A probe of something to the student's credit. `hidden_by` gives the unreadable files that may hold it."""

    def make(find: Find) -> Probe:
        @shared  # The report's claims are held against the same finding.
        @wraps(find)
        def with_care(case: Casefile) -> Finding:
            finding = find(case)
            path = finding.excerpt.location.rpartition(":")[0]
            if finding.found and path in case.submission.starter:
                return replace(finding, found=False, rationale=f"Only the unchanged starter file {path} does this.")
            if finding.found is not False:
                return finding
            graph = auditor(case).graph
            if graph and graph.is_vague:
                finding = replace(finding, confidence=min(finding.confidence, GUESS))
            return undetermined(case, hidden_by(case)) or finding

        return probe(id, goal, remediation)(with_care)

    return make


def unread_mentioning(case: Casefile, pattern: str) -> list[str]:
    return auditor_reach(case).unread_mentioning(case, pattern)


def hides_graph(case: Casefile) -> list[str]:
    """What hides the graph, part of its wiring, or the role of a node."""
    system = auditor(case)
    if system.graph is None:
        return system.program.unfinished + unread_mentioning(case, r"StateGraph\s*\(|\.add_(node|edge)\s*\(")
    unknown = (node for node in system.graph.nodes.values() if node.is_unread and not has_telling_name(node))
    return system.program.unfinished + system.graph.unread + [path for node in unknown for path in node.unread]


def hides_role(*roles: str) -> Hidden:
    def hidden(case: Casefile) -> list[str]:
        graph = auditor(case).graph
        nodes = [node for node in graph.nodes.values() if node.role in roles] if graph else []
        return hides_graph(case) + [path for node in nodes for path in node.unread]

    return hidden
