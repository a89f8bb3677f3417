"""Repository links, as students paste them."""

import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from urllib.parse import parse_qsl, unquote, urlsplit

from courtroom.errors import CourtroomError
from courtroom.records.request import Login

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_SCP_FORM = re.compile(r"(?P<user>\w[\w.-]*)@(?P<host>\w[\w.-]*):(?P<path>[^\s@]+)")
_BARE_HOST = re.compile(r"([^/\\\s]+@\w[\w.-]*|[a-z0-9][a-z0-9.-]*\.[a-z]{2,})(:\d+)?/[^/]", re.IGNORECASE)
_HOST = re.compile(r"\w[\w.-]*|[0-9a-f:]+")
# Up to the last @ before the host, also where a password holds a slash. An ssh user's name stays.
_CREDENTIALS = re.compile(r"(?<=://)[^/:]*:(?!\d+/)[^@]*@([^/]*@)?|(?<=://)(?<!ssh://)[^/]*@|^[^/]*@(?=[^/:]*(:\d+)?/)")
_PASTED_AROUND = " \t\r\n\u00a0\u200b\ufeff<>\"'`"
_TWO_LEVEL_HOSTS = {"github.com", "bitbucket.org", "codeberg.org"}  # Where a repository is always owner/name.
_VIEWS = {"tree", "blob", "raw", "src", "commit", "commits", "blame"}
_ARCHIVE = re.compile(r"\.(zip|tar|tar\.gz|tgz|tar\.bz2|bundle)$")
_AZURE_VIEW = re.compile(r"(?<=[?&])(?:version=G[BCT]|path=)[^&#]*")
# `https://WORD@host` holds a token, or a user's name as in Bitbucket's links, which must not displace a real login.
_SHORTEST_TOKEN = 20


@dataclass(frozen=True)
class Link:
    url: str  # What git clones. Never with a password.
    host: str
    web_url: str | None
    tail: tuple[str, ...] = ()  # A ref and then a path. Only the real refs tell where one ends.
    login: Login | None = None


def locate(text: str) -> tuple[str, tuple[Login, ...]]:
    """What the instructor typed, as it may be stored, and the credentials that were in it."""
    source = parse_source(text)
    if isinstance(source, Path):
        return str(source), ()
    stored = _trimmed(text) if _SCP_FORM.fullmatch(_trimmed(text)) else without_credentials(_trimmed(text))
    if "/_git/" in stored and source.tail:  # Azure DevOps names a ref in the query, where others put tokens.
        stored += "?" + "&".join(_AZURE_VIEW.findall(_trimmed(text)))
    return stored, (source.login,) if source.login else ()


def token_login(host: str, token: str) -> Login:
    """For a token that came with no user's name. Only Bitbucket minds which name is sent."""
    if host != "bitbucket.org":
        return Login(host, "oauth2", token)
    is_api_token = token.startswith("ATAT")  # An account's own. The others belong to a repository or a workspace.
    return Login(host, "x-bitbucket-api-token-auth" if is_api_token else "x-token-auth", token)


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text).partition("?")[0]


def is_link(text: str) -> bool:
    text = _trimmed(text)
    return bool(_SCHEME.match(text) or _SCP_FORM.fullmatch(text) or _BARE_HOST.match(text))


def parse_source(text: str) -> Link | Path:
    text = _trimmed(text)
    if not text:
        raise CourtroomError("No repository was given.")
    try:
        if text.lower().startswith("file://"):
            from urllib.request import url2pathname

            return _absolute(Path(url2pathname(urlsplit(text).path)))
        if not is_link(text) or (not _SCHEME.match(text) and Path(text).exists()):
            return _absolute(Path(text).expanduser())
        if scp := _SCP_FORM.fullmatch(text):
            name = scp["path"].strip("/").removesuffix(".git")
            return Link(text.rstrip("/"), scp["host"].lower(), f"https://{scp['host']}/{name}")
        return _parse_url(text if _SCHEME.match(text) else f"https://{text}")
    except (ValueError, OSError, RuntimeError) as error:
        raise CourtroomError(f"{without_credentials(text)}: this is not a repository's link or path.") from error


def repository_name(repo: str) -> str:
    """`owner/name` for a link, and the folder or file for a path."""
    if is_link(repo) and (_SCHEME.match(repo) or not repo.lower().endswith(".zip")):
        try:
            source = parse_source(repo)
        except CourtroomError:
            return repo
        if isinstance(source, Link) and source.web_url:
            return source.web_url.split("/", 3)[-1]
    path = PureWindowsPath(repo)  # Which reads both kinds of slash.
    return (path.parent.name if path.name in ("repo", ".git") else path.name) or repo


