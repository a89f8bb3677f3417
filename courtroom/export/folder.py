"""The folder that the command writes to, in which nothing may pass for current once it is not."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord
from courtroom.export.grades import grades_csv
from courtroom.export.registry import EXPORTS
from courtroom.export.verdicts import FILLED, GRADES, verdict_files

SUPERSEDED = "superseded"
_OPENINGS = {".json": b'{\n  "format": ', ".md": b"# Verdict: "}


def require_room(folder: Path, stems: Iterable[str], inputs: Iterable[Path]) -> None:
    """Fail before the run, not after it."""
    if folder.exists() and not folder.is_dir():
        raise CourtroomError(f"{folder}: this is a file; give a folder.")
    names = {GRADES} | {f"{stem}{suffix}".casefold() for stem in stems for suffix in _OPENINGS}
    for path in inputs:
        if (path.name.casefold() in names or _is_export(path)) and path.parent.resolve() == folder.resolve():
            raise CourtroomError(f"{path}: the command reads this file, and would overwrite it. Give another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CourtroomError(f"{folder}: cannot write to this folder ({error.strerror}). Give another.") from error


def retire_stale(record: ClassRecord, folder: Path) -> None:
    """Move aside what may no longer count, so that it cannot pass for current even if the run is killed."""
    current = {stem for stem, student in zip(record.stems, record.students, strict=True) if student.scorecard}
    for path in sorted(folder.iterdir()):
        if _is_export(path) or (path.stem not in current and _is_verdict(path)):
            (folder / SUPERSEDED).mkdir(exist_ok=True)
            path.replace(folder / SUPERSEDED / path.name)
    write_file(folder / GRADES, grades_csv(record).encode())


def write_verdicts(record: ClassRecord, folder: Path) -> None:
    retire_stale(record, folder)
    for name, text in verdict_files(record):
        write_file(folder / name, text.encode())


def write_file(path: Path, data: bytes) -> None:
    """Whole or not at all, and in place of any copy that was moved aside."""
    draft = path.with_name(".courtroom-draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise CourtroomError(f"{path}: {error.strerror}. If a program has it open, close it and run again.") from error
    with suppress(OSError):  # There may be no older copy, or other files beside it.
        (path.parent / SUPERSEDED / path.name).unlink()
        (path.parent / SUPERSEDED).rmdir()


def _is_export(path: Path) -> bool:
    """One that is written only when it is asked for."""
    return path.name in EXPORTS.keys() - {GRADES} or (path.name.startswith(FILLED) and path.suffix not in _OPENINGS)


def _is_verdict(path: Path) -> bool:
    if path.suffix not in _OPENINGS or not path.is_file():
        return False
    with path.open("rb") as file:
        opening = file.read(100)
    return opening.startswith(_OPENINGS[path.suffix]) and (path.suffix == ".md" or b'"submission"' in opening)
