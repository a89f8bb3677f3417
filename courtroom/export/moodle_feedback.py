"""Feedback as Moodle imports it: in the worksheet's column, and as a zip of files."""

import re
from dataclasses import dataclass, field
from html import escape, unescape

from courtroom.export.brief_feedback import brief_feedback
from courtroom.export.class_record import ClassRecord, zipped
from courtroom.export.feedback import feedback_markdown
from courtroom.export.gradebook import Filling
from courtroom.export.names import file_stems, words_digest

_SEALED = re.compile(r"(?P<text>.*)\(ref\. (?P<seal>[0-9a-f]{8})\)\s*", re.DOTALL)
_FORMULA_STARTS = re.compile(r"(?<=;)[ =+\-@]+")  # Some spreadsheets also cut a line at semicolons.
_NO_COLUMN = "The worksheet has no column for feedback. In Moodle, turn on Feedback comments, and download it again."
_IMPORTING = "In Moodle, turn on Feedback files, and give the zip to 'Upload multiple feedback files in a zip'."


@dataclass
class MoodleFeedback:
    cells: dict[tuple[int, int], str] = field(default_factory=dict)  # By row and column.
    files: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def zipped(self) -> bytes:
        return zipped(self.files.items())


def takes_feedback(filling: Filling) -> bool:
    return any(person.participant for person in filling.book.people)


def feedback_zip_name(worksheet: str) -> str:
    return f"{worksheet.rpartition('.')[0] or worksheet}-feedback.zip"


def moodle_feedback(filling: Filling, record: ClassRecord) -> MoodleFeedback:
    """For those who get a grade. A comment that a person wrote or edited in Moodle is never replaced."""
    feedback, column, kept = MoodleFeedback(), filling.book.feedback_column, []
    for line in filling.lines:
        student, person = line.student, line.person
        if not (line.grade and person and student.hearing):
            continue
        if (verdict := record.store.hearings.verdict(student.hearing.id)) is None:
            continue
        # Moodle cuts the name at its underscores, and takes the second part for the participant's number.
        name = file_stems([person.name])[0].replace("_", " ").lstrip("~")
        feedback.files[f"{name}_{person.participant}_assignfeedback_file_feedback.md"] = feedback_markdown(
            verdict, student
        )
        if column is None:
            continue
        if _is_replaceable(filling.book.sheet.rows[person.row][column]):
            feedback.cells[person.row, column] = _as_html(brief_feedback(student, verdict))
        else:
            kept.append(student.name)
    if column is None:
        feedback.remarks.append(_NO_COLUMN)
    if kept:
        feedback.remarks.append(f"These keep the comment that they have in Moodle: {'; '.join(kept)}.")
    feedback.remarks.append(_IMPORTING)
    return feedback


def _as_html(lines: list[str]) -> str:
    """One line of ASCII, which fits a worksheet in any encoding. It ends in a seal, by which we know it again."""
    lines = [*lines, f"(ref. {words_digest(' '.join(lines))})"]
    html = "<p>" + " <br>".join(escape(" ".join(line.split())) for line in lines) + "</p>"
    html = html.encode("ascii", "xmlcharrefreplace").decode()
    return _FORMULA_STARTS.sub(lambda run: _as_references(run[0]) if run[0].strip() else run[0], html)


def _as_references(text: str) -> str:
    return "".join(f"&#{ord(character)};" for character in text)


def _is_replaceable(cell: str) -> bool:
    """Whether it is empty, or ours and unchanged. Moodle may give it back with its tags or without."""
    text = unescape(re.sub(r"</?(p|br)\s*/?>", " ", cell))
    sealed = _SEALED.fullmatch(text)
    return sealed["seal"] == words_digest(sealed["text"]) if sealed else not text.strip()
