"""Every export of a class. A new one is one file, and one line here."""

from collections.abc import Callable
from dataclasses import dataclass

from courtroom.errors import CourtroomError
from courtroom.export.canvas import read_canvas
from courtroom.export.class_record import ClassRecord
from courtroom.export.feedback import feedback_zip
from courtroom.export.gradebook import Gradebook
from courtroom.export.grades import grades_csv, points_csv
from courtroom.export.moodle import read_moodle
from courtroom.export.moodle_course import read_moodle_course
from courtroom.export.similar_pairs import SIMILARITY, similarity_csv
from courtroom.export.verdicts import verdicts_zip
from courtroom.tables import Sheet, read_sheets


@dataclass(frozen=True)
class Export:
    title: str
    description: str
    make: Callable[[ClassRecord], bytes]


def _for_excel(make: Callable[[ClassRecord], str]) -> Callable[[ClassRecord], bytes]:
    """Without a byte order mark, Excel garbles accents."""
    return lambda record: make(record).encode("utf-8-sig")


# By the file's name.
EXPORTS = {
    "grades.csv": Export("Grades", "Each student's score on each criterion.", _for_excel(grades_csv)),
    "points.csv": Export("Points", "Percentages and the rubric's points, with ids.", _for_excel(points_csv)),
    "feedback.zip": Export("Feedback", "A file to send to each student, without the ruling.", feedback_zip),
    "verdicts.zip": Export("Verdicts", "Every verdict in full, for your records.", verdicts_zip),
    SIMILARITY: Export("Similar code", "The pairs that are alike, in groups.", _for_excel(similarity_csv)),
}


def _read_either_moodle(name: str, sheet: Sheet) -> Gradebook | None:
    return read_moodle_course(sheet) or read_moodle(name, sheet)


# Each reader gives None for a file that is not its system's.
GRADEBOOKS: dict[str, Callable[[str, Sheet], Gradebook | None]] = {"Canvas": read_canvas, "Moodle": _read_either_moodle}


def read_gradebook(name: str, data: bytes) -> tuple[str, Gradebook]:
    """With the name of the system that it came from."""
    for sheet in read_sheets(name, data):
        for system, read in GRADEBOOKS.items():
            if book := read(name, sheet):
                return system, book
    raise CourtroomError(
        f"{name} is not a gradebook from {' or '.join(GRADEBOOKS)}, or lists no student. Give the file as it was "
        "downloaded: from Grades, Export, with grades as real numbers; or in Moodle from the assignment, "
        "Download grading worksheet."
    )
