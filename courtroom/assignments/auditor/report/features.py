"""The features that a report says the system has, against what the code shows."""

import re
from dataclasses import dataclass

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.prose.sentences import Sentence, sentences_of
from courtroom.analysis.prose.wording import UNBUILT, any_of, is_denied, presents_as_built
from courtroom.assignments.auditor.code import (
    clone_lifetime,
    failure_routes,
    judges,
    justice,
    nuance,
    orchestration,
    state,
    tools,
    url_check,
    variance,
)
from courtroom.assignments.auditor.code.auditor import topology_of
from courtroom.detectives.probe import Finding, Probe
from courtroom.records.verdict import CONFIDENT

_JUDGES = r"judges? judicial prosecutor personas?"
_FILLER = r"(?:the|all|of|two|three|\d|execution|fan_out|independent|distinct|specialized|forensic|judicial|llm|ai)"
_NOT_BRANCHES = r"sequential\w* one_after_another chained threads? thread_pool\w* asyncio"


@dataclass(frozen=True)
class Feature:
    name: str
    fact: Probe  # The fact about the code that bears it out.
    signs: tuple[re.Pattern[str], ...]  # A claim has all of these, close together.
    unless: re.Pattern[str] | None = None  # With one of these, the sentence is about something else.


def _feature(name: str, fact: Probe, *signs: str, unless: str = "") -> Feature:
    return Feature(name, fact, tuple(map(any_of, signs)), any_of(unless) if unless else None)


def _in_parallel(stage: str, fact: Probe, these: str, others: str) -> Feature:
    """Said of these nodes, and not of the others in the same sentence, nor of what was gathered for them."""
    before = rf"(?:parallel|concurrent|fans?_out_to)_(?:{_FILLER}_){{0,4}}(?:{these})"
    between = rf"(?:(?!{others}|\.\s|\b(?:gather|collect)ed)[^;:]){{0,70}}?"
    after = rf"(?:{these}){between}\b(?:in_parallel|concurrently|simultaneously|same_time)"
    return _feature(f"parallel {stage}", fact, f"{before} {after}", unless=_NOT_BRANCHES)


FEATURES = (
    _feature("state reducers", state.reducers, r"reducers? operator\.(?:add|ior)"),
    _feature("Pydantic models", state.models, r"pydantic base_model", r"\w*opinions?"),
    _in_parallel("detectives", orchestration.detectives_parallel, "detectives?|repo_investigator", "judg"),
    _in_parallel("judges", orchestration.judges_parallel, "judges?|prosecutor", "detective"),
    _feature(
        "routes around failures",
        failure_routes.conditional_edges,
        r"(?:add_)?conditional_(?:edges?|rout\w+)",
        r"errors? fail\w* missing skip\w* abort\w*",
    ),
    _feature("a clone in a temporary folder", tools.sandboxed_clone, r"tempfile temporary_(?:directory|folder)"),
    _feature(
        "structured output",
        judges.structured_output,
        r"with_structured_output bind_tools",
        unless=r"vision\w* doc_analyst",
    ),
    _feature(
        "judges that retry",
        judges.retry,
        r"retry retries retried re_prompt\w* asks?_again",
        rf"{_JUDGES} malformed pars(?:e|ing) validation\w* invalid schema",
        unless=r"rate_limit\w* 429 network clon\w+",
    ),
    _feature("distinct persona prompts", nuance.distinct_personas, r"distinct different unique", r"prompts?", _JUDGES),
    _feature("rules in code", justice.deterministic, r"deterministic hard_coded", r"chief_justice\w*"),
    _feature("a security cap", justice.security_cap, r"security", r"caps? capped capping"),
    _feature("a rule for disagreement", variance.variance_rule, r"variance", r"dissent re_evaluat\w+"),
)
DETAILS = (
    _feature(
        "a re-evaluation when the judges disagree",
        variance.variance_reevaluates,
        r"re_(?:evaluat|examin|assess)\w+",
        r"variance disagree\w* spread",
    ),
    _feature("that evidence overrules opinions", justice.fact_supremacy, r"fact_supremacy rule_of_evidence"),
    _feature(
        "a check of the URL", url_check.url_checked, r"(?:validat|saniti[sz])\w+ (?:allow|white)_list\w*", r"urls?"
    ),
    _feature("a time limit on the clone", tools.clone_time_limit, r"time_outs? time_limit", r"clon\w+"),
    _feature(
        "that the clone is removed",
        clone_lifetime.clone_cleaned_up,
        r"clean(?:s|ed)?_up deleted",
        r"clon\w+ temp\w+ sandbox",
    ),
    _feature("a Markdown report on disk", justice.markdown_report, r"markdown", r"written writes saved saves"),
)

_JUDICIAL_LAYER = any_of(rf"{_JUDGES} chief_justice\w* synthesis_engine")
_REACH = 80  # Characters.


@dataclass(frozen=True)
class Claim:
    feature: Feature
    sentence: Sentence
    in_code: Finding

    @property
    def is_contradicted(self) -> bool:
        return self.in_code.found is False and self.in_code.confidence >= CONFIDENT


@shared
def claims_of(case: Casefile) -> list[Claim]:
    return _claims(case, FEATURES)


@shared
def details_of(case: Casefile) -> list[Claim]:
    return _claims(case, DETAILS)


def _claims(case: Casefile, features: tuple[Feature, ...]) -> list[Claim]:
    """The first sentence that claims each feature, unless the report also owns up to its being planned."""
    claims = []
    for feature in features:
        about = ((one, place) for one in sentences_of(case) if (place := _place(feature, one.text)) is not None)
        if sentence := next((one for one, place in about if presents_as_built(one, one.text, place)), None):
            claims.append(Claim(feature, sentence, feature.fact.find(case)))
    return [claim for claim in claims if claim.in_code.found or not _is_admitted(case, claim.feature)]


def _place(feature: Feature, text: str) -> int | None:
    first, *others = feature.signs
    for match in first.finditer(text):
        if all(sign.search(text, max(0, match.start() - _REACH), match.end() + _REACH) for sign in others):
            exceptions = feature.unless.finditer(text) if feature.unless else ()
            return match.end() if all(is_denied(text, one.start()) for one in exceptions) else None
    return None


def _is_admitted(case: Casefile, feature: Feature) -> bool:
    """An interim report describes the whole design in the present tense, and says elsewhere what is still to build."""
    admissions = [one.text for one in sentences_of(case) if UNBUILT.search(one.text)]
    if any(_place(feature, text) is not None for text in admissions):
        return True
    is_judicial = feature.fact.id.startswith(("judges.", "justice.", "graph.judges"))
    return is_judicial and not _has_judges(case) and any(map(_JUDICIAL_LAYER.search, admissions))


def _has_judges(case: Casefile) -> bool:
    topology = topology_of(case)
    return bool(topology and any(node.role == "judge" for node in topology.nodes))
