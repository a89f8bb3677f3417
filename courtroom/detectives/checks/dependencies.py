"""`dependency`: declared packages."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt, shared
from courtroom.detectives.checks.files import nearest_root
from courtroom.detectives.checks.globs import expanded, is_in_scope
from courtroom.detectives.checks.search import Search, quoting, unreadable
from courtroom.records.file_kinds import is_vendored
from courtroom.records.rubric import Check
from courtroom.records.submission import Submission

_FIXTURE = re.compile(r"(^|/)fixtures?/")
_COMMENT = ("#", "//", "<!--")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    path: str

    def excerpt(self, submission: Submission) -> Excerpt:
        """The line that declares it: of those that name it, the first where the name stands first."""
        name = re.escape(self.name.rpartition(":")[2])
        lines = list(enumerate(submission.texts[self.path].split("\n"), 1))
        for pattern in (rf"^\W*(artifactId>)?{name}(?![\w.-])", rf"""["':]{name}(?![\w.-])""", name):
            for number, line in lines:
                if re.search(pattern, line) and not line.lstrip().startswith(_COMMENT):
                    return code_excerpt(submission, self.path, number)
        return Excerpt(self.path)


@dataclass
class Declared:
    packages: list[Package] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)  # Manifests, and why.


@shared
def declared(case: Casefile) -> Declared:
    """What the student's own manifests declare, those nearest the root first."""
    from courtroom.analysis.languages.manifests import is_unknown_manifest, reader_for

    submission, found = case.submission, Declared()
    for path in sorted(submission.sizes, key=nearest_root):
        read = reader_for(path)
        is_borrowed = path in submission.starter or is_vendored(path) or _FIXTURE.search(path)
        if not is_borrowed and is_unknown_manifest(path, submission.texts.get(path, "")):
            found.unread[path] = "Courtroom does not know its format"
        if read is None or is_borrowed or not submission.sizes[path]:
            continue
        if path not in submission.texts:
            found.unread[path] = "it is too large, or not text"
            continue
        try:
            found.packages += [Package(name, version, path) for name, version in read(submission.texts[path])]
        except Exception:  # Each format's parser has its own errors, and a wrong shape gives yet others.
            found.unread[path] = "it is malformed"
    return found


def search(case: Casefile, check: Check) -> Search:
    """A package counts once, however many files declare it."""
    found, globs = declared(case), [_normal(glob) for glob in expanded(check.values)]
    packages: dict[str, Package] = {}
    for package in found.packages:
        is_named = any(fnmatchcase(name, glob) for name in _spellings(package.name) for glob in globs)
        if is_named and is_in_scope(package.path, check.path_globs):
            packages.setdefault(_normal(package.name), package)
    doubts = (unreadable(path, why) for path, why in found.unread.items() if is_in_scope(path, check.path_globs))
    remark = "" if found.packages else "No file declares any package."
    return quoting(
        list(packages.values()), lambda package: package.excerpt(case.submission), next(doubts, None), remark
    )


def fault_in(glob: str) -> str:
    match = re.fullmatch(r"([\w.-]+) *(?:\[\w{3,}\]|[<>=~!]=|[<>]).*", glob)
    return f"holds more than a package's name. Did you mean '{match[1]}'?" if match else ""


def _spellings(name: str) -> set[str]:
    """A Maven artifact also goes by its name alone, and a Go module by its last."""
    short = name if name.startswith("@") else re.split("[:/]", re.sub(r"/v\d+$", "", name))[-1]
    return {_normal(name), _normal(short)}


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.lower())
