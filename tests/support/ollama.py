"""A real Ollama of the test's own, with a very small model."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from courtroom.bench.choice import bench_status
from courtroom.paths import shipped

MODEL = "SmolLM2-135M-Instruct"
START_SECONDS = 60


@contextmanager
def real_ollama(monkeypatch):
    """Sets OLLAMA_HOST, and gives the model's name. The model is kept in OLLAMA_MODELS, and created if missing."""
    assert shutil.which("ollama"), "This test needs `ollama` on PATH."
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{free.getsockname()[1]}")
    environment = os.environ | {"OLLAMA_NO_CLOUD": "1"}
    server = subprocess.Popen(["ollama", "serve"], env=environment, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + START_SECONDS
        while "does not answer" in (status := bench_status("ollama", MODEL.lower())).detail:
            assert server.poll() is None and time.monotonic() < deadline, "Ollama did not start."
            time.sleep(0.2)
        if not status.ready:
            # One thread: more of them crawl when other tests hold the cores.
            subprocess.run([sys.executable, shipped("scripts/ollama_model.py"), MODEL, "--threads", "1"], check=True)
        yield MODEL.lower()
    finally:
        server.terminate()
        server.wait()
