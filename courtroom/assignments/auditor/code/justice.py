"""Probes of the chief justice's rules."""

import re
from collections.abc import Iterator

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program.flow import affirmed, calls_among, origins, strings_among
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Assigned, Call, Guard
from courtroom.analysis.program.values import Choice, Collection, Table, Value, number
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.findings import code_probe, hides_role
from courtroom.assignments.auditor.code.schemas import EVIDENCE, OPINIONS
from courtroom.assignments.auditor.code.scoring import ConditionalScore, Scoring
from courtroom.assignments.auditor.code.verdicts import (
    NO_JUSTICE,
    hides_justice,
    justice_site,
    lacking,
    rulings_on,
    scorings,
)
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, SURE, Finding

_SECURITY = re.compile(
    r"secur|unsafe|vulnerab|injection|os\W{1,2}system|shell|saniti[sz]|safe_?tool|safety|sandbox|exploit|dangerous|secret"
)
_RULE_NAME = re.compile(r"security_(override|rule|cap)|rule_of_security")
_HEADING = re.compile(r"^#{1,4} ", re.MULTILINE)
_NEAR_CHARACTERS = 400
_SCALE_TOPS = (5, 10, 100)


@code_probe(
    "justice.exists",
    "A chief justice turns the opinions into a verdict",
    "Add a node after the judges that reads their opinions and settles a score for each criterion.",
    hides_justice,
)
def exists(case: Casefile) -> Finding:
    """A node that the graph reaches, or the script that ran it, reads the judges' opinions and settles scores."""
    if nodes := auditor(case).nodes("justice"):
        return yes(f"The node `{nodes[0].name}` reads the judges' opinions and gives the verdict.", nodes[0].site)
    return no(NO_JUSTICE, confidence=LIKELY)


@code_probe(
    "justice.deterministic",
    "Final scores are computed by code",
    "Compute each final score from the opinions in plain Python. A model may word the summary, and no more.",
    hides_justice,
)
def deterministic(case: Casefile) -> Finding:
    """The scores that the chief justice hands on are worked out from the opinions' scores, and are not a model's."""
    for scoring in scorings(case):
        if scoring.dictated:
            call = scoring.run.model_calls[0]
            return no(f"{call.actor} takes the final score from a model.", call.where, GUESS)
    for scoring in scorings(case):
        if scoring.computed:
            steps = [one for one in scoring.run.trace.of(Assigned) if one.value in scoring.computed]
            wording = " A model only writes text." if scoring.run.model_calls else ""
            where = steps[0].where if steps else justice_site(case) or scoring.run.score_reads[0].site
            who = steps[0].actor if steps else "The chief justice"
            if where:
                rationale = f"{who} computes the final score from the judges' scores.{wording}"
                return yes(rationale, where, LIKELY if wording else SURE)
    asks = any(scoring.run.model_calls for scoring in scorings(case))
    rationale = "The verdict is left to a model." if asks else "The opinions are read, but no final score is handed on."
    return lacking(case, rationale, LIKELY if asks else GUESS)


@shared
def _caps(case: Casefile) -> list[tuple[Scoring, ConditionalScore, Guard]]:
    """The limits that are set because of security. Only the most direct count: the rest merely come after them."""
    found = rulings_on(case, _is_about_security)
    caps = [
        (scoring, ruling, guard)
        for scoring, ruling, guard in found
        if (_is_limit(ruling.value, guard) or _is_ceiling(ruling)) and ruling.value not in scoring.weights
    ]
    caps = caps or [cap for scoring in scorings(case) for cap in _looked_up_caps(scoring)]
    ranks = [_indirectness(*cap) for cap in caps]
    return [cap for cap, rank in zip(caps, ranks, strict=True) if rank == min(ranks)]


def _looked_up_caps(scoring: Scoring) -> Iterator[tuple[Scoring, ConditionalScore, Guard]]:
    """Limits that `min` is given out of a dict. What they are looked up by stands for the condition."""
    for call in (one for one in calls_among(scoring.steps) if one.name == "min"):
        for limit in origins(*call.args, stop=lambda one: not isinstance(one, Choice | Collection)):
            is_looked_up = isinstance(limit, Choice) and any(isinstance(one, Table) for one in limit.tests)
            guard = Guard(limit, True, call.where)
            holds_down = any(number(one) not in (None, *_SCALE_TOPS) for one in limit.options)
            if is_looked_up and holds_down and _is_about_security(scoring, guard):
                yield scoring, ConditionalScore(limit, call.where, [guard], call.actor), guard


