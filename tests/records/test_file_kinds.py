import pytest

from courtroom.analysis.prose.paths import paths_in
from courtroom.records.file_kinds import SOURCE_SUFFIXES, is_own_code


@pytest.mark.parametrize("path", ["vendor/a.js", "web/dist/a.js", "build/a.py", ".next/a.js", "a.min.js", "a_pb2.py"])
def test_copies_and_the_output_of_tools_are_not_own_code(path):
    assert not is_own_code(path)


@pytest.mark.parametrize("path", ["src/build/a.py", "distance/a.py", ".eslintrc.js", "migrations/a.js"])
def test_a_name_that_only_resembles_a_tools_is_own_code(path):
    assert is_own_code(path)


def test_a_report_can_cite_any_kind_of_source_file():
    paths = [f"src/shop{suffix}" for suffix in sorted(SOURCE_SUFFIXES)]
    assert [mention.path for mention in paths_in(" and ".join(paths))] == paths
