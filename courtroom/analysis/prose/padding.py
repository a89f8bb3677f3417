"""Text that is there only to be counted."""

import re
from collections import Counter

_WORD = re.compile(r"[^\W\d_]+")
_NOT_PROSE = re.compile(r"```.*?```|<[^<>\n]*>|\S*://\S*|^\s*\|.*?$", re.DOTALL | re.MULTILINE)
_FEWEST_WORDS = 25  # Less tells nothing.
_FRESH_SHARE = 1 / 3  # Of its runs of three words. Real writing seldom repeats one.
_COMMONEST_SHARE = 1 / 3  # "The" makes up a tenth of English at most.
_JOINING_SHARE = 0.08
# The small words that hold a sentence together, in the languages that are written in these letters.
_JOINING = frozenset(
    re.findall(
        r"\w+",
        "a an and any are as at be but by do does each every for from has have how if in is it its must no not of on "
        "only or should than that the their this to what when where whether which with without you your "
        "con da dan das de der die du e el en es et het i la le les na o och para que se und un una une ve w yang y",
    )
)


def padding_in(text: str) -> str:
    """What shows it to be padding, to follow its name in a sentence. Empty for real writing."""
    words = _WORD.findall(_NOT_PROSE.sub(" ", text).lower())
    if len(words) < _FEWEST_WORDS:
        return ""
    runs = list(zip(words, words[1:], words[2:], strict=False))
    commonest = max(Counter(words).values())
    if len(set(runs)) < _FRESH_SHARE * len(runs) or commonest > _COMMONEST_SHARE * len(words):
        return "repeats the same words over and over"
    return "is filler text" if ("lorem", "ipsum", "dolor") in runs[: len(runs) // 2] else ""


def is_word_salad(text: str) -> bool:
    """Whether it is words with next to nothing that makes sentences of them."""
    words = _WORD.findall(text.lower())
    is_in_reach = text.isascii() and len(words) >= _FEWEST_WORDS
    return is_in_reach and sum(word in _JOINING for word in words) < _JOINING_SHARE * len(words)
