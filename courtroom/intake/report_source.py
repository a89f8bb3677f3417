"""Which report goes with a submission: the one given, the one linked, or the best in the repository."""

import posixpath
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from threading import Event

from courtroom.errors import CourtroomError
from courtroom.intake.checkout import Checkout, open_checkout
from courtroom.intake.report import read_report, report_candidates
from courtroom.intake.report.choose import FORMATS, Candidate, Standing
from courtroom.intake.report.recognise import Handouts, is_figure, is_published
from courtroom.intake.secrets import mask
from courtroom.intake.texts import without_environments
from courtroom.intake.tree import Tree
from courtroom.records.file_kinds import suffix_of
from courtroom.records.report import Report
from courtroom.records.request import Access, Attachment, Request
from courtroom.records.submission import Secret
from courtroom.records.verdict import Guess
from courtroom.text import decode

_CANDIDATES_TRIED = 5
_NONE_FOUND = "No report was found in the repository."


@dataclass(frozen=True)
class FiledReport:
    name: str | None = None
    report: Report | None = None
    problem: str = ""
    notices: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # Why this may be the wrong document.
    is_handout: bool = False

    @property
    def guesses(self) -> tuple[Guess, ...]:
        return tuple(Guess(about="report", reason=doubt) for doubt in self.doubts)


def filed_report(request: Request, checkout: Checkout, handouts: Handouts, access: Access, stop: Event) -> FiledReport:
    if given := request.report:
        return _given(given, handouts)
    if request.report_link:
        return _linked(request.report_link, request, handouts, access, stop)
    if not request.search_report:
        return FiledReport(problem="No report was handed in.")
    if checkout.linked_report:
        return _own(checkout.tree, checkout.linked_report, handouts)
    return _best_in(without_environments(checkout.tree.under(checkout.folder)), handouts)


def handouts_in(starter: Tree) -> Handouts:
    """A template counts too, since a student may hand it in under another name."""
    documents = [path for path in starter.sizes if suffix_of(path) in FORMATS]
    likeliest = [one.path for one in report_candidates(starter.sizes)]
    likeliest += [path for path in documents if "report" in path.lower() and path not in likeliest]
    reports = (_read(starter, path).report for path in likeliest[:_CANDIDATES_TRIED])
    digests = (_digest(starter, path) for path in documents)
    return Handouts(frozenset(filter(None, digests)), tuple(filter(None, reports)))


def _given(file: Attachment, handouts: Handouts) -> FiledReport:
    if file.reading is None:
        return _own(Tree({file.name: len(file.data)}, lambda _: file.data), file.name, handouts)
    if report := file.reading.report:
        return _less_handouts(FiledReport(file.name, report, notices=report.notices), handouts)
    notice = f"{file.name} was not kept, since it could not be used. Give it again to try once more."
    return FiledReport(file.name, problem=file.reading.problem, notices=(notice,))


def _linked(link: str, request: Request, handouts: Handouts, access: Access, stop: Event) -> FiledReport:
    try:
        with open_checkout(Request(repo=link, deadline=request.deadline), access, stop) as checkout:
            if checkout.linked_report:
                filed = _own(checkout.tree, checkout.linked_report, handouts)
                return replace(filed, doubts=(*filed.doubts, *(guess.reason for guess in checkout.guesses)))
        cause = f"{link} is not a link to a report's file in a git repository."
    except CourtroomError as error:
        cause = str(error)
    return FiledReport(link, problem=f"The report could not be fetched. {cause}")


def _best_in(tree: Tree, handouts: Handouts) -> FiledReport:
    candidates = report_candidates(tree.sizes)
    unreadable: list[tuple[Candidate, FiledReport]] = []
    set_aside: list[str] = []
    for place, candidate in enumerate(candidates[:_CANDIDATES_TRIED]):
        if unreadable and not _may_stand_in(candidate, unreadable[0][0]):
            break
        filed = _own(tree, candidate.path, handouts)
        if reason := _why_not(candidate, filed):
            set_aside.append(reason)
        elif filed.report is None:
            unreadable.append((candidate, filed))
        else:
            doubts = _doubts(candidate, [one for one, _ in unreadable], candidates[place + 1 :], tree, handouts)
            choice = f"The report was found in the repository: {candidate.path}."
            problems = (failure.problem for _, failure in unreadable)
            notices = (*set_aside, *problems, *_with_others(choice, candidates, candidate), *filed.notices)
            return replace(filed, notices=notices, doubts=(*doubts, *filed.doubts))
    if not unreadable:
        return FiledReport(problem=" ".join([_NONE_FOUND, *set_aside]))
    best, failure = unreadable[0]
    return replace(failure, notices=(*set_aside, *_with_others("", candidates, best)))


