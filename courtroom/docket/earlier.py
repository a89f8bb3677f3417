"""Earlier terms' work and known solutions, which a class is compared with. They are kept with it, and never graded."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import Field

from courtroom.docket.fingerprints import comparable_source
from courtroom.docket.reports import reports_at
from courtroom.docket.tokens import LANGUAGES
from courtroom.errors import CourtroomError
from courtroom.intake.archives import unpacked
from courtroom.intake.secrets import mask
from courtroom.intake.texts import read_texts, without_environments
from courtroom.intake.tree import Tree, folder_tree, zip_tree
from courtroom.records.file_kinds import suffix_of
from courtroom.records.frozen import Frozen
from courtroom.store import Store


class EarlierWork(Frozen):
    name: str
    source: dict[str, str] = Field(default_factory=dict)
    problem: str = ""  # Why it could not be read.


class Earlier(Frozen):
    works: tuple[EarlierWork, ...] = ()
    classes: tuple[str, ...] = ()  # Stored ones, by id. Their work is not copied, so deleting one still removes it.


def kept_earlier(store: Store, docket_id: str) -> Earlier:
    return store.parts.get(docket_id, "earlier", Earlier) or Earlier()


def keep_earlier(store: Store, docket_id: str, earlier: Earlier) -> None:
    with store.database.transaction():
        store.dockets.get(docket_id)  # Another tab may have deleted the class.
        store.parts.put(docket_id, "earlier", earlier)


def earlier_from(store: Store, places: Sequence[Path]) -> Earlier:
    """Each place is a folder or a zip of submissions, or the folder that an earlier class was written to."""
    by_folder = {Path(one.terms.origin.out): one.id for one in reversed(store.dockets.all()) if one.terms.origin}
    works: list[EarlierWork] = []
    classes = []
    for place in places:
        if place.resolve() in by_folder:
            classes.append(by_folder[place.resolve()])
        else:
            works += works_at(place)
    return Earlier(works=tuple(works), classes=tuple(classes))


def works_at(place: Path) -> list[EarlierWork]:
    if not place.is_dir():
        return works_in(str(place), reports_at(place))
    # One at a time, so that the limits hold for each submission and not for a whole term.
    folders = [one for one in sorted(place.iterdir()) if one.is_dir() and not one.name.startswith((".", "__"))]
    files = {one.name: one.stat().st_size for one in sorted(place.iterdir()) if one.is_file()}
    works = [_read(folder.name, partial(folder_tree, folder)) for folder in folders]
    return _some(str(place), works + _single_files(Tree(files, lambda name: (place / name).read_bytes())))


def works_in(name: str, tree: Tree) -> list[EarlierWork]:
    """Those in a zip, which may wrap them all in one folder."""
    tops = {path.partition("/")[0] for path in tree.sizes}
    if len(tops) == 1 and (inside := tree.under(*tops)).sizes and not _has_loose_code(inside):
        tree = inside
    folders = sorted({path.partition("/")[0] for path in tree.sizes if "/" in path and not path.startswith(".")})
    works = [_read(folder, partial(tree.under, folder)) for folder in folders]
    return _some(name, works + _single_files(tree))


def _has_loose_code(tree: Tree) -> bool:
    return any("/" not in path and suffix_of(path) in LANGUAGES for path in tree.sizes)


def _single_files(tree: Tree) -> list[EarlierWork]:
    """Each zip at the top is one submission, and so is each file of code there."""
    works = []
    for path, size in tree.sizes.items():
        if "/" in path or path.startswith("."):
            continue
        if suffix_of(path) == ".zip":
            works.append(_read(path.rpartition(".")[0], partial(_unzipped, tree, path)))
        elif suffix_of(path) in LANGUAGES:
            works.append(_read(path, partial(replace, tree, sizes={path: size})))
    return works


def _unzipped(tree: Tree, path: str) -> Tree:
    try:
        return zip_tree(zipfile.ZipFile(io.BytesIO(tree.read(path))))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise CourtroomError("it is not a whole zip file") from error


def _read(name: str, open_tree: Callable[[], Tree]) -> EarlierWork:
    try:
        tree = open_tree()
        tree, _ = unpacked(tree, "") or (tree, "")
        texts, _ = read_texts(without_environments(tree))
    except CourtroomError as error:
        return EarlierWork(name=name, problem=str(error))
    except OSError as error:
        return EarlierWork(name=name, problem=f"it cannot be read: {error.strerror}")
    return EarlierWork(name=name, source={path: mask(text, path)[0] for path, text in comparable_source(texts).items()})


def _some(name: str, works: list[EarlierWork]) -> list[EarlierWork]:
    if not any(work.source for work in works):
        raise CourtroomError(f"{name} holds no code to compare with. Give it a subfolder or a zip for each submission.")
    return works
