import re

from langchain_openai import ChatOpenAI
from src.state import JudicialOpinion

llm = ChatOpenAI(model="gpt-4o-mini")

PROSECUTOR_PROMPT = """You are the Prosecutor. Read the evidence about this project carefully and decide how
good the work is. Be fair and explain your thinking. End your answer with SCORE: and a number from 1 to 5."""

DEFENSE_PROMPT = """You are the Defense. Read the evidence about this project carefully and decide how
good the work is. Be kind and explain your thinking. End your answer with SCORE: and a number from 1 to 5."""

TECH_LEAD_PROMPT = """You are the Tech Lead. Read the evidence about this project carefully and decide how
good the code is. Be fair and explain your thinking. End your answer with SCORE: and a number from 1 to 5."""


def run_judge(name, prompt, state):
    answer = llm.invoke(f"{prompt}\n\n{state['evidences']}").content
    match = re.search(r"SCORE: (\d)", answer)
    score = int(match.group(1)) if match else 3
    return {"opinions": [JudicialOpinion(judge=name, score=score, argument=answer)]}


def prosecutor(state):
    return run_judge("Prosecutor", PROSECUTOR_PROMPT, state)


def defense(state):
    return run_judge("Defense", DEFENSE_PROMPT, state)


def tech_lead(state):
    return run_judge("TechLead", TECH_LEAD_PROMPT, state)