def _with_others(words: str, candidates: list[Candidate], chosen: Candidate) -> list[str]:
    if others := [one.path for one in candidates if one != chosen][:5]:
        words = f"{words} Not used: {', '.join(others)}.".strip()
    return [words] if words else []


def _may_stand_in(candidate: Candidate, unreadable: Candidate) -> bool:
    """An earlier report, or a document that is not called one, never stands in for a later report."""
    return candidate.standing >= min(unreadable.standing, Standing.PLAIN)


def _why_not(candidate: Candidate, filed: FiledReport) -> str:
    """Why this is not the student's report, whatever its path suggests. Empty if it may be."""
    if filed.is_handout:
        return filed.problem
    if filed.report and not candidate.is_titled and is_figure(filed.report):
        return f"{candidate.path} is only a figure."
    if filed.report and candidate.standing != Standing.FINAL and is_published(filed.report):
        return f"{candidate.path} is a published paper."
    return ""


def _doubts(
    chosen: Candidate, unreadable: list[Candidate], others: list[Candidate], tree: Tree, handouts: Handouts
) -> list[str]:
    if unreadable and unreadable[0].stem != chosen.stem:
        return [f"{unreadable[0].path} could not be read, so {chosen.path} was graded in its place."]
    if chosen.standing <= Standing.STRAY:
        return [f"{chosen.path} was taken for the report, but its name does not say that it is this project's."]
    for rival in [one for one in others if _is_rival(one, chosen)][:_CANDIDATES_TRIED]:
        if not _why_not(rival, _own(tree, rival.path, handouts)):
            return [f"{chosen.path} was graded, but {rival.path} may be the report."]
    return []


def _is_rival(other: Candidate, chosen: Candidate) -> bool:
    """As likely by its path. The chosen file's source, or a copy of it, is none."""
    if other.size in (0, chosen.size):
        return False
    if other.standing != chosen.standing:
        return other.standing == Standing.PLAIN and other.is_titled and not chosen.is_titled
    if other.is_titled == chosen.is_titled:
        return other.format_rank == chosen.format_rank
    return other.format_rank > chosen.format_rank


def _own(tree: Tree, path: str, handouts: Handouts) -> FiledReport:
    """The document, unless the starter repository gave it."""
    if handouts.digests and _digest(tree, path) in handouts.digests:
        return _handout(path)
    return _less_handouts(_read(tree, path), handouts)


def _less_handouts(filed: FiledReport, handouts: Handouts) -> FiledReport:
    if filed.report is None:
        return filed
    if handouts.has_copy_of(filed.report):
        return _handout(filed.report.name)
    if (share := handouts.share_of(filed.report)) > 1 / 2:
        return replace(filed, doubts=(f"About {share:.0%} of {filed.name} is the starter repository's own text.",))
    return filed


def _handout(path: str) -> FiledReport:
    return FiledReport(path, problem=f"{path} is unchanged from the starter repository.", is_handout=True)


def _digest(tree: Tree, path: str) -> bytes | None:
    with suppress(CourtroomError):
        return sha256(tree.read(path)).digest()
    return None


def _read(tree: Tree, path: str) -> FiledReport:
    def picture(relative: str) -> bytes | None:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative)).lstrip("/")
        try:
            return tree.read(target) if target in tree.sizes else None
        except CourtroomError:
            return None

    try:
        data = tree.read(path)
    except CourtroomError as error:
        return FiledReport(path, problem=f"The report {path} could not be read: {error}.")
    try:
        report = _masked(read_report(path, data, picture))
    except CourtroomError as error:
        return FiledReport(path, problem=str(error))
    return FiledReport(path, report, notices=report.notices)


def masked_text(data: bytes) -> bytes:
    """What is kept of a Markdown or plain report that holds a secret."""
    return mask(decode(data) or "")[0].encode()


def _masked(report: Report) -> Report:
    secrets: list[Secret] = []

    def without_secrets(value: object) -> object:
        if isinstance(value, dict):
            return {key: without_secrets(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(without_secrets, value))
        if isinstance(value, str):
            value, found = mask(value)
            secrets.extend(found)
        return value

    fields = without_secrets(report.model_dump())
    if not secrets:
        return report
    changes: dict[str, object] = {"data": report.data}
    if report.kind in ("markdown", "text"):
        changes = {"data": masked_text(report.data)}
    elif any(secret.certain for secret in secrets):  # A key cannot be masked inside a PDF or a Word file.
        notice = f"{report.name} holds a key, so only its masked text is kept."
        changes = {"data": b"", "notices": (*report.notices, notice)}
    return Report.model_validate(fields).model_copy(update=changes)
