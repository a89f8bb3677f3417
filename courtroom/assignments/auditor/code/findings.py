"""What all code probes have in common: starter code earns nothing, and what could not be read is never "absent"."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.analysis.program import layout_of, unparsed_files
from courtroom.analysis.program.source import Site
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.roles import has_telling_name
from courtroom.detectives.probe import GUESS, SURE, Finding, Probe, probe

Find = Callable[[Casefile], Finding]
Hidden = Callable[[Casefile], Iterable[str]]


def yes(rationale: str, site: Site, confidence: float = SURE) -> Finding:
    return Finding(True, rationale, site.excerpt, confidence)


def no(rationale: str, site: Site | None = None, confidence: float = SURE) -> Finding:
    return Finding(False, rationale, site.excerpt if site else Excerpt(), confidence)


def code_probe(id: str, goal: str, remediation: str, hidden_by: Hidden) -> Callable[[Find], Probe]:
    """A probe of something to the student's credit. `hidden_by` gives the unreadable files that may hold it."""

    def make(find: Find) -> Probe:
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


def undetermined(case: Casefile, paths: Iterable[str]) -> Finding | None:
    path = next(iter(paths), None)
    if path is None:
        return None
    reason = unparsed_files(case).get(path)
    if reason is None:
        return Finding(None, f"This may rest on code in {path} that could not be followed.", Excerpt(path))
    return Finding(None, f"This may rest on {path}, which could not be read: {reason}.", Excerpt(path))


def unread_mentioning(case: Casefile, pattern: str) -> list[str]:
    """The unreadable files that may be part of the program, and whose text matches or is not available."""
    system, texts = auditor(case), case.submission.texts
    imported = {source.path for source in system.program.sources}
    return [
        path
        for path in unparsed_files(case)
        if (path not in texts or re.search(pattern, texts[path]))
        and (system.graph is None or path in imported or path in layout_of(case).scripts)
    ]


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
