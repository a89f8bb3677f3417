"""A git host on loopback, speaking smart HTTP through `git http-backend`."""

import os
import subprocess
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.support.repositories import git


class GitServer(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root = root
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.login = None  # "user:token" makes every repository private.
        self.redirect_to = None
        self.stall = False
        self.authorizations = []
        self.contacted = Event()
        self.closing = Event()

    def publish(self, repository, name="student/project"):
        """Returns its link."""
        git(self.root, "clone", "--quiet", "--bare", repository, self.root / name)
        return f"{self.url}/{name}"


@contextmanager
def git_server(root):
    root.mkdir(parents=True, exist_ok=True)
    with GitServer(root) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, authorization = self.server, self.headers["Authorization"]
        server.authorizations.append(authorization)
        server.contacted.set()
        if server.stall:
            server.closing.wait(60)
        elif server.redirect_to:
            self._reply(302, {"Location": server.redirect_to + self.path})
        elif server.login and authorization != f"Basic {b64encode(server.login.encode()).decode()}":
            self._reply(401, {"WWW-Authenticate": 'Basic realm="git"'})
        else:
            self._backend()

    do_POST = do_GET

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
