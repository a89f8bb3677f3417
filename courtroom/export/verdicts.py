"""A class's verdicts as files."""

from collections.abc import Iterator

from courtroom.export.class_record import ClassRecord, zipped
from courtroom.export.grades import grades_csv
from courtroom.export.markdown import verdict_markdown

GRADES = "grades.csv"
FILLED = "filled-"  # Before a gradebook's own name.


def verdict_files(record: ClassRecord, full: bool = False) -> Iterator[tuple[str, str]]:
    for stem, verdict in record.verdicts():
        yield f"{stem}.json", verdict.model_dump_json(indent=2) + "\n"
        yield f"{stem}.md", verdict_markdown(verdict, full)
    yield GRADES, grades_csv(record)


def verdicts_zip(record: ClassRecord) -> bytes:
    return zipped(verdict_files(record, full=True))
