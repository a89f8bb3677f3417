"""Starting Streamlit on the shipped pages."""

import os
import signal
import sys
from pathlib import Path

from streamlit import net_util
from streamlit.web import cli

from courtroom.paths import home, shipped

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def serve(host: str, port: int | None, secrets: Path, public_host: str | None) -> None:
    """`public_host` is the name under which browsers on other machines know this one."""
    script = shipped("app.py").resolve()
    # The current folder may be a student's. Streamlit would read its .streamlit/, and `python -m` its streamlit.py.
    os.environ["COURTROOM_HOME"] = str(home())
    os.chdir(home())
    # Faced with a foreign Origin, Streamlit would ask an outside service for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]

    flags = [f"--server.address={host}", f"--secrets.files={secrets}", "--browser.gatherUsageStats=false"]
    flags += [f"--server.allowedHosts={name}" for name in (*_LOOPBACK_NAMES, host, public_host) if name]
    flags += [f"--server.port={port}"] if port else []
    flags += [f"--browser.serverAddress={public_host}", "--server.headless=true"] if public_host else []
    # Once it has shut down in good order, the web server raises the signal again. That is no failure.
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda *_: sys.exit(0))
    cli.main(["run", str(script), *flags], standalone_mode=False)
