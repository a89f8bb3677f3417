"""An OpenID Connect provider on loopback, which signs in whoever `claims` describes."""

import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

from tests.support.waiting import PATIENCE

CLIENT_ID = "courtroom"


def settings(address="https://court.example.edu", provider="https://login.example.edu"):
    return f"""
        [auth]
        redirect_uri = "{address}/oauth2callback"
        cookie_secret = "a long random string, of thirty-two bytes or more"
        client_id = "{CLIENT_ID}"
        client_secret = "known to the provider"
        server_metadata_url = "{provider}/.well-known/openid-configuration"

        [courtroom]
        allowed_emails = ["Teacher@example.edu"]
        allowed_git_hosts = ["git.example.edu"]
    """


class IdentityProvider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = RSAKey.generate_key(2048, {"kid": "only"})
        self.claims = {}
        self.nonce = None
        self.may_leave = Event()  # Clear it to hold up a sign-out.
        self.may_leave.set()
        self.refusal = {}  # What it answers in place of a code: `error` and `error_description`.
        self.endpoints = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}


@contextmanager
def identity_provider():
    with IdentityProvider() as provider:
        Thread(target=provider.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            asked = dict(parse_qsl(address.query))
            provider.nonce = asked["nonce"]
            answer = (provider.refusal or {"code": "c"}) | {"state": asked["state"]}
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?{urlencode(answer)}")
            self.end_headers()
        elif address.path == "/leave":
            provider.may_leave.wait(PATIENCE)
            self.send_response(302)
            self.send_header("Location", dict(parse_qsl(address.query))["post_logout_redirect_uri"])
            self.end_headers()
        elif address.path == "/keys":
            self._reply({"keys": [provider.key.as_dict(private=False)]})
        else:
            self._reply({name: provider.url + path for name, path in ({"issuer": ""} | provider.endpoints).items()})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        provider, now = self.server, int(time.time())
        claims = {"iss": provider.url, "sub": "1", "aud": CLIENT_ID, "iat": now, "exp": now + 600}
        token = jwt.encode(
            {"alg": "RS256", "kid": "only"}, claims | {"nonce": provider.nonce} | provider.claims, provider.key
        )
        self._reply({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def _reply(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
