"""Each export of a stored class, as the Export tab makes it."""

import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path

from courtroom.export.class_record import ClassRecord
from courtroom.export.gradebook import fill
from courtroom.export.registry import EXPORTS, read_gradebook
from courtroom.store import Store


def export_seconds(home: Path) -> dict[str, float]:
    store = Store(home / "courtroom.sqlite")
    record = ClassRecord.load(store, store.dockets.all()[0].id)
    makers: dict[str, Callable[[ClassRecord], bytes]] = {name: export.make for name, export in EXPORTS.items()}
    makers["a Canvas gradebook"] = partial(_filled, _canvas(record))
    figures = {name: min(_cpu_seconds(make, record) for _ in range(3)) for name, make in makers.items()}
    store.database.close()
    return figures


def _cpu_seconds(make: Callable[[ClassRecord], bytes], record: ClassRecord) -> float:
    began = time.process_time()
    make(record.reloaded())
    return time.process_time() - began


def _canvas(record: ClassRecord) -> bytes:
    """With names only, which is the slowest way to match."""
    students = (f"{student.name},{number},Section 1," for number, student in enumerate(record.students, 1))
    return "\n".join(["Student,ID,Section,Project (1)", "Points Possible,,,40", *students]).encode()


def _filled(gradebook: bytes, record: ClassRecord) -> bytes:
    _, book = read_gradebook("canvas.csv", gradebook)
    filling = fill(book, book.columns[0], record.students, maximum=Decimal(40), floor=Decimal(0))
    return filling.applied_to("canvas.csv", gradebook)
