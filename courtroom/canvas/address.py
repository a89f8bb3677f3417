"""Where a Canvas, a course or an assignment is, and whether this machine may go there."""

import os
import re
from urllib.parse import urlsplit

from courtroom.errors import CourtroomError
from courtroom.records.frozen import Frozen
from courtroom.records.request import Access

SITE_VARIABLE = "CANVAS_URL"
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_PATH = re.compile(r"/courses/(\d+)(?:/assignments/(\d+))?")
_EXAMPLE = "https://canvas.example.edu/courses/12/assignments/345"


class Address(Frozen):
    site: str  # The scheme, the host and any port.
    course: int | None = None
    assignment: int | None = None

    def __str__(self) -> str:
        course = f"/courses/{self.course}" if self.course else ""
        return self.site + course + (f"/assignments/{self.assignment}" if self.assignment else "")

    @property
    def endpoint(self) -> str:
        """The assignment's, in the API."""
        if not self.assignment:
            raise CourtroomError(f"{self} is not an assignment's address, such as {_EXAMPLE}.")
        return f"courses/{self.course}/assignments/{self.assignment}"


def read_address(text: str) -> Address:
    """As it is copied from a browser. A message never repeats it, since it may be a token in the wrong field."""
    given = text.strip() if "://" in text else f"https://{text.strip()}"
    try:
        parts = urlsplit(given)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if host not in _LOOPBACK and not re.fullmatch(r"[\w-]+(\.[\w-]+)+", host):
        raise CourtroomError(f"That is not an address in Canvas, such as {_EXAMPLE}.")
    if not is_private_line(given):
        raise CourtroomError("Canvas's address must begin with https://, or the token would travel in the open.")
    site = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}" + (f":{port}" if port not in (None, 443) else "")
    course, assignment = found.groups() if (found := _PATH.match(parts.path)) else (None, None)
    return Address(site=site, course=course, assignment=assignment)


def is_private_line(url: str) -> bool:
    """Encrypted, or within this machine."""
    parts = urlsplit(url)
    return parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)


def configured_site() -> str:
    return os.environ.get(SITE_VARIABLE, "").strip()


def is_offered(access: Access) -> bool:
    return access.allowed_hosts is None or bool(configured_site())


def require_permitted(address: Address, access: Access) -> None:
    """A shared dashboard goes only to the Canvas that whoever runs it has named."""
    if access.allowed_hosts is None:
        return
    if not configured_site():
        raise CourtroomError(f"This server reaches no Canvas. Whoever runs it can name one in {SITE_VARIABLE}.")
    if address.site != (site := read_address(configured_site()).site):
        raise CourtroomError(f"This server reaches only the Canvas at {site}.")
