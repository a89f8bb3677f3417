"""A link, a local repository, a folder or a zip, opened at one commit."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Event

from courtroom.errors import NOTHING_AT_PATH, CourtroomError
from courtroom.intake.archives import archives_in, unpacked
from courtroom.intake.branches import other_branches
from courtroom.intake.clone import clone, fetch_commit, remote_head
from courtroom.intake.history import files_changed, read_history
from courtroom.intake.links import Link, parse_source
from courtroom.intake.local_repository import git_folder_of
from courtroom.intake.pinning import pin
from courtroom.intake.repository import Repository, open_repository
from courtroom.intake.scratch import scratch_folder
from courtroom.intake.tree import Tree, folder_tree, zip_tree
from courtroom.paths import home
from courtroom.records.file_kinds import is_source, suffix_of
from courtroom.records.request import Access, Request
from courtroom.records.submission import Commit
from courtroom.records.verdict import Guess

_REPORT_SUFFIXES = (".pdf", ".docx", ".md")
_UNCONFIRMED = (
    "Its .git file was not followed, because no repository here links back to this folder. "
    "If the repository that it names is the right one, give that instead."
)


@dataclass(frozen=True)
class Checkout:
    tree: Tree  # All of the repository, even where only `folder` is graded.
    folder: str = ""
    commit: str | None = None
    read_history: Callable[[], tuple[Commit, ...] | None] = lambda: None  # Slow, and not always needed.
    committed_at: datetime | None = None
    has_later_commits: bool = False
    web_url: str | None = None
    linked_report: str | None = None  # The link was to the report itself.
    notices: list[str] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    read_changes: Callable[[], dict[str, set[str]]] = dict  # For each file, the commits that wrote to it.
    other_branches: Callable[[], dict[str, Tree]] = dict
    is_deliberate: bool = False  # Someone chose this commit over the default branch.


@contextmanager
def open_checkout(request: Request, access: Access, stop: Event) -> Iterator[Checkout]:
    source = io.BytesIO(request.archive.data) if request.archive else _permitted(request.repo, access)
    with _naming(request.repo):
        git_folder = git_folder_of(source) if isinstance(source, Path) else None
        if isinstance(source, Link) or (isinstance(source, Path) and git_folder):
            with (
                scratch_folder() as scratch,
                open_repository(clone(git_folder or source, scratch, access, stop)) as repository,
            ):
                fetch = partial(fetch_commit, git_folder or source, scratch, access, stop)
                yield _unzipped(_pinned(repository, source, request, fetch))
        elif request.commit:
            raise CourtroomError(f"it is not a git repository, so it has no commit '{request.commit}'")
        elif isinstance(source, Path) and source.is_dir():
            unconfirmed = [_UNCONFIRMED] if (source / ".git").is_file() else []
            yield _unzipped(Checkout(folder_tree(source), notices=[_no_history("folder", request), *unconfirmed]))
        else:
            with _open_zip(source) as archive:
                yield _unzipped(Checkout(zip_tree(archive), notices=[_no_history("zip", request)]))


def check_source(repo: str, access: Access, stop: Event) -> None:
    """Raise what `open_checkout` would for a source that is not there, without cloning it."""
    source = _permitted(repo, access)
    with _naming(repo):
        if isinstance(source, Path):
            source.stat()
        else:
            with scratch_folder() as scratch:
                remote_head(source, scratch, access, stop)


def is_still_at(repo: str, commit: str, access: Access, stop: Event) -> bool:
    """Whether a plain link's default branch ends at this commit, which its host can say without a clone."""
    source = _permitted(repo, access)
    if isinstance(source, Path) or source.tail:
        return False
    with _naming(repo), scratch_folder() as scratch:
        return remote_head(source, scratch, access, stop) == commit


@contextmanager
def _naming(repo: str) -> Iterator[None]:
    try:
        yield
    except CourtroomError as error:
        raise CourtroomError(f"{repo}: {str(error).removesuffix('.')}.") from error
    except FileNotFoundError as error:
        raise CourtroomError(f"{repo}: there is no such repository, folder or file.") from error
    except OSError as error:
        raise CourtroomError(f"{repo}: {error.strerror or error}.") from error


def _open_zip(source: Path | io.BytesIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise CourtroomError("this is not a repository, a folder or a whole zip file") from error


def _permitted(repo: str, access: Access) -> Link | Path:
    source = parse_source(repo)
    if access.allowed_hosts is None:
        return source
    if isinstance(source, Link) and source.url.startswith("https://") and source.host in access.allowed_hosts:
        return source
    if isinstance(source, Path) and source.is_relative_to(home() / "samples"):
        return source
    raise CourtroomError(f"{repo}: this server takes only https links to {', '.join(sorted(access.allowed_hosts))}.")


def _no_history(kind: str, request: Request) -> str:
    undated = " The deadline could not be applied." if request.deadline else ""
    return f"This is a {kind}, not a git repository, so its history is unknown.{undated}"


def _pinned(repository: Repository, source: Link | Path, request: Request, fetch: Callable[[str], None]) -> Checkout:
    chosen = pin(repository, source.tail if isinstance(source, Link) else (), request, fetch)
    commit, path, notices = chosen.commit, chosen.path, chosen.notices
    if isinstance(source, Path) and (source / ".git").exists() and not request.commit:
        notices.append("Only committed work was read from the local repository.")

    tree = repository.tree(commit)
    if path in tree.submodules:
        raise CourtroomError(f"'{path}' is a submodule or nested repository; give that repository's own link")
    inside = tree.under(path)
    folder = path if path and (any(map(is_source, inside.sizes)) or inside.submodules or archives_in(inside)) else ""
    is_report = path in tree.sizes and suffix_of(path) in _REPORT_SUFFIXES and "readme" not in path.lower()
    if path and not folder and not inside.sizes and path not in tree.sizes:
        raise CourtroomError(f"{NOTHING_AT_PATH} '{path}' at commit {commit[:7]}")
    if folder:
        notices.append(f"The link names the folder {folder}, so only that folder was graded.")
    elif path and not is_report:
        notices.append(f"The link names {path}, which is not a folder of code, so the whole repository was graded.")

    return Checkout(
        tree,
        folder,
        commit,
        read_history=partial(read_history, repository, commit, folder),
        web_url=source.web_url if isinstance(source, Link) else None,
        committed_at=chosen.committed_at,
        has_later_commits=chosen.latest not in ("", commit),
        linked_report=path if is_report else None,
        notices=notices,
        guesses=chosen.guesses,
        read_changes=partial(files_changed, repository, commit, folder),
        other_branches=partial(other_branches, repository, chosen.latest or commit, folder, request.deadline),
        is_deliberate=chosen.is_deliberate,
    )


def _unzipped(checkout: Checkout) -> Checkout:
    """A host has no page for a file in a zip, so evidence gets no links."""
    if not (found := unpacked(checkout.tree, checkout.folder)):
        return checkout
    tree, archive = found
    guess = Guess(about="code", reason=f"All of the code is in {archive}, so the files in that zip were graded.")
    return replace(checkout, tree=tree, web_url=None, guesses=[*checkout.guesses, guess])
