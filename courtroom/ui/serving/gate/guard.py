"""Lets through only those who are admitted, and only for as long as they are."""

from contextlib import suppress
from time import time

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from courtroom.ui.serving.gate.door import Door
from courtroom.ui.serving.gate.sign_ins import SignIn, SignIns

# They say nothing of anyone. A proxy asks the first, and a tab that lost its connection asks both.
_OPEN_TO_ALL = ("_stcore/health", "_stcore/host-config")
_POLICY_VIOLATION = 1008


class RequestGuard:
    def __init__(self, app: ASGIApp, sign_ins: SignIns, base_path: str) -> None:
        self._app = app
        self._sign_ins = sign_ins
        self._base = f"/{base_path.strip('/')}".rstrip("/") + "/"
        self._door = Door(sign_ins, self._base)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            await self._answer(HTTPConnection(scope), receive, send)
        else:
            await self._connect(HTTPConnection(scope), receive, send)

    async def _answer(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        path = request.scope["path"].removeprefix(self._base)
        if path in self._door.paths:
            answer = self._door.app
        elif path in _OPEN_TO_ALL or self._admitted(request):
            answer = self._app
        else:
            answer = self._door.turn_away(request)
        is_streamlits_own_file = answer is self._app and path.startswith("static/")
        await answer(request.scope, receive, self._privately(send, may_be_kept=is_streamlits_own_file))

    def _admitted(self, connection: HTTPConnection) -> SignIn | None:
        """A browser sends our cookie for a neighbour's page too, such as a student's own on the campus's domain."""
        origin = self._sign_ins.sharing.origin
        if connection.headers.get("origin", origin) != origin:
            return None
        if sign_in := self._sign_ins.admitted(connection.cookies):
            sign_in.last_used = time()
        return sign_in

    def _privately(self, send: Send, may_be_kept: bool) -> Send:
        """No proxy or browser may keep a student's work, and no cookie may travel in the clear."""

        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if not may_be_kept:
                    headers["cache-control"] = "no-store"
                if self._sign_ins.sharing.origin.startswith("https:"):
                    cookies = headers.getlist("set-cookie")
                    del headers["set-cookie"]
                    for cookie in cookies:
                        headers.append("set-cookie", f"{cookie}; Secure")
            await send(message)

        return send_privately

    async def _connect(self, tab: HTTPConnection, receive: Receive, send: Send) -> None:
        """Every click, callback and fragment comes over the tab's WebSocket, so each message is checked."""
        sign_in = self._admitted(tab)
        if sign_in is None:
            await WebSocketClose(_POLICY_VIOLATION)(tab.scope, receive, send)
            return

        async def hang_up() -> None:
            with suppress(RuntimeError, OSError):  # It is closed already.
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})

        async def receive_if_admitted() -> Message:
            message = await receive()
            if message["type"] != "websocket.receive" or self._admitted(tab):
                return message
            await hang_up()
            return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}

        async def send_if_admitted(message: Message) -> None:
            if self._sign_ins.admitted(tab.cookies):
                await send(message)

        sign_in.hang_ups.add(hang_up)
        try:
            await self._app(tab.scope, receive_if_admitted, send_if_admitted)
        finally:
            sign_in.hang_ups.discard(hang_up)
