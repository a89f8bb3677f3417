"""Files that the README or a Dockerfile needs, and that were not handed in."""

import re
from collections.abc import Iterator
from posixpath import basename, normpath
from urllib.parse import unquote, urlsplit

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt
from courtroom.analysis.prose.readme import Block, blocks_of, readme_paths
from courtroom.detectives.general.own_work import accusing, may_be_made, own_paths, unless_unread
from courtroom.detectives.probe import LIKELY, Finding, listed, probe
from courtroom.records.file_kinds import suffix_of

_PATH = r"[\w./\\-]{1,200}"
_NAMED = (
    re.compile(
        rf"\b(?:python3?|node|(?:ba)?sh|Rscript|javac|(?:streamlit|go) run) +({_PATH}\.(?:py|js|sh|R|java|go))\b"
    ),
    re.compile(rf"\b(?:pip3? install +-r|conda env create +-f|docker[ -]compose +-f) +({_PATH}\.(?:txt|ya?ml))\b"),
    re.compile(rf"`({_PATH}\.(?:py|ipynb|java))`"),
)
# What the reader is to make, what is only an example or a plan, and what is no longer there.
_NOT_A_CLAIM = re.compile(
    r"\b(creat\w+ (a|an|new|the file)|new file|touch|curl|wget|download\w*|e\.g|for example|such as|todo|future|plan\w*"
    r"|renam\w+|remov\w+|delet\w+|replac\w+|called|named|your own|generat\w+|nbconvert)\b",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(
    r"(?<![a-z])(your|my|path/to|example|foo|name|filename|script|file|x+)(?![a-z])", re.IGNORECASE
)
_LINKED_FILE = re.compile(r"\.(py|ipynb|java|js|ts|go|sql|sh|tf|md|ya?ml|txt|pdf|csv|png|jpe?g|gif|svg)")
_DOCKERFILE = r"(^|/)(Dockerfile(\.[\w-]+)?|[\w-]+\.Dockerfile)$"
_COPY = re.compile(r"^[ \t]*(?:COPY|ADD)[ \t]+((?:.*\\\n)*.*)", re.MULTILINE | re.IGNORECASE)
_ARGUMENT = re.compile(r'"([^"]+)"|([^\s",\[\]\\]+)')


def _missing(named: dict[str, Excerpt], subject: str) -> Finding:
    rationale = f"{subject} {listed(named)}, which {'are' if len(named) > 1 else 'is'} nowhere in the submission."
    return Finding(True, rationale, next(iter(named.values())), LIKELY)


@probe(
    "general.readme_missing_files",
    "The README names a missing file",
    "Commit the file, or correct its name in the README.",
)
@accusing
def readme_missing_files(case: Casefile) -> Finding:
    """The README links to a file, runs it in a command or names it as code, and no folder has a file of that name.

    Examples, files that the reader is to make, and files that git ignores or the code may write do not count.
    """
    present = {basename(path).lower() for path in case.submission.sizes}
    missing: dict[str, Excerpt] = {}
    for path in readme_paths(case):
        blocks = blocks_of(case, path)
        named = [(name, block) for block in blocks for name in _files_named(block)]
        excused = _excused(blocks)
        for name, block in named:
            short = basename(name)
            if short.lower() not in present and short not in excused and not may_be_made(case, name):
                missing.setdefault(short, block.excerpt)
    if missing:
        return _missing(missing, "The README names")
    rationale = "The README names no file that is missing." if readme_paths(case) else "There is no README."
    return unless_unread(case, readme_paths(case), Finding(False, rationale, confidence=LIKELY))


def _files_named(block: Block) -> Iterator[str]:
    for pattern in _NAMED:
        written = (name.replace("\\", "/") for name in pattern.findall(block.excerpt.content))
        yield from (name for name in written if _is_inside(name) and not _PLACEHOLDER.search(name))
    for link in block.links:
        name = unquote(urlsplit(link).path) if ":" not in link and "//" not in link else ""
        if _is_inside(name.lstrip("/")) and _LINKED_FILE.fullmatch(suffix_of(name)):
            yield name.replace("\\", "/")


def _is_inside(name: str) -> bool:
    return not name.startswith(("/", "..", "www."))


def _excused(blocks: list[Block]) -> set[str]:
    """Every word of a line that makes no claim, and of the code that such a line introduces."""
    words: set[str] = set()
    is_introduced = False
    for block in blocks:
        for line in block.excerpt.content.split("\n"):
            if _NOT_A_CLAIM.search(line) or (is_introduced and block.kind == "code"):
                words.update(re.findall(r"[\w-]+\.\w+", line))
        is_introduced = bool(re.search(r"\b(e\.g|example|such as)\b", block.text, re.IGNORECASE))
    return words


@probe(
    "general.dockerfile_missing_files",
    "A Dockerfile copies a missing file",
    "Commit the file, or correct its name in the Dockerfile.",
)
@accusing
def dockerfile_missing_files(case: Casefile) -> Finding:
    """A `COPY` or `ADD` names a path that no folder of the submission has.

    Wildcards, other stages, a build's output, and files that git ignores or the code may write do not count.
    """
    submission, dockerfiles = case.submission, own_paths(case, _DOCKERFILE)
    present = "".join(f"/{path}/\n" for path in submission.sizes)
    missing: dict[str, Excerpt] = {}
    for path in dockerfiles:
        for line, source in _copied(submission.texts.get(path, "")):
            # Any folder may be the build's context, even the one above the submission's own.
            is_there = f"/{source}/" in present or f"/{source.partition('/')[2] or source}/" in present
            if not is_there and source != basename(submission.filing.folder) and not may_be_made(case, source):
                missing.setdefault(source, code_excerpt(submission, path, line))
    if missing:
        return _missing(missing, "A Dockerfile copies")
    rationale = "No Dockerfile copies a file that is missing." if dockerfiles else "There is no Dockerfile."
    return unless_unread(case, dockerfiles, Finding(False, rationale, confidence=LIKELY))


def _copied(dockerfile: str) -> Iterator[tuple[int, str]]:
    """Each plain source, with its line."""
    for instruction in _COPY.finditer(dockerfile):
        arguments = instruction[1].partition(" #")[0]
        if re.search(r"--from|<<|[${]", arguments):
            continue
        words = [quoted or bare for quoted, bare in _ARGUMENT.findall(arguments)]
        for word in words[:-1]:
            source = normpath(word.strip("'")).lstrip("/")
            if source not in ("", ".") and not source.startswith(("--", "..")) and not re.search(r"[*?:]", source):
                yield dockerfile.count("\n", 0, instruction.start()) + 1, source
