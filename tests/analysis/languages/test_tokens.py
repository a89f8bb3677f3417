import pytest

from courtroom.analysis.languages.tokens import without_comments

QUERY = '    """CREATE TABLE foxes"""\n'


@pytest.mark.parametrize(
    ("source", "is_code"),
    [
        (QUERY.lstrip(), False),
        (f"def run():\n{QUERY}", False),
        (f"run(  # Once.\n{QUERY})", True),
        (f"q = \\\n{QUERY}", True),
    ],
)
def test_a_query_on_a_line_of_its_own_is_code_and_a_docstring_is_not(source, is_code):
    assert ("CREATE TABLE" in without_comments("db.py", source)) is is_code
