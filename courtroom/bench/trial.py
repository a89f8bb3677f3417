"""A small structured call that holds nobody's work. A model that cannot answer it cannot judge."""

from pydantic import BaseModel, Field

from courtroom.bench.prompts import Prompt

TRIAL = Prompt(
    "You grade a sum. Reply with one JSON object, with these fields in order.\n"
    "argument: one short sentence.\nscore: a whole number from 1 (wrong) to 5 (right).",
    "The sum: 2 + 2 = 4.",
    "Grade it.",
)


class TrialReply(BaseModel):
    argument: str = Field(max_length=400)
    score: int = Field(ge=1, le=5)
