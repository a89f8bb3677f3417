"""Source code with its colours and its real line numbers."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from courtroom.records.locations import parse_location


@dataclass(frozen=True)
class SourceLine:
    number: int | None
    html: Markup
    cited: bool


@lru_cache(maxsize=512)
def code_lines(content: str, location: str, first_line: int | None) -> tuple[SourceLine, ...]:
    place = parse_location(location)
    escaped = highlight(content.rstrip(), _lexer(place.path), HtmlFormatter(nowrap=True))
    return tuple(
        SourceLine(number if first_line else None, Markup(html), bool(first_line) and number == place.line)
        for number, html in enumerate(escaped.removesuffix("\n").split("\n"), first_line or 1)
    )


def _lexer(path: str) -> Lexer:
    suffix = PurePosixPath(path).suffix.removeprefix(".")
    try:
        return get_lexer_by_name("py" if suffix == "ipynb" else suffix, stripnl=False)
    except ClassNotFound:
        return get_lexer_by_name("text", stripnl=False)
