"""Libraries and library calls that a report says the code uses, against those that it does."""

import re

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import layout_of
from courtroom.analysis.prose.sentences import Sentence, sentences_of
from courtroom.analysis.prose.wording import any_of, presents_as_built

# How a report writes each, and the names in the code of which any bears it out.
_LIBRARIES = {
    r"tree_sitter": r"tree_sitter\w*",
    r"docling": r"\w*[dD]ocling\w*",
    r"gitpython": r"git|GitLoader",
    r"pymupdf": r"fitz|pymupdf\w*|PyMuPDF\w*",
    r"pypdf2?": r"pypdf|PyPDF\w*",
    r"pdfplumber": r"pdfplumber|PDFPlumber\w*",
    r"tenacity": r"tenacity",
    r"jinja2?": r"jinja2",
    r"faiss": r"faiss|FAISS",
    r"chroma(?:db)?": r"chromadb|Chroma",
    r"temporarydirectory": r"TemporaryDirectory",
    r"mkdtemp": r"mkdtemp",
    r"atexit": r"atexit",
    r"operator\.ior": r"ior",
    r"operator\.add": r"add|iadd",
}
_WRITTEN = {any_of(written): names for written, names in _LIBRARIES.items()}
_ANY = any_of(" ".join(_LIBRARIES))
_ALTERNATIVE = any_of(r"or vs versus over than unlike alternatives? fall_back option\w* like compared overkill swap\w*")
_NEAR = 40  # Characters.


@shared
def unused_libraries(case: Casefile) -> dict[str, Sentence]:
    """Each as the report writes it, with where it first does. Strings and comments bear nothing out."""
    claimed: dict[str, tuple[str, Sentence]] = {}
    for sentence in sentences_of(case):
        for match in _ANY.finditer(text := sentence.text):
            is_one_of_several = _ALTERNATIVE.search(text, max(0, match.start() - _NEAR), match.end() + _NEAR)
            if not is_one_of_several and presents_as_built(sentence, text, match.start()):
                names = next(names for written, names in _WRITTEN.items() if written.fullmatch(match[0]))
                claimed.setdefault(names, (match[0], sentence))
    return dict(claim for names, claim in claimed.items() if not _is_used(case, names))


def _is_used(case: Casefile, names: str) -> bool:
    layout = layout_of(case)
    paths = (path for path in layout.program_paths if re.search(names, case.submission.texts.get(path, "")))
    return any(next(layout.source(path).identifiers(names), None) for path in paths)
