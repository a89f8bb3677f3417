"""git's listings, within limits: a few trees that hold each other many times over can list billions of files."""

import re
import stat
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from subprocess import Popen

from git import Git

from courtroom.errors import CourtroomError
from courtroom.intake import limits
from courtroom.intake.git_command import command_line

_CHUNK_BYTES = 2**16
_USUAL_SECONDS = 0.5


def listing(git: Git, what: str, command: Sequence[str], commits: Sequence[str]) -> bytes:
    """A command's NUL-ended records. `commits` names those that it reads, as `git log` takes them."""
    deadline = time.monotonic() + limits.READ_SECONDS
    process = git.execute(command_line(*command), as_process=True)
    assert process.proc
    with process.proc as child, ThreadPoolExecutor(1) as reader:
        try:
            output = reader.submit(_read, child, what)
            if not wait([output], _USUAL_SECONDS).done:
                # git walks a tree each time that it occurs, which can take hours. Counting them takes a moment.
                for count in _entry_counts(git, commits):
                    if output.done() or time.monotonic() > deadline:
                        break
                    limits.require_at_most(count, limits.ENTRIES, "files and folders")
            records = output.result(deadline - time.monotonic())
        except TimeoutError:
            raise CourtroomError(
                f"listing its {what} took over {limits.READ_SECONDS} seconds, which is the limit"
            ) from None
        finally:
            child.kill()
    process.wait()
    return records


def _read(child: "Popen[bytes]", what: str) -> bytes:
    assert child.stdout
    output, records = bytearray(), 0
    while chunk := child.stdout.read(_CHUNK_BYTES):
        output += chunk
        records += chunk.count(0)
        limits.require_at_most(records, limits.ENTRIES, what)
        limits.require_bytes_at_most(len(output), limits.DOCUMENT_BYTES, f"for the list of {what}")
    child.wait()
    return bytes(output)


def _entry_counts(git: Git, commits: Sequence[str]) -> Iterator[int]:
    """For each tree of these commits, how many files and folders lie under it. Each is read once."""
    counts: dict[str, int] = {}

    def count(tree: str, depth: int) -> Iterator[int]:
        if tree in counts:
            return
        limits.require_at_most(depth, limits.FOLDER_DEPTH, "nested folders")
        entries = re.findall(rb"(?s)([0-7]+) [^\0]*\0(.{%d})" % (len(tree) // 2), git.get_object_data(tree)[3])
        subtrees = [digest.hex() for mode, digest in entries if stat.S_ISDIR(int(mode[-6:], 8))]
        for subtree in subtrees:
            yield from count(subtree, depth + 1)
        counts[tree] = len(entries) + sum(counts[subtree] for subtree in subtrees)
        yield counts[tree]

    with suppress(ValueError):  # A tree is missing, which git itself will report.
        for root in git.log("--format=%T", *commits, "--").split():
            yield from count(root, 0)
