"""An analysis of a data set, in a notebook."""

from pathlib import Path

from courtroom.records.assignment import Assignment

ASSIGNMENT = Assignment(Path(__file__).with_name("rubric.json"))
