"""How a sentence is meant: as a plan, an example, a denial, or a remark on someone else's work."""

import re

from courtroom.analysis.prose.sentences import Sentence


def any_of(patterns: str) -> re.Pattern[str]:
    """Matches any of these space-separated patterns as whole words. An underscore stands for a space or a hyphen."""
    choices = "|".join(pattern.replace("_", r"[\s_-]?") for pattern in patterns.split())
    return re.compile(rf"\b(?:{choices})\b", re.IGNORECASE)


PLAN = any_of(
    r"will would should could might may shall going_to to_be to_do plan(?:s|ned|ning)? propos\w+ recommend\w* "
    r"suggest\w* future next_(?:step|phase|iteration)s? later upcoming pending intend\w* needs?_to want not_yet "
    r"remediation roadmap consider stub(?:s|bed)? placeholders? final_submission ideally goal_is next_week in_theory"
)
EXAMPLE = any_of(r"e\.g for_(?:example|instance) such_as examples? imagine suppose hypothetical\w* if say sample")
DENIAL = any_of(
    r"no not never without lacks? lacking lacked missing absent absence cannot \w+n['’]t non_existent "
    r"removed deleted renamed legacy obsolete hallucinat\w+ instead_of rather_than unlike rejected dropped "
    r"neither nor unable"
)
OTHERS = any_of(
    r"peers?(?:['’]s?)? classmates?(?:['’]s)? partner(?:['’]s)? other_students? "
    r"(?:target|audited|cloned|submitted|malicious)_(?:repo\w*|code\w*|project|pdf|report)(?:['’]s)? "
    # Only people own a whole piece of work, or a file. Anything else that is "theirs" may be the judges' or the nodes'.
    r"their_(?:repo(?:sitory)?|code\w*|project|auditor|agent|system|graph|implementation|[\w/]+\.py) "
    r"a_repo\w*(?:['’]s)? student['’]s"
)
PAST = any_of(r"at_first initially originally previously formerly used_to (?:first|earlier|old|previous)_version")
UNBUILT = any_of(
    r"not_(?:yet|been_|fully_)?_?(?:implemented|built|wired|done|connected) not_yet unimplemented planned "
    r"will_(?:be_)?(?:implement|add|buil|wire|run|use)\w* to_be_(?:implemented|built|added) "
    r"stub(?:s|bed)? placeholders?"
)
NOT_DONE = re.compile(
    r"[❌✗✘⏳🔜🚧☐]|\[ \]|\tno\s*$|[(\[](?:final|phase \d|wip|tbd)\b|\b(?:in progress|not started|coming)\b", re.I
)
_DENIED_AFTER = re.compile(
    r"(?:\s+[\w-]+){0,4}?\s+(?:is|are|was|were|remains?|does|do)\s+(?:still\s+)?"
    r"(?:not|missing|absent|left out|dropped|removed|disabled)\b"
)
_NEXT_CLAUSE = re.compile(r",\s+(?:and|so|with)\s|\s(?:so\s+that|because)\s|\sand\s+(?:may|might|could)\s")
# A program may look for a feature in other people's code, and a task may ask for one. Neither says that it was built.
_INSPECTION = any_of(
    r"ast (?:scan|search|look|check)\w*_(?:\w+_){0,2}(?:for|whether|that) detect(?:s|ing|ion)? verif(?:y|ies|ying) "
    r"rubric assignment requires? must asks_for lang_graph_(?:supports|allows|offers|can)"
)
_PLAN_HEADING = any_of(
    r"plan(?:s|ned)? remediation future roadmap next_steps? remaining gaps? to_do propos\w+ recommend\w* "
    r"improvements? limitations? not_yet upcoming forward fix(?:es)? priority mitigations?"
)
_OTHERS_HEADING = any_of(r"peers?(?:['’]s?)? their")
_OWN_WORK_HEADING = any_of(r"received caught self (?:my|our)(?!_peer)")
_COMMAND = re.compile(
    r"(?:^\W*(?:\d+[.)]\s*)?|[:—–]\s*)(?:add|create|implement|introduce|write|build|make|move|split|extract|replace|"
    r"enable|wire|use|ensure|extend|define|export|integrate|generate|encode|wrap|persist|refactor|update|"
    r"develop|expand|improve|switch|adopt|include|provide)\s",
    re.IGNORECASE,
)


def presents_as_built(sentence: Sentence, text: str, place: int) -> bool:
    """Whether what stands at this place in the sentence's text is said of the student's own, finished work."""
    before = text[max(0, place - 80) : place]
    if sentence.is_heading or len(text.split()) < 3 or is_quoted(text, place) or NOT_DONE.search(sentence.lines):
        return False
    if PAST.search(before) or is_denied(text, place) or _DENIED_AFTER.match(text, place):
        return False
    # "If the clone fails, an edge ..." states a feature, and is no example.
    if EXAMPLE.search(before.replace("If ", "")) or _INSPECTION.search(before):
        return False
    return not (is_plan(text, place) or is_under_plan(sentence) or is_about_others(sentence))


def is_denied(text: str, place: int) -> bool:
    return bool(DENIAL.search(text, max(0, place - 40), place))


def clause_end(text: str, place: int) -> int:
    """What comes after it, as in "..., so that nodes may share it", does not say how this place is meant."""
    following = _NEXT_CLAUSE.search(text, place)
    return following.start() if following else len(text)


def is_under_plan(sentence: Sentence) -> bool:
    return bool(PLAN.search(sentence.introduction)) or any(map(_PLAN_HEADING.search, _sections(sentence)))


def is_plan(text: str, place: int) -> bool:
    return bool(PLAN.search(text, 0, clause_end(text, place)) or UNBUILT.search(text) or _COMMAND.search(text))


def is_about_others(sentence: Sentence) -> bool:
    nearest = sentence.headings[-1] if len(sentence.headings) > 1 else ""
    is_under_peer = _OTHERS_HEADING.search(nearest) and not _OWN_WORK_HEADING.search(nearest)
    return bool(OTHERS.search(f"{sentence.introduction} {sentence.text}") or is_under_peer)


def is_quoted(text: str, position: int) -> bool:
    before = text[:position]
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")


def _sections(sentence: Sentence) -> tuple[str, ...]:
    """Its headings, but not a title such as "Final report and plan"."""
    return tuple(heading for heading in sentence.headings if not re.search(r"\breport\b", heading, re.IGNORECASE))
