"""The three judges of the model bench. Each text is paid for on every call, so every word has to count."""

from dataclasses import dataclass

from courtroom.records.verdict import Judge


@dataclass(frozen=True)
class Persona:
    stance: str
    scoring: str
    field: str  # The one list in an opinion that only this judge writes.
    field_meaning: str


PERSONAS: dict[Judge, Persona] = {
    "Prosecutor": Persona(
        stance="You are the Prosecutor. Hunt for gaps and risks; what is unproven earns nothing.",
        scoring="Give 5 only if flawless, 3 at most for a serious gap, 1 if the core is missing.",
        field="charges",
        field_meaning="the faults that the evidence shows",
    ),
    "Defense": Persona(
        stance="You are the Defense. Look for intent and partial credit; doubt favours the student.",
        scoring="A sound design with slips deserves 4, an honest attempt 3, and only absent work 1.",
        field="mitigations",
        field_meaning="real strengths that offset the faults",
    ),
    "TechLead": Persona(
        stance="You are the Tech Lead. Ignore effort: does it work, and could a team maintain it?",
        scoring="5: ready to ship. 4: small fixes. 3: works, with debt. 2: mostly broken. 1: rewrite.",
        field="remediation",
        field_meaning="concrete fixes, most valuable first",
    ),
}

# Said only where a flaw was found: a small model repeats any charge that it is shown.
SECURITY_CHARGE = 'Charge "Security Violation" for the security flaw, and cite it.'
