"""Whether a report is in English, which is all that the built-in probes read."""

import re
from collections.abc import Iterable

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.prose.sentences import sentences_of
from courtroom.analysis.prose.wording import any_of

NOT_ENGLISH = "The report, or much of it, is not in English"
_ENGLISH_WORD = any_of(
    "the and that with this which from each when into they their of for to is are by not it if or only"
)
_CODE = re.compile(r"[!-~]*(?:[_/=\\{}<>|]|\w[.(]\w|[a-z][A-Z])[!-~]*", re.ASCII)
_LETTERS = re.compile(r"[^\W\d_]+")
_RUNNING_WORDS = 3
_FOREIGN_SHARE = 1 / 4
_LEAST_BYTES = 40  # A few words do not tell their language.
_MOST_BYTES = 20_000


@shared
def foreign_language(case: Casefile) -> str | None:
    """The code of the report's language, such as "es", if much of it is not in English."""
    return foreign_language_of(one.text for one in sentences_of(case) if not one.is_heading)


def foreign_language_of(prose: Iterable[str]) -> str | None:
    sentences = [" ".join(_LETTERS.findall(_CODE.sub(" ", text))) for text in prose]
    # Sizes are in bytes, since a character of Chinese says about as much as three letters.
    doubtful = " ".join(one for one in sentences if _may_be_foreign(one)).encode()
    if len(doubtful) < max(_LEAST_BYTES, _FOREIGN_SHARE * len(" ".join(sentences).encode())):
        return None
    language = _likeliest_first(doubtful[:_MOST_BYTES].decode(errors="ignore"))[0]
    return None if language == "en" else language


def _may_be_foreign(sentence: str) -> bool:
    """A bare label belongs to no language, so it takes running text, or letters that English lacks."""
    if len(sentence.encode()) > 1.5 * len(sentence):  # It is mostly in another script, whatever English it quotes.
        return True
    is_running = sum(word.islower() for word in sentence.split()) >= _RUNNING_WORDS
    return (is_running or not sentence.isascii()) and not _ENGLISH_WORD.search(sentence)


def is_english_beside(phrase: str, language: str) -> bool:
    """Whether a phrase is more like English than like that language."""
    return next(one for one in _likeliest_first(phrase) if one in ("en", language)) == "en"


def _likeliest_first(text: str) -> list[str]:
    import py3langid  # Its model is slow to load, and plainly English reports do not need it.

    return [language for language, _ in py3langid.rank(text)]
