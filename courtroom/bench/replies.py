"""The shape of a judge's reply: strict in what it asks for, and lenient in what it reads."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, StringConstraints, field_validator

from courtroom.bench.personas import PERSONAS
from courtroom.bench.protocol import JudicialTask
from courtroom.records.verdict import Score

MOST_CITED = 4
MOST_LISTED = 3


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
    score: Score

    @field_validator("score", mode="before")
    @classmethod
    def _is_no_truth_value(cls, score: Any) -> Any:
        if isinstance(score, bool):
            raise ValueError("it must be a number")
        return score

    def fields_for(self, task: JudicialTask) -> dict[str, Any]:
        """Without the lists of the other roles."""
        others = {persona.field for judge, persona in PERSONAS.items() if judge != task.persona}
        return self.model_dump(exclude=others)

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


def reply_schema(task: JudicialTask) -> dict[str, Any]:
    """The argument comes before the score, so that the score follows from it."""
    properties: dict[str, Any] = {"argument": {"type": "string", "minLength": 20, "maxLength": 600}}
    for field, found in (("cited_evidence", True), ("cited_absences", False)):
        # An empty enum makes Ollama write invalid JSON.
        if ids := _citable(task, found):
            properties[field] = _array({"type": "string", "enum": ids}, min(len(ids), MOST_CITED))
    properties[PERSONAS[task.persona].field] = _array({"type": "string", "maxLength": 160}, MOST_LISTED)
    properties["score"] = {"type": "integer", "minimum": 1, "maximum": 5}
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
