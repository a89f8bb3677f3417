"""Which nodes are detectives, judges and the chief justice: by what they do first, and by their names second."""

import re

from courtroom.analysis.program.values import function_of
from courtroom.assignments.auditor.code.digraph import Graph, Node
from courtroom.assignments.auditor.code.schemas import EVIDENCE, OPINIONS
from courtroom.assignments.auditor.code.scoring import Scoring
from courtroom.assignments.auditor.vocabulary import DETECTIVE_NAME, JUDGE_NAME, JUSTICE_NAME, PLUMBING_NAME
from courtroom.records.exhibit import Role

_RENDERS = re.compile(r"render|writ|save|export|output|print|report")
_SETS_UP = re.compile(r"clon|fetch|checkout|download|config|validat|load")


def assign_roles(graph: Graph) -> None:
    for node in graph.nodes.values():
        node.role = role_by_itself(node)
    _demote_joins(graph, "detective")
    _demote_joins(graph, "judge")
    _demote_set_up(graph)
    judges = [node.name for node in graph.nodes.values() if node.role == "judge"]
    for node in graph.nodes.values():
        if node.role == "detective" and any(node.name in graph.later[judge] for judge in judges):
            node.role = "other"


def _names(node: Node) -> str:
    """The node's name in snake case. Where that says nothing, its function's."""
    function = function_of(node.registration.action)
    name, title = (
        re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]", "_", text).lower()
        for text in (node.name.rpartition("/")[2], function.title if function else "")
    )
    return name if _is_telling(name) else title


def has_telling_name(node: Node) -> bool:
    return _is_telling(_names(node))


def _is_telling(name: str) -> bool:
    return any(pattern.search(name) for pattern in (DETECTIVE_NAME, JUDGE_NAME, JUSTICE_NAME, PLUMBING_NAME))


def is_named_as(node: Node, role: Role) -> bool:
    return _by_name(_names(node)) == role


def role_by_itself(node: Node) -> Role:
    name = _names(node)
    if node.is_missing:
        return "other"
    if node.is_unread:
        return _by_name(name)
    if _is_justice(node, name):
        return "justice"
    if _is_judge(node, name):
        return "judge"
    return "detective" if _is_detective(node, name) else _by_name(name) if node.unread else "other"


def _by_name(name: str) -> Role:
    if JUSTICE_NAME.search(name):
        return "justice"
    if PLUMBING_NAME.search(name):
        return "other"
    return "judge" if JUDGE_NAME.search(name) else "detective" if DETECTIVE_NAME.search(name) else "other"


def _is_justice(node: Node, name: str) -> bool:
    run = node.runs[0]
    reads_opinions = any(map(OPINIONS.search, run.reads))
    if not reads_opinions and (run.fills(EVIDENCE) or run.investigates or _by_name(name) == "detective"):
        return False
    if JUSTICE_NAME.search(name) and reads_opinions and (run.score_reads or run.model_calls):
        return True
    if _RENDERS.search(name) and not JUSTICE_NAME.search(name) and not reads_opinions:
        return False
    if not run.score_reads or (run.makes_opinion and run.model_calls and run.fills(OPINIONS)):
        return False
    return bool(Scoring(run).computed) and not JUDGE_NAME.search(name)


def _is_judge(node: Node, name: str) -> bool:
    run = node.runs[0]
    if not run.fills(OPINIONS) and (run.fills(EVIDENCE) or _by_name(name) == "detective"):
        return False
    if run.model_calls or run.unknown_askings:
        is_named = bool(JUDGE_NAME.search(name) and run.writes)
        return run.makes_opinion or (not run.makes_evidence and (is_named or run.fills(OPINIONS)))
    return run.makes_opinion and not PLUMBING_NAME.search(name)


def _is_detective(node: Node, name: str) -> bool:
    run = node.runs[0]
    is_named = _by_name(name) == "detective"
    gives_evidence = run.makes_evidence or run.fills(EVIDENCE)
    if run.investigates or run.model_calls:
        return gives_evidence or (is_named and bool(run.writes or run.output[1:]))
    if PLUMBING_NAME.search(name):
        return False
    return gives_evidence and (is_named or not any(map(EVIDENCE.search, run.reads)))


def _demote_set_up(graph: Graph) -> None:
    """A node that clones or checks the input ahead of all the detectives is not one, even if it notes how that went."""
    detectives = {node.name for node in graph.nodes.values() if node.role == "detective"}
    for name in detectives if len(detectives) > 2 else ():
        node = graph.nodes[name]
        is_set_up = _SETS_UP.search(_names(node)) or not is_named_as(node, "detective")
        if is_set_up and detectives - {name} <= graph.later[name]:
            node.role = "other"


def _demote_joins(graph: Graph, role: Role) -> None:
    """A node that gathers several of a role, and looks at their work, is their aggregator even if it adds to it."""
    reads, own_names = (EVIDENCE, DETECTIVE_NAME) if role == "detective" else (OPINIONS, JUDGE_NAME)
    peers = [node for node in graph.nodes.values() if node.role == role]
    for node in peers:
        name = _names(node)
        earlier = [other for other in peers if node.name in graph.later[other.name]]
        is_last = not any(other.name in graph.later[node.name] for other in peers)
        gathers = len(graph.predecessors(node.name)) > 1 or not own_names.search(name)
        looks_back = any(map(reads.search, node.runs[0].reads)) or bool(node.runs[0].score_reads)
        only_notes = not (node.runs[0].investigates or node.runs[0].model_calls or own_names.search(name))
        is_join = len(earlier) > 1 and is_last and gathers and (looks_back or only_notes)
        if is_join or (earlier and PLUMBING_NAME.search(name)):
            node.role = "other"
