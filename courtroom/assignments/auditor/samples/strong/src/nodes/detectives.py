"""The detectives collect facts, and give no opinions."""

from langchain_openai import ChatOpenAI
from openai import OpenAIError
from pydantic import BaseModel
from pypdf.errors import PyPdfError
from src.models import Evidence
from src.state import AgentState
from src.tools.ast_tools import find_fan_outs, find_shell_calls
from src.tools.doc_tools import claimed_paths, extract_images, passages_about, read_pages
from src.tools.repo_tools import CloneError, read_history, sandboxed_clone


class DiagramReading(BaseModel):
    parallel_stages: list[str]


def observed(id: str, goal: str, matches: list[str], location: str, confidence: float = 0.95) -> Evidence:
    return Evidence(
        id=id,
        criterion_id=id.partition(".")[0],
        goal=goal,
        found=bool(matches),
        content="\n".join(matches[:20]),
        location=location,
        rationale=f"{len(matches)} matches in {location}",
        confidence=confidence,
    )


def repo_investigator(state: AgentState) -> dict:
    try:
        with sandboxed_clone(state["repo_url"]) as repo:
            files = [path.relative_to(repo).as_posix() for path in repo.rglob("*.py")]
            evidence = [
                observed("history.commits", "The work has a history", read_history(repo), "git log"),
                observed("graph.fan_out", "The graph fans out", find_fan_outs(repo), "the source"),
                observed("safety.shell", "The code runs a shell", find_shell_calls(repo), "the source"),
            ]
    except CloneError as error:
        return {"errors": [str(error)]}
    return {"evidences": {"repo": evidence}, "repo_files": files}


def doc_analyst(state: AgentState) -> dict:
    try:
        pages = read_pages(state["pdf_path"])
    except (OSError, PyPdfError) as error:
        return {"errors": [f"The report could not be read: {error}"]}
    evidence = [
        observed(f"report.{term}", f"The report discusses {term}", passages_about(pages, term), "the report", 0.7)
        for term in ("dialectical", "fan-out", "metacognition", "synchronization")
    ]
    return {"evidences": {"doc": evidence}, "claimed_paths": claimed_paths(pages)}


def vision_inspector(state: AgentState) -> dict:
    reader = ChatOpenAI(model="gpt-4o-mini").with_structured_output(DiagramReading)
    question = {"type": "text", "text": "Which stages of this diagram split into parallel branches?"}
    stages = []
    try:
        for image in extract_images(state["pdf_path"])[:3]:
            picture = {"type": "image_url", "image_url": {"url": image}}
            stages += reader.invoke([("user", [question, picture])]).parallel_stages
    except (OSError, PyPdfError, OpenAIError) as error:
        return {"errors": [f"The diagrams could not be read: {error}"]}
    evidence = observed("diagram.parallel", "A diagram shows parallel branches", stages, "the report", 0.6)
    return {"evidences": {"vision": [evidence]}}
