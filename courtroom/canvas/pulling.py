"""An assignment in Canvas becomes a roster, with the reports that were handed in."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from html import unescape

from courtroom.canvas.address import Address
from courtroom.canvas.client import Canvas
from courtroom.canvas.replies import Attempt, File, Submission
from courtroom.docket.deadline import as_meant
from courtroom.errors import CourtroomError
from courtroom.export.csv_text import as_csv
from courtroom.export.names import file_stems
from courtroom.intake.links import without_credentials
from courtroom.intake.tree import Tree
from courtroom.records.file_kinds import suffix_of
from courtroom.store.classes import Entry

_REPORT_SUFFIXES = (".pdf", ".docx", ".md")  # The likeliest first.
_WEB_LINK = re.compile(r"https?://[^\s<>\"']+")  # Nothing else: a student must not name a path on this machine.
_COLUMNS = ("student", "id", "email", "team", "repo", "report", "deadline")


@dataclass
class Pulled:
    address: Address
    name: str
    entries: list[Entry] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # By the paths that the entries give.
    remarks: list[str] = field(default_factory=list)

    @property
    def tree(self) -> Tree:
        return Tree({path: len(data) for path, data in self.files.items()}, self.files.__getitem__)

    @property
    def roster_csv(self) -> bytes:
        titles = [title for title in _COLUMNS if title == "repo" or any(getattr(one, title) for one in self.entries)]
        return as_csv([titles, *([getattr(one, title) for title in titles] for one in self.entries)]).encode(
            "utf-8-sig"
        )


def pull(
    canvas: Canvas, address: Address, progress: Callable[[float], object] = lambda _: None, zips_too: bool = False
) -> Pulled:
    """With `zips_too`, a zip stands in for a link that is missing."""
    assignment = canvas.assignment(address)
    submissions = canvas.submissions(address, "submission_history", "submission_comments")
    users = [user for user in canvas.students(address) if user.id in submissions]
    if not users:
        raise CourtroomError(f"Canvas gives {assignment.name} to no student. It may not be published yet.")
    teams = canvas.teams(assignment)
    pulled = Pulled(address, assignment.name)
    downloads = _Downloads(canvas, pulled)
    for done, user in enumerate(users):
        progress(done / len(users))
        submission = submissions[user.id]
        try:
            repo = _link(submission, canvas.site)
        except CourtroomError as error:
            repo = ""
            pulled.remarks.append(f"{user.name}: {error}")
        if zips_too and not repo:
            repo = downloads.newest(user.name, submission, (".zip",))
        due = submission.cached_due_date
        entry = Entry(
            student=user.name,
            id=user.sis_user_id or user.stand_in_id,
            email=user.email or "",
            team=teams[user.id].name if user.id in teams else "",
            repo=repo,
            report=downloads.newest(user.name, submission, _REPORT_SUFFIXES),
            deadline=as_meant(due).isoformat() if due else "",
        )
        pulled.entries.append(entry)
    return pulled


def _attempts(submission: Submission) -> list[Attempt]:
    """The newest first. Canvas takes a link or files in one attempt, so a student may have needed two."""
    return sorted([submission, *submission.submission_history], key=lambda one: -(one.attempt or 0))


def _link(submission: Submission, site: str) -> str:
    for text in _written(submission):
        found = (without_credentials(link.rstrip(".,;:)")) for link in _WEB_LINK.findall(unescape(text)))
        links = list(dict.fromkeys(link.rstrip("/") for link in found if not link.startswith(f"{site}/")))
        if len(links) > 1:
            raise CourtroomError(f"several links were handed in, so none was taken: {', '.join(links[:5])}")
        if links:
            return links[0]
    return ""


def _written(submission: Submission) -> Iterator[str]:
    """Where a link may be, the surest first."""
    for attempt in _attempts(submission):
        yield attempt.url or attempt.body or ""
    own = [one.comment or "" for one in submission.submission_comments if one.author_id == submission.user_id]
    yield from reversed(own)


@dataclass
class _Downloads:
    canvas: Canvas
    pulled: Pulled

    def newest(self, student: str, submission: Submission, suffixes: tuple[str, ...]) -> str:
        """The path of the newest such file. One that cannot be had is still named, so that no other stands in."""
        for attempt in _attempts(submission):
            for suffix in suffixes:
                if files := [one for one in attempt.attachments if suffix_of(one.display_name) == suffix]:
                    return self._take(student, files, _is_late(attempt, submission.cached_due_date))
        return ""

    def _take(self, student: str, files: list[File], is_late: bool) -> str:
        file, remarks = files[0], self.pulled.remarks
        (stem,) = file_stems([file.display_name.rpartition(".")[0]])
        # Teammates share a file, and its number changes with every new upload.
        path = f"files/{file.id}/{stem}{suffix_of(file.display_name)}"
        if len(files) > 1:
            names = ", ".join(one.display_name for one in files)
            remarks.append(f"{student}: several files were handed in, so none was taken: {names}")
            return f"files/one of several from {file_stems([student])[0]}"
        try:
            if path not in self.pulled.files:
                self.pulled.files[path] = self.canvas.download(file)
        except CourtroomError as error:
            remarks.append(f"{student}: {file.display_name} is missing: {str(error).rstrip('.')}.")
        if is_late:
            remarks.append(f"{student}: {file.display_name} came after the due date. It is used, at no cost.")
        return path


def _is_late(attempt: Attempt, due: datetime | None) -> bool:
    return bool(due and attempt.submitted_at and attempt.submitted_at > as_meant(due))
