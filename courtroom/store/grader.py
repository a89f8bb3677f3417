"""Who is deciding: the person who is signed in, or else the name that was given once on this machine."""

from collections.abc import Callable
from pathlib import Path

from courtroom.errors import StoreError
from courtroom.text import decode


class Grader:
    def __init__(self, folder: Path, signed_in: Callable[[], str]) -> None:
        self._file = folder / "grader.txt"
        self.signed_in = signed_in

    @property
    def name(self) -> str:
        """Empty if nobody is signed in, and no name was given."""
        return self.signed_in() or self._given()

    def give_name(self, name: str) -> None:
        try:
            self._file.write_text(name, encoding="utf-8")
        except OSError as error:
            raise StoreError(f"Your name cannot be saved in {self._file}: {error.strerror}.") from error

    def _given(self) -> str:
        return " ".join((decode(self._file.read_bytes()) or "").split()) if self._file.is_file() else ""
