"""The way in and out, through the OpenID Connect provider."""

import logging
from urllib.parse import quote

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from starlette.datastructures import URL
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from courtroom.ui.serving.gate.notices import notice
from courtroom.ui.serving.gate.sign_ins import COOKIE, SignIns

_ATTEMPT_SECONDS = 60 * 60
_log = logging.getLogger(__name__)


class Door:
    def __init__(self, sign_ins: SignIns, base: str) -> None:
        """`base` is the dashboard's path, with a slash at each end."""
        self._sign_ins, self._base = sign_ins, base
        sharing = sign_ins.sharing
        self._origin, self._redirect_uri = sharing.origin, sharing.auth["redirect_uri"]
        asked = {"scope": "openid email profile", "prompt": "select_account", "code_challenge_method": "S256"}
        self._provider = OAuth().register(
            "provider",
            client_id=sharing.auth["client_id"],
            client_secret=sharing.auth["client_secret"],
            server_metadata_url=sharing.auth["server_metadata_url"],
            client_kwargs=asked | dict(sharing.auth.get("client_kwargs", {})),
        )
        routes = [
            Route(f"{base}auth/login", self._set_out),
            Route(f"{base}oauth2callback", self._come_back),
            Route(f"{base}auth/logout", self._sign_out, methods=["POST"]),
        ]
        self.paths = {route.path.removeprefix(base) for route in routes}
        self.app: ASGIApp = SessionMiddleware(
            Router(routes), str(sharing.auth["cookie_secret"]), "courtroom_attempt", _ATTEMPT_SECONDS, base
        )

    def turn_away(self, connection: HTTPConnection) -> Response:
        path, query = quote(connection.scope["path"]), connection.scope["query_string"].decode("latin-1")
        buttons = self._way_to(f"{path}?{query}" if query else path)
        sign_in = self._sign_ins.known(connection.cookies)
        if sign_in is None:
            return notice(401, "Courtroom", "This court holds students' work and grades.", **buttons)
        if sign_in.email:
            why = f"{sign_in.email} is not a verified address on this court's list."
        else:
            why = "The sign-in provider gave no e-mail address for this account."
        return notice(403, "You have no access", why, sign_out=f"{self._base}auth/logout", **buttons)

    async def _set_out(self, request: Request) -> Response:
        destination = request.query_params.get("destination", "")
        if not destination.startswith(self._base):
            destination = self._base
        try:
            attempt = await self._provider.create_authorization_url(self._redirect_uri)
        except Exception as error:
            return self._failed(error, destination)
        await self._provider.save_authorize_data(
            request, redirect_uri=self._redirect_uri, destination=destination, **attempt
        )
        return RedirectResponse(attempt["url"], 303)

    async def _come_back(self, request: Request) -> Response:
        attempt = await self._provider.framework.get_state_data(request.session, request.query_params.get("state"))
        if attempt is None:
            # The provider also sends people here after signing out, and so does the Back button after signing in.
            if not request.query_params or self._sign_ins.admitted(request.cookies):
                return self._redirect(self._base)
            why = "It took too long, was begun in another browser, or this browser refuses cookies."
            return notice(400, "Sign-in failed", why, **self._way_to(self._base))
        try:
            token = await self._provider.authorize_access_token(request)
        except Exception as error:
            return self._failed(error, attempt["destination"])
        await self._sign_ins.end(request.cookies)  # Or its tabs would outlast the next Sign out.
        key = self._sign_ins.begin(token.get("userinfo") or {}, token.get("id_token", ""))
        response = self._redirect(attempt["destination"])
        response.set_cookie(COOKIE, key, path=self._base, httponly=True, samesite="lax")
        return response

    async def _sign_out(self, request: Request) -> Response:
        sign_in = await self._sign_ins.end(request.cookies)
        response = self._redirect(self._base)
        if sign_in is None:
            return response
        if "end_session_endpoint" in self._provider.server_metadata:
            leaving = {"post_logout_redirect_uri": self._redirect_uri, "client_id": self._provider.client_id}
            address = URL(self._provider.server_metadata["end_session_endpoint"])
            response = RedirectResponse(address.include_query_params(id_token_hint=sign_in.id_token, **leaving), 303)
        response.delete_cookie(COOKIE, path=self._base)
        return response

    def _failed(self, error: Exception, destination: str) -> Response:
        _log.warning("A sign-in failed: %s %r", type(error).__name__, str(error))
        if isinstance(error, AuthlibBaseError):
            said = ": ".join(filter(None, (error.error, error.description)))
            why = f"The sign-in provider refused, or its answer was not valid ({said})."
        else:
            why = "The sign-in provider could not be reached or understood. The server's terminal shows the cause."
        return notice(400, "Sign-in failed", why, **self._way_to(destination))

    def _way_to(self, destination: str) -> dict[str, str]:
        """By the public address, since that is where the provider will send the browser back."""
        return {"sign_in": f"{self._origin}{self._base}auth/login", "destination": destination}

    def _redirect(self, path: str) -> Response:
        """Behind our own origin, no path can lead to another site."""
        return RedirectResponse(self._origin + path, 303)
