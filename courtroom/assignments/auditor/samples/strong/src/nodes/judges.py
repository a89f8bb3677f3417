"""Three judges read the same evidence, and each answers in the JudicialOpinion schema."""

from langchain_core.exceptions import OutputParserException
from langchain_openai import ChatOpenAI
from pydantic import ValidationError
from src.models import JudicialOpinion
from src.personas import DEFENSE_PROMPT, PROSECUTOR_PROMPT, TECH_LEAD_PROMPT
from src.state import AgentState, all_evidence

MAX_ATTEMPTS = 3


def ask_judge(persona: str, case: str) -> JudicialOpinion | None:
    """None after three malformed answers. A failure never becomes a score."""
    model = ChatOpenAI(model="gpt-4o-mini", temperature=0).with_structured_output(JudicialOpinion)
    messages = [("system", persona), ("user", case)]
    for _attempt in range(MAX_ATTEMPTS):
        try:
            return model.invoke(messages)
        except (OutputParserException, ValidationError) as error:
            messages.append(("user", f"That answer did not fit the schema: {error}. Answer again."))
    return None


def hear(state: AgentState, judge: str, persona: str) -> dict:
    opinions, errors = [], []
    for criterion in state["criteria"]:
        evidence = [item.model_dump() for item in all_evidence(state) if item.criterion_id == criterion["id"]]
        opinion = ask_judge(persona, f"Criterion: {criterion}\nEvidence, to be cited by id: {evidence}")
        if opinion is None:
            errors.append(f"{judge} abstained on {criterion['name']}")
        else:
            opinions.append(opinion.model_copy(update={"judge": judge, "criterion_id": criterion["id"]}))
    return {"opinions": opinions, "errors": errors}


def prosecutor(state: AgentState) -> dict:
    return hear(state, "Prosecutor", PROSECUTOR_PROMPT)


def defense(state: AgentState) -> dict:
    return hear(state, "Defense", DEFENSE_PROMPT)


def tech_lead(state: AgentState) -> dict:
    return hear(state, "TechLead", TECH_LEAD_PROMPT)
