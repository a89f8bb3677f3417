"""The file paths that a text names, and which real files they are."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from courtroom.records.file_kinds import SOURCE_SUFFIXES

_SOURCE_EXTENSIONS = "|".join(sorted(suffix.removeprefix(".") for suffix in SOURCE_SUFFIXES))
_EXTENSIONS = f"{_SOURCE_EXTENSIONS}|toml|json|ya?ml|txt|lock|cfg|ini|md|pdf|png|jpe?g|svg|mmd"
_TOKEN = re.compile(r"(?:(?![\u2e80-\ud7ff])[\w./\\:~@*{}<>$-])+")  # Chinese has no space before or after a path.
_PATH = re.compile(rf"(.*?[\w*>}}]\.(?:{_EXTENSIONS}))(?![\w(]|\.\w)")
_PLACEHOLDER = re.compile(
    r"[*{}<>$~@]|\.\.\.|://|^www\.|\.com/|^/(?:tmp|home|users|path)/|^\w:|path/to|your_|(?<!\.[ch])xx|yyyy", re.I
)
_LEAD_IN = re.compile(r"^(?:\w+:|\d+\.(?=\w+/)|\.{0,2}/|-)+")  # As in "File:", "1." and "./".
_USUAL_FOLDERS = ("src", "app", "tests", "scripts", "nodes", "tools")
_LONGEST = 200
_PIECES = 4  # Into which wrapping, or lost underscores, may have broken a path.


@dataclass(frozen=True)
class Mention:
    path: str
    start: int
    end: int
    before: tuple[str, ...]  # The words just before it, nearest last, which may be its first part.
    starts_line: bool

    @property
    def whole(self) -> str:
        """With its first part, where a lost underscore has parted "src/nodes/my" from "file.py"."""
        first = self.before[-1] if self.before and "/" not in self.path else ""
        is_part = re.fullmatch(r"(?:[a-z_]+/)+[a-z_]*", first) and first.split("/")[0] in _USUAL_FOLDERS
        return f"{first}{'' if first.endswith(('/', '_')) else '_'}{self.path}" if is_part else self.path


def paths_in(text: str) -> Iterator[Mention]:
    """What looks like a file's path. Links, patterns and paths of the student's own machine are left out."""
    before: list[str] = []
    for token in _TOKEN.finditer(text):
        match = _PATH.match(token[0][:_LONGEST])
        if match and not _PLACEHOLDER.search(match[1]) and not text.startswith("(", token.start() + match.end()):
            path = _LEAD_IN.sub("", match[1].replace("\\", "/"))
            starts_line = token.start() == 0 or text[token.start() - 1] in "\n\t"
            yield Mention(path, token.start(), token.start() + match.end(), tuple(before), starts_line)
        before = [*before[1 - _PIECES :], token[0]]


class Files:
    """A repository's files, found by the ways in which a report shortens or mangles their paths."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths, key=len):
            self._by_name[_plain(path).rpartition("/")[2]].append(path)

    def find(self, mention: Mention) -> str | None:
        for count in range(len(mention.before) + 1):
            if path := self._matching("".join(mention.before[len(mention.before) - count :]) + mention.path):
                return path
        stem, _, extension = mention.path.rpartition(".")
        as_module = f"{stem.replace('.', '/')}.{extension}"
        return self._matching(as_module) or self._ending_with(mention)

    def resembling(self, mention: Mention) -> str | None:
        """For text from OCR, which gets a letter wrong here and there."""
        names = get_close_matches(_plain(mention.path).rpartition("/")[2], self._by_name, n=1, cutoff=0.8)
        return self._by_name[names[0]][0] if names else None

    def _matching(self, cited: str) -> str | None:
        cited = _plain(cited)
        for path in self._by_name.get(cited.rpartition("/")[2], ()):
            real = _plain(path)
            # A longer path may start with the repository's own folder, which is hardly named as source folders are.
            outer = cited.removesuffix(f"/{real}")
            if f"/{real}".endswith(f"/{cited}") or (outer != cited and ("/" in real or len(outer.split("/")[-1]) > 8)):
                return path
        return None

    def _ending_with(self, mention: Mention) -> str | None:
        """A bare name may be the end of a longer one: shortened, or wrapped in a table's cell."""
        if "/" in mention.whole and not mention.starts_line:
            return None
        cited = _plain(mention.path)
        name = cited.rpartition("/")[2]
        similar = (path for known, paths in self._by_name.items() if known.endswith(name) for path in paths)
        return next((path for path in similar if _plain(path).endswith(cited)), None)


def _plain(path: str) -> str:
    """Typesetting loses underscores, and adds hyphens where it wraps."""
    return re.sub(r"[\s_-]", "", path.lower())
