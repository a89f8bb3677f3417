"""From what the model says of a criterion to evidence. Only what code can verify counts."""

from hashlib import sha256

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.detectives.probe import GUESS, UNANSWERED, Finding, Probe
from courtroom.detectives.reading.material import material_of
from courtroom.detectives.reading.quotations import Quotation, find_file, find_quotation
from courtroom.detectives.reading.topics import Observation, Observations
from courtroom.records.question import CONFIDENCE
from courtroom.records.rubric import Dimension
from courtroom.records.verdict import Detective, Evidence

SUMMARY_GOAL = "The work holds an attempt at this criterion, whether sound or faulty"
NOT_FOUND = "Looked for, and not found."
UNVERIFIED = "The model's quotation or file is not in the work, so its finding does not count."


def needs_reading(criterion: Dimension) -> bool:
    """Whether some of it is a matter of judgement."""
    return not criterion.counted_checks or any(not level.needs for level in criterion.scale[1:])


def file_reading(
    case: Casefile, criterion: Dimension, answers: list[Observations | None], seen: list[tuple[str, Finding]]
) -> list[Evidence]:
    """A summary, and then each finding. `answers` has one for each part, and `seen` is what pictures showed."""
    given = [answer for answer in answers if answer]
    if len(given) < len(answers):
        return [_evidence(criterion, 0, SUMMARY_GOAL, Finding(None, f"The work could not be read. {UNANSWERED}"))]
    findings: dict[tuple[str, Excerpt], Finding] = {}
    for observation in (one for answer in given for one in answer.findings if one.asked.strip()):
        # What one part lacks may be in another.
        if observation.state != "missing" or len(answers) == 1:
            finding = _finding(case, observation)
            findings.setdefault((observation.asked.strip(), finding.excerpt), finding)
    filed = [*((goal, finding) for (goal, _), finding in findings.items()), *seen]
    summary = _summary(case, given, [finding for _, finding in filed])
    return [_evidence(criterion, number, *one) for number, one in enumerate([(SUMMARY_GOAL, summary), *filed])]


def _finding(case: Casefile, observation: Observation) -> Finding:
    state, note = observation.state, observation.note.strip()
    if state == "missing":
        # The note may speak of its quotation, which shows what stands in the missing thing's place.
        instead = find_quotation(observation.quotation.strip(), observation.file, material_of(case).passages)
        excerpt = instead.excerpt if instead else Excerpt()
        if material_of(case).gap:
            return Finding(None, f"Not found in what was read. {note}", excerpt)
        return Finding(False, f"{NOT_FOUND} {note}", excerpt, GUESS)
    quotation = _grounds(case, observation)
    if quotation is None:
        return Finding(None, UNVERIFIED)
    if state == "claimed" or (state == "built" and not quotation.is_code):
        return Finding(None, f"Stated in the student's words, which are not the code. {note}", quotation.excerpt)
    if state == "broken":
        return Finding(False, f"There, but faulty. {note}", quotation.excerpt, GUESS)
    kind = "In writing." if state == "written" else "In the code."
    if not quotation.excerpt.content:
        kind = "The file is there, and nothing in it was verified."
    return Finding(True, f"{kind} {note}", quotation.excerpt, GUESS)


def _grounds(case: Casefile, observation: Observation) -> Quotation | None:
    passages, quoted = material_of(case).passages, observation.quotation.strip()
    path = find_file(observation.file, case.submission)
    quotes_file_list = path and all(find_file(line, case.submission) for line in quoted.splitlines())
    if quoted and not quotes_file_list:
        return find_quotation(quoted, observation.file, passages)
    if path is None:
        return None
    return Quotation(Excerpt(path), is_prose=any(one.is_prose for one in passages if one.location == path))


def _summary(case: Casefile, answers: list[Observations], findings: list[Finding]) -> Finding:
    """Found if anything was verified, and absent if the model soundly found nothing. Otherwise no judge is asked."""
    bearing = [answer for answer in answers if answer.findings]
    confidence = min(CONFIDENCE[answer.sure] for answer in bearing) if bearing else CONFIDENCE["medium"]
    is_shown = any(map(_shows_an_attempt, findings))
    is_silent = not findings and (len(answers) == 1 or all(answer.sure == "low" for answer in answers))
    if is_silent:
        return Finding(None, "The model read the work, and said nothing of this criterion.")
    if not is_shown and any(finding.rationale == UNVERIFIED for finding in findings):
        return Finding(None, "Nothing that the model said of this criterion could be verified.")
    if gap := material_of(case).gap:
        if not is_shown:
            return Finding(None, f"The model found nothing for this criterion, but did not read everything. {gap}")
        extent, confidence = f"The model did not read everything. {gap}", CONFIDENCE["low"]
    elif len(answers) > 1:
        extent = f"The model read all of the work, in {len(answers)} parts. What is not listed was found in none."
    else:
        extent = "The model read all of the work."
    close_calls = dict.fromkeys(filter(None, (answer.close_call.strip() for answer in bearing)))
    doubt = f" Graders may differ on this: {' '.join(close_calls)}" if close_calls else ""
    return Finding(is_shown, extent + doubt, confidence=confidence)


def _shows_an_attempt(finding: Finding) -> bool:
    return finding.found is not None and not finding.rationale.startswith(NOT_FOUND)


def _evidence(criterion: Dimension, number: int, goal: str, finding: Finding) -> Evidence:
    # A correction names its fact by id, and must not pass to another statement in a later reading.
    mark = sha256(goal.encode(errors="replace")).hexdigest()[:4] if number else ""
    detective: Detective = "doc_analyst" if criterion.needs_report else "repo_investigator"
    probe = Probe(criterion.reading_id(number) + mark, goal, "", lambda _: finding, "READING", detective)
    return probe.evidence(finding)