def _indirectness(scoring: Scoring, ruling: ConditionalScore, guard: Guard) -> tuple[bool, ...]:
    texts = (f"{ruling.actor} {guard.site.code}".lower(), scoring.words(guard)[:_NEAR_CHARACTERS])
    return (not (guard.holds or affirmed(guard)), *(not _SECURITY.search(text) for text in texts), guard.implied)


def _is_about_security(scoring: Scoring, guard: Guard) -> bool:
    """The rule's own name, as on a switch that turns it on, says nothing of what it tests."""
    return bool(_SECURITY.search(_RULE_NAME.sub("", scoring.words(guard))))


def _is_ceiling(ruling: ConditionalScore) -> bool:
    """Whether it is the `score = cap` of `if score > cap`."""
    nearest = ruling.guards[0]
    comparisons = (one for one in nearest.test.options if one.op in (">", ">="))
    return nearest.holds and any(one.parts[1] is ruling.value for one in comparisons)


def _is_limit(value: Value, guard: Guard) -> bool:
    """Whether a value holds a score down: a fixed score, or the lower of two, other than the top of the scale."""
    if isinstance(value, Call) and value.method in ("min", "clip"):
        if not any(number(one) in _SCALE_TOPS for one in value.args):
            return True
        return not guard.implied and any(_is_limit(one, guard) for one in calls_among(value.args))
    if isinstance(value, Call) and value.method in ("int", "round", "float", "max") and not guard.implied:
        return any(isinstance(one, Call) and _is_limit(one, guard) for one in value.args)
    if guard.implied and not affirmed(guard):
        return False
    if re.search(r"cap|limit|ceiling|max", value.key, re.IGNORECASE):
        return True
    return all((held := number(one)) is not None and held not in _SCALE_TOPS for one in value.options)


@code_probe(
    "justice.security_cap",
    "A security finding caps the score",
    "When a security flaw is confirmed, cap the score in code, as in score = min(score, 3).",
    hides_justice,
)
def security_cap(case: Casefile) -> Finding:
    """Under a condition about security, a limit is set that flows into a final score."""
    if caps := _caps(case):
        _, ruling, guard = caps[0]
        rationale = f"{ruling.actor} holds the score down when its security condition is met."
        return yes(rationale, guard.site if guard.site.path == ruling.site.path else ruling.site, _trust(case))
    is_spoken_of = any(
        _SECURITY.search(text.lower()) for one in scorings(case) for text in strings_among(one.run.output)
    )
    confidence = GUESS if is_spoken_of or _rules_on_severity(case) else LIKELY
    return lacking(case, "No rule lowers a score because of a security finding.", confidence)


def _rules_on_severity(case: Casefile) -> bool:
    """Such a rule may be a security cap that never says so."""
    return any(rulings_on(case, lambda scoring, guard: re.search("severity|critical", scoring.words(guard))))


def _trust(case: Casefile) -> float:
    """A rule that only adjusts a model's verdict may or may not be taken for one."""
    return GUESS if any(scoring.dictated for scoring in scorings(case)) else LIKELY


def _reads_evidence(case: Casefile, grounds: list[Value]) -> bool:
    fields = {one.key for one in grounds}
    return any(map(EVIDENCE.search, fields)) or not fields.isdisjoint(_evidence_fields(case))


@shared
def _evidence_fields(case: Casefile) -> set[str]:
    """The fields that detectives write, and those that an aggregator works out from the evidence."""
    system = auditor(case)
    fields = {key for run in system.runs("detective") for key in run.writes}
    for run in (one for one in system.runs("other") if not any(map(OPINIONS.search, one.reads))):
        for key, value in run.writes.items():
            if any(EVIDENCE.search(one.key) for one in origins(value, control=True)):
                fields.add(key)
    return {key for key in fields if "error" not in key}


