"""Source of any language, without its comments and strings."""

import re
from functools import lru_cache

_INERT = ("Token.Comment", "Token.Literal.String")
_DOCSTRING = "Token.Literal.String.Doc"
_AWAITING_A_VALUE = tuple("=([{,+\\")


def code_only(path: str, text: str) -> str:
    """Comments and strings become spaces, so every position stays. Text that is not source stays as it is."""
    return _blanked(path, text, _INERT)


@lru_cache(maxsize=32)
def without_comments(path: str, text: str) -> str:
    """The same, but of strings only docstrings go. A query or a route in a string is part of the program."""
    return _blanked(path, text, ("Token.Comment", _DOCSTRING))


def _blanked(path: str, text: str, kinds: tuple[str, ...]) -> str:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = find_lexer_class_for_filename(re.sub(r"\.ipynb$", ".py", path))
    if lexer is None:
        return text
    code = list(f"{text}\n")  # Some lexers know a comment only by the end of its line.
    before = ""  # The last character of code.
    for start, token_type, token in lexer().get_tokens_unprocessed(f"{text}\n"):
        kind = str(token_type)
        if kind == _DOCSTRING and before in _AWAITING_A_VALUE and token.lstrip().startswith(("'''", '"""')):
            kind = "Token.Literal.String"  # Pygments takes any such string at the start of a line for a docstring.
        if kind.startswith(kinds) and "Preproc" not in kind:
            code[start : start + len(token)] = re.sub(r"[^\n]", " ", token)
        elif token.strip():
            before = token.strip()[-1]
    return "".join(code[:-1])
