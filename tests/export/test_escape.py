import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from courtroom.export.escape import bullets, fenced, inline, linked, quotation, table
from tests.support.rendering import MARKUP, RENDERER, structure, tokens, visible

pieces = [*"\\`*_[]()<>!|~$&#;:.-+=@/ \n\tab1é", "```", "http://", "www.", "a.py", "&amp;", "1. ", "---", "__"]
texts = st.lists(st.sampled_from(pieces), min_size=1, max_size=12).map("".join).filter(str.strip)
PLACES = {
    "paragraph": lambda text: inline(text),
    "heading": lambda text: f"## {inline(text)}",
    "item": lambda text: bullets([inline(text)]),
    "cell": lambda text: table(["", ""], [[inline(text), ""]]),
    "label": lambda text: linked(text, "https://example.org"),
}


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
@settings(max_examples=300)
@given(text=texts)
@example(text=MARKUP)
def test_any_text_shows_as_itself_and_builds_nothing(place, text):
    assert structure(place(text)) == structure(place("word"))
    assert visible(place(text)).replace("`", "") == " ".join(text.split()).replace("`", "")


@given(texts)
@example(MARKUP)
def test_a_quotation_builds_nothing_but_its_lines(text):
    assert structure(quotation(text)) == structure(quotation(re.sub(r".*\S.*", "word", text)))
    assert re.sub(r"[\s`]", "", visible(quotation(text))) == re.sub(r"[\s`]", "", text)


def test_a_quotation_keeps_paragraphs_lines_and_indents():
    html = RENDERER.render(quotation("Good.\r\n\r\n\r\nMend:\n- one\n  1. two"))
    assert html == "<blockquote>\n<p>Good.</p>\n<p>Mend:<br />\n- one<br />\n\xa0\xa01. two</p>\n</blockquote>\n"


@given(texts)
@example(MARKUP)
def test_nothing_closes_a_fence_even_in_a_list(text):
    markdown = bullets([f"Seen:\n{fenced(text)}", "Next"])
    assert structure(markdown) == structure(bullets([f"Seen:\n{fenced('word')}", "Next"]))
    assert next(token for token in tokens(markdown) if token.type == "fence").content.split() == text.split()


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("A well-named word, e.g. 3.5 (or more)!", "A well-named word, e.g. 3.5 (or more)!"),
        ("_helper calls run_judge(x).", "`_helper` calls `run_judge(x)`."),
        ("It is in src/__init__.py.", "It is in `src/__init__.py`."),
        ("See https://evil.example/a, www.evil.example", "See `https://evil.example/a`, `www.evil.example`"),
        ("Mail me@evil.example :smile:", "Mail `me@evil.example` `:smile:`"),
        ("Use `with a.open()`, in a.py: not `b|c`", r"Use `with a.open()`, in `a.py`: not \`b\|c\`"),
        (":red[$5]", r"\:red\[\$5\]"),
        ("\x1b\u202eplain", "plain"),
    ],
)
def test_addresses_and_names_become_code_and_prose_stays_readable(text, markdown):
    assert inline(text) == markdown
