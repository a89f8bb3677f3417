"""Which files are the student's program, which of them start it, and which file an import means."""

import re
import sys
from collections import defaultdict
from functools import cached_property
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from tree_sitter import Node

from courtroom.analysis.program.source import Source, children, parse, text_of
from courtroom.records.file_kinds import is_test, is_vendored
from courtroom.records.notebook import other_language_of
from courtroom.records.submission import Submission

_ASIDE = re.compile(
    r"(^|/)(\.[^/]+|examples?|samples?|fixtures?|docs?|archived?|backups?|old|legacy|deprecated"
    r"|(sample|example|mock|dummy|fake|test)[_-](repo|project|target|submission)[^/]*)/"
)
_USUAL_ENTRY = re.compile(r"(^|/)(__main__|main|app|cli|run|server|manage|wsgi|asgi|streamlit_app)\.py$|\.ipynb$")
_DECLARATIONS = re.compile(r"(^|/)(pyproject\.toml|setup\.(cfg|py)|langgraph\.json|Procfile|Dockerfile|Makefile)$")
# A student's `src/git/` or `llm/openai.py` is named after a library, and is not what an import of that library means.
_LIBRARIES = ("git", "langgraph", "langchain", "pydantic", "openai", "anthropic", "ollama", "groq", "docling")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "requirements.txt")
_COMMAND = re.compile(r"""["' =]([A-Za-z_.][\w./]{0,200}):([A-Za-z_]\w*)""")
_WEB_APP = re.compile(r"\w+ *(:.*)?= *(\w+\.)?(FastAPI|Flask|Quart|Starlette|Typer|Celery)\(")


class Resolved(NamedTuple):
    stem: str  # A module's path without ".py", or a package's folder.
    misplaced: bool = False  # Found only by ignoring the import's first names, so Python would not find it.


def is_main_guard(statement: Node) -> bool:
    condition = text_of(statement.child_by_field_name("condition")) if statement.type == "if_statement" else ""
    return "__name__" in condition and "__main__" in condition and "!=" not in condition


