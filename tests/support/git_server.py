"""A git host on loopback, speaking smart HTTP through `git http-backend`."""

import os
import ssl
import subprocess
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import trustme

from tests.support.repositories import git


class GitServer(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root = root
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.certificate = root / "certificate.pem"  # With its key and its authority. It serves as a client's too.
        self.wants_dot_git = False  # As GitLab does.
        self.login = None  # "user:token" makes every repository private.
        self.redirect_to = None
        self.stall = False
        self.authorizations = []
        self.contacted = Event()
        self.closing = Event()

    def use_tls(self):
        """A client that shows the certificate counts as logged in."""
        authority = trustme.CA()
        own = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
        self.certificate.write_bytes(own.bytes() + authority.cert_pem.bytes())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        context.load_verify_locations(self.certificate)
        context.verify_mode = ssl.CERT_OPTIONAL
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = self.url.replace("http", "https")

    def publish(self, repository, name="student/project"):
        """Returns its link."""
        git(self.root, "clone", "--quiet", "--bare", repository, self.root / name)
        return f"{self.url}/{name}"


@contextmanager
def git_server(root, tls=False):
    root.mkdir(parents=True, exist_ok=True)
    with GitServer(root) as server:
        if tls:
            server.use_tls()
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.authorizations.append(self.headers["Authorization"])
        server.contacted.set()
        if server.stall:
            server.closing.wait()
        elif server.redirect_to:
            self._reply(302, {"Location": server.redirect_to + self.path})
        elif server.wants_dot_git and ".git/" not in self.path:
            self._reply(301, {"Location": server.url + self.path.replace("/info/", ".git/info/")})
        elif server.login and not self._is_logged_in():
            self._reply(401, {"WWW-Authenticate": 'Basic realm="git"'})
        else:
            self._backend()

    do_POST = do_GET

    def _is_logged_in(self):
        has_certificate = isinstance(self.connection, ssl.SSLSocket) and self.connection.getpeercert()
        basic = f"Basic {b64encode(self.server.login.encode()).decode()}"
        return has_certificate or self.headers["Authorization"] == basic or self.headers["Cookie"] == "session=open"

    def _backend(self):
        path, _, query = self.path.partition("?")
        request = {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": path.replace(".git/", "/"),
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        output = subprocess.run(["git", "http-backend"], input=body, env=os.environ | request, capture_output=True)
        head, _, content = output.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self._reply(int(headers.pop("Status", "200")[:3]), headers, content)

    def _reply(self, status, headers, content=b""):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
