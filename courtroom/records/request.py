"""What an instructor asks the court to hear."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pydantic import Field

from courtroom.errors import CourtroomError
from courtroom.records.frozen import Frozen
from courtroom.records.report import Report

_ATTACHMENT_MEGABYTES = 200  # As for an upload to the dashboard.


class Reading(Frozen):
    """What was made of a report's file: the report with its secrets masked, or why it could not be read."""

    report: Report | None = None
    problem: str = ""


class Attachment(Frozen):
    name: str
    data: bytes = Field(default=b"", exclude=True, repr=False)  # The store keeps it apart.
    # In place of `data`, for a report whose file was not kept because a secret in it could not be masked.
    reading: Reading | None = Field(default=None, exclude=True, repr=False)

    @classmethod
    def read(cls, path: Path) -> "Attachment":
        file = path.expanduser()
        try:
            if file.stat().st_size > _ATTACHMENT_MEGABYTES * 2**20:
                raise CourtroomError(f"{path}: it is over the limit of {_ATTACHMENT_MEGABYTES} MB for a file.")
            return cls(name=path.name, data=file.read_bytes())
        except OSError as error:
            raise CourtroomError(f"{path}: {error.strerror}.") from error


class Request(Frozen):
    """Kept with the hearing, so it never holds credentials: `intake.links.locate` takes them out of a link."""

    repo: str  # A link, an absolute path, or the name of `archive`.
    commit: str | None = None
    archive: Attachment | None = None  # An uploaded zip.
    report: Attachment | None = None
    report_link: str | None = None  # A link to the report's file in a repository.
    search_report: bool = True  # With no report given, look for it in the repository.
    junit: Attachment | None = None
    deadline: datetime | None = None
    late_after: datetime | None = None  # For late work, the real deadline. `deadline` is then the allowance's end.
    starter: str | None = None
    student: str = ""


@dataclass(frozen=True)
class Login:
    host: str
    user: str
    token: str = field(repr=False)


@dataclass(frozen=True)
class Access:
    """What a clone may use and reach. Lives in memory only."""

    logins: tuple[Login, ...] = ()
    # On a shared server: https links to these hosts only, no local path, and not the machine's own git login.
    allowed_hosts: frozenset[str] | None = None
