"""Which of a report's pictures are read, and the pictures of reports that have no fixed pages."""

from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from io import BytesIO
from typing import TYPE_CHECKING, Any

from . import limits
from .stages import Member, has_every_stage, sole_members

if TYPE_CHECKING:
    from PIL.Image import Image

Fields = dict[str, Any]

_SMALLEST_PIXELS = 20_000  # Anything smaller is an icon.
_LONGEST_SIDE = 2400
_KEPT_SIDE = 1400


def read_in_turn(candidates: Iterable[Callable[[], Fields | None]], known: list[Fields]) -> Fields:
    """Read pictures, likeliest first, until every stage is drawn abreast. Gives those fields of a Report."""
    drawings, unread, cause = list(known), 0, {}
    for turn, read in enumerate(candidates):
        if _show_every_stage(drawings):
            break
        try:
            drawing = read() if turn < limits.PICTURES else None
        except ImportError:  # Some machines can have no OCR.
            drawing, cause = None, {"lacked_ocr": True}
        if drawing is None:
            unread += 1
        else:
            drawings.append(drawing)
    return {"drawings": drawings, "unread_pictures": 0 if _show_every_stage(drawings) else unread} | cause


def ocr_fault() -> str:
    """Why OCR cannot run here, or nothing if it can."""
    try:
        import_module(".ocr", __package__)
    except ImportError as error:
        return str(error)
    return ""


def _show_every_stage(drawings: list[Fields]) -> bool:
    """Only drawings with connectors count. A log that names every member has none."""
    return has_every_stage(member for one in drawings if len(one["links"]) >= 2 for member in _unchained(one))


def _unchained(drawing: Fields) -> list[Member]:
    """The members of each stage that is not drawn as a chain. After a chain, a later figure may show more."""
    members = sole_members(drawing)
    linked = [(members[a], members[b]) for a, b in drawing["links"] if a in members and b in members]
    chained = {one[0] for one, other in linked if one[0] == other[0] and one != other}
    return [member for member in members.values() if member[0] not in chained]


def read_files(files: list[tuple[str, bytes | None]]) -> Fields:
    """The pictures of a Markdown or Word report, by name. None stands for one that could not be had."""
    opened = [(name, _open(data)) for name, data in files]
    worthwhile = [(name, image) for name, image in opened if not image or image.width * image.height > _SMALLEST_PIXELS]
    worthwhile.sort(key=lambda file: file[1] is None)
    return read_in_turn(
        (partial(_read_file, f"{n} {name}", image) for n, (name, image) in enumerate(worthwhile, 1)), []
    )


def png_of(image: "Image") -> str:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return b64encode(file.getvalue()).decode()


def _open(data: bytes | None) -> "Image | None":
    """Only the header is read. The formats are named because Pillow hands some others to outside programs."""
    from PIL import Image

    try:
        image = Image.open(BytesIO(data or b""), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"))
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    return image if image.width * image.height <= limits.PICTURE_PIXELS else None


def as_png(data: bytes) -> str:
    flat = _flattened(_open(data), _KEPT_SIDE)
    if flat is None:
        raise limits.Refused("it is not a picture that can be read")
    return png_of(flat)


def _flattened(image: "Image | None", longest_side: int) -> "Image | None":
    if image is None:
        return None
    from PIL import Image

    try:
        image.thumbnail((longest_side, longest_side))
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    except (OSError, ValueError, SyntaxError):  # Pillow's ways to say that a picture is damaged.
        return None


def _read_file(name: str, image: "Image | None") -> Fields | None:
    flat = _flattened(image, _LONGEST_SIDE)
    if flat is None:
        return None
    from .bitmaps import Picture

    drawing = Picture(flat).drawing()
    flat.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    return drawing | {"figure": {"form": "bitmap", "page": 1, "picture": name}, "png": png_of(flat)}
