"""Work that was handed in as a zip inside the repository, folder or zip."""

import io
import re
import zipfile
from dataclasses import dataclass, replace
from posixpath import basename, join

from courtroom.errors import CourtroomError
from courtroom.intake.texts import without_environments
from courtroom.intake.tree import Tree, zip_tree
from courtroom.records.file_kinds import code_sizes, is_own_code, is_test, suffix_of

_ARCHIVE = re.compile(r"\.(zip|tar|tar\.(gz|bz2|xz)|tgz|rar|7z|bundle)$", re.IGNORECASE)
_DATA = re.compile(r"(^|/)(data(sets?)?|models?|assets|images|raw)/|\.(csv|tsv|json|xlsx?|pkl)\.\w+$", re.IGNORECASE)
_MOST_OPENED = 10


@dataclass(frozen=True)
class Archive:
    path: str
    files: Tree | None  # None if it cannot be opened.
    code_bytes: int = 0  # How much more source it has than the files of the same names outside it.


def archives_in(tree: Tree) -> list[Archive]:
    """Those that hold code, or may."""
    paths = [path for path in tree.sizes if _ARCHIVE.search(path) and is_own_code(path) and not is_test(path)]
    outside = {basename(path): size for path, size in tree.sizes.items()} if paths else {}
    found = []
    for number, path in enumerate(sorted(paths, key=lambda path: path.count("/"))):
        files = _opened(tree, path) if number < _MOST_OPENED and suffix_of(path) == ".zip" else None
        if files is None:
            found += [] if _DATA.search(path) else [Archive(path, None)]
            continue
        code = code_sizes(files.sizes)
        if size := sum(max(0, size - outside.get(basename(name), 0)) for name, size in code.items()):
            found.append(Archive(path, files, size))
    return found


def unpacked(tree: Tree, folder: str) -> tuple[Tree, str] | None:
    """Where all of a folder's code is in one zip: the tree with that zip unpacked in the folder, and the zip's path."""
    inside = tree.under(folder)
    if not any(suffix_of(path) == ".zip" for path in inside.sizes):
        return None
    inside = without_environments(inside)
    archives = [] if any(code_sizes(inside.sizes).values()) else archives_in(inside)
    if len(archives) != 1 or (files := archives[0].files) is None:
        return None
    names = {join(folder, name): name for name in files.sizes}
    sizes = tree.sizes | {path: files.sizes[name] for path, name in names.items()}
    del sizes[join(folder, archives[0].path)]

    def fetch(path: str) -> bytes:
        return files.fetch(names[path]) if path in names else tree.fetch(path)

    return replace(tree, sizes=dict(sorted(sizes.items())), fetch=fetch), archives[0].path


def _opened(tree: Tree, path: str) -> Tree | None:
    try:
        return without_environments(zip_tree(zipfile.ZipFile(io.BytesIO(tree.read(path)))))
    except (CourtroomError, zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
