"""Source of any language, without its comments and strings."""

import re


def code_only(path: str, text: str) -> str:
    """Comments and strings become spaces, so every position stays. Text that is not source stays as it is."""
    from pygments.lexers import find_lexer_class_for_filename
    from pygments.token import Comment, String

    lexer = find_lexer_class_for_filename(re.sub(r"\.ipynb$", ".py", path))
    if lexer is None:
        return text
    code = list(text)
    for start, kind, token in lexer().get_tokens_unprocessed(text):
        if kind is not Comment.Preproc and (kind in String or kind in Comment):
            code[start : start + len(token)] = re.sub(r"[^\n]", " ", token)
    return "".join(code)
