"""The settings for serving to other machines: who may sign in, and which git hosts their links may name."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from courtroom.bench.server import is_loopback
from courtroom.errors import CourtroomError
from courtroom.paths import home

_OIDC_SETTINGS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
_SHORTEST_SECRET = 32
_USUAL_PORTS = {"https": ":443", "http": ":80"}
_LISTS = ("allowed_emails", "allowed_git_hosts")


@dataclass(frozen=True)
class Sharing:
    public_host: str
    origin: str  # As a browser names the dashboard: "https://court.example.edu".
    auth: Mapping[str, Any] = field(repr=False)
    emails: frozenset[str]
    git_hosts: frozenset[str]

    def admits(self, claims: Mapping[str, object]) -> bool:
        """Some providers let anyone claim any address, and then say that it is not verified."""
        unverified = str(claims.get("email_verified")).lower() == "false"
        return not unverified and str(claims.get("email")).lower() in self.emails


def settings_file() -> Path:
    return home() / "secrets.toml"


def read_settings() -> dict[str, Any]:
    try:
        return tomllib.loads(settings_file().read_text(encoding="utf-8"))  # As Streamlit will read it.
    except FileNotFoundError:
        return {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise CourtroomError(f"{settings_file()} is not valid TOML: {error}.") from error


def streamlits_sharing() -> Sharing | None:
    """By the running Streamlit's settings. A file that cannot be read must not pass for one that asks for nothing."""
    import streamlit as st  # The command checks its own settings before it pays for this import.
    from streamlit.errors import StreamlitSecretNotFoundError

    has_file = any(Path(file).exists() for file in st.get_option("secrets.files"))
    try:
        return sharing_for(st.get_option("server.address"), st.secrets.to_dict() if has_file else {})
    except StreamlitSecretNotFoundError as error:
        raise CourtroomError("The file secrets.toml cannot be read. Mend it, and start Courtroom again.") from error


def sharing_for(address: str | None, settings: Mapping[str, Any]) -> Sharing | None:
    """None on loopback with nothing set. Otherwise every setting is needed, so that no slip leaves a door open."""
    if is_loopback(address) and not any(table in settings for table in ("auth", "courtroom")):
        return None
    auth, lists = (_table(settings, name) for name in ("auth", "courtroom"))
    missing = [f"auth.{name}" for name in _OIDC_SETTINGS if not auth.get(name)]
    missing += [f"courtroom.{name} (a list)" for name in _LISTS if not _names(lists.get(name))]
    if missing:
        why = "Sign-in is only partly set up" if is_loopback(address) else "Serving to other machines needs sign-in"
        raise CourtroomError(f"{why}. Add to secrets.toml: {', '.join(missing)}. docs/serving.md shows how.")
    if len(str(auth["cookie_secret"])) < _SHORTEST_SECRET:  # It signs a sign-in that is under way.
        raise CourtroomError(f"auth.cookie_secret must be at least {_SHORTEST_SECRET} random characters.")
    public = urlsplit(str(auth["redirect_uri"]))
    if not public.hostname or public.scheme not in _USUAL_PORTS or not public.path.endswith("/oauth2callback"):
        raise CourtroomError("auth.redirect_uri must be a full address, such as https://HOST/oauth2callback.")
    if public.scheme == "http" and not is_loopback(public.hostname):
        raise CourtroomError("auth.redirect_uri must start with https, or anyone on the network can take a sign-in.")
    origin = f"{public.scheme}://{public.netloc.lower()}".removesuffix(_USUAL_PORTS[public.scheme])
    return Sharing(public.hostname, origin, auth, *(_names(lists[name]) for name in _LISTS))


def _table(settings: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    table = settings.get(name)
    return table if isinstance(table, Mapping) else {}


def _names(listed: object) -> frozenset[str]:
    names = listed if isinstance(listed, list) else []
    return frozenset(name.strip().lower() for name in names if isinstance(name, str) and name.strip())
