"""The shape of a judge's reply: strict in what it asks for, and lenient in what it reads."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, StringConstraints, create_model

from courtroom.bench.personas import PERSONAS
from courtroom.bench.protocol import JudicialTask
from courtroom.records.question import CONFIDENCE, Sureness
from courtroom.records.rubric import Dimension
from courtroom.records.rubric.words import level_names

MOST_CITED = 4
MOST_LISTED = 3
CANNOT_TELL = "cannot tell"


def _as_list(value: Any) -> Any:
    items = [value] if isinstance(value, str) else value or []
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return list(dict.fromkeys(item.strip() for item in items if item.strip()))
    return items


Phrases = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


class OpinionReply(BaseModel):
    argument: Annotated[str, StringConstraints(strip_whitespace=True, min_length=20)]
    cited_evidence: Phrases = ()
    cited_absences: Phrases = ()
    charges: Phrases = ()
    mitigations: Phrases = ()
    remediation: Phrases = ()
    score: int | None  # The level, counted from 0. None: the judge cannot tell.
    sure: Sureness = "medium"

    def fields_for(self, task: JudicialTask) -> dict[str, Any]:
        """Those of an opinion, without the lists of the other roles."""
        assert self.score is not None
        others = {persona.field for judge, persona in PERSONAS.items() if judge != task.persona}
        score = task.criterion.own_scale.score(self.score)
        return self.model_dump(exclude={*others, "sure"}) | {"score": score, "confidence": CONFIDENCE[self.sure]}

    def false_citations(self, task: JudicialTask) -> str:
        """What to tell the judge about them. Empty if there are none."""
        wrong = [
            f"{field} may hold only {state} ids, not {', '.join(false)}."
            for field, state, cited, allowed in (
                ("cited_evidence", "FOUND", self.cited_evidence, _citable(task, found=True)),
                ("cited_absences", "ABSENT", self.cited_absences, _citable(task, found=False)),
            )
            if (false := [one for one in cited if one not in allowed])
        ]
        return " ".join(wrong)


def reply_shape(criterion: Dimension) -> type[OpinionReply]:
    """A number that is not one of the criterion's levels is refused, never moved to the nearest."""
    names = level_names(criterion)

    def level_of(answer: Any) -> int | None:
        said = str(answer).strip().lower()
        if said == CANNOT_TELL:
            return None
        with suppress(ValueError):
            return [float(name) for name in names].index(float(said))
        raise ValueError(f'it must be {", ".join(names)} or "{CANNOT_TELL}"')

    return create_model("Reply", __base__=OpinionReply, score=(Annotated[int | None, BeforeValidator(level_of)], ...))


def reply_schema(task: JudicialTask) -> dict[str, Any]:
    """The argument comes before the score, so that the score follows from it."""
    properties: dict[str, Any] = {"argument": {"type": "string", "minLength": 20, "maxLength": 600}}
    for field, found in (("cited_evidence", True), ("cited_absences", False)):
        # An empty enum makes Ollama write invalid JSON.
        if ids := _citable(task, found):
            properties[field] = _array({"type": "string", "enum": ids}, min(len(ids), MOST_CITED))
    properties[PERSONAS[task.persona].field] = _array({"type": "string", "maxLength": 160}, MOST_LISTED)
    # Some services allow only strings in an enum.
    properties["score"] = {"type": "string", "enum": [*level_names(task.criterion), CANNOT_TELL]}
    properties["sure"] = {"type": "string", "enum": list(CONFIDENCE)}
    return {
        "title": "opinion",
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _array(items: dict[str, Any], most: int) -> dict[str, Any]:
    return {"type": "array", "items": items, "maxItems": most}


def _citable(task: JudicialTask, found: bool) -> list[str]:
    return [item.evidence_id for item in task.evidences if item.found is found]
