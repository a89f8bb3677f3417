"""An entry is saved though the browser sends more while its callback runs."""

import pytest
from streamlit.runtime.scriptrunner import RerunData, RerunException

from courtroom.ui.hearing.parts.settling import to_its_end


def test_an_entry_that_is_broken_off_is_finished_before_the_browser_is_answered():
    sent = RerunException(RerunData())
    waiting, saved = [sent], []

    def entry():
        if waiting:
            raise waiting.pop()
        saved.append("score")

    with pytest.raises(RerunException) as answered:
        to_its_end(entry)
    assert saved == ["score"] and answered.value is sent
