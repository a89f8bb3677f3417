import logging

import pytest

from courtroom.canvas.address import read_address
from courtroom.canvas.client import Canvas
from courtroom.canvas.pulling import pull
from courtroom.errors import CourtroomError
from courtroom.records.request import Access
from tests.support.canvas_server import TOKEN

THROTTLED = (403, {}, b"403 Forbidden (Rate Limit Exceeded)\n")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Canvas.Example.test/ ", "https://canvas.example.test"),
        ("https://c.test:443/courses/1/modules", "https://c.test/courses/1"),
        ("https://me:secret@c.test/courses/1/assignments/2/edit?x=3#y", "https://c.test/courses/1/assignments/2"),
    ],
)
def test_an_address_is_read_as_it_is_pasted(typed, meant):
    assert str(read_address(typed)) == meant


@pytest.mark.parametrize("typed", [TOKEN, "http://c.test/courses/1", "file:///tmp", "https://c.test:port", ""])
def test_what_is_no_safe_address_is_refused_and_not_repeated(typed):
    with pytest.raises(CourtroomError) as caught:
        read_address(typed)
    assert TOKEN.lower() not in str(caught.value).lower()


def test_a_shared_dashboard_reaches_only_the_canvas_that_it_was_given(site, address, monkeypatch):
    shared = Access(allowed_hosts=frozenset({"127.0.0.1"}))
    with pytest.raises(CourtroomError, match="reaches no Canvas"):
        Canvas(address, TOKEN, shared)
    monkeypatch.setenv("CANVAS_URL", site.url)
    with pytest.raises(CourtroomError, match="reaches only"):
        Canvas(read_address(site.storage.url), TOKEN, shared)
    assert [course.name for course in Canvas(address, TOKEN, shared).courses()] == ["Software Design"]


def test_the_token_goes_to_canvas_alone_and_into_no_log(site, canvas, address, caplog, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password other")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    site.hand_in(site.enrol("Ada"), {"report.pdf": b"%PDF"})
    with caplog.at_level(logging.DEBUG):
        assert list(pull(canvas, address).files.values()) == [b"%PDF"]
    assert site.storage.requests == [("GET", "/bucket/1", None)]
    assert TOKEN[-4:] not in caplog.text


@pytest.mark.parametrize("way", ["redirect", "next page"])
def test_the_api_is_never_followed_to_another_host(site, canvas, address, way):
    for name in "ABC":
        site.enrol(name)
    if way == "redirect":
        site.faults.append(("users", (302, {"Location": f"{site.storage.url}/api/v1/users"}, b"")))
    else:
        site.pages_at = site.storage.url
    with pytest.raises(CourtroomError, match="address"):
        canvas.students(address)
    assert site.storage.requests == []


def test_throttling_is_waited_out(site, canvas):
    site.faults += [("assignments", THROTTLED), ("assignments", (429, {}, b""))]
    assert [one.name for one in canvas.assignments(12)] == ["Quiz", "Project"]


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([THROTTLED] * 3, "slow down"),
        ([(401, {}, {"status": "unauthorized"})], "does not let"),
        ([(404, {}, b"")], "no such course"),
        ([(503, {}, b"")], "503"),
        ([(200, {}, b"<html>Sign in</html>")], "does not answer as Canvas"),
        ([None], "could not be reached"),
    ],
)
def test_a_failure_names_its_cause(site, canvas, replies, cause):
    site.faults += [("assignments", reply) for reply in replies]
    with pytest.raises(CourtroomError, match=cause):
        canvas.assignments(12)


@pytest.mark.parametrize(("token", "cause"), [("7~other", "does not accept the token"), ("a\nb", "not a Canvas token")])
def test_a_wrong_token_is_named_as_the_cause(address, token, cause):
    with pytest.raises(CourtroomError, match=cause):
        Canvas(address, token, Access()).courses()
