import pytest

from courtroom.detectives.checks.globs import expanded


@pytest.mark.parametrize(
    ("glob", "spellings"),
    [
        ("read_{ csv , json }", ("read_csv", "read_json")),
        ("{a, {b, c}}, and d", ("a, and d", "b, and d", "c, and d")),
        ("test{,s}/", ("test/", "tests/")),
        (r"src\{a,b}\*.py", (r"src\a\*.py", r"src\b\*.py")),
        ("${5,6}", ("$5", "$6")),
        ("/items/{id}", ("/items/{id}",)),
    ],
)
def test_braces_are_read_as_people_write_them(glob, spellings):
    assert expanded((glob,)) == spellings


def test_a_glob_with_endless_spellings_is_cut_short_and_the_next_still_counts():
    assert expanded(("{a,b}" * 60, "last"))[-1] == "last"
