import os

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the user's store, or takes a bench from their environment."""
    monkeypatch.setenv("COURTROOM_HOME", str(tmp_path / "home"))
    for name in list(os.environ):
        if name.startswith(("JUDGE_PROVIDER", "GROQ_", "GOOGLE_API", "GEMINI_", "OPENAI_")):
            monkeypatch.delenv(name)
