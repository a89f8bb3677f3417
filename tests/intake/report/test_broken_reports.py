import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import pytest
from docx import Document
from hypothesis import given
from hypothesis import strategies as st

from courtroom.cli import main
from courtroom.errors import CourtroomError
from courtroom.intake.report import read_report
from courtroom.intake.report.child import limits
from courtroom.intake.report.process import stop_readers
from tests.support.auditors import auditor
from tests.support.documents import (
    FAN,
    docx_bytes,
    endless_pdf,
    logo,
    new_pdf,
    picture_pdf,
    png_bytes,
    read_pdf,
    vector_pdf,
)
from tests.support.repositories import commit
from tests.support.waiting import is_gone, report_readers, wait_until

WHOLE = bytes(new_pdf().output())


def encrypted():
    pdf = new_pdf()
    pdf.set_encryption(owner_password="owner", user_password="user")
    return bytes(pdf.output())


def too_many_pages():
    pdf = new_pdf()
    for _ in range(limits.PAGES):
        pdf.add_page()
    return bytes(pdf.output())


def archive(name, megabytes):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped, zipped.open(name, "w") as member:
        for _ in range(megabytes):
            member.write(bytes(10**6))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "the file is empty"),
        (encrypted, "encrypted"),
        (lambda: WHOLE[:200], "cut off"),
        (lambda: b"%PDF-1.4 nonsense %%EOF", "damaged"),
        (lambda: bytes(new_pdf("").output()), "no text or picture"),
        (lambda: png_bytes(logo()), "not a PDF"),
        (lambda: b"<!DOCTYPE html><title>Sign in</title>", "web page"),
        (lambda: b"version https://git-lfs.github.com/spec/v1\noid sha256:0", "Git LFS pointer"),
        (lambda: archive("notes.txt", 1), "not a .docx"),
        (lambda: docx_bytes(Document())[:2000], "cut off"),
        (lambda: archive("word/document.xml", 201), "limit of 200 MB"),
        (lambda: WHOLE + bytes(limits.FILE_BYTES), "limit of 50 MB"),
        (too_many_pages, "limit of 300"),
        (lambda: b"word " * 500_000, "limit of 2,000,000 characters"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(make, cause):
    with pytest.raises(CourtroomError, match=rf"Report mine\.pdf cannot be read: .*{cause}"):
        read_report("mine.pdf", make())


@pytest.mark.parametrize("make", [encrypted, lambda: WHOLE[:200], lambda: png_bytes(logo()), endless_pdf])
def test_a_bad_report_costs_only_the_reports_criteria(tmp_path, monkeypatch, make):
    monkeypatch.setattr(limits, "SECONDS", 0.5)
    commit(tmp_path / "repo", auditor(FAN) | {"final_report.pdf": make()})
    assert main(["audit", str(tmp_path / "repo"), "--judges", "rules", "--json", str(tmp_path / "v.json")]) == 3
    criteria = json.loads((tmp_path / "v.json").read_text(encoding="utf-8"))["criteria"]
    unscored = {one["criterion_id"] for one in criteria if one["final_score"] is None}
    assert unscored == {"theoretical_depth", "report_accuracy", "swarm_visual"}


def uncompressed():
    pdf = vector_pdf(FAN)
    pdf.set_compression(False)
    return bytes(pdf.output())


DRAWN = uncompressed()


@given(st.integers(10, len(DRAWN)), st.binary(max_size=8), st.integers(0, 40))
def test_a_corrupted_pdf_is_read_or_refused_for_a_known_cause(position, noise, lost):
    try:
        assert read_report("report.pdf", DRAWN[:position] + noise + DRAWN[position + lost :]).pages
    except CourtroomError as error:
        assert "the reader failed" not in str(error)


def busy_reader(parent):
    """The reader, once it is well into a file."""
    return wait_until(lambda: [one for one in report_readers(parent) if one.memory_info().rss > 80_000_000])[0]


@pytest.mark.parametrize(
    ("limit", "value", "cause"), [("SECONDS", 0.5, "0.5 seconds"), ("MEMORY_BYTES", 60_000_000, "60 MB")]
)
def test_a_file_that_never_ends_is_stopped_and_the_next_is_read(monkeypatch, limit, value, cause):
    stop_readers()
    with monkeypatch.context() as patch, pytest.raises(CourtroomError, match=f"limit of {cause}"):
        patch.setattr(limits, limit, value)
        read_report("endless.pdf", endless_pdf())
    assert not report_readers(psutil.Process())
    assert read_report("next.pdf", WHOLE).pages


def test_a_crash_costs_only_that_report():
    stop_readers()
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read_report, "endless.pdf", endless_pdf())
        busy_reader(psutil.Process()).kill()
        with pytest.raises(CourtroomError, match="crashed the reader"):
            reading.result()
    assert read_report("next.pdf", WHOLE).pages


def test_a_busy_reader_dies_with_a_parent_that_is_killed():
    script = (
        "import sys; from courtroom.intake.report import read_report; read_report('a.pdf', sys.stdin.buffer.read())"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as parent:
        parent.stdin.write(endless_pdf())
        parent.stdin.close()
        reader = busy_reader(psutil.Process(parent.pid))
        parent.kill()
    try:
        wait_until(lambda: is_gone(reader), 20)
    finally:
        with suppress(psutil.NoSuchProcess):
            reader.kill()


def test_threads_share_a_few_readers_and_each_gets_its_own_report():
    stop_readers()
    pdfs = [new_pdf(f"Report number {number}.") for number in range(12)]
    with ThreadPoolExecutor(6) as pool:
        texts = [report.pages[0].text for report in pool.map(read_pdf, pdfs)]
    assert texts == [f"Report number {number}." for number in range(12)]
    assert 1 <= len([one for one in report_readers(psutil.Process()) if one.ppid() == os.getpid()]) <= limits.READERS


def test_a_module_in_the_current_folder_is_never_imported(tmp_path, monkeypatch):
    (tmp_path / "pypdfium2.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    stop_readers()
    assert read_report("report.pdf", WHOLE).pages


def test_ocr_leaves_no_file_behind_and_no_telemetry_identifier(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "XDG_CACHE_HOME", "TMPDIR", "TEMP"):
        monkeypatch.setenv(variable, str(tmp_path))
    stop_readers()
    assert read_pdf(picture_pdf(logo())).drawings
    stop_readers()
    assert not list(tmp_path.iterdir())
