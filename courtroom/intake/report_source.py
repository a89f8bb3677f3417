"""Which report goes with a submission: the one given, the one linked, or the best in the repository."""

import posixpath
from dataclasses import dataclass
from threading import Event

from courtroom.errors import CourtroomError
from courtroom.intake.checkout import Checkout, open_checkout
from courtroom.intake.report import choose_report, read_report
from courtroom.intake.secrets import mask
from courtroom.intake.texts import without_environments
from courtroom.intake.tree import Tree
from courtroom.report import Report
from courtroom.request import Access, Attachment, Request
from courtroom.submission import Secret
from courtroom.text import decode

_CANDIDATES_TRIED = 3


@dataclass(frozen=True)
class FiledReport:
    name: str | None = None
    report: Report | None = None
    problem: str = ""
    notices: tuple[str, ...] = ()


def filed_report(request: Request, checkout: Checkout, access: Access, stop: Event) -> FiledReport:
    if given := request.report:
        return _given(given)
    if request.report_link:
        return _linked(request.report_link, request, access, stop)
    if not request.search_report:
        return FiledReport(problem="No report was handed in.")
    if checkout.linked_report:
        return _read(checkout.tree, checkout.linked_report)
    return _best_in(without_environments(checkout.tree.under(checkout.folder)))


def _given(file: Attachment) -> FiledReport:
    if file.reading is None:
        return _read(Tree({file.name: len(file.data)}, lambda _: file.data), file.name)
    if report := file.reading.report:
        return FiledReport(file.name, report, notices=report.notices)
    notice = f"{file.name} was not kept, since it could not be searched for secrets. Give it again to try once more."
    return FiledReport(file.name, problem=file.reading.problem, notices=(notice,))


def _linked(link: str, request: Request, access: Access, stop: Event) -> FiledReport:
    try:
        with open_checkout(Request(repo=link, deadline=request.deadline), access, stop) as checkout:
            if checkout.linked_report:
                return _read(checkout.tree, checkout.linked_report)
        cause = f"{link} is not a link to a report's file in a git repository."
    except CourtroomError as error:
        cause = str(error)
    return FiledReport(link, problem=f"The report could not be fetched. {cause}")


def _best_in(tree: Tree) -> FiledReport:
    candidates = choose_report(tree.sizes)
    failures: list[FiledReport] = []
    for path in candidates[:_CANDIDATES_TRIED]:
        filed = _read(tree, path)
        if filed.report:
            others = [other for other in candidates if other != path][:5]
            choice = f"The report was found in the repository: {path}."
            choice += f" Not used: {', '.join(others)}." if others else ""
            return FiledReport(path, filed.report, notices=(*(f.problem for f in failures), choice, *filed.notices))
        failures.append(filed)
    return failures[0] if failures else FiledReport(problem="No report was found in the repository.")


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
