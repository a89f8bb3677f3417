"""Where a model's server is, and a quick look at what it offers."""

import ipaddress
import os
import re
import socket
import sys
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from courtroom.errors import BenchUnavailable

LOOPBACK_SECONDS = 3
REMOTE_SECONDS = 10


@dataclass(frozen=True)
class Server:
    url: str  # With no credentials and no final slash.
    key: str = field(default="", repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_loopback(self) -> bool:
        return is_loopback(self.host)

    @property
    def client_options(self) -> dict[str, Any]:
        """For httpx. No proxy carries loopback traffic, and no redirect takes students' work to another host."""
        return {"trust_env": not self.is_loopback, "follow_redirects": False}

    def get(
        self, path: str, headers: dict[str, str], seconds: float | None = None, about: dict[str, str] | None = None
    ) -> tuple[int, Any]:
        """The status, and the JSON body if there is one. `about` is posted. Raises `OSError` if nothing answers."""
        seconds = seconds or (LOOPBACK_SECONDS if self.is_loopback else REMOTE_SECONDS)
        if "httpx" not in sys.modules and self.is_loopback and (port := urlsplit(self.url).port):
            # Most audits look for Ollama and do not find it. A knock spares them the import of httpx.
            # After that import it would only be one more connection, hung up with nothing said.
            socket.create_connection((self.host, port), seconds).close()
        import httpx

        # Certificates are slow to load, and plain HTTP has none to check.
        options = {**self.client_options, "verify": not self.url.startswith("http:")}
        method = "POST" if about else "GET"
        try:
            response = httpx.request(method, self.url + path, json=about, headers=headers, timeout=seconds, **options)
        except (httpx.HTTPError, httpx.InvalidURL, ImportError, ValueError) as error:  # The last two: an odd proxy.
            raise OSError(str(error)) from error
        try:
            return response.status_code, response.json()
        except ValueError:
            return response.status_code, None


def is_loopback(address: str | None) -> bool:
    try:
        return ipaddress.ip_address(address or "").is_loopback
    except ValueError:
        return address == "localhost"


def server_from(address_variables: tuple[str, ...], key_variables: tuple[str, ...], default: str) -> Server | None:
    """The server that the environment names, or the default one. A bare host is read as Ollama reads it."""
    variable = _first_set(address_variables)
    address = os.environ[variable].strip(" \t\r\n\"'") if variable else default
    if not address:
        return None
    bare = "://" not in address
    try:
        parts = urlsplit(f"http://{address}" if bare else address)
        port = parts.port or (urlsplit(default).port if bare else None)
        (parts.hostname or "").encode("idna")  # Raises on a name that no resolver takes.
        if parts.scheme not in ("http", "https") or not re.fullmatch("[!-~]+", address):
            raise ValueError
    except ValueError:
        raise BenchUnavailable(f"{variable} is not an address such as http://127.0.0.1:8000.") from None
    # A server told to listen everywhere is on this machine.
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname or "", parts.hostname or "")
    netloc = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    key_variable = _first_set(key_variables)
    key = os.environ[key_variable].strip() if key_variable else ""
    if not (key.isascii() and key.isprintable()):
        raise BenchUnavailable(f"{key_variable} holds characters that no API key has. Set it again.")
    return Server(f"{parts.scheme}://{netloc}{parts.path.rstrip('/')}", key)


def _first_set(variables: tuple[str, ...]) -> str | None:
    return next((name for name in variables if os.environ.get(name, "").strip()), None)


def number_from(variable: str, default: float) -> float:
    """A positive number in the environment."""
    text = os.environ.get(variable, "").strip()
    if not text:
        return default
    try:
        number = float(text)
    except ValueError:
        number = 0
    if not 0 < number < float("inf"):
        raise BenchUnavailable(f"{variable} must be a number above 0, not {text!r}.")
    return number