def _absolute(path: Path) -> Path:
    if not (whole := path.resolve()).is_absolute():  # Windows takes any letter or mark before a colon for a drive.
        raise ValueError
    return whole


def _trimmed(text: str) -> str:
    return text.strip(_PASTED_AROUND)


def _parse_url(text: str) -> Link:
    parts = urlsplit(text)
    if parts.scheme not in ("https", "http", "ssh", "git"):
        raise CourtroomError(f"{without_credentials(text)}: only https, http, ssh and git links can be cloned.")
    host = (parts.hostname or "").removeprefix("www.")
    segments = [segment for segment in parts.path.split("/") if segment]
    if not _HOST.fullmatch(host) or not segments or not text.isprintable():
        raise ValueError
    if host == "raw.githubusercontent.com":
        host, segments = "github.com", [*segments[:2], "raw", *segments[2:]]
    elif host == "codeload.github.com":
        host, segments = "github.com", [*segments[:2], "tree", *segments[3:]]
    elif host not in _TWO_LEVEL_HOSTS | {"gitlab.com"}:
        host = parts.hostname or ""
    if host in _TWO_LEVEL_HOSTS and len(segments) < 2:
        raise CourtroomError(f"{without_credentials(text)}: this is a person's page, not a repository.")

    name, view = _split_view(host, segments)
    address = (f"[{host}]" if ":" in host else host) + (f":{parts.port}" if parts.port else "")
    path, tail = "/".join(name), _azure_tail(parts.query) if "_git" in name else _tail(view, is_gitlab="-" in segments)
    page = path.removesuffix(".git")
    if parts.scheme in ("ssh", "git"):
        user = f"{parts.username}@" if parts.username else ""
        return Link(f"{parts.scheme}://{user}{address}/{path}", host, f"https://{host}/{page}", tail)
    login = None
    if parts.username and parts.password:
        login = Login(host, unquote(parts.username), unquote(parts.password))
    elif parts.password or len(parts.username or "") >= _SHORTEST_TOKEN:
        login = token_login(host, unquote(parts.password or parts.username or ""))
    return Link(f"{parts.scheme}://{address}/{path}", host, f"{parts.scheme}://{address}/{page}", tail, login)


def _split_view(host: str, segments: list[str]) -> tuple[list[str], list[str]]:
    """The repository's own path, and the part that names a page of it."""
    if host in _TWO_LEVEL_HOSTS:
        return segments[:2], segments[2:]
    if "-" in segments:
        return segments[: segments.index("-")], segments[segments.index("-") + 1 :]
    end = next((i for i in range(2, len(segments) - 1) if _opens_a_view(segments[i:])), len(segments))
    return segments[:end], segments[end:]


def _opens_a_view(rest: list[str]) -> bool:
    """On GitLab, a group may be called `archive` or `releases`."""
    is_archive = rest[0] == "archive" and bool(_ARCHIVE.search(rest[-1]))
    return rest[0] in _VIEWS or is_archive or rest[:2] in (["releases", "tag"], ["releases", "download"])


def _tail(view: list[str], is_gitlab: bool) -> tuple[str, ...]:
    match view:
        case ["pull" | "pulls" | "merge_requests" | "pull-requests", number, *_] if number.isdigit():
            raise CourtroomError("This links to a pull request. Give the link to its branch or its commit.")
        case ["compare", _, *_] | ["branches", "compare", *_]:
            raise CourtroomError("This links to a comparison. Give the link to one branch or one commit.")
        case ["releases", "latest", *_] | ["releases", "permalink", *_]:
            raise CourtroomError("This links to whichever release is the latest. Give the link to its tag.")
        case ["archive", *rest, _] if is_gitlab:  # The ref, and then a name for the download.
            pass
        case ["archive" | "get", *folders, file]:
            rest = [*folders, _ARCHIVE.sub("", file)]
        case ["releases", "download", *rest, _]:
            pass
        case ["src" | "raw" | "commits", "branch" | "commit" | "tag", *rest] | ["releases", "tag", *rest]:
            pass
        case ["releases", tag, *_]:
            rest = [tag]
        case [kind, *rest] if kind in _VIEWS | {"tags", "branch", "zipball", "tarball", "edit"}:
            pass
        case _:
            rest = []
    if rest[:2] in (["refs", "heads"], ["refs", "tags"]):
        rest = rest[2:]
    return tuple(part for segment in rest for part in unquote(segment).split("/") if part)


def _azure_tail(query: str) -> tuple[str, ...]:
    fields = dict(parse_qsl(query))
    ref, path = fields.get("version", "")[2:], fields.get("path", "").strip("/")
    return tuple(filter(None, f"{ref or 'HEAD'}/{path}".split("/"))) if ref or path else ()
