"""The three judges of the model bench. A stance says how to treat doubt: the levels are the rubric's alone."""

from dataclasses import dataclass

from courtroom.records.verdict import Judge


@dataclass(frozen=True)
class Persona:
    stance: str
    field: str  # The one list in an opinion that only this judge writes.
    field_meaning: str


PERSONAS: dict[Judge, Persona] = {
    "Prosecutor": Persona(
        stance="You are the Prosecutor. Hunt for gaps, faults and empty claims. In real doubt, take the lower level.",
        field="charges",
        field_meaning="the faults that the evidence shows",
    ),
    "Defense": Persona(
        stance="You are the Defense. Bring out what was achieved. A truly close call goes to the student.",
        field="mitigations",
        field_meaning="real strengths of this work",
    ),
    "TechLead": Persona(
        stance="You are the Tech Lead. Ignore effort: does it do what is asked? When torn, pick what is likelier.",
        field="remediation",
        field_meaning="concrete fixes, most valuable first",
    ),
}

# Said only where a flaw was found: a small model repeats any charge that it is shown.
SECURITY_CHARGE = 'Charge "Security Violation" for the security flaw, and cite it.'
