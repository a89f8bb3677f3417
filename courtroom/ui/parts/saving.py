"""A download that depends on fields beside its button."""

from base64 import b64encode
from secrets import token_hex

from streamlit.components.v2 import component

from courtroom.ui.parts.markup import STATIC

_SCRIPT = (STATIC / "save.js").read_text(encoding="utf-8")


def save_file(name: str, data: bytes) -> None:
    """Call it when an ordinary button is pressed, which brings along what was just typed.

    `st.download_button` does not wait for that, and gives the file of the run before, or none.
    """
    component("save", js=_SCRIPT)(data={"name": name, "content": b64encode(data).decode(), "token": token_hex(8)})
