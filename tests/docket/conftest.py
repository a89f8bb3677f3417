import pytest

from tests.support.hearings import SHELL_TOOL, small_repository


@pytest.fixture
def safe(tmp_path):
    """Scores 4.0 on the small rubric."""
    return small_repository(tmp_path / "safe")


@pytest.fixture
def unsafe(tmp_path):
    """Scores 2.0, and its criterion `safety` is flagged."""
    return small_repository(tmp_path / "unsafe", SHELL_TOOL)
