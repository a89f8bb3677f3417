"""The pictures among a submission's files, kept for a vision model."""

from contextlib import suppress

from courtroom.errors import CourtroomError
from courtroom.intake.limits import MEGABYTE
from courtroom.intake.tree import Tree
from courtroom.records.file_kinds import is_own_code, suffix_of

MOST_PICTURES = 20
MOST_BYTES = 12 * MEGABYTE


def is_picture(path: str) -> bool:
    return suffix_of(path) in (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")


def read_screenshots(tree: Tree, texts: dict[str, str]) -> dict[str, bytes]:
    """First those that a document shows, and then those nearest the root. The rest are likely to be a data set."""
    documents = "\n".join(text for path, text in texts.items() if path.lower().endswith(".md")).replace("%20", " ")
    paths = [path for path in tree.sizes if is_picture(path) and is_own_code(path)]
    paths = sorted(paths, key=lambda path: path.count("/"))[: 50 * MOST_PICTURES]
    paths.sort(key=lambda path: path.rpartition("/")[2] not in documents)
    pictures, room = {}, MOST_BYTES
    for path in paths[:MOST_PICTURES]:
        if tree.sizes[path] <= room:
            with suppress(CourtroomError):
                pictures[path] = tree.read(path)
                room -= tree.sizes[path]
    return pictures
