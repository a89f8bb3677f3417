"""Folders whose files are kept in another repository."""

import re
from contextlib import suppress

from courtroom.errors import CourtroomError
from courtroom.intake.tree import Tree

_PATH = re.compile(r"^[ \t]*path[ \t]*=[ \t]*(\S.*)", re.MULTILINE)


def submodules_in(tree: Tree, is_repository: bool) -> tuple[str, ...]:
    """A download leaves a submodule's folder empty, and only .gitmodules tells of it."""
    if is_repository or ".gitmodules" not in tree.sizes:
        return tree.submodules
    with suppress(CourtroomError):
        named = (path.strip() for path in _PATH.findall(tree.read(".gitmodules").decode(errors="replace")))
        filled = {path[:end] for path in tree.sizes for end, letter in enumerate(path) if letter == "/"}
        return tuple(path for path in named if path not in filled)
    return ()
