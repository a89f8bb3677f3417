"""What is shown outside the gate. These pages are whole in themselves, since Streamlit's files are inside it."""

from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from courtroom.ui.parts import markup


def notice(status: int, title: str, text: str, **buttons: str) -> HTMLResponse:
    """`buttons` are the addresses `sign_in` and `sign_out`, and the `destination` to which a sign-in leads."""
    logo = (markup.STATIC / "logo.svg").read_text(encoding="utf-8")
    return HTMLResponse(
        markup.rendered("serving/gate/notice.html", title=title, text=text, logo=logo, buttons=buttons), status
    )


def refusal(app: ASGIApp, cause: str) -> ASGIApp:
    """Stands in for the whole of `app`, when the settings cannot be trusted."""
    answers: dict[str, ASGIApp] = {"lifespan": app, "websocket": WebSocketClose()}

    async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
        answer = answers.get(scope["type"]) or notice(503, "Courtroom cannot open", cause)
        await answer(scope, receive, send)

    return refuse
