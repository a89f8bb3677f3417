"""The filled gradebook, in Chromium."""

from pathlib import Path

import pytest

from tests.support.browser import choose, downloaded, settled, upload
from tests.support.classes import entry, graded_class
from tests.support.gradebooks import canvas, filled_canvas
from tests.support.hearings import SAFETY, rubric_of, small_repository

pytestmark = pytest.mark.browser


def test_a_download_has_what_was_typed_just_before_the_click(server, page, tmp_path):
    record = graded_class(server.store, [entry("Chloé", small_repository(tmp_path / "a"))], rubric_of(SAFETY))
    (tmp_path / "canvas.csv").write_text(canvas(("Chloé", "1", "")), encoding="utf-8")
    page.goto(server.address("Docket", docket=record.docket.id, tab="Export"))
    upload(page, "downloaded from", tmp_path / "canvas.csv")
    choose(page, "Assignment", "Project")
    button = page.get_by_role("button", name="Download with 1 grade")
    downloads = []
    page.on("download", lambda download: downloads.append(download))

    for marks in range(11, 16):
        button.hover()
        settled(page)
        page.get_by_role("spinbutton", name="Full marks").fill(str(marks))
        with (
            page.expect_download() as download
        ):  # By the mouse itself, which does not wait for the page as a test would.
            page.mouse.down()
            page.mouse.up()
        saved = Path(download.value.path()).read_text(encoding="utf-8")
        assert saved == filled_canvas(("Chloé", 0, "1", "", f"{marks}.00"))

    assert downloaded(page, "Download with 1 grade") == saved
    assert [download.suggested_filename for download in downloads] == ["filled-canvas.csv"] * 6
