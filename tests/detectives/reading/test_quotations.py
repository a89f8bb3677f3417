import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.detectives.reading.material import FOLD, material_of
from courtroom.detectives.reading.quotations import find_quotation
from courtroom.records.question import tokens_in
from tests.support.checks import notebook
from tests.support.submissions import casefile_of

FILES = {
    "README.md": "# Rain\n\nIt runs app.run(port=80) for you.\n",
    "app.py": '"""Caches every answer."""\n# retry(three_times)\nrows = ask("SELECT day FROM rain")\n'
    "if rows:\n    show(rows)\n    app.run(port=80)\n",
    "eda.ipynb": notebook({"cell_type": "markdown", "source": "We tuned the forest."}, "frame.isna().sum()"),
}


def located(quotation, file=""):
    return find_quotation(quotation, file, material_of(casefile_of(FILES)).passages)


@pytest.mark.parametrize(
    "quotation",
    [
        "if rows: show( rows )",
        "4: if rows:\n5:     show(rows)",
        "4 | if rows:\n5 | show(rows)",
        "`if rows:\n show(rows)`",
        "```python\nif rows:\n\tshow(rows)\n```",
        "if rows: ... app.run(port=80)",
        "if rows:\napp.run(port=80)",
    ],
)
def test_spacing_line_numbers_and_ellipses_are_forgiven_and_the_student_s_own_text_is_shown(quotation):
    excerpt = located(quotation, "wrong.py").excerpt
    assert (excerpt.location, excerpt.first_line) == ("app.py:4", 4)
    assert excerpt.content.startswith("if rows:\n    show(rows)")


@pytest.mark.parametrize(
    "quotation", ["app.run(port=81)", "show(rows) ... save(rows)", "app.run(port=80) ... if rows", "..."]
)
def test_invention_is_not(quotation):
    assert located(quotation, "app.py") is None


@pytest.mark.parametrize(
    ("quotation", "location", "is_code"),
    [
        ("app.run(port=80)", "app.py:6", True),
        ("SELECT day FROM rain", "app.py:3", True),
        ("retry(three_times)", "app.py:2", False),
        ("Caches every answer", "app.py:1", False),
        ("We tuned the forest", "eda.ipynb:cell 1", False),
        ("frame.isna()", "eda.ipynb:cell 2", True),
    ],
)
def test_code_is_told_from_words_about_it(quotation, location, is_code):
    found = located(quotation)
    assert (found.excerpt.location, found.is_code) == (location, is_code)


@given(st.lists(st.text("ab (語\n", max_size=900), min_size=1, max_size=5), st.integers(1000, 2000))
def test_the_parts_fit_their_room_and_lose_nothing(texts, room):
    material = material_of(casefile_of({f"part_{number}.py": text for number, text in enumerate(texts)}))
    parts = material.parts(room)
    assert all(tokens_in(part) <= room for part in parts)
    assert len(material.parts(material.tokens)) == 1
    body = "".join(line for part in parts for line in part.split("\n") if not line.startswith("=== "))
    assert all("".join(text.split()) in "".join(body.split()) for text in texts)


def test_a_fold_is_marked_and_a_quotation_across_it_is_found_with_or_without_the_mark():
    material = material_of(casefile_of({"days.py": f"days = {list(range(1000, 1100))}\n"}))
    *_, first, second = material.parts(5000)[0].splitlines()
    assert first.endswith(FOLD) and second.endswith("1099]")
    across = f"{first[-40:]}\n{second[:20]}"
    for quotation in (across, across.replace(FOLD, "")):
        assert find_quotation(quotation, "days.py", material.passages).excerpt.location == "days.py:1"


@pytest.mark.parametrize("path", ["serve.py", "deploy/serve.py"])
def test_a_file_s_copies_are_sent_once_and_a_quotation_is_placed_in_the_one_named(path):
    text = "app.run(port=80)\n" + "rain = 1\n" * 200
    material = material_of(casefile_of({"serve.py": text, "deploy/serve.py": text}))
    (part,) = material.parts(5000)
    assert part.count("app.run") == 1 and "=== serve.py ===\n[the same text as deploy/serve.py]" in part
    assert find_quotation("app.run(port=80)", f"./{path}", material.passages).excerpt.location == f"{path}:1"
