"""`report_section` and `report_text` in a criterion about the README."""

from collections.abc import Callable, Iterable
from posixpath import basename

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.prose.language import foreign_language_of, is_english_beside
from courtroom.analysis.prose.readme import Block, all_readmes, blocks_of, readme_paths
from courtroom.detectives.checks.globs import expanded
from courtroom.detectives.checks.report import is_named, is_short_title, says
from courtroom.detectives.checks.search import Doubt, Search, quoting, unread_among
from courtroom.records.file_kinds import is_own_code, suffix_of
from courtroom.records.rubric import Check


def search_headings(case: Casefile, check: Check) -> Search:
    def is_heading(block: Block) -> bool:
        return block.kind == "heading" and is_named(block.text, check)

    def may_be_heading(block: Block) -> bool:
        openings = (line.partition(":")[0].strip() for line in block.text.split("\n"))
        is_link = any(link.startswith("#") for link in block.links)  # An entry in a table of contents.
        return block.kind == "prose" and not is_link and any(is_short_title(o) and is_named(o, check) for o in openings)

    lookalike = next(filter(may_be_heading, _blocks(case, readme_paths(case))), None)
    doubt = Doubt("A short line matches, but it may not be a heading.", lookalike.excerpt) if lookalike else None
    return _search(case, check, is_heading, doubt)


def search_text(case: Casefile, check: Check) -> Search:
    return _search(case, check, lambda block: says(block.text, check))


def why_absent(case: Casefile) -> str:
    if readme_paths(case):
        return ""
    is_starters = any(basename(path).lower().startswith("readme") for path in case.submission.starter)
    return "The README is unchanged from the starter." if is_starters else "There is no README."


def _search(case: Casefile, check: Check, matches: Callable[[Block], bool], doubt: Doubt | None = None) -> Search:
    paths = readme_paths(case)
    found = list(dict.fromkeys(block.excerpt for block in _blocks(case, paths) if matches(block)))
    if len(found) < check.at_least:
        doubt = unread_among(case, paths) or doubt or _said_elsewhere(case, matches) or _other_language(case, check)
    return quoting(found, lambda excerpt: excerpt, doubt, why_absent(case))


def _blocks(case: Casefile, paths: Iterable[str]) -> list[Block]:
    return [block for path in paths for block in blocks_of(case, path)]


def _said_elsewhere(case: Casefile, matches: Callable[[Block], bool]) -> Doubt | None:
    """A write-up often goes on in a folder's own README, or in a page that the README names."""
    submission, main = case.submission, readme_paths(case)
    written = "\n".join(submission.texts.get(path, "") for path in main)
    pages = (path for path in submission.texts if suffix_of(path) in (".md", ".rst") and is_own_code(path))
    named = [path for path in pages if basename(path) in written and path not in submission.starter]
    for path in dict.fromkeys(all_readmes(case) + named):
        if path not in main and (block := next(filter(matches, blocks_of(case, path)), None)):
            return Doubt(f"It is not in the README itself, but {path} has it.", block.excerpt)
    return None


def _other_language(case: Casefile, check: Check) -> Doubt | None:
    prose = (block.text for block in _blocks(case, readme_paths(case)) if block.kind == "prose")
    language = foreign_language_of(prose)
    if language and all(is_english_beside(phrase, language) for phrase in expanded(check.values)):
        return Doubt("The README, or much of it, is not in English, so it may say this in other words.")
    return None
