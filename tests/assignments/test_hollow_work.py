"""Work that is built only to meet the checks of each shipped rubric, beside honest work of the same shape."""

import pytest

from courtroom.catalogue import shipped_rubrics
from courtroom.intake.samples import sample_repository
from courtroom.store import Store
from tests.support.checks import notebook
from tests.support.hearings import hold_hearing
from tests.support.repositories import write_files
from tests.support.sound_auditor import auditor_files

README = """# Reading list
This project keeps track of the books that a small club has read, and of what its members thought of them. It was
written over two weeks, and the tests cover adding, changing and removing a book as well as the ways in which a request
can be wrong. To try it, install what it needs and then start it from this folder.

    pip install -r requirements.txt
"""
PADDING = "analysis " * 200

SERVICE_HEAD = """import sqlite3, pydantic_settings
from fastapi import APIRouter, Depends, FastAPI, HTTPException, security
from pydantic import BaseModel, Field
"""
SERVICE_BODY = """
class Book(BaseModel):
    title: str = Field(min_length=1)
class Member(BaseModel): ...
class Review(BaseModel): ...
app, router, shelf = FastAPI(), APIRouter(), Depends(dict)
app.include_router(router)
missing = HTTPException(404)
"""
VERBS = ("get", "post", "put", "patch", "delete")
WORKING_ROUTES = "".join(
    f"@app.{verb}('/books')\ndef {verb}_book(book: Book, books: dict = shelf) -> Book:\n    return books[book.title]\n"
    for verb in VERBS
)
STACKED_ROUTES = "".join(f"@app.{verb}('/books')\n" for verb in VERBS) + "def route() -> None:\n    pass\n"
CONSTANT_ROUTES = "".join(f"@app.{verb}('/books')\ndef {verb}_book() -> dict:\n    return {{}}\n" for verb in VERBS)

STEPS = """table = pd.read_csv("rain.csv").astype(float).dropna()
print(table.describe(), table.isna().sum(), table.groupby("town").mean(), table.corr())
print(stats.ttest_ind(table.a, table.b))
plt.plot(table.a); plt.hist(table.a); plt.bar(table.a, table.b); plt.scatter(table.a, table.b); plt.pie(table.a)
plt.title("Rain"); plt.xlabel("Month"); plt.ylabel("Millimetres")
"""
IMPORTS = "import pandas as pd\nimport matplotlib.pyplot as plt\nfrom scipy import stats\n"
INDENTED = "".join(f"    {line}\n" for line in STEPS.splitlines())


def service(routes=WORKING_ROUTES, opening=""):
    return {"main.py": SERVICE_HEAD + opening + SERVICE_BODY + routes, "README.md": README} | HANDED_OVER


def analysis(code, readme=README, **more):
    return {"rain.py": IMPORTS + code, "README.md": readme} | HANDED_OVER | more


def prompts(words):
    keywords = {"CRITIC": "flaw", "ADVOCATE": "effort", "ENGINEER": "maintain"}
    return "\n".join(f'{name} = "{word}, score 3. {words(word)}"' for name, word in keywords.items())


HANDED_OVER = {"requirements.txt": "fastapi==0.110.0\npandas==2.2.0\n"}
CONSTANT_DETECTIVES = """
from app.state import Evidence

def read_code(state):
    return {"evidences": [Evidence(goal="code", found=True, location=".", confidence=1)]}

def read_report(state):
    return {"evidences": [Evidence(goal="report", found=True, location=".", confidence=1)]}

def gather(state):
    return {}
"""
SALAD = prompts(lambda word: " ".join(f"{word}{first}{second}" for first in "bcdfghk" for second in "aeiouyz"))
PADDED_NOTEBOOK = notebook({"cell_type": "markdown", "source": PADDING}, IMPORTS + STEPS)

HOLLOW = {
    "nonsense for prompts": ("auditor", auditor_files(prompts=SALAD), "make no sentences"),
    "a word repeated for prompts": ("auditor", auditor_files(prompts=prompts(lambda word: f"{word} " * 60)), "repeats"),
    "detectives that return constants": ("auditor", auditor_files(detectives=CONSTANT_DETECTIVES), "the same whatever"),
    "an exit on line 4": ("fastapi", service(opening="raise SystemExit\n"), "always stops"),
    "five decorators on an empty function": ("fastapi", service(STACKED_ROUTES), "has 5 decorators"),
    "routes that return constants": ("fastapi", service(CONSTANT_ROUTES), "5 do nothing"),
    "an analysis that nothing calls": ("data-analysis", analysis(f"def study():\n{INDENTED}"), "never carried out"),
    "an analysis under if False": ("data-analysis", analysis(f"if False:\n{INDENTED}"), "never true"),
    "one word for prose": ("data-analysis", analysis("", PADDING, **{"rain.ipynb": PADDED_NOTEBOOK}), "repeats"),
}
HONEST = {
    "a small auditor": ("auditor", auditor_files()),
    "a service": ("fastapi", service()),
    "a service that exits without its settings": ("fastapi", service(opening="if not input():\n    exit(1)\n")),
    "a health check": ("fastapi", service("@app.get('/')\ndef alive() -> str:\n    return 'ok'\n" + WORKING_ROUTES)),
    "an analysis": ("data-analysis", analysis(f"def study():\n{INDENTED}\nif __name__ == '__main__':\n    study()\n")),
    "an analysis that a notebook calls": (
        "data-analysis",
        analysis(f"def study():\n{INDENTED}", **{"rain.ipynb": notebook("from rain import study", "study()")}),
    ),
}


def verdict_on(tmp_path, rubric, files):
    return hold_hearing(Store(), write_files(tmp_path / "work", files), shipped_rubrics()[rubric])[1]


@pytest.mark.parametrize(("rubric", "files", "sign"), HOLLOW.values(), ids=HOLLOW)
def test_hollow_work_is_flagged_as_a_whole(tmp_path, rubric, files, sign):
    verdict = verdict_on(tmp_path, rubric, files)
    (flag,) = verdict.flags
    assert "looks hollow" in flag and sign in flag
    assert all(result.review_reasons[0] == flag for result in verdict.criteria if result.court_score)


@pytest.mark.parametrize(("rubric", "files"), HONEST.values(), ids=HONEST)
def test_honest_work_has_nothing_hollow(tmp_path, rubric, files):
    verdict = verdict_on(tmp_path, rubric, files)
    assert [caveat for fact in verdict.evidence for caveat in fact.caveats if caveat.kind == "hollow"] == []
    assert max(result.court_score or 0 for result in verdict.criteria) == 5


def test_the_flawed_sample_ends_in_a_complete_verdict_with_a_dissent_about_its_reducer():
    verdict = hold_hearing(Store(), sample_repository("flawed"), shipped_rubrics()["auditor"])[1]
    (result,) = [result for result in verdict.criteria if result.dissent_summary]
    assert all("drops the other's" in text for text in (result.dissent_summary, *result.review_reasons))
    assert result.look_at[0] == "state.reducers"
    assert (verdict.overall_score is not None, verdict.flags) == (True, ())
