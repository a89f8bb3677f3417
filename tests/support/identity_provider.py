"""An OpenID Connect provider on loopback, which signs in whoever `claims` describes."""

import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT_ID = "courtroom"


class IdentityProvider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = RSAKey.generate_key(2048, {"kid": "only"})
        self.claims = {}
        self.nonce = None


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
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}")
            self.end_headers()
        elif address.path == "/keys":
            self._reply({"keys": [provider.key.as_dict(private=False)]})
        else:
            paths = {"issuer": "", "authorization_endpoint": "/authorize", "token_endpoint": "/token"}
            self._reply({name: provider.url + path for name, path in (paths | {"jwks_uri": "/keys"}).items()})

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
