from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtroom.errors import CourtroomError
from courtroom.intake.links import Link, locate, parse_source
from courtroom.records.request import Access, Login
from courtroom.ui.parts.credentials import access_for

HUB = "https://github.com/ada/engine"
TOKEN = "s3cret" * 4
BUCKET = "https://bitbucket.org/ada/engine"
AZURE = "https://dev.azure.com/school/course/_git/engine"
LAB = "https://gitlab.com/course/team/engine"


@pytest.mark.parametrize(
    ("pasted", "url", "web_url", "tail"),
    [
        (HUB, HUB, HUB, ""),
        (f"  <{HUB}/>\u00a0\n", HUB, HUB, ""),
        (f"{HUB}.git", f"{HUB}.git", HUB, ""),
        ("github.com/ada/engine", HUB, HUB, ""),
        ("HTTPS://www.GitHub.com/ada/engine?tab=readme#top", HUB, HUB, ""),
        (f"{HUB}/issues/3", HUB, HUB, ""),
        (f"{HUB}/tree/feature/x/week2", HUB, HUB, "feature/x/week2"),
        (f"{HUB}/blob/main/reports/Final%20Report.pdf", HUB, HUB, "main/reports/Final Report.pdf"),
        (f"{HUB}/commit/abc123", HUB, HUB, "abc123"),
        (f"{HUB}/releases/tag/v1", HUB, HUB, "v1"),
        ("https://raw.githubusercontent.com/ada/engine/refs/heads/main/r.pdf", HUB, HUB, "main/r.pdf"),
        ("https://codeload.github.com/ada/engine/zip/refs/heads/dev", HUB, HUB, "dev"),
        (f"{LAB}/-/tree/main/src?ref_type=heads", LAB, LAB, "main/src"),
        (LAB, LAB, LAB, ""),
        ("https://git.example.edu/a/b/src/branch/dev/app", *["https://git.example.edu/a/b"] * 2, "dev/app"),
        ("git@github.com:ada/engine.git", "git@github.com:ada/engine.git", HUB, ""),
        ("ssh://git@github.com:22/ada/engine.git", "ssh://git@github.com:22/ada/engine.git", HUB, ""),
    ],
)
def test_links_are_taken_as_students_paste_them(pasted, url, web_url, tail):
    link = parse_source(pasted)
    assert (link.url, link.web_url, "/".join(link.tail)) == (url, web_url, tail)


@pytest.mark.parametrize(
    ("url", "page", "tail"),
    [
        (HUB, "/archive/refs/heads/feature/x.zip", "feature/x"),
        (HUB, "/archive/refs/tags/v1.0.tar.gz", "v1.0"),
        (HUB, "/archive/abc123.zip", "abc123"),
        (HUB, "/zipball/dev", "dev"),
        (HUB, "/releases/download/v1/work.zip", "v1"),
        (HUB, "/releases/v1", "v1"),
        (HUB, "/releases", ""),
        (HUB, "/blame/dev/app.py", "dev/app.py"),
        (LAB, "/-/archive/feature/x/engine-feature-x.zip?ref_type=heads", "feature/x"),
        (LAB, "/-/releases/v1", "v1"),
        (LAB, "/-/tags/v1", "v1"),
        ("https://gitlab.com/school/course/archive/engine", "", ""),
        (BUCKET, "/branch/feature/x?dest=main", "feature/x"),
        (BUCKET, "/commits/branch/dev", "dev"),
        (BUCKET, "/commits/tag/v1", "v1"),
        (BUCKET, "/get/v1.zip", "v1"),
        ("https://git.example.edu/a/b", "/archive/dev.tar.gz", "dev"),
        ("https://git.example.edu/a/b", "/releases/tag/v1", "v1"),
        (AZURE, "?path=/week2&version=GBfeature%2Fx&_a=contents", "feature/x/week2"),
        (AZURE, "", ""),
    ],
)
def test_a_link_keeps_its_ref_once_it_is_stored(url, page, tail):
    link = parse_source(locate(url + page)[0])
    assert (link.url, "/".join(link.tail)) == (url, tail)


@pytest.mark.parametrize(
    ("token", "user"), [(f"ATCTT{TOKEN}", "x-token-auth"), (f"ATATT{TOKEN}", "x-bitbucket-api-token-auth")]
)
def test_a_bitbucket_token_goes_with_the_user_that_bitbucket_asks_for(token, user):
    assert locate(BUCKET.replace("://", f"://{token}@"))[1] == (Login("bitbucket.org", user, token),)
    assert access_for(BUCKET, token, Access()).logins == (Login("bitbucket.org", user, token),)


@pytest.mark.parametrize(
    ("pasted", "user", "token"),
    [
        ("https://ada:s3cr%40t@github.com/ada/engine", "ada", "s3cr@t"),
        (f"https://{TOKEN}@github.com/ada/engine", "oauth2", TOKEN),
        ("ada:s3cret@github.com/ada/engine", "ada", "s3cret"),
        (f"{TOKEN}@github.com/ada/engine", "oauth2", TOKEN),
    ],
)
def test_credentials_leave_the_link_and_belong_to_its_host(pasted, user, token):
    stored, logins = locate(pasted)
    assert stored.endswith("github.com/ada/engine")
    assert logins == (Login("github.com", user, token),)
    assert "s3cr" not in stored + repr(logins)


@pytest.mark.parametrize(
    "pasted",
    [
        "https://raw.githubusercontent.com/a/b/main/r.pdf?token=s3cret",
        "ssh://git:s3cret@github.com/a/b",
        "ada:s3cret@127.0.0.1:1/a/b",
        "s3cret@gitbox/a/b",
    ],
)
def test_a_token_that_git_would_not_use_is_not_stored_either(pasted):
    assert "s3cret" not in locate(pasted)[0]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" ", "No repository"),
        ("https://github.com/ada", "person's page"),
        (f"{HUB}/pull/4", "pull request"),
        (f"{HUB}/compare/main...dev", "a comparison"),
        (f"{HUB}/releases/latest", "link to its tag"),
        ("ftp://ada:s3cret@example.org/a/b", "only https"),
        ("https://ada:s3cret@example.org:port/a/b", "not a repository's link"),
        ("https://ada:s3cret/x@example.org/a/b", "not a repository's link"),
        ("ssh://-oProxyCommand=x/a", "not a repository's link"),
    ],
)
def test_a_bad_link_names_the_cause_and_no_token(pasted, cause):
    with pytest.raises(CourtroomError, match=cause) as refusal:
        parse_source(pasted)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize("pasted", ["--upload-pack=touch x", "ext::sh -c id", "-x@host:a/b"])
def test_what_git_would_take_as_a_command_is_only_a_path(pasted):
    assert isinstance(parse_source(pasted), Path)


PIECES = [
    "https://",
    "ssh://",
    "git@",
    "github.com",
    "h.io",
    "/",
    "/-/",
    ":",
    "@",
    "tree",
    "-",
    "a",
    "%",
    "[",
    " ",
    "\0",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join))
def test_any_text_is_a_safe_link_a_path_or_a_clear_refusal(text):
    with suppress(CourtroomError):
        source = parse_source(text)
        assert not source.url.startswith("-") if isinstance(source, Link) else source.is_absolute()
