"""Met checks with less behind them than they are there for."""

import re
from itertools import permutations

from tree_sitter import Node

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program.flow import calls_among, origins, strings_among
from courtroom.analysis.program.source import children
from courtroom.analysis.program.values import NONE, Class, Function, Value, function_of
from courtroom.analysis.prose.padding import is_word_salad, padding_in
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.behaviour import Behaviour, state_field
from courtroom.assignments.auditor.code.judges import asking_judges
from courtroom.assignments.auditor.code.orchestration import detectives_in_step
from courtroom.assignments.auditor.code.prompts import personas
from courtroom.assignments.auditor.code.schemas import EVIDENCE, OPINIONS, reducer_of
from courtroom.assignments.auditor.code.state import state_class
from courtroom.assignments.auditor.code.url_check import url_checks
from courtroom.assignments.auditor.diagram.flow import members_named, part_of
from courtroom.assignments.auditor.diagram.survey import diagrams_of
from courtroom.assignments.auditor.history import opening_upload
from courtroom.assignments.auditor.report.accuracy import thorough
from courtroom.detectives.challenge import Remark, challenge
from courtroom.detectives.probe import listed
from courtroom.intake.report.child.stages import letters_of
from courtroom.records.verdict import Evidence

_SCHEME_OR_HOST = re.compile(r"http|git(hub|lab|@)|scheme|netloc|hostname")
_COMBINING = ("call", "binary_operator", "augmented_assignment", "list_splat", "dictionary_splat", "subscript")
_FEWEST_LINES = 80  # Of a whole auditor. The smallest real ones have several hundred.
_UNDRAWN_SHARE = 1 / 6


@challenge("hollow", "graph.detectives_parallel", "judges.see_evidence", found=True)
def constant_detectives(case: Casefile, fact: Evidence) -> Remark | None:
    """The judges ask a model, and most detectives hand them the same evidence whatever they are given."""
    detectives = auditor(case).nodes("detective")
    constant = [node for node in detectives if not node.unread and node.runs and all(map(_is_constant, node.runs))]
    if 2 * len(constant) <= len(detectives) or not asking_judges(case):
        return None
    names = listed(node.name for node in constant)
    return Remark(f"The evidence of {names} is the same whatever they are given.", constant[0].site.location)


def _is_constant(run: Behaviour) -> bool:
    """Nothing that it hands on comes from a library's answer."""
    sources = origins(run.trace.result, *run.writes.values(), control=True)
    asked = [call for call in calls_among(sources) if not isinstance(call.callee, Class | Function)]
    return all(call.method == "get" and state_field(call) for call in asked) and not run.trace.blind


@challenge("hollow", "judges.distinct_personas", "judges.substantial_personas", found=True)
def nonsense_prompts(case: Casefile, fact: Evidence) -> Remark | None:
    """A persona repeats the same words, or all three are words that make no sentences."""
    panel = personas(case)
    for persona in panel:
        if sign := padding_in(persona.text):
            return Remark(f"The prompt of {persona.name} {sign}.", persona.site.location)
    if all(is_word_salad(persona.text) for persona in panel):
        return Remark("The judges' prompts are strings of words that make no sentences.", panel[0].site.location)
    return None


@challenge("hollow", "graph.judges_parallel", "justice.deterministic", found=True)
def too_small_to_work(case: Casefile, fact: Evidence) -> Remark | None:
    """Detectives, judges that ask a model and a chief justice come to under 80 lines in all."""
    system = auditor(case)
    lines = sum(bool(line.strip()) for source in system.program.sources for line in source.text.split("\n"))
    if lines >= _FEWEST_LINES or not (system.nodes("detective") and asking_judges(case) and system.nodes("justice")):
        return None
    return Remark(f"The detectives, judges and chief justice come to {lines} lines in all.", fact.location)


@challenge("nominal", "state.reducers", found=True)
def reducer_merges_nothing(case: Casefile, fact: Evidence) -> Remark | None:
    """The reducer of the evidence or the opinions only picks one of its two arguments."""
    state = state_class(case)
    for field in state.fields.values() if state else ():
        reducer = function_of(reducer_of(field) or NONE)
        is_gathered = EVIDENCE.search(field.name) or OPINIONS.search(field.name)
        if reducer and is_gathered and not _combines(reducer.definition.node.child_by_field_name("body")):
            text = f"The reducer of `{field.name}` keeps one node's result and drops the other's, without an error."
            return Remark(text, reducer.definition.location)
    return None


