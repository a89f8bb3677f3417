import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from courtroom.text import decode, told_apart, word_count


@given(st.text(st.characters(exclude_categories=["C"])))
@example("0000AaÑᛚ")
def test_valid_utf8_is_read_as_utf8(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["José", "Zoë", "Müller", "O\u2019Brien", "François Ñú", "Åsa Øye"])
def test_a_short_roster_is_read_as_it_was_saved(name, encoding):
    assert decode(f"name,repo\r\n{name},a/b".encode(encoding)) == f"name,repo\n{name},a/b"


def test_art_in_box_lines_is_not_taken_for_another_encoding():
    text = "It reads a repository and a report, and gives a verdict with its reasons.\n" + "│ aa\n" * 20
    assert decode(text.encode()) == text


def test_equal_names_are_numbered_past_any_that_has_a_number_already():
    assert told_apart({"a": "Bo", "b": "Bo (2)", "c": "Bo"}) == {"a": "Bo", "b": "Bo (2)", "c": "Bo (3)"}


def test_words_are_counted_in_a_script_without_spaces():
    assert word_count("We drew 2 plots.") == 3
    assert word_count("我们使用pandas分析数据。") == 5
