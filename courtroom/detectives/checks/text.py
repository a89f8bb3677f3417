"""`text`: words in any file, the cells of a notebook included."""

import re
from collections.abc import Iterator
from dataclasses import replace
from mimetypes import guess_type

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt
from courtroom.analysis.own_work import own_files
from courtroom.analysis.prose.readme import readme_paths
from courtroom.detectives.checks.files import nearest_root
from courtroom.detectives.checks.globs import expanded, matches_path
from courtroom.detectives.checks.readme import why_absent
from courtroom.detectives.checks.search import MOST_QUOTED, Search, unread_among
from courtroom.detectives.probe import SURE
from courtroom.records.file_kinds import is_own_code, is_source, is_vendored, suffix_of
from courtroom.records.notebook import notebook_cells
from courtroom.records.rubric import Check
from courtroom.records.submission import Submission
from courtroom.records.verdict import NARROW

_LONGEST_GAP = 300  # Characters that a `*` may stand for.
_LINES_TO_SPARE = 2  # With fewer, a passing mention may have met the check.
_PROSE = (".md", ".rst")
_NOT_WRITING = ("image/", "audio/", "video/", "font/")
_LETTER = "[a-z0-9]"


def search(case: Casefile, check: Check) -> Search:
    if not check.path_globs:
        return _search_everywhere(case, check)
    submission = case.submission
    named = [path for path in submission.sizes if matches_path(path, check.path_globs) and not is_vendored(path)]
    own = sorted((path for path in named if path not in submission.starter), key=nearest_root)
    writing = [path for path in own if submission.sizes[path] and not _is_media(path)]
    remark = ""
    if not own:
        remark = f"{named[0]} is unchanged from the starter." if named else "There is no such file."
    return replace(_search_in(case, own, check), doubt=unread_among(case, writing), remark=remark)


def _search_everywhere(case: Casefile, check: Check) -> Search:
    """Nobody means data, licences or ignore lists unless they name them."""
    submission = case.submission
    written = (
        path for path, size in submission.sizes.items() if size and (is_source(path) or suffix_of(path) in _PROSE)
    )
    doubt = unread_among(case, (path for path in written if is_own_code(path) and path not in submission.starter))
    return replace(_search_in(case, [file.path for file in own_files(case)], check), doubt=doubt)


def search_readme(case: Casefile, check: Check) -> Search:
    paths = readme_paths(case)
    return replace(_search_in(case, paths, check), doubt=unread_among(case, paths), remark=why_absent(case))


def _is_media(path: str) -> bool:
    return not is_source(path) and (guess_type(path)[0] or "").startswith(_NOT_WRITING)


def _search_in(case: Casefile, paths: list[str], check: Check) -> Search:
    pattern = re.compile("|".join(map(_expression, expanded(check.values))), re.IGNORECASE)
    quoted: list[Excerpt] = []
    count = 0
    for path in paths:
        for cell, text, line in _matching_lines(case.submission, path, pattern):
            count += 1
            if count <= MOST_QUOTED:
                quoted.append(_excerpt(case.submission, path, cell, text, line))
    confidence = SURE if count >= check.at_least + _LINES_TO_SPARE else NARROW
    return Search(quoted, confidence=confidence, further=count - len(quoted))


def _expression(glob: str) -> str:
    """Whole words, or their plural, however they are spaced or wrapped. Brackets are themselves, as in code."""
    first, *others = map(_literal, glob.strip("*").split("*"))
    before = f"(?<!{_LETTER})" if re.match(_LETTER, glob, re.IGNORECASE) else ""
    after = f"(?:e?s)?(?!{_LETTER})" if re.match(_LETTER, glob[-1:], re.IGNORECASE) else ""
    if not others:
        return before + (first or r"\S") + after
    others[-1] += after
    # Each gap is settled once, so that many of them cannot make the search endless.
    return before + first + "".join(f"(?>.{{0,{_LONGEST_GAP}}}?{piece})" for piece in others)


def _literal(piece: str) -> str:
    spelt = {"?": ".", "'": "['’]", " ": r"(?:\s|\\\n)+"}
    return "".join(spelt.get(letter) or re.escape(letter) for letter in re.sub(r"\s+", " ", piece))


def _matching_lines(submission: Submission, path: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, str, int]]:
    """The cell (0 outside a notebook), its text, and the line in it. A line counts once."""
    whole = submission.texts.get(path, "")
    cells = notebook_cells(whole) if suffix_of(path) == ".ipynb" else None
    for number, text in [(0, whole)] if cells is None else [(cell.number, cell.source) for cell in cells]:
        line, position, counted = 1, 0, 0
        for match in pattern.finditer(text):
            line += text.count("\n", position, match.start())
            position = match.start()
            if line != counted and match[0]:
                counted = line
                yield number, text, line


def _excerpt(submission: Submission, path: str, cell: int, text: str, line: int) -> Excerpt:
    if not cell:
        return code_excerpt(submission, path, line)
    return Excerpt(f"{path}:cell {cell}", "\n".join(text.split("\n")[max(0, line - 2) : line + 1]))
