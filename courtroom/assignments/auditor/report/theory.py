"""Facts about how well the report explains its ideas."""

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.prose.sentences import excerpt_of, sentences_of
from courtroom.analysis.prose.wording import any_of
from courtroom.assignments.auditor.report.concepts import (
    CONCEPTS,
    DIALECTICS,
    FANNING,
    METACOGNITION,
    SYNCHRONISATION,
    Concept,
    treatments_of,
)
from courtroom.assignments.auditor.report.names import real_names
from courtroom.detectives.probe import GUESS, LIKELY, SURE, Finding, Probe, probe
from courtroom.detectives.report_guards import needs_report, reads_english
from courtroom.records.report import Report
from courtroom.text import counted, listed

_FULL_WORDS = 40
_REASON = any_of(r"because so_that in_order_to therefore otherwise the_reason why which_(?:means|prevents|avoids)")
_CHOICE = any_of(
    r"instead_of rather_than trade_offs? alternatives? cho(?:se|ose|sen) decided rejected versus vs "
    r"(?:prefer|favou?r)\w*"
)


def _explained(fact: str, concept: Concept, advice: str) -> Probe:
    def find(case: Casefile, report: Report) -> Finding:
        best = next(iter(treatments_of(case)[concept.name]), None)
        if best and best.explains:
            is_clear = best.is_named and best.shows_mechanism and (best.is_titled or all(best.parts))
            rationale = f"The report names {concept.name}, and says how the system carries it out."
            return Finding(True, rationale, excerpt_of(*best.passage), LIKELY if is_clear else GUESS)
        if report.unread_pages:
            return Finding(None, f"No explanation of {concept.name} was found, but some pages were not read.")
        if best is None or not best.is_named:
            return Finding(
                False,
                f"The report never names {concept.name}.",
                confidence=GUESS if report.is_scanned or best else SURE,
            )
        if not best.words:
            rationale = f"The report has {concept.name} only as a keyword, with no explanation."
            return Finding(False, rationale, excerpt_of(*best.passage), GUESS if report.is_scanned else LIKELY)
        rationale = f"The report mentions {concept.name}, but does not say how the system carries it out."
        return Finding(False, rationale, excerpt_of(*best.passage), GUESS)

    find.__doc__ = (
        f"The report names {concept.name}, and its section or the sentences around it describe the mechanism. "
        "A heading alone, a keyword list or a passing mention is not an explanation."
    )
    guarded = reads_english(trust=True)(needs_report(find))
    return Probe(fact, f"The report explains {concept.name}", advice, guarded, "REPORT", "doc_analyst")


dialectical_synthesis = _explained(
    "report.dialectical_synthesis",
    DIALECTICS,
    "Explain dialectical synthesis by name: how your judges disagree, and how their opinions become one score.",
)
fan_in_fan_out = _explained(
    "report.fan_in_fan_out",
    FANNING,
    "Explain fan-out and fan-in by name: which nodes run in parallel, and which node waits for them.",
)
metacognition = _explained(
    "report.metacognition",
    METACOGNITION,
    "Explain metacognition by name: where the system checks or corrects its own judgement.",
)
state_synchronization = _explained(
    "report.state_synchronization",
    SYNCHRONISATION,
    "Explain state synchronisation by name: how reducers keep parallel nodes from overwriting each other.",
)


@probe(
    "report.grounded",
    "The explanations name real parts of the code",
    "In each explanation, name the nodes, files or reducers that carry the idea out.",
    "REPORT",
    "evidence_aggregator",
)
@reads_english(trust=True)
@needs_report
def grounded(case: Casefile, report: Report) -> Finding:
    """At least half of the concepts that are explained name a node, class, file or reducer that the code has."""
    explained = {name: [one for one in all_ if one.explains] for name, all_ in treatments_of(case).items()}
    explained = {name: treatments for name, treatments in explained.items() if treatments}
    if not explained:
        return Finding(False, "No concept is explained.", confidence=LIKELY)
    tied = [
        best
        for treatments in explained.values()
        if (best := next((one for one in treatments if real_names(case, one.text)), None))
    ]
    tally = f"Of {counted(len(explained), 'explanation')}, {len(tied) or 'none'} named a part of the code"
    if 2 * len(tied) < len(explained):
        passage = next(iter(explained.values()))[0].passage
        return Finding(False, f"{tally}; the check asks for half.", excerpt_of(*passage), GUESS)
    names = listed(real_names(case, tied[0].text)[:3])
    return Finding(True, f"{tally}, such as {names}; the check asks for half.", excerpt_of(*tied[0].passage), LIKELY)


@probe(
    "report.in_depth",
    "At least three concepts are explained at some length",
    "Give each concept a paragraph of its own: what it means, where it happens, and what would go wrong without it.",
    "REPORT",
    "doc_analyst",
)
@reads_english(trust=True)
@needs_report
def in_depth(case: Casefile, report: Report) -> Finding:
    """Three of the four concepts each get 40 words or more of explanation in one place."""
    full = {
        name: treatment
        for name, treatments in treatments_of(case).items()
        if (treatment := next((one for one in treatments if one.explains and one.words >= _FULL_WORDS), None))
    }
    if not full:
        return Finding(False, f"No concept gets {_FULL_WORDS} words of explanation in one place.", confidence=LIKELY)
    brief = listed(concept.name for concept in CONCEPTS if concept.name not in full)
    tally = (
        f"{len(full)} of the 4 concepts in {_FULL_WORDS} words or more{f' (short of that: {brief})' if brief else ''}"
    )
    rationale = f"The report explains {tally}; the check asks for 3."
    return Finding(len(full) >= 3, rationale, excerpt_of(*next(iter(full.values())).passage), LIKELY)


@probe(
    "report.design_reasons",
    "The report gives reasons for its design",
    "For your main design choices, say what the alternative was and why you did not take it.",
    "REPORT",
    "doc_analyst",
)
@reads_english(trust=True)
@needs_report
def design_reasons(case: Casefile, report: Report) -> Finding:
    """At least three sentences give a reason or weigh an alternative."""
    sentences = [one for one in sentences_of(case) if not one.is_heading and len(one.text.split()) >= 8]
    reasoned = [one for one in sentences if _REASON.search(one.text) or _CHOICE.search(one.text)]
    rationale = (
        f"The report gives a reason or an alternative in {counted(len(reasoned), 'sentence')}; the check asks for 3."
    )
    if not reasoned:
        return Finding(False, rationale, confidence=GUESS)
    best = max(reasoned, key=lambda one: len(_REASON.findall(one.text)) * len(_CHOICE.findall(one.text)))
    return Finding(len(reasoned) >= 3, rationale, excerpt_of(best), LIKELY if len(reasoned) >= 6 else GUESS)
