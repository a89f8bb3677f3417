from pypdf import PdfReader
from src.state import Evidence
from src.tools.repo_tools import clone_repo, code_contains


def repo_investigator(state):
    folder = clone_repo(state["repo_url"])
    evidences = []
    for word in ["StateGraph", "BaseModel", "tempfile"]:
        found = code_contains(folder, word)
        evidences.append(Evidence(goal=f"uses {word}", found=found, location="repo", confidence=1.0))
    return {"evidences": evidences}


def doc_analyst(state):
    text = " ".join(page.extract_text() for page in PdfReader(state["pdf_path"]).pages)
    evidences = []
    for word in ["Metacognition", "Fan-Out"]:
        evidences.append(Evidence(goal=f"mentions {word}", found=word in text, location="pdf", confidence=1.0))
    return {"evidences": evidences}


def evidence_aggregator(state):
    # TODO: check the report against the code
    print("collected", len(state["evidences"]), "pieces of evidence")
    return {}
