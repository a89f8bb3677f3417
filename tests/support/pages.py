"""A page run inside the test's own process, with no browser and no socket."""

import json
from html import unescape

from streamlit import config
from streamlit.testing.v1 import AppTest

from courtroom.paths import home, shipped

SCRIPTS = ["app.py", *(f"pages/{script.name}" for script in sorted(shipped("pages").glob("*.py")))]


def run_page(script, address="127.0.0.1", **parameters):
    """It reads the store and the secrets in the test's own COURTROOM_HOME."""
    config.set_option("server.address", address)
    config.set_option("secrets.files", [str(home() / "secrets.toml")])
    app = AppTest.from_file(shipped("app.py"), default_timeout=90).switch_page(script)
    app.query_params.update(parameters)
    app.session_state["default_bench"] = "rules"  # So that no model server is looked for.
    try:
        app.run()
    finally:  # Streamlit's settings outlive a test.
        config.set_option("server.address", "127.0.0.1")
        config.set_option("secrets.files", [])
    assert not app.exception and "This page could not be shown" not in text_of(app)
    return app


def text_of(app):
    """The HTML that its templates gave."""
    plain = [element.proto.body for element in app.main.get("html") if not element.proto.unsafe_allow_javascript]
    with_buttons = [json.loads(element.proto.json).get("html", "") for element in app.main.get("bidi_component")]
    return unescape(" ".join(plain + with_buttons))
