"""Files that an installer put in a submission. Under any folder's name, they are not the student's work."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from itertools import accumulate

from courtroom.errors import CourtroomError
from courtroom.intake.tree import Tree
from courtroom.records.file_kinds import is_source

_FOLDER = re.compile(r"[^/]*/")
# What gives an environment away, from its own folder. A .gitignore often takes some of these and leaves the rest.
_SIGN = re.compile(
    r"(?<![^/])(pyvenv\.cfg$|(?P<conda>conda-meta/)|(bin|Scripts)/[aA]ctivate(_this\.py|\.\w+)?$"
    r"|lib(64)?/(python|pypy)\d\.\d+t?/|Lib/(site-packages/|os\.py$))"
)
_LAID_OUT = re.compile(
    r"(s?bin|Scripts|lib(64|s|exec|rary)?|Lib(rary)?|[iI]nclude|share|etc|man|ssl|DLLs|Tools|tcl"
    r"|conda-meta|condabin|pkgs|envs|shell|compiler_compat|\w+-conda[\w-]*)/"
)
# `python -m venv .` makes a project's own folder an environment, and the student's `lib` and `Scripts` mix with it.
_INSTALLED_IN_A_PROJECT = re.compile(
    r"(lib(64)?|[iI]nclude(/site)?)/(python|pypy)\d|Lib/|share/(jupyter|man|doc)/|etc/jupyter/"
    r"|(bin|Scripts)/((de)?[aA]ctivate|pip|python|pywin32_|rst\w+\.py|jp\.py|[^/]*(-script\.py|\.exe)$)"
)


def in_environments(paths: Collection[str]) -> set[str]:
    """Those in a virtual environment, a conda environment or a copy of Python, by their paths alone."""
    signs = [sign for sign in map(_SIGN.search, paths) if sign]
    roots = {sign.string[: sign.start()] for sign in signs}
    conda_roots = {sign.string[: sign.start()] for sign in signs if sign["conda"]}
    held: dict[str, list[str]] = defaultdict(list)
    for path in paths if roots else ():
        for root in roots.intersection(accumulate(_FOLDER.findall(path), initial="")):
            held[root].append(path)

    installed: set[str] = set()
    for root, files in held.items():
        is_project = not root or any(is_source(path) and not _LAID_OUT.match(path, len(root)) for path in files)
        layout = _LAID_OUT if root in conda_roots else _INSTALLED_IN_A_PROJECT
        installed.update(path for path in files if not is_project or layout.match(path, len(root)))
    return installed


def installed_by_pip(tree: Tree) -> set[str]:
    """What `pip install --target` wrote, by pip's own records."""
    installed = {path for path in tree.sizes if ".dist-info/" in path}
    for record in [path for path in installed if path.endswith(".dist-info/RECORD")]:
        target = posixpath.dirname(posixpath.dirname(record))
        with suppress(CourtroomError):
            lines = tree.read(record).decode(errors="replace").splitlines()
            installed.update(posixpath.normpath(posixpath.join(target, line.partition(",")[0])) for line in lines)
    return installed
