"""Facts about the report's claims, checked against the repository."""

from functools import partial

from courtroom.analysis.casefile import Casefile, report_excerpt, shared
from courtroom.analysis.prose.sentences import Sentence, excerpt_of, sentences_of
from courtroom.analysis.prose.wording import any_of, presents_as_built
from courtroom.assignments.auditor.code import nuance
from courtroom.assignments.auditor.report.citations import Citation, citations_of
from courtroom.assignments.auditor.report.features import FEATURES, Claim, claims_of, details_of
from courtroom.assignments.auditor.report.libraries import unused_libraries
from courtroom.assignments.auditor.report.names import names_in_code, names_not_in_code, real_names
from courtroom.detectives.probe import GUESS, LIKELY, Finding, probe
from courtroom.detectives.report_guards import needs_report, reads_english
from courtroom.records.report import Report
from courtroom.text import counted, listed

_claim_probe = partial(probe, evidence_class="CLAIM", detective="evidence_aggregator")
_JUDGES_TO_COME = any_of(
    r"plan(?:ned)?\b.{0,20}(?:judges|judicial) (?:judges|judicial)\b.{0,30}(?:plan|planned|not_yet|to_be_built)"
)
_MENDING = any_of(r"remediat\w+ improve\w* enhance\w* upgrade\w* refine\w* fix(?:es)?")  # Of what is already built.
_listing = partial(listed, most=5)
_SEVERAL = 3
_MANY = 7
_STATEMENT_WORDS = 6
_FEATURE_WEIGHT = 1.5  # In missing files.
_DESCRIBE = "Describe each layer as it is built, and name the file, function or node that does each thing."
_RECONCILE = "Where the report presents a file or a feature that the code lacks, correct it or mark it as planned."


def _missing(case: Casefile) -> list[Citation]:
    return sorted((one for one in citations_of(case) if one.real is None), key=lambda one: not one.is_plain)


def _contradicted(case: Casefile) -> list[Claim]:
    return [claim for claim in claims_of(case) if claim.is_contradicted]


@_claim_probe(
    "report.missing_paths",
    "The report cites a missing file",
    _RECONCILE,
)
@reads_english(trust=False)
@needs_report
def missing_paths(case: Casefile, report: Report) -> Finding:
    """The report presents a file as part of the repository, and no path ends that way.

    Planned, generated and example files, and other people's, do not count.
    """
    if missing := _missing(case):
        rationale = f"The report cites {_listing(one.cited for one in missing)}, which the repository lacks."
        confidence = LIKELY if missing[0].is_plain and not report.is_scanned else GUESS
        return Finding(True, rationale, excerpt_of(missing[0].sentence), confidence, contradictions=len(missing))
    if not (cited := citations_of(case)):
        return Finding(False, "The report cites no file of the repository.", confidence=LIKELY)
    rationale = f"Every file that the report presents as its own exists ({len(cited)} cited)."
    return Finding(False, rationale, excerpt_of(cited[0].sentence), GUESS if report.unread_pages else LIKELY)


@_claim_probe(
    "report.on_topic",
    "The report is about this repository",
    "Hand in the report on this project, and describe the code that is in the repository.",
)
@reads_english(trust=True)
@needs_report
def on_topic(case: Casefile, report: Report) -> Finding:
    """The report names at least two things of the code: its files, identifiers, features or kinds of node."""
    text = " ".join(page.text for page in report.pages)
    names = [*(one.real for one in citations_of(case) if one.real), *real_names(case, text)]
    names += [claim.feature.name for claim in claims_of(case)]
    names += [role for role in ("detective", "judge") if role in text.lower() and role in " ".join(names_in_code(case))]
    if len(set(names)) >= 2:
        return Finding(True, f"The report speaks of this code: {_listing(dict.fromkeys(names))}.", confidence=LIKELY)
    if not names_in_code(case) or report.unread_pages:
        return Finding(None, "Too little could be read to tell what the report is about.")
    rationale = "The report names next to nothing that is in the code. It may be the wrong file."
    return Finding(False, rationale, report_excerpt(1, report.pages[0].text[:300]), GUESS)


