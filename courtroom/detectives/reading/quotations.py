"""Finding a model's quotation in the work. Spacing, line numbers and omissions are forgiven, and nothing else."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from courtroom.analysis.casefile import EXCERPT_LINES, Excerpt
from courtroom.analysis.languages.tokens import without_comments
from courtroom.detectives.reading.material import FOLD, Passage
from courtroom.records.locations import parse_location
from courtroom.records.submission import Submission

SHORTEST = 8  # Characters. A shorter quotation would be found in any submission,
SHORTEST_IN_NAMED_FILE = 5  # though not in any file.
_MARGIN = 80  # Characters of a long line that are shown on each side.
_MOST_MATCHES = 20
_LINE_NUMBER = re.compile(r"^[ \t]*(?:L|line )?\d+(?:[ \t]*[:|→]|[ \t])", re.MULTILINE | re.IGNORECASE)
_FOLD = re.compile(rf"{re.escape(FOLD)}\s*")
_OMISSION = re.compile(r"\[?(?:\.\.\.|…)\]?|\n")  # Models also skip lines without saying so.


@dataclass(frozen=True)
class Quotation:
    excerpt: Excerpt  # The student's own text, never the model's copy of it.
    is_prose: bool = False  # In a document, a notebook's text or a commit's message.
    is_comment: bool = False

    @property
    def is_code(self) -> bool:
        return not (self.is_prose or self.is_comment)


def find_quotation(
    quotation: str, file: str, passages: Iterable[Passage], counts: Callable[[Quotation], bool] = bool
) -> Quotation | None:
    """In the file that the model named if it is there, and in code if it is both there and in a comment."""
    exact: list[Passage] = []
    namesakes: list[Passage] = []
    others: list[Passage] = []
    for passage in passages:
        path = parse_location(passage.location).path
        (others if not _is_named(path, file) else exact if path == _path_in(file) else namesakes).append(passage)
    for among, shortest in ((exact, SHORTEST_IN_NAMED_FILE), (namesakes, SHORTEST_IN_NAMED_FILE), (others, SHORTEST)):
        for pattern in _patterns(_FOLD.sub("", quotation), shortest):
            matches = [(passage, match) for passage in among for match in pattern.finditer(passage.text)]
            found = list(filter(counts, (_placed(*one) for one in matches[:_MOST_MATCHES])))
            if found:
                return next((one for one in found if one.is_code), found[0])
    return None


def find_file(file: str, submission: Submission) -> str | None:
    """The path of the one file of this name, if it is the student's and holds something."""
    exact = [path for path in (file, _path_in(file)) if path in submission.sizes]
    paths = exact[:1] or [path for path in submission.sizes if _is_named(path, file)]
    is_own = len(paths) == 1 and submission.sizes[paths[0]] and paths[0] not in submission.starter
    return paths[0] if is_own else None


def _path_in(file: str) -> str:
    """What a model gives as a file may have a line, a cell or backticks."""
    return parse_location(file.strip("` ")).path.removeprefix("./")


def _is_named(path: str, file: str) -> bool:
    name = _path_in(file)
    return bool(name) and f"/{path}".endswith(f"/{name}")


def _patterns(quotation: str, shortest: int) -> Iterator[re.Pattern[str]]:
    """The strictest first."""
    bare = _LINE_NUMBER.sub("", re.sub(r"\A\s*(```\w*\n|[`“\"])|(```|[`”\"])\s*\Z", "", quotation))
    for pieces in ([quotation], [_LINE_NUMBER.sub("", quotation)], [bare], _OMISSION.split(bare)):
        squeezed = [letters for piece in pieces if (letters := "".join(piece.split()))]
        if any(len(letters) >= shortest and re.search(r"\w", letters) for letters in squeezed):
            spaced = (r"\s*".join(map(re.escape, letters)) for letters in squeezed)
            # Each gap is atomic, so that a quotation with many ellipses cannot take for ever.
            yield re.compile(next(spaced) + "".join(f"(?>.{{0,2000}}?{piece})" for piece in spaced), re.DOTALL)


def _placed(passage: Passage, match: re.Match[str]) -> Quotation:
    text, (start, end) = passage.text, match.span()
    first = max(text.rfind("\n", 0, start) + 1, start - _MARGIN)
    content = text[first:end] + text[end : end + _MARGIN].partition("\n")[0]
    content = "\n".join(content.split("\n")[: 2 * EXCERPT_LINES])
    place = parse_location(passage.location)
    excerpt = Excerpt(passage.location, content)
    if place.kind == "file" and place.cell is None:
        line = text.count("\n", 0, start) + 1
        excerpt = Excerpt(f"{passage.location}:{line}", content, line)
    if passage.is_prose:
        return Quotation(excerpt, is_prose=True)
    return Quotation(excerpt, is_comment=not re.search(r"\w", without_comments(place.path, text)[start:end]))
