"""The criteria to draft for: a rubric's JSON, or the plain import, or the model's reading where that is unsure."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import PurePath

from courtroom.authoring.drafting.drafter import Drafter, NoAnswer
from courtroom.authoring.drafting.outline import outline, words_of
from courtroom.authoring.editing import add_criterion
from courtroom.authoring.importing import Imported, NoCriteriaError, import_rubric, text_of
from courtroom.catalogue import parse_rubric
from courtroom.errors import CourtroomError
from courtroom.records.rubric import document_of
from courtroom.store.rubrics import Document

_READING = "The layout is not plain, so the model is reading the criteria."


def starting_point(drafter: Drafter, name: str, data: bytes, tell: Callable[[str], None]) -> tuple[Document, list[str]]:
    """With notes for the instructor."""
    if name.lower().endswith(".json") or data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"):
        return document_of(parse_rubric(data, name)), []
    try:
        imported = import_rubric(name, data)
    except NoCriteriaError:
        return _by_the_model_alone(drafter, name, text_of(name, data), tell)
    if not imported.is_unsure:
        return document_of(imported.rubric), list(imported.notes)
    tell(_READING)
    try:
        read, notes = outline(drafter, name, text_of(name, data))
    except NoAnswer as failure:
        return _as_imported(imported, str(failure))
    if 2 * len(read["dimensions"]) < len(imported.rubric.dimensions):
        return _as_imported(imported, "The model found less than half of the criteria.")
    document, changes = _merged(imported, read["dimensions"])
    return document, [*imported.notes, *(f"Check: {doubt}" for doubt in imported.doubts), *notes, *changes]


def _by_the_model_alone(
    drafter: Drafter, name: str, text: str, tell: Callable[[str], None]
) -> tuple[Document, list[str]]:
    if not text.strip():
        raise CourtroomError(f"Rubric {name}: it holds no text.")
    tell(_READING)
    document, notes = outline(drafter, PurePath(name).stem, text)
    # The next assignment's file may well have the same name, and must not inherit this one's decisions.
    document["rubric_metadata"]["rubric_id"] = sha256(words_of(text).encode()).hexdigest()[:16]
    return document | {"brief": text}, notes


def _as_imported(imported: Imported, why: str) -> tuple[Document, list[str]]:
    doubts = [f"Check: {doubt}" for doubt in imported.doubts]
    return document_of(imported.rubric), [
        f"{why} The criteria are those of the plain import.",
        *imported.notes,
        *doubts,
    ]


def _merged(imported: Imported, read: list[Document]) -> tuple[Document, list[str]]:
    """The model says which criteria there are. One that the import read without a doubt keeps its name and points."""
    document = document_of(imported.rubric)
    unmatched, changes = list(document["dimensions"]), []
    merged = []
    for criterion in read:
        known = _namesake(criterion["name"], unmatched)
        if known is None:
            fields = {key: value for key, value in criterion.items() if key not in ("id", "name")}
            merged.append(add_criterion(document, criterion["name"], **fields))
            changes.append(f"{criterion['name']}: the model added it, with the levels {_points(criterion)}.")
            continue
        unmatched.remove(known)
        merged.append(known)
        if _points(known) != _points(criterion) and any(known["name"] in doubt for doubt in imported.doubts):
            changes.append(
                f"{known['name']}: the model reads its levels as {_points(criterion)}, not {_points(known)}."
            )
            known["scale"] = criterion["scale"]
            for replaced in ("points", "levels", "weight"):
                known.pop(replaced, None)
    changes += [f"{criterion['name']}: left out, as the model takes it for no criterion." for criterion in unmatched]
    return document | {"dimensions": merged}, changes


def _namesake(name: str, criteria: list[Document]) -> Document | None:
    """One reader may keep a group's heading or a remark in the name, where the other drops it."""
    wanted = f" {words_of(name)} "
    names = [(f" {words_of(criterion['name'])} ", criterion) for criterion in criteria]
    same = [criterion for other, criterion in names if other == wanted]
    alike = [criterion for other, criterion in names if other in wanted or wanted in other]
    return next(iter(same or alike), None)


def _points(criterion: Document) -> str:
    return ", ".join(f"{level['points']:g}" for level in criterion.get("scale", ()))
