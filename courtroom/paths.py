"""Where our own files are."""

import os
import sys
from pathlib import Path
from pkgutil import iter_modules

from platformdirs import user_data_path

from courtroom.errors import StoreError

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """A top-level file of the project: beside the package in a checkout, and inside it in a wheel."""
    packed = _PACKAGE / "shipped" / name
    return packed if packed.exists() else _PACKAGE.parent / name


def assignment_packages() -> dict[str, str]:
    """By their short names. Nothing is imported, so the command's help can list them at once."""
    folders = iter_modules([str(_PACKAGE / "assignments")])
    return {folder.name.replace("_", "-"): f"courtroom.assignments.{folder.name}" for folder in folders}


def of_any_length(folder: Path) -> Path:
    """Windows opens a path of over 260 characters, as `node_modules` has, only in this form."""
    if sys.platform == "win32" and not (whole := str(folder.resolve())).startswith("\\\\?\\"):
        is_on_a_share = whole.startswith("\\\\")
        return Path(rf"\\?\UNC{whole[1:]}" if is_on_a_share else rf"\\?\{whole}")
    return folder


def home() -> Path:
    """The folder that holds the store."""
    folder = Path(os.environ.get("COURTROOM_HOME") or user_data_path("courtroom", appauthor=False)).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"The store's folder {folder} cannot be made: {error.strerror}.") from error
    return folder.resolve()
