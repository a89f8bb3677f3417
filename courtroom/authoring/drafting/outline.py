"""The model reads a rubric that the plain import could not. Names and points that the text lacks were made up."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from courtroom.authoring.drafting.drafter import Drafter, NoAnswer
from courtroom.authoring.editing import add_criterion, blank
from courtroom.bench.prompts import Prompt
from courtroom.records.question import tokens_in
from courtroom.store.rubrics import Document

LEAST_REPLY, MOST_REPLY = 1000, 12_000  # Tokens.
_TARGETS = {"repository": "github_repo", "readme": "readme", "report": "pdf_report"}
_MET_OR_NOT = ({"points": 0, "label": "Not met"}, {"points": 1, "label": "Met"})
_INSTRUCTION = """You copy a course's grading criteria out of its rubric or assignment, adding nothing of your own.
Reply with one JSON object:
{"criteria": [{"name": "", "about": "repository", "description": "",
  "levels": [{"points": 0, "label": "", "text": ""}]}]}
criteria: all that the work is graded on, in order. Leave out totals, deadlines, advice and headings of groups.
name: the criterion's name, copied letter for letter, without its numbering or points.
about: where the evidence is: "repository", "readme", or "report" for a separate written report.
description: what the text says of the criterion apart from its levels, in its own words, or "".
levels: each level that the text gives, with its points, its name if it has one, and its words. Of a range of points, \
give the upper end. If the text says only what the criterion is worth, give one level with those points. If its levels \
have names and no points, count them from 0. If it has neither levels nor points, give none."""


class OutlinedLevel(BaseModel):
    points: float = Field(ge=0, le=10_000)
    label: str = ""
    text: str = ""


class OutlinedCriterion(BaseModel):
    name: str
    about: Literal["repository", "readme", "report"] = "repository"
    description: str = ""
    levels: list[OutlinedLevel] = Field(max_length=101)


class Outline(BaseModel):
    criteria: list[OutlinedCriterion]


def outline(drafter: Drafter, name: str, text: str) -> tuple[Document, list[str]]:
    """A rubric without checks, and notes for the instructor."""
    document, notes = blank(name), []
    parts = list(_parts(drafter, text))
    for part in parts:
        for criterion in _criteria_in(drafter, part):
            if invention := _invention(criterion, text):
                notes.append(f"A criterion of the model's was left out. {invention}")
            elif len(parts) == 1 or criterion.name.strip() not in (one["name"] for one in document["dimensions"]):
                _add(document, criterion)
    if not document["dimensions"]:
        raise NoAnswer(" ".join(["The model found no criteria in the text.", *notes[:1]]))
    in_parts = f", in {len(parts)} parts" if len(parts) > 1 else ""
    return document, [f"The model read the criteria and levels{in_parts}. Compare them with the original.", *notes]


def _prompt(text: str) -> Prompt:
    return Prompt(_INSTRUCTION, f"<rubric>\n{text}\n</rubric>", "List its criteria.")


def _parts(drafter: Drafter, text: str) -> Iterator[str]:
    """The reply repeats the text, so a part may take no more than the reply can. A list stays with its heading."""
    most = min(MOST_REPLY, drafter.room_beside(_prompt("")) * 2 // 5)
    part = ""
    for paragraph in re.split(r"(?m)^(?=[^\s\d*-])", text):
        for piece in [paragraph] if tokens_in(paragraph) <= most else paragraph.splitlines(keepends=True):
            if part.strip() and tokens_in(part + piece) > most:
                yield part
                part = ""
            part += piece
    yield part


def _criteria_in(drafter: Drafter, part: str) -> list[OutlinedCriterion]:
    def objection(reply: Outline) -> str:
        return next(filter(None, (_invention(criterion, part) for criterion in reply.criteria)), "")

    prompt = _prompt(part)
    reply_tokens = max(LEAST_REPLY, min(LEAST_REPLY + 2 * tokens_in(part), MOST_REPLY, drafter.room_beside(prompt)))
    return drafter.ask(prompt, Outline, reply_tokens, objection).criteria


def _invention(criterion: OutlinedCriterion, text: str) -> str:
    if not words_of(criterion.name) or f" {words_of(criterion.name)} " not in f" {words_of(text)} ":
        return f"The text has no criterion named '{criterion.name}'."
    points = sorted(level.points for level in criterion.levels)
    if len(set(points)) < len(points):
        return f"Two levels of '{criterion.name}' have the same points."
    written = {0, *(float(number.replace(",", ".")) for number in re.findall(r"\d+(?:[.,]\d\d?(?!\d))?", text))}
    written |= set(map(float, re.findall(r"\d+", text)))
    is_counted = len(points) > 1 and points == list(range(len(points)))
    if not is_counted and (strange := [one for one in points if one not in written]):
        return f"The text does not give '{criterion.name}' {strange[0]:g} points."
    return ""


def words_of(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _add(document: Document, criterion: OutlinedCriterion) -> None:
    scale = [level.model_dump() for level in sorted(criterion.levels, key=lambda level: level.points)]
    if not any(level["points"] for level in scale):
        scale = [dict(level) for level in _MET_OR_NOT]
    elif len(scale) == 1:
        scale.insert(0, dict(_MET_OR_NOT[0]))
    target = _TARGETS[criterion.about]
    add_criterion(
        document, criterion.name, target_artifact=target, forensic_instruction=criterion.description, scale=scale
    )