@_claim_probe(
    "report.cites_files",
    "The report points to real files",
    "Name the file that holds each part you describe, so that a reader can check it.",
)
@needs_report
def cites_files(case: Casefile, report: Report) -> Finding:
    """The report names at least three files that exist."""
    real = [one for one in citations_of(case) if one.real]
    if not real:
        return Finding(False, "The report names no file of the repository.", confidence=LIKELY)
    files = _listing(str(one.real) for one in real)
    rationale = f"The report names {counted(len(real), 'real file')}, where the check asks for {_SEVERAL}: {files}."
    return Finding(len(real) >= _SEVERAL, rationale, excerpt_of(real[0].sentence))


@_claim_probe(
    "report.empty_files",
    "The report cites a file that is empty",
    "Fill in the files that the report describes, or say that they are placeholders.",
)
@reads_english(trust=False)
@needs_report
def empty_files(case: Casefile, report: Report) -> Finding:
    """A source file that the report presents as written has nothing but comments, or nothing at all."""
    texts, sizes = case.submission.texts, case.submission.sizes

    def is_empty(path: str) -> bool:
        lines = texts[path].split("\n") if path in texts else ["unread"] * bool(sizes[path])
        return all(line.strip() in ("", "pass", "...") or line.lstrip().startswith("#") for line in lines)

    modules = [one for one in citations_of(case) if one.real and one.real.endswith(".py") and one.is_plain]
    empty = [one for one in modules if one.real and not one.real.endswith("__init__.py") and is_empty(one.real)]
    if not empty:
        return Finding(False, "No source file that the report describes is empty.", confidence=LIKELY)
    rationale = f"Cited, but empty: {_listing(str(one.real) for one in empty)}."
    return Finding(True, rationale, excerpt_of(empty[0].sentence), LIKELY, contradictions=len(empty))


@_claim_probe(
    "report.false_claims",
    "The report claims a feature that the code lacks",
    _RECONCILE,
)
@reads_english()
@needs_report
def false_claims(case: Casefile, report: Report) -> Finding:
    """A sentence says that the system has a feature, such as parallel judges or retries, and the code has not."""
    if not (false := _contradicted(case)):
        return Finding(False, "The code contradicts none of the features that the report claims.", confidence=LIKELY)
    rationale = f"The report claims {_listing(claim.feature.name for claim in false)}, which the code lacks. "
    rationale += false[0].in_code.rationale
    confidence = LIKELY if len(false) > 1 else GUESS
    return Finding(True, rationale, excerpt_of(false[0].sentence), confidence, contradictions=len(false))


@_claim_probe(
    "report.claims_hold",
    "The code bears out several of the report's claims",
    _DESCRIBE,
)
@reads_english(trust=True)
@needs_report
def claims_hold(case: Casefile, report: Report) -> Finding:
    """Three features that the report claims are in the code, and a fifth of its statements name a part of the code."""
    return _borne_out(case, _SEVERAL, 1 / 5)


