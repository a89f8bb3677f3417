"""The words by which a rubric's prose and a student's code can be matched."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")
_ENDING = re.compile(
    r"(?<=\w{3})(i[sz]ations?|i[sz](ed?|ing)|at(ions?|ed?|es|ing)|ments?|ions?|ings?|ie[sd]|ed|es|al|[sey])$"
)
_COMMON = frozenset(
    """a about all also an and any are as at be been but by can could do does each etc for from has have how if in into
    is it its like may more must no not of on one only or other our should so some such than that the their them then
    there these they this to use used uses using was we well were what when which will with without would you your
    point points clear clearly simple similar basic good make makes sure provide provided able""".split()  # noqa: SIM905
)
# What rubrics ask for, and the words that work of that kind is written in.
_SPELT_AS = {
    "container containerization docker": "docker dockerfile compose build run",
    "cloud iac infrastructure": "aws gcp gcs azure google terraform resource bucket kubernetes heroku",
    "deploy": "serve service app route endpoint url https",
    "dependency": "requirements pipfile pyproject package gemfile pom install pip",
    "environment": "venv pipenv conda poetry uv activate",
    "reproducibility instructions installation setup": "install run clone setup download readme",
    "describe description documentation": "readme overview introduction goal objective aim",
    "test": "assert expect spec",
    "ci continuous": "workflows jobs actions",
    "lint linter formatter style": "eslint rubocop ruff flake pylint black prettier",
    "database warehouse sql": "sql table schema select query",
    "orchestration pipeline": "dag flow task schedule",
    "monitoring dashboard": "grafana metrics chart",
    "interface ui api": "app route endpoint streamlit",
    "error gracefully invalid": "exception catch except raise throw",
    "validation": "valid exists available empty",
    "secure security authentication": "auth authorize permit",
    "remove delete": "delete remove",
    "edit update": "edit update",
    "add create": "add create insert",
    "train tuning": "fit",
    "analysis eda exploratory": "describe plot hist corr isnull isna",
    "accessibility": "aria alt label",
    "responsive": "media",
}


def terms_in(text: str) -> list[str]:
    """Each word without its ending. `saveNotes` and `save_note` have the same two."""
    return [term for word in _WORD.findall(text) if (term := _term(word))]


@lru_cache(maxsize=1024)
def terms_of_path(path: str) -> frozenset[str]:
    """Of the file and its folder. Folders further up say little about one file."""
    return frozenset(terms_in("/".join(path.split("/")[-2:])))


def related_terms(terms: set[str]) -> set[str]:
    """What code or a README is likely to say in their place."""
    spellings = (written for asked, written in _SPELT_AS.items() if not terms.isdisjoint(terms_in(asked)))
    return set(terms_in(" ".join(spellings)))


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    word = word.lower()
    return "" if word in _COMMON or len(word) < 2 else _ENDING.sub("", word)
