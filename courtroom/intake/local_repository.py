"""Where a local folder's git data is. A student may have written all of it, so no pointer is taken on trust."""

import configparser
import os
from contextlib import suppress
from pathlib import Path

from git import GitConfigParser

from courtroom.errors import CourtroomError

_LONGEST_POINTER = 8192  # In bytes.


def git_folder_of(folder: Path) -> Path | None:
    """None unless it is a repository: a clone, a bare one, a worktree or a submodule."""
    dot_git = folder / ".git"
    git_folder = dot_git if dot_git.is_dir() else folder
    if dot_git.is_file() and (named := _confirmed(dot_git)):
        git_folder = named
    shared = shared_folder_of(git_folder)
    if not ((git_folder / "HEAD").is_file() and (shared / "objects").is_dir()):
        return None
    pointers = [shared / "commondir", shared / "objects/info/alternates", shared / ".git", git_folder / ".git"]
    links = [shared, git_folder / ".git", *(shared / name for name in ("objects", "refs", "packed-refs", ".git"))]
    links += [*shared.glob("objects/*"), *shared.glob("objects/pack/*")]
    if any(map(Path.exists, pointers)) or any(map(Path.is_symlink, links)):
        raise CourtroomError("its git data points outside the folder; give a link or a full clone")
    return git_folder


def shared_folder_of(git_folder: Path) -> Path:
    """Where its objects are. A worktree's own git folder is `worktrees/NAME` in that of its repository."""
    is_worktree = git_folder.parent.name == "worktrees" and _pointer_in(git_folder / "commondir") == "../.."
    return git_folder.parent.parent if is_worktree else git_folder


def _confirmed(dot_git: Path) -> Path | None:
    """The git folder that a `.git` file names, if that names this folder in return."""
    with suppress(OSError, ValueError, RuntimeError, configparser.Error):
        named = (dot_git.parent / _pointer_in(dot_git).removeprefix("gitdir: ")).resolve()
        if shared_folder_of(named) != named:
            work_tree = Path(_pointer_in(named / "gitdir")).parent
        else:
            files = [file for file in (named / "config", named / "config.worktree") if file.is_file()]
            work_tree = Path(GitConfigParser(files, merge_includes=False).get("core", "worktree"))
        if (named / work_tree).resolve() == dot_git.parent:
            return named
    return None


def _pointer_in(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return os.fsdecode(file.read(_LONGEST_POINTER)).rstrip("\r\n")
