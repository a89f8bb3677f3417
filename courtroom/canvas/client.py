"""Requests to one Canvas. They have a time limit, wait when throttled, and show the token to no other host."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
from canvasapi import exceptions
from canvasapi.paginated_list import PaginatedList
from canvasapi.requester import Requester
from canvasapi.util import combine_kwargs
from pydantic import BaseModel

from courtroom.canvas.address import Address, is_private_line, require_permitted
from courtroom.canvas.replies import Assignment, File, Named, Submission, User
from courtroom.errors import CourtroomError
from courtroom.intake import limits
from courtroom.records.request import Access

Reply = TypeVar("Reply", bound=BaseModel)

THROTTLED_WAITS = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0)  # In seconds.
_SILENCE_SECONDS = 60
_MOST_REDIRECTS = 5

# It would log the token's last characters, and every student's work and grade.
logging.getLogger("canvasapi.requester").disabled = True


class Refused(CourtroomError):
    """Canvas answered, and certainly did nothing."""


class _Session(requests.Session):
    def __init__(self, site: str, token: str) -> None:
        super().__init__()
        self._site, self._token = site, token
        self.auth = self._authorise  # Which also keeps a login in ~/.netrc from taking the token's place.

    def _authorise(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers.pop("Authorization", None)
        if (request.url or "").startswith(f"{self._site}/"):
            request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        options |= {"timeout": _SILENCE_SECONDS, "allow_redirects": False}
        for seconds in THROTTLED_WAITS:
            if not _is_throttled(response := super().send(request, **options)):
                return response
            sleep(seconds)
        return super().send(request, **options)


class _Requester(Requester):  # type: ignore[misc]
    def request(self, *arguments: Any, **options: Any) -> requests.Response:
        response: requests.Response = super().request(*arguments, **options)
        if response.is_redirect:
            elsewhere = urlsplit(urljoin(response.url, response.headers["Location"])).hostname
            raise Refused(f"{self.original_url} sends us on to {elsewhere}. If Canvas is there, give that address.")
        return response


class Canvas:
    """Replies become our own records. canvasapi's objects try every value as a date, which is slow for a class."""

    def __init__(self, address: Address, token: str, access: Access) -> None:
        require_permitted(address, access)
        if not re.fullmatch(r"[!-~]+", token := token.strip()):
            raise CourtroomError("That is not a Canvas token. Make one in Canvas under Account, Settings.")
        self.site = address.site
        self._requester = _Requester(self.site, "")  # The session alone holds the token.
        self._session = self._requester._session = _Session(self.site, token)

    def courses(self) -> list[Named]:
        """Those in which the token's owner may grade."""
        taught = [one for role in ("teacher", "ta") for one in self.all(Named, "courses", enrollment_type=role)]
        return list({course.id: course for course in taught if course.name}.values())

    def assignments(self, course: int) -> list[Named]:
        return self.all(Named, f"courses/{course}/assignments")

    def assignment(self, address: Address) -> Assignment:
        return self.one(Assignment, address.endpoint)

    def students(self, address: Address) -> list[User]:
        """Without the test student, and those who dropped the course."""
        wanted = {"enrollment_type": ["student"], "enrollment_state": ["active", "invited"], "include": ["email"]}
        return list({user.id: user for user in self.all(User, f"courses/{address.course}/users", **wanted)}.values())

    def submissions(self, address: Address, *include: str) -> dict[int, Submission]:
        """By the student's id. Everyone who was given the assignment has one, even if it is empty."""
        return {one.user_id: one for one in self.all(Submission, f"{address.endpoint}/submissions", include=[*include])}

    def teams(self, assignment: Assignment) -> dict[int, Named]:
        """By the student's id."""
        if not assignment.group_category_id:
            return {}
        groups = self.all(Named, f"group_categories/{assignment.group_category_id}/groups")
        return {member.id: group for group in groups for member in self.all(Named, f"groups/{group.id}/users")}

    def one(self, kind: type[Reply], endpoint: str) -> Reply:
        with self._explained():
            return kind.model_validate(self._requester.request("GET", endpoint).json())

    def all(self, kind: type[Reply], endpoint: str, **parameters: object) -> list[Reply]:
        def record(_: object, fields: object) -> Reply:
            return kind.model_validate(fields)

        with self._explained():
            return list(PaginatedList(record, self._requester, "GET", endpoint, _kwargs=combine_kwargs(**parameters)))

    def post(self, kind: type[Reply], endpoint: str, body: dict[str, Any]) -> Reply:
        with self._explained():
            return kind.model_validate(self._requester.request("POST", endpoint, json=body).json())

    def download(self, file: File) -> bytes:
        """It starts at Canvas, which may send us on to its file storage."""
        limits.require_bytes_at_most(file.size or 0, limits.DOCUMENT_BYTES, "for a file")
        if not file.url.startswith(f"{self.site}/"):
            raise CourtroomError("Canvas gives no address of its own for it")
        url = file.url
        for _ in range(_MOST_REDIRECTS):
            with self._explained(), self._session.get(url, stream=True) as response:
                if not response.is_redirect:
                    return _content(response)
                url = urljoin(url, response.headers["Location"])
            if not is_private_line(url) or urlsplit(url).scheme != urlsplit(self.site).scheme:
                break
        raise CourtroomError("Canvas does not lead to it by a safe way")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """The cause is dropped, since a traceback of the request could show the token."""
        try:
            yield
        except exceptions.InvalidAccessToken:
            raise Refused(f"{self.site} does not accept the token. It may be mistyped, or have expired.") from None
        except exceptions.ResourceDoesNotExist:
            raise Refused(f"{self.site} has no such course or assignment, or is not a Canvas.") from None
        except (exceptions.Unauthorized, exceptions.Forbidden, exceptions.RateLimitExceeded) as error:
            if "Rate Limit" in str(error):
                raise Refused(f"{self.site} keeps asking us to slow down. Try again in a few minutes.") from None
            raise Refused(f"{self.site} does not let the token's owner do this in that course.") from None
        except (exceptions.BadRequest, exceptions.UnprocessableEntity, exceptions.Conflict) as error:
            raise Refused(f"{self.site} turned the request down: {str(error)[:200]}") from None
        except exceptions.CanvasException as error:
            raise CourtroomError(f"{self.site} failed. {error}. Try again later.") from None
        except (ValueError, AttributeError):  # canvasapi raises the second for a next page on another host.
            raise CourtroomError(f"{self.site} does not answer as Canvas does. Check the address.") from None
        except requests.RequestException as error:
            raise CourtroomError(f"{self.site} could not be reached ({type(error).__name__}).") from None


def _is_throttled(response: requests.Response) -> bool:
    """Canvas has used both statuses for it."""
    return response.status_code == 429 or (response.status_code == 403 and "Rate Limit Exceeded" in response.text)


def _content(response: requests.Response) -> bytes:
    if response.status_code != 200:
        raise CourtroomError(f"its download failed with status {response.status_code}")
    data = bytearray()
    for piece in response.iter_content(limits.MEGABYTE):
        data += piece
        limits.require_bytes_at_most(len(data), limits.DOCUMENT_BYTES, "for a file")
    return bytes(data)