class Layout:
    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.paths = sorted(
            path
            for path in {*submission.texts, *submission.unread}
            if path.endswith((".py", ".ipynb")) and not is_vendored(path)
            if path.endswith(".py") or not other_language_of(submission.texts.get(path, ""))
        )
        self._known = set(self.paths)
        self._sources: dict[str, Source] = {}
        self._namesakes: dict[str, bool] = {}
        self._stems_by_name: dict[str, set[str]] = defaultdict(set)
        for path in self.paths:
            names = path.removesuffix(".py").split("/")
            for end, name in enumerate(names, 1):
                self._stems_by_name[name].add("/".join(names[:end]))

    def source(self, path: str) -> Source:
        if path not in self._sources:
            source = parse(path, self.submission.texts.get(path, ""))
            source.problem = self.submission.unread.get(path, source.problem)
            self._sources.setdefault(path, source)  # Another detective's thread may have been first.
        return self._sources[path]

    def file_of(self, stem: str) -> str | None:
        candidates = (f"{stem}/__init__.py".lstrip("/"), f"{stem}.py", stem)
        return next((path for path in candidates if path in self._known), None)

    def files_ending(self, name: str) -> list[str]:
        """The text files that a relative path may mean, whichever folder it starts from. The shortest path first."""
        ending = "/" + name.lstrip("./")
        return sorted((path for path in self.submission.texts if f"/{path}".endswith(ending)), key=len)

    def exists(self, stem: str) -> bool:
        return stem in self._stems_by_name.get(stem.rpartition("/")[2], ())

    def nesting(self, path: str) -> int:
        """How many folders around a file hold a project of their own."""
        folders = PurePosixPath(path).parents[:-1]
        return sum(any(f"{folder}/{name}" in self.submission.sizes for name in _PROJECT_FILES) for folder in folders)

    @cached_property
    def program_paths(self) -> list[str]:
        """Files that may be the program: no tests, and no examples unless there is nothing else."""
        paths = [path for path in self.paths if not is_test(path)]
        return [path for path in paths if not _ASIDE.search(path)] or paths

    @cached_property
    def scripts(self) -> list[str]:
        """Files that are run rather than imported, the shallowest first."""
        found = [path for path in self.program_paths if _USUAL_ENTRY.search(path) or _acts(self.source(path))]
        return sorted(found, key=lambda path: (not _USUAL_ENTRY.search(path), path.count("/")))

    @cached_property
    def commands(self) -> list[tuple[str, str]]:
        """The module and name of each `package.module:name` that the project's settings declare."""
        found = []
        for path, text in self.submission.texts.items():
            if _DECLARATIONS.search(path) and not is_vendored(path) and not is_test(path):
                for module, name in _COMMAND.findall(text):
                    target = self.resolve(module.removesuffix(".py").strip("./").replace("/", "."), path)
                    if target and not target.misplaced:
                        found.append((target.stem, name))
        return found

    def resolve(self, dotted: str, importer: str) -> Resolved | None:
        """The module of this submission that an import names. None: a library, or nothing."""
        names = dotted.lstrip(".").split(".")
        if level := len(dotted) - len(dotted.lstrip(".")):
            stem = "/".join(filter(None, importer.split("/")[:-level] + names))
            if not stem or self.exists(stem):
                return Resolved(stem)
        elif names[0] in sys.stdlib_module_names:
            return None
        elif found := self._nearest(names, importer, anywhere=len(names) > 1 or self._edits_sys_path):
            return Resolved(found)
        if not self.is_local(dotted, importer):
            return None
        for start in range(len(names)):
            if found := self._nearest(names[start:], importer, anywhere=True):
                return Resolved(found, misplaced=True)
        return None

    def is_local(self, dotted: str, importer: str) -> bool:
        first = dotted.partition(".")[0]
        if first in sys.stdlib_module_names:
            return False
        stem = self._nearest([first], importer, anywhere=False)
        return first in ("", "src") or (stem is not None and f"{stem}.py" not in self._known)

    def _nearest(self, names: list[str], importer: str, anywhere: bool) -> str | None:
        tail = "/".join(names)
        ranked = []
        for stem in self._stems_by_name.get(names[-1], ()):
            if not f"/{stem}".endswith(f"/{tail}") or self._wraps_library(stem, tail):
                continue
            root = stem.removesuffix(tail)
            if (root and names[0] in _LIBRARIES) or self._is_namesake(root + names[0]):
                continue
            if root and self._only_shares_name(root + names[0], importer):
                continue
            on_path = importer.startswith(root) or root.endswith("src/")
            if on_path or (anywhere and is_test(f"{stem}.py") <= is_test(importer)):
                ranked.append((on_path, _shared_folders(root, importer), -len(root), stem))
        return max(ranked)[-1] if ranked else None

    def _wraps_library(self, stem: str, imported: str) -> bool:
        """Whether a file imports its own name, as a `git.py` that uses the git library does."""
        text = "" if "/" in imported else self.submission.texts.get(f"{stem}.py", "")
        return bool(re.search(rf"^[ \t]*(import|from) {re.escape(imported)}\b", text, re.MULTILINE))

    def _only_shares_name(self, stem: str, importer: str) -> bool:
        """Whether an `auth/jwt.py` belongs to a package, and has nothing that `jwt` is asked for."""
        texts, name = self.submission.texts, re.escape(stem.rpartition("/")[2])
        if f"{stem}.py" not in texts:
            return False
        asked = re.findall(rf"(?:(?<![\w.]){name}\.|from {name} import[\s(]+)(\w+)", texts.get(importer, ""))
        defines = rf"(\b(def|class|import) .*|^\s*)\b({'|'.join(asked)})\b|import \*"
        if not asked or re.search(defines, texts[f"{stem}.py"], re.MULTILINE):
            return False
        folder = PurePosixPath(stem).parent
        if folder.name != "src" and f"{folder}/__init__.py" in self.submission.sizes:
            return True
        through_package = re.compile(rf"(from|import) [\w.]*\.{name}\b|from \.+ import .*\b{name}\b")
        return any(through_package.search(texts.get(path, "")) for path in self.paths)

    def _is_namesake(self, folder: str) -> bool:
        """Whether a folder only shares a library's name, as `alembic/` does: no import names any module in it."""
        if folder not in self._namesakes:
            texts, name = self.submission.texts, folder.rpartition("/")[2]
            inside = (path.removeprefix(f"{folder}/") for path in self.paths if path.startswith(f"{folder}/"))
            modules = "|".join(sorted({re.escape(path.partition("/")[0].removesuffix(".py")) for path in inside}))
            # As `name.module`, as `name import module`, or in a string that is completed as the program runs.
            own_import = re.compile(
                rf"""{re.escape(name)}(\.[{{%"']|(\.|\s+import\s[\w\s,(]{{0,200}}?\b)({modules})\b)"""
            )
            is_bare = bool(modules) and name != "src" and not texts.get(f"{folder}/__init__.py", "").strip()
            self._namesakes[folder] = is_bare and not any(map(own_import.search, texts.values()))
        return self._namesakes[folder]

    @cached_property
    def _edits_sys_path(self) -> bool:
        return any("sys.path" in self.submission.texts.get(path, "") for path in self.program_paths)


def _shared_folders(first: str, second: str) -> int:
    pairs = zip(first.split("/"), second.split("/"), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _acts(source: Source) -> bool:
    """Whether a file's top level does something, beyond defining names."""
    for statement in children(source.root):
        if is_main_guard(statement) or statement.type in ("for_statement", "while_statement", "with_statement"):
            return True
        if statement.type == "expression_statement":
            inner = statement.named_children[0]
            if inner.type == "call" or (inner.type == "assignment" and _WEB_APP.match(text_of(inner))):
                return True
    return False
