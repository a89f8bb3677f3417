"""A class's verdicts as files: in a zip, or in a folder that is kept current."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord, zipped
from courtroom.export.grades import grades_csv
from courtroom.export.markdown import verdict_markdown

GRADES, FEEDBACK = "grades.csv", "feedback.zip"
FILLED = "filled-"  # Before a gradebook's own name.
SUPERSEDED = "superseded"
_OPENINGS = {".json": b'{\n  "format": ', ".md": b"# Verdict: "}


def verdict_files(record: ClassRecord) -> Iterator[tuple[str, str]]:
    for stem, audit in record.verdicts():
        yield f"{stem}.json", audit.model_dump_json(indent=2) + "\n"
        yield f"{stem}.md", verdict_markdown(audit)
    yield GRADES, grades_csv(record)


def verdicts_zip(record: ClassRecord) -> bytes:
    return zipped(verdict_files(record))


def require_room(folder: Path, stems: Iterable[str], inputs: Iterable[Path]) -> None:
    """Fail before the run, not after it."""
    if folder.exists() and not folder.is_dir():
        raise CourtroomError(f"{folder}: this is a file; give a folder.")
    names = {GRADES} | {f"{stem}{suffix}".casefold() for stem in stems for suffix in _OPENINGS}
    for path in inputs:
        if path.name.casefold() in names and path.parent.resolve() == folder.resolve():
            raise CourtroomError(f"{path}: the command reads this file, and would overwrite it. Give another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CourtroomError(f"{folder}: cannot write to this folder ({error.strerror}). Give another.") from error


def retire_stale(record: ClassRecord, folder: Path) -> None:
    """Move aside what may no longer count, so that it cannot pass for current even if the run is killed."""
    current = {stem for stem, seat in zip(record.stems, record.seats, strict=True) if seat.scorecard}
    for path in sorted(folder.iterdir()):
        is_export = path.name == FEEDBACK or (path.name.startswith(FILLED) and path.suffix not in _OPENINGS)
        if is_export or (path.stem not in current and _is_verdict(path)):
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
        raise CourtroomError(f"{path}: {error.strerror}. If a program has it open, close it and run again.") from error
    with suppress(OSError):  # There may be no older copy, or other files beside it.
        (path.parent / SUPERSEDED / path.name).unlink()
        (path.parent / SUPERSEDED).rmdir()


def _is_verdict(path: Path) -> bool:
    if path.suffix not in _OPENINGS or not path.is_file():
        return False
    with path.open("rb") as file:
        opening = file.read(100)
    return opening.startswith(_OPENINGS[path.suffix]) and (path.suffix == ".md" or b'"submission"' in opening)
