"""The environment of a git that reaches out: no prompt, and only the login that it was given."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from courtroom.intake import limits
from courtroom.intake.git_command import NO_SETTINGS
from courtroom.intake.links import Link
from courtroom.records.request import Access, Login

# All that git inherits on a shared server: what it needs to start, to find the way out, and to trust a host.
_IMPERSONAL = {
    *("PATH", "GIT_EXEC_PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR", "TEMP", "TMP"),
    *("HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "GIT_PROXY_SSL_CAINFO"),
    *("GIT_SSL_CAINFO", "GIT_SSL_CAPATH", "SSL_CERT_FILE", "SSL_CERT_DIR"),
}
_UNATTENDED = {
    "LC_ALL": "C",  # git's complaints are read in English.
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_NO_LAZY_FETCH": "1",
}
# The token reaches git through the environment, so that it is in no command line and no file.
_TOKEN_HELPER = r"""!f() { printf 'username=%s\npassword=%s\n' "$COURTROOM_GIT_USER" "$COURTROOM_GIT_TOKEN"; }; f"""


def clone_environment(source: Link | Path, scratch: Path, access: Access) -> dict[str, str]:
    environment, settings = dict(os.environ), []
    if access.allowed_hosts is not None:
        environment = {name: value for name, value in environment.items() if name.upper() in _IMPERSONAL}
        environment |= NO_SETTINGS | {"HOME": str(scratch)}  # Without a HOME, curl looks up the account's for .netrc.
        # With an empty login, curl would offer the machine's Kerberos ticket or Windows account.
        settings += [("http.emptyAuth", "false"), ("http.followRedirects", "false")]
    if isinstance(source, Link) and (login := _login_for(source, access)):
        environment |= {"COURTROOM_GIT_USER": login.user, "COURTROOM_GIT_TOKEN": login.token}
        parts = urlsplit(source.url)
        # The empty helper drops the others, which would save the token. The scope keeps it from a redirect.
        settings += [("credential.helper", ""), (f"credential.{parts.scheme}://{parts.netloc}.helper", _TOKEN_HELPER)]

    inherited = int(environment.get("GIT_CONFIG_COUNT") or 0)
    for number, (key, value) in enumerate(settings, inherited):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return environment | {
        **_UNATTENDED,
        "GIT_CONFIG_COUNT": str(inherited + len(settings)),
        "GIT_ALLOW_PROTOCOL": "file" if isinstance(source, Path) else "https:http:ssh:git",
        "GIT_CEILING_DIRECTORIES": str(scratch.parent),  # A repository around our folder has settings of its own.
        "GIT_HTTP_LOW_SPEED_LIMIT": "1",
        "GIT_HTTP_LOW_SPEED_TIME": str(limits.STALL_SECONDS),
    }


def _login_for(link: Link, access: Access) -> Login | None:
    """A token does not cross a network in the clear."""
    is_local = link.url.startswith("http://") and link.host in ("localhost", "127.0.0.1", "::1")
    if link.url.startswith("https://") or is_local:
        return next((login for login in access.logins if login.host == link.host), None)
    return None
