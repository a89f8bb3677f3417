"""What a file is, by its path."""

import re
from posixpath import splitext

SOURCE_SUFFIXES = frozenset(
    ".py .ipynb .js .jsx .mjs .cjs .ts .tsx .java .go .rs .c .h .cpp .hpp .cs .kt .rb .php .swift .scala .r .R .sh .sql".split()  # noqa: E501, SIM905
)
VENDORED_FOLDERS = frozenset(
    {"site-packages", "dist-packages", "node_modules", "__pycache__", ".venv", "venv", ".tox", ".ipynb_checkpoints"}
)
_TEST = re.compile(r"(^|/)(tests?|__tests__|fixtures?)/|(^|/)(test_[^/]*|conftest\.py)$|[_.](test|spec)\.\w+$")


def suffix_of(path: str) -> str:
    return splitext(path)[1].lower()


def is_source(path: str) -> bool:
    return suffix_of(path) in SOURCE_SUFFIXES


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))
