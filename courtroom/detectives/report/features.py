"""The features that a report says the system has, against what the code shows."""

import re
from dataclasses import dataclass

from courtroom.detectives import code
from courtroom.detectives.probe import Casefile, Finding, shared
from courtroom.detectives.report.prose import Sentence, sentences_of
from courtroom.detectives.report.wording import (
    DENIAL,
    EXAMPLE,
    any_of,
    is_about_others,
    is_plan,
    is_quoted,
    is_under_plan,
)

_CONFIDENT = 0.8
_AT_ONCE = r"parallel concurrent(?:ly)? simultaneous(?:ly)? same_time fans?_out"
_JUDGES = r"judges? judicial prosecutor personas?"


@dataclass(frozen=True)
class Feature:
    name: str
    fact: str  # The fact about the code that bears it out.
    signs: tuple[re.Pattern[str], ...]  # A claim has all of these, close together.


def _feature(name: str, fact: str, *signs: str) -> Feature:
    return Feature(name, fact, tuple(map(any_of, signs)))


FEATURES = (
    _feature("state reducers", "state.reducers", r"reducers? operator\.(?:add|ior)"),
    _feature("Pydantic models", "state.models", r"pydantic base_model", r"\w*opinions?"),
    _feature("parallel detectives", "graph.detectives_parallel", _AT_ONCE, r"detectives? repo_investigator"),
    _feature("parallel judges", "graph.judges_parallel", _AT_ONCE, _JUDGES),
    _feature(
        "routes around failures",
        "graph.conditional_edges",
        r"(?:add_)?conditional_(?:edges?|rout\w+)",
        r"errors? fail\w* missing skip\w* abort\w*",
    ),
    _feature("a clone in a temporary folder", "tools.sandboxed_clone", r"tempfile temporary_(?:directory|folder)"),
    _feature("structured output", "judges.structured_output", r"with_structured_output bind_tools"),
    _feature(
        "judges that retry",
        "judges.retry",
        r"retry retries retried re_prompt\w* asks?_again",
        rf"{_JUDGES} malformed pars(?:e|ing) validation\w* invalid schema",
    ),
    _feature("distinct persona prompts", "judges.distinct_personas", r"distinct different unique", r"prompts?"),
    _feature("rules in code", "justice.deterministic", r"deterministic hard_coded", r"chief_justice\w*"),
    _feature("a security cap", "justice.security_cap", r"security", r"caps? capped capping"),
    _feature("a rule for disagreement", "justice.variance_rule", r"variance", r"dissent re_evaluat\w+"),
)

# A student's auditor looks for these same features in other people's code, and the report describes that too.
_INSPECTION = any_of(
    r"ast (?:scan|search|look|check)\w*_(?:\w+_){0,2}(?:for|whether|that) detect(?:s|ing|ion)? verif(?:y|ies|ying) "
    r"rubric requires? must"
)
_REACH = 80  # Characters.


@dataclass(frozen=True)
class Claim:
    feature: Feature
    sentence: Sentence
    in_code: Finding

    @property
    def is_contradicted(self) -> bool:
        return self.in_code.found is False and self.in_code.confidence >= _CONFIDENT


@shared
def claims_of(case: Casefile) -> list[Claim]:
    """The first sentence that claims each feature, unless the report also owns up to its being planned."""
    claims = []
    for feature in FEATURES:
        about = [(one, place) for one in sentences_of(case) if (place := _place(feature, one.text)) is not None]
        if sentence := next((one for one, place in about if _asserts(one, place)), None):
            claims.append(Claim(feature, sentence, code_fact(case, feature.fact)))
    return [claim for claim in claims if claim.in_code.found or not _is_admitted(case, claim.feature)]


def code_fact(case: Casefile, fact: str) -> Finding:
    return next(probe for probe in code.PROBES if probe.id == fact).find(case)


def _place(feature: Feature, text: str) -> int | None:
    first, *others = feature.signs
    for match in first.finditer(text):
        if all(sign.search(text, max(0, match.start() - _REACH), match.end() + _REACH) for sign in others):
            return match.start()
    return None


def _asserts(sentence: Sentence, place: int) -> bool:
    text = sentence.text
    if sentence.is_heading or len(text.split()) < 5 or is_quoted(text, place):
        return False
    before = text[max(0, place - _REACH) : place]
    is_denied = DENIAL.search(before[-40:]) or _UNBUILT.search(text)
    if is_denied or EXAMPLE.search(before.replace("If ", "")) or _INSPECTION.search(before):
        return False
    return not (is_plan(sentence) or is_under_plan(sentence) or is_about_others(sentence))


_UNBUILT = any_of(
    r"not_(?:yet|been_|fully_)?_?(?:implemented|built|wired|done|connected) not_yet unimplemented planned "
    r"will_(?:be_)?(?:implement|add|buil|wire|run|use)\w* to_be_(?:implemented|built|added) stub(?:s|bed)? placeholders?"
)
_JUDICIAL_LAYER = any_of(rf"{_JUDGES} chief_justice\w* synthesis_engine")


def _is_admitted(case: Casefile, feature: Feature) -> bool:
    """An interim report describes the whole design in the present tense, and says elsewhere what is still to build."""
    admissions = [one.text for one in sentences_of(case) if _UNBUILT.search(one.text)]
    if any(_place(feature, text) is not None for text in admissions):
        return True
    is_judicial = feature.fact.startswith(("judges.", "justice.", "graph.judges"))
    return is_judicial and not _has_judges(case) and any(map(_JUDICIAL_LAYER.search, admissions))


def _has_judges(case: Casefile) -> bool:
    topology = code.topology_of(case)
    return bool(topology and any(node.role == "judge" for node in topology.nodes))
