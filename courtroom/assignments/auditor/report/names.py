"""The names that the student's code uses, against which a report's names are checked."""

import re

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import layout_of
from courtroom.analysis.prose.sentences import Sentence, sentences_of
from courtroom.analysis.prose.wording import presents_as_built

_NAME = re.compile(r"[A-Za-z_]\w{3,}")
_CODE_NAME = re.compile(r"\b(?:[a-z]+(?:_[a-z]+)+|(?:[A-Z][a-z]+){2,}|operator\.(?:add|ior)|\w+\.py)\b", re.ASCII)
_DEFINED = re.compile(r"(?<![\w.\n-])(_?[a-z]+(?:_[a-z]+)+)\(|\b(?:def|class) (\w{4,})[(:]|\.py::(\w{4,})\b(?!\n)")
_LIBRARY_METHODS = ("model_", "add_", "with_", "bind_", "set_", "get_graph", "draw_")
_LIBRARIES = {"langgraph", "langchain", "langsmith", "github", "minmax"}


@shared
def names_in_code(case: Casefile) -> frozenset[str]:
    """Lower-case and without underscores, since a report writes `tech_lead` as TechLead."""
    texts, paths = case.submission.texts, layout_of(case).paths
    names = {name for path in paths for name in _NAME.findall(texts.get(path, ""))}
    return frozenset(map(plain_name, names | {path.rpartition("/")[2] for path in paths}))


def plain_name(name: str) -> str:
    return name.lower().replace("_", "")


def real_names(case: Casefile, text: str) -> list[str]:
    """The nodes, classes, functions, files and reducers in a text that the code has too."""
    known = names_in_code(case)
    found = dict.fromkeys(name for name in _CODE_NAME.findall(text) if plain_name(name) not in _LIBRARIES)
    return [name for name in found if plain_name(name.partition(".")[0] if "operator." in name else name) in known]


def names_not_in_code(case: Casefile) -> dict[str, Sentence]:
    """Functions and classes that the report presents as written, with where it first does."""
    known = names_in_code(case)
    unknown: dict[str, Sentence] = {}
    for sentence in sentences_of(case):
        for match in _DEFINED.finditer(sentence.lines):
            name = match[match.lastindex or 0]
            is_unknown = plain_name(name) not in known and not name.startswith(_LIBRARY_METHODS)
            if is_unknown and presents_as_built(sentence, sentence.lines, match.start()):
                unknown.setdefault(name, sentence)
    return unknown