def _combines(code: Node | None) -> bool:
    return code is not None and (code.type in _COMBINING or any(map(_combines, children(code))))


@challenge("thin", "state.partial_updates", found=True)
def hands_back_what_it_was_given(case: Casefile, fact: Evidence) -> Remark | None:
    """Some node returns the whole state, or all of a reducer's field, which is then merged with itself."""
    state = state_class(case)
    reduced = {name for name, field in state.fields.items() if reducer_of(field)} if state else set()
    for node in auditor(case).nodes("detective", "judge", "justice", "other") if reduced else ():
        for run in node.runs:
            whole = [key for key, value in run.returned if key in reduced and _is_field(value, key)]
            if whole or run.returns_whole_state:
                what = whole[0] if whole else "the state"
                return Remark(f"The node `{node.name}` returns all of {what}, and not its changes.", node.site.location)
    return None


def _is_field(value: Value, key: str) -> bool:
    return any(state_field(one) == key and one.parts[0].op == "input" for one in value.options)


@challenge("nominal", "graph.evidence_fan_in", found=True)
def join_runs_twice(case: Casefile, fact: Evidence) -> Remark | None:
    """Two detectives reach their join in different steps, and it does not wait for the later one."""
    graph = auditor(case).graph
    if graph is None:
        return None
    names, steps = {node.name for node in graph.with_role("detective")}, graph.steps
    # An edge from a list of nodes waits for them all, and so does a deferred node.
    edges = [edge for edge in graph.edges if edge.source in names and "[" not in edge.site.code]
    for early, late in permutations(edges, 2):
        join = graph.nodes.get(early.target)
        if join is None or join.role != "other" or "defer" in join.registration.site.code:
            continue
        if late.target == join.name and steps[early.source] < steps[late.source]:
            text = f"The node `{join.name}` runs after {early.source}, and again after {late.source}."
            return Remark(text, early.site.location)
    return None


@challenge("thin", "tools.url_checked", found=True)
def any_host_passes(case: Casefile, fact: Evidence) -> Remark | None:
    """No test of the URL looks at its scheme or its host."""
    checks = url_checks(case)
    tested = origins(*(check.value for check in checks), control=True)
    if not checks or _SCHEME_OR_HOST.search(" ".join([*strings_among(tested), *(one.key for one in tested)])):
        return None
    return Remark("The check of the URL accepts any scheme and any host.", checks[0].where.location)


@challenge("nominal", "history.bulk_upload", found=False)
def opens_with_an_upload(case: Casefile, fact: Evidence) -> Remark | None:
    """No commit holds half of the code, but the first holds a third."""
    upload = opening_upload.find(case)
    return Remark(upload.rationale, upload.excerpt.location) if upload.found else None


@challenge("nominal", "report.claims_hold", found=True)
def most_claims_go_unchecked(case: Casefile, fact: Evidence) -> Remark | None:
    """A few claims hold, and most of the report could not be held against the code."""
    checked = thorough.find(case)
    return Remark(checked.rationale, checked.excerpt.location) if checked.found is False else None


@challenge("thin", "diagram.matches_code", found=True)
def diagram_differs_in_detail(case: Casefile, fact: Evidence) -> Remark | None:
    """The detectives are drawn abreast and one waits for another, or several nodes are not drawn."""
    graph = auditor(case).graph
    if graph is None:
        return None
    in_step = detectives_in_step.find(case)
    if graph.parallel("detective") and in_step.found is False:
        return Remark(f"The detectives are drawn side by side. {in_step.rationale}", in_step.excerpt.location)
    drawn = _drawn_letters(case)
    undrawn = [name for name in graph.nodes if letters_of(name) not in drawn and not members_named(name)]
    undrawn = [name for name in undrawn if part_of(name) != "justice"]
    if len(undrawn) < max(2, _UNDRAWN_SHARE * len(graph.nodes)):
        return None
    return Remark(f"No label was made out for the nodes {listed(undrawn)}.", fact.location)


@shared
def _drawn_letters(case: Casefile) -> str:
    return " ".join(letters_of(label) for diagram in diagrams_of(case) for label in diagram.labels)
