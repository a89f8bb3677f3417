"""A vision model's look at the pictures that a criterion is about."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from pydantic import BaseModel

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.detectives.probe import GUESS, UNSEEN, Finding
from courtroom.detectives.reading.quotations import find_file
from courtroom.detectives.reading.topics import Observations, Sentences
from courtroom.intake.report import figure_png, picture_png
from courtroom.intake.screenshots import is_picture
from courtroom.records.rubric import Dimension
from courtroom.records.rubric.words import criterion_lines

MOST_SHOWN = 3  # For one criterion.
_GOAL = "A picture shows something of what this criterion asks for"
_INSTRUCTION = """This picture is from the student's work. Answer from the picture alone.
description: what it shows that bears on the criterion below, with the counts and names that tell its levels apart.
bears: true if it shows something that a level asks for."""


class Sight(BaseModel):
    description: Sentences
    bears: bool


def seen_for(case: Casefile, criterion: Dimension, answers: Sequence[Observations | None]) -> list[tuple[str, Finding]]:
    """Each finding with its goal. There are none unless a vision model was chosen."""
    if case.look is None:
        return []
    instruction, seen = "\n".join([_INSTRUCTION, *criterion_lines(criterion)]), []
    for location, draw in islice(_pictures(case, criterion, answers), MOST_SHOWN):
        if (png := draw()) is None:
            finding = Finding(None, "The picture could not be shown to the vision model.", Excerpt(location))
        elif (sight := case.look(instruction, location, Sight, png)) is None:
            finding = Finding(None, UNSEEN, Excerpt(location))
        else:
            rationale = f"The vision model saw this, which code cannot verify. {sight.description}"
            finding = Finding(sight.bears or None, rationale, Excerpt(location), GUESS)
        seen.append((_GOAL, finding))
    return seen


def _pictures(
    case: Casefile, criterion: Dimension, answers: Sequence[Observations | None]
) -> Iterator[tuple[str, Callable[[], bytes | None]]]:
    """The files that the reading named, and for a criterion about the report's pictures, those."""
    submission = case.submission
    named = (find_file(one.file, submission) for answer in answers if answer for one in answer.findings)
    for path in dict.fromkeys(named):
        if path and is_picture(path):
            yield path, partial(picture_png, submission.pictures.get(path, b""))
    if submission.report and criterion.target_artifact == "pdf_images":
        for drawing in submission.report.drawings:
            yield f"report:{drawing.figure.page}", partial(figure_png, submission.report, drawing.figure)
