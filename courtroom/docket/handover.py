"""What was handed over for a class: the roster's rows, and the files that came with them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path

from courtroom.docket.deadline import read_deadline
from courtroom.docket.reports import Reports
from courtroom.errors import CourtroomError
from courtroom.intake.links import is_link, locate, without_credentials
from courtroom.records.request import Access
from courtroom.store.classes import Entry


@dataclass(frozen=True)
class Intake:
    entries: Sequence[Entry]
    reports: Reports = field(default_factory=Reports)
    folder: Path | None = None  # Where relative paths start. An uploaded roster has none.
    access: Access = field(default_factory=Access)
    test_results: Reports = field(default_factory=Reports)
    zone: tzinfo | None = None  # Of a deadline that names none. None is this machine's.

    def storable(self, entry: Entry) -> Entry:
        """With a full path, a deadline that names its time zone, and no credentials."""
        cells = {name: without_credentials(text) if "://" in text or is_link(text) else text for name, text in entry}
        with suppress(CourtroomError):
            cells["repo"] = locate(self.source(entry.repo))[0]
        if entry.deadline:
            try:
                cells["deadline"] = read_deadline(entry.deadline, self.zone).isoformat()
            except CourtroomError as error:
                raise CourtroomError(f"The deadline of {entry.student}: {error}") from error
        return Entry(**cells)

    def source(self, repo: str) -> str:
        if not repo:
            raise CourtroomError("The roster gives no repository.")
        return repo if self.is_remote(repo) else str(self.path(repo))

    def is_remote(self, text: str) -> bool:
        """`week.two/ada` looks like a link, and may be a folder beside the roster."""
        with suppress(OSError, ValueError):
            if self.folder and "://" not in text and (self.folder / text).exists():
                return False
        return is_link(text)

    def path(self, text: str) -> Path:
        shown = without_credentials(text)
        if self.access.allowed_hosts is not None:
            raise CourtroomError(f"{shown}: this server takes links and uploads, and reads no path.")
        if "://" in text:
            raise CourtroomError(f"{shown}: the cell must hold one link, and nothing else.")
        path = Path(text.replace("\\", "/"))  # As a roster from Windows has it.
        with suppress(RuntimeError):
            path = path.expanduser()
        if self.folder is None and not path.is_absolute():
            raise CourtroomError(f"{shown}: this is not a link, an uploaded file or a full path.")
        return self.folder / path if self.folder else path
