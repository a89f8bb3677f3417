"""Where our own files are."""

import os
from pathlib import Path

from platformdirs import user_data_path

from courtroom.errors import StoreError

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """A top-level file of the project: beside the package in a checkout, and inside it in a wheel."""
    packed = _PACKAGE / "shipped" / name
    return packed if packed.exists() else _PACKAGE.parent / name


def home() -> Path:
    """The folder that holds the store."""
    folder = Path(os.environ.get("COURTROOM_HOME") or user_data_path("courtroom", appauthor=False)).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"The store's folder {folder} cannot be made: {error.strerror}.") from error
    return folder.resolve()
