"""A submission's files, wherever they lie."""

import os
import stat
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from courtroom.errors import CourtroomError
from courtroom.intake import limits
from courtroom.paths import of_any_length

_UTF8_NAME = 0x800


@dataclass(frozen=True)
class Tree:
    """Plain files only: no symlink or submodule is followed."""

    sizes: dict[str, int]
    fetch: Callable[[str], bytes]
    submodules: tuple[str, ...] = ()  # Folders that git keeps only as a pointer to another repository.

    def read(self, path: str) -> bytes:
        limits.require_bytes_at_most(self.sizes[path], limits.DOCUMENT_BYTES, "for a file")
        try:
            data = self.fetch(path)
        except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise CourtroomError("its content is missing, damaged or locked") from error
        if data.startswith(b"version https://git-lfs"):
            raise CourtroomError("it is kept in Git LFS, which is not fetched")
        return data

    def under(self, folder: str) -> "Tree":
        prefix = f"{folder}/" if folder else ""
        sizes = {path.removeprefix(prefix): size for path, size in self.sizes.items() if path.startswith(prefix)}
        submodules = tuple(path.removeprefix(prefix) for path in self.submodules if path.startswith(prefix))
        return Tree(sizes, lambda path: self.fetch(prefix + path), submodules)


def printable_name(name: bytes) -> str:
    return name.decode(errors="replace")


def folder_tree(root: Path) -> Tree:
    root = of_any_length(root)
    sizes: dict[str, int] = {}
    places: dict[str, Path] = {}
    pending = [(root, 0)]
    while pending:
        folder, depth = pending.pop()
        limits.require_at_most(depth, limits.FOLDER_DEPTH, "nested folders")
        for entry in os.scandir(folder):
            if entry.name == ".git":
                continue
            if entry.is_dir(follow_symlinks=False):
                pending.append((Path(entry), depth + 1))
            elif entry.is_file(follow_symlinks=False):
                path = printable_name(os.fsencode(Path(entry).relative_to(root).as_posix()))
                sizes[path], places[path] = entry.stat().st_size, Path(entry)
        limits.require_at_most(len(sizes), limits.ENTRIES, "files")
    return Tree(dict(sorted(sizes.items())), lambda path: places[path].read_bytes())


def zip_tree(archive: zipfile.ZipFile) -> Tree:
    tree = whole_zip_tree(archive)
    tops = {path.partition("/")[0] for path in tree.sizes}
    wrapper = tops.pop() if len(tops) == 1 else ""
    # A download from a git host wraps everything in one folder. A package's name is part of its imports, so it stays.
    is_package = wrapper == "src" or (wrapper.isidentifier() and f"{wrapper}/__init__.py" in tree.sizes)
    return tree if wrapper in tree.sizes or is_package else tree.under(wrapper)


def whole_zip_tree(archive: zipfile.ZipFile) -> Tree:
    """Nothing is unpacked to disk, and an entry yields no more bytes than it declares."""
    limits.require_at_most(len(archive.filelist), limits.ENTRIES, "files")
    entries = {}
    for entry in archive.infolist():
        name = _name_of(entry)
        parts = PurePosixPath(name.lstrip("/")).parts
        litter = {"..", ".git", "__MACOSX", ".DS_Store"}.intersection(parts)
        if parts and not litter and not name.endswith("/") and not stat.S_ISLNK(entry.external_attr >> 16):
            entries["/".join(parts)] = entry

    def fetch(path: str) -> bytes:
        # zipfile bounds the expansion of these two methods only.
        if entries[path].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise CourtroomError("it is compressed by an unusual method; zip it again with the standard one")
        with archive.open(entries[path]) as member:
            return member.read(entries[path].file_size + 1)

    return Tree({path: entries[path].file_size for path in sorted(entries)}, fetch)


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so, and zipfile then reads cp437.
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name
