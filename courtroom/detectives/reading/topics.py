"""What the model is asked about the work, and the shape of each answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, Field

from courtroom.detectives.reading.quotations import Quotation
from courtroom.records.question import Sureness
from courtroom.records.rubric import Dimension
from courtroom.records.rubric.words import criterion_lines
from courtroom.records.verdict import Evidence

MOST_OBSERVATIONS = 6


def _at_most(most: int) -> tuple[Any, Any]:
    """A server that enforces the schema keeps to the limit. One that does not has its reply cut, and not refused."""
    return Field(max_length=most), BeforeValidator(lambda said: said[:most] if isinstance(said, str | list) else said)


Phrase = Annotated[str, *_at_most(160)]
Sentences = Annotated[str, *_at_most(300)]


class Observation(BaseModel):
    asked: Phrase
    file: Sentences
    quotation: Sentences
    note: Sentences
    state: Literal["missing", "claimed", "broken", "written", "built"]


class Observations(BaseModel):
    findings: Annotated[list[Observation], *_at_most(MOST_OBSERVATIONS)]
    close_call: Sentences
    sure: Sureness


class Answer(BaseModel):
    file: Sentences
    quotation: Sentences
    note: Sentences
    answer: Literal["unknown", "no", "yes"]


class Challenge(BaseModel):
    fact: Phrase
    file: Sentences
    quotation: Sentences
    note: Sentences


@dataclass(frozen=True, eq=False)
class CriterionTopic:
    """What the work shows of a criterion that no check settles."""

    criterion: Dimension

    key: ClassVar = "criterion"
    shape: ClassVar = Observations
    guide: ClassVar = f"""For each criterion, file what a judge needs to choose its level without seeing the work. \
Go through what each level asks for, and check it against the files: follow the code, and compare the README's \
commands, paths and claims with what is there. Ask no more than the levels' words do. Of what cannot be seen or \
run here, note what the files make likely.
findings: up to {MOST_OBSERVATIONS}, one for each thing that decides the level. In each:
 asked: the thing that a level asks for, as a short statement.
 note: what is there, with the counts, names and extent that tell the levels apart, or what is wrong.
 state: built (code, settings or a file does it), written (a description, instructions or a link that the level \
asks for is there), broken (it is there, with a visible fault that defeats it), claimed (the student says so, and no \
file shows it) or missing (you looked, and it is not there).
close_call: what careful graders could differ on here, or "".
sure: high if these findings leave one level plain, medium if some graders would differ, low for a toss-up."""

    @property
    def reply_tokens(self) -> int:
        """Fewer findings decide a criterion that is only met or not, so more of those share a call."""
        return 400 if len(self.criterion.scale) == 2 else 700

    @property
    def text(self) -> str:
        return "\n".join(criterion_lines(self.criterion))


@dataclass(frozen=True, eq=False)
class FactTopic:
    """A fact that code left undetermined, or a rubric's own question."""

    question: str
    counts: Callable[[Quotation], bool]  # Whether a quotation from there can settle it.
    absence_counts: bool = True  # Whether finding nothing can.

    key: ClassVar = "question"
    shape: ClassVar = Answer
    reply_tokens: ClassVar = 200
    guide: ClassVar = "For each question: note gives your reason in a sentence, and answer is yes, no or unknown."

    @property
    def text(self) -> str:
        return self.question


@dataclass(frozen=True, eq=False)
class ChallengeTopic:
    """Facts that code determined, and may have got wrong."""

    facts: tuple[Evidence, ...]

    key: ClassVar = "challenges"
    shape: ClassVar = Annotated[list[Challenge], *_at_most(3)]
    reply_tokens: ClassVar = 300
    guide: ClassVar = (
        "For challenges: a program found the facts listed. Give only those that a quotation plainly proves wrong, "
        "which is usually none. fact is the id, and note says why."
    )

    @property
    def text(self) -> str:
        return "\n".join(f"{fact.evidence_id} is {str(fact.found).lower()}: {fact.goal}" for fact in self.facts)


Topic = CriterionTopic | FactTopic | ChallengeTopic