@_claim_probe(
    "report.thorough",
    "The code bears out the report on most of the system",
    _DESCRIBE,
)
@reads_english(trust=True)
@needs_report
def thorough(case: Casefile, report: Report) -> Finding:
    """The report claims, and the code has, half of an auditor's main features. Half its statements name a real part."""
    return _borne_out(case, len(FEATURES) // 2, 1 / 2)


def _borne_out(case: Casefile, least: int, least_share: float) -> Finding:
    claims = claims_of(case)
    true = [claim for claim in claims if claim.in_code.found]
    if len(true) < least <= sum(claim.in_code.found is not False for claim in claims):
        return Finding(None, "Too little of the code could be read to check the report's claims.")
    if not true:
        return Finding(False, "The report makes no claim that the code could be seen to bear out.", confidence=GUESS)
    names = _listing(claim.feature.name for claim in true)
    tally = f"{len(true)} of the {len(FEATURES)} main features, where the check asks for {least}"
    rationale = f"The code bears out the report on {tally}: {names}."
    share, loose = _share_tied_to_code(case)
    if len(true) >= least and share < least_share:
        rationale = (
            f"Only {share:.0%} of what the report says of the system names a file, function, class or node that it "
            f"can be checked against; the check asks for {least_share:.0%}."
        )
        return Finding(False, rationale, excerpt_of(loose[len(loose) // 2]), LIKELY)
    return Finding(len(true) >= least, rationale, excerpt_of(true[0].sentence), LIKELY)


@shared
def _share_tied_to_code(case: Casefile) -> tuple[float, list[Sentence]]:
    """Of the statements about the finished work, whatever their wording. With those that name nothing in the code."""
    whole = (one for one in sentences_of(case) if len(one.text.split()) >= _STATEMENT_WORDS)
    statements = [one for one in whole if presents_as_built(one, one.text, len(one.text) // 2)]
    loose = [one for one in statements if not real_names(case, one.text)]
    return 1 - len(loose) / max(1, len(statements)), loose


@_claim_probe(
    "report.unknown_names",
    "The report names functions, classes or libraries that the code lacks",
    "Use the names that the code uses, so that a reader can find each function, class and library.",
)
@reads_english(trust=False)
@needs_report
def unknown_names(case: Casefile, report: Report) -> Finding:
    """The report presents as used a library or call, or two functions or classes, that the Python code lacks."""
    if not names_in_code(case) or any(path.endswith(".py") for path in case.submission.unread):
        return Finding(None, "Not all of the code could be read, to look for the names in it.")
    names = names_not_in_code(case)
    unknown = unused_libraries(case) | (names if len(names) > 1 else {})
    if not unknown:
        slip = f", but for {listed(names)}; it takes 2 to count" if names else ""
        rationale = f"The functions and libraries that the report names are in the code{slip}."
        return Finding(False, rationale, confidence=GUESS)
    rationale = f"The report names {_listing(unknown)}, which the code does not use."
    return Finding(True, rationale, excerpt_of(next(iter(unknown.values()))), GUESS)


@_claim_probe(
    "report.outdated",
    "The report calls planned what is already built",
    "Bring the report up to date: describe the judges as they are in the code.",
)
@reads_english()
@needs_report
def outdated(case: Casefile, report: Report) -> Finding:
    """The report has a section on judges that are still to be built, and the code already has them."""
    headings = (one for one in sentences_of(case) if one.is_heading and _JUDGES_TO_COME.search(one.text))
    planned = next((one for one in headings if not any(map(_MENDING.search, one.headings[-2:]))), None)
    if planned is None or not nuance.distinct_personas.find(case).found:
        return Finding(False, "The report does not present built judges as a plan.", confidence=LIKELY)
    return Finding(True, "The report presents the judges as a plan, and the code has them.", excerpt_of(planned), GUESS)


@_claim_probe(
    "report.overstated",
    "The report claims a rule or a safeguard that the code lacks",
    _RECONCILE,
)
@reads_english()
@needs_report
def overstated(case: Casefile, report: Report) -> Finding:
    """A sentence gives the system a finer point, such as a re-evaluation or a checked URL, and the code has not."""
    if not (false := [claim for claim in details_of(case) if claim.is_contradicted]):
        return Finding(False, "The code contradicts no rule or safeguard that the report claims.", confidence=GUESS)
    rationale = f"The report claims {_listing(claim.feature.name for claim in false)}. {false[0].in_code.rationale}"
    return Finding(True, rationale, excerpt_of(false[0].sentence), GUESS)


@_claim_probe(
    "report.unreliable",
    "The report is wrong about the code in several places",
    _RECONCILE,
)
@reads_english()
@needs_report
def unreliable(case: Casefile, report: Report) -> Finding:
    """Its errors add up to three, where a missing file counts as one and a missing feature as one and a half.

    A file that was only moved to another folder does not count.
    """
    return _errors_reach(case, _SEVERAL)


@_claim_probe(
    "report.fictional",
    "The report is wrong about the code in very many places",
    _RECONCILE,
)
@reads_english()
@needs_report
def fictional(case: Casefile, report: Report) -> Finding:
    """Its errors, counted in the same way, add up to seven."""
    return _errors_reach(case, _MANY)


def _errors_reach(case: Casefile, threshold: int) -> Finding:
    missing, false = [one for one in _missing(case) if not one.moved_to], _contradicted(case)
    errors = len(missing) + _FEATURE_WEIGHT * len(false)
    rationale = (
        f"The report has {counted(len(missing), 'missing file')} and {counted(len(false), 'missing feature')}. "
        f"With a feature as {_FEATURE_WEIGHT} errors, that is {errors:g}; this applies from {threshold}."
    )
    if errors < threshold:
        return Finding(False, rationale, confidence=LIKELY)
    is_plain = sum(one.is_plain for one in missing) + _FEATURE_WEIGHT * len(false) >= threshold
    return Finding(True, rationale, excerpt_of((false or missing)[0].sentence), LIKELY if is_plain else GUESS)
