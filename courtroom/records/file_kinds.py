"""What a file is, by its path."""

import re
from posixpath import splitext

SOURCE_SUFFIXES = frozenset(
    {".py", ".ipynb", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".tsx", ".vue", ".svelte", ".java", ".go"}
    | {".c", ".h", ".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx", ".ipp", ".tpp", ".ino", ".cs", ".csx"}
    | {".rs", ".kt", ".rb", ".php", ".swift", ".scala", ".dart", ".r", ".R", ".sh", ".sql"}
)
VENDORED_FOLDERS = frozenset(
    {"site-packages", "dist-packages", "__pypackages__", "__pycache__", ".ipynb_checkpoints", ".eggs"}
    | {".venv", "venv", ".conda", ".pixi", ".direnv", ".tox", ".nox"}
    | {"node_modules", "bower_components", "jspm_packages", ".yarn", ".pnpm-store", ".gradle", ".m2", "Pods"}
)
_BORROWED = re.compile(r"(^|/)(\.?venv[^/]*|\.env|_?vendor(ed)?|third[_-]?party|build/lib|renv|packrat)/")
# A hidden folder is an editor's or a scaffolding tool's. The rest is the output of builds and generators.
_GENERATED = re.compile(
    r"(^|/)(\.[^/]+|dist|_build|htmlcov|lcov-report|_*generated_*)/|^(build|target)/"
    r"|(\.(min|bundle)\.js|_pb2(_grpc)?\.py|\.(pb|gen|generated)\.\w+|\.(g|[Dd]esigner)\.cs)$"
    r"|(^|/)((obj|bin)/(Debug|Release)|CMakeFiles|cmake-build-[^/]+)/"
)
_MIGRATION = re.compile(r"(^|/)(alembic|migrations?)/")
_TEST = re.compile(
    r"(^|/)(([^/]*[_.-]|unit)?tests|test|testing|__tests__|fixtures?)/"
    r"|(^|/)(test_[^/]*|(tests?|conftest)\.(py|ipynb))$|[_.](tests?|spec)\.\w+$"
    r"|(?-i:Tests?)\.(java|cs|kt|cpp)$",
    re.IGNORECASE,
)
_STATISTICAL_TEST = re.compile(r"(?<![a-z])(hypothesis|statistical|significance|a_?b)[_-]tests?\b", re.IGNORECASE)


def suffix_of(path: str) -> str:
    return splitext(path)[1].lower()


def is_source(path: str) -> bool:
    return suffix_of(path) in SOURCE_SUFFIXES


def is_installed(path: str) -> bool:
    """In a folder that a package manager or an interpreter fills."""
    return not VENDORED_FOLDERS.isdisjoint(path.split("/")[:-1])


def is_vendored(path: str) -> bool:
    """In an installed environment, or in a folder for copies of other people's code."""
    return is_installed(path) or bool(_BORROWED.search(path))


def is_own_code(path: str) -> bool:
    """Neither other people's code nor a tool's output."""
    return not (is_vendored(path) or _GENERATED.search(path))


def code_sizes(sizes: dict[str, int]) -> dict[str, int]:
    """Those of the files that are source, and the student's own."""
    return {path: size for path, size in sizes.items() if is_source(path) and is_own_code(path)}


def is_migration(path: str) -> bool:
    """Part of the student's work, but often written by a tool, so its style says nothing about them."""
    return bool(_MIGRATION.search(path))


def is_test(path: str) -> bool:
    """A test of the code. `hypothesis_tests.py` is analysis, unless it stands among the tests."""
    return bool(_TEST.search(_STATISTICAL_TEST.sub("analysis", path)))