@code_probe(
    "justice.cap_on_evidence",
    "The security cap rests on the detectives' evidence",
    "Trigger the cap from a detective's finding. Words in the Prosecutor's argument are only a charge.",
    hides_justice,
)
def cap_on_evidence(case: Casefile) -> Finding:
    """A condition of the security cap reads the evidence, and not only the judges' words."""
    caps = _caps(case)
    for scoring, ruling, _ in caps:
        causes = (one for one in ruling.guards if one.holds or affirmed(one))
        if guard := next((one for one in causes if _reads_evidence(case, scoring.grounds(one.test))), None):
            return yes(f"{ruling.actor} rests its cap on the collected evidence.", guard.site, LIKELY)
    if caps:
        return no("The cap fires on what a judge says, and never looks at the evidence.", caps[0][2].site, LIKELY)
    return lacking(case, "There is no security cap.", GUESS if _rules_on_severity(case) else LIKELY)


@code_probe(
    "justice.fact_supremacy",
    "Evidence overrules an unsupported opinion",
    "Check each opinion against the evidence, and lower or discard one that claims what was not found.",
    hides_justice,
)
def fact_supremacy(case: Casefile) -> Finding:
    """Apart from the security cap, a condition that reads the evidence changes a score."""
    capped = {ruling.site for _, ruling, _ in _caps(case)}
    rulings = rulings_on(case, lambda scoring, guard: _reads_evidence(case, scoring.grounds(guard.test)))
    for scoring, ruling, guard in sorted(rulings, key=lambda one: (one[2].implied, one[2] is not one[1].guards[0])):
        is_security = guard.implied and _SECURITY.search(scoring.words(guard))
        if ruling.site not in capped and not is_security:
            return yes(f"{ruling.actor} changes a score by what the evidence shows.", guard.site, LIKELY)
    for scoring in scorings(case):
        if site := _weighs_by_evidence(case, scoring):
            return yes("The evidence decides which opinions count, or how much.", site, GUESS)
        for guard in scoring.deciding:
            if _reads_evidence(case, scoring.grounds(guard.test)) and not _is_near_cap(case, scoring, guard):
                return yes("What the evidence shows bears on the final score.", guard.site, GUESS)
    return lacking(case, "No rule checks the opinions against the evidence.")


def _is_near_cap(case: Casefile, scoring: Scoring, guard: Guard) -> bool:
    """Whether a condition is about security, or only serves one that is."""
    serves = any(guard.test in scoring.grounds(cap.test) for _, _, cap in _caps(case))
    return serves or _is_about_security(scoring, guard)


def _weighs_by_evidence(case: Casefile, scoring: Scoring) -> Site | None:
    """Where the evidence filters the opinions, or enters the sum."""
    lists = (one for one in (*origins(*scoring.run.score_reads), *scoring.steps) if isinstance(one, Collection))
    filters = [test for one in lists for test in one.tests if _reads_evidence(case, scoring.grounds(test))]
    terms = (one for one in scoring.steps if one.op in ("*", "+", "-"))
    weighted = [one for one in terms if _reads_evidence(case, scoring.numbers_behind(one))]
    return next(filter(None, (one.site for one in filters + weighted)), None)


@code_probe(
    "justice.markdown_report",
    "The verdict is written to a Markdown file",
    "Render the verdict as Markdown, with a summary, each criterion and a remediation plan, and write it to a file.",
    hides_role("justice", "other"),
)
def markdown_report(case: Casefile) -> Finding:
    """The program has a chief justice, and writes text with Markdown headings, or a `.md` file."""
    system = auditor(case)
    written = {key: value for run in system.runs("justice", "other") for key, value in run.writes.items()}
    calls = (call for trace in system.program.traces for call in trace.calls) if scorings(case) else ()
    for call in calls:
        if file := _file_written(call):
            sources = origins(*call.parts[1:])
            sources += origins(*(written[key] for key in {one.key for one in sources} & written.keys()))
            suffixes = {name.rpartition(".")[2] for name in strings_among(origins(file)) if "." in name}
            if "md" in suffixes or (suffixes != {"json"} and any(map(_HEADING.search, strings_among(sources)))):
                return yes(f"{call.actor} writes the report as Markdown.", call.where, LIKELY)
    return lacking(case, "No Markdown report is written to a file.")


def _file_written(call: Call) -> Value | None:
    if call.method in ("write", "write_text", "write_bytes", "writelines"):
        file = call.receiver
    elif call.name == "print":
        file = call.keywords.get("file")
    else:
        file = call.argument(0) if call.name.startswith("jinja2.") and call.method == "dump" else None
    return None if file is None or file.name.startswith(("sys.", "streamlit", "io.StringIO")) else file
