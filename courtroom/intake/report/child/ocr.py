"""Finding and reading lines of text, with the two PP-OCR models that RapidOCR's wheel holds.

RapidOCR's own pipeline takes a second to import, reads every line, and pads each to one width. A diagram needs only
a few of its lines, so the models are called directly, and nothing here can download one.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from .geometry import Box
from .limits import Refused

Pixels = NDArray[Any]  # Rows, columns and three colours.

# pyproject.toml pins RapidOCR to the release that holds these files. The numbers below are tuned to them.
_MODELS = {"det": "models/PP-OCRv6_det_small.onnx", "rec": "models/PP-OCRv6_rec_small.onnx"}
_LINE_HEIGHT = 48  # What the recogniser was trained on.
_SQUEEZE = 0.66  # Time goes with width, and Latin letters stay legible when they are narrowed this far.
_LEAST_CERTAINTY = 0.6
_THREADS = min(8, os.cpu_count() or 1)  # A line to each. Sharing one line among threads costs more than it saves.

cv2.setNumThreads(1)
onnxruntime.disable_telemetry_events()


@cache
def _model(task: str) -> Any:
    package = find_spec("rapidocr")
    file = Path(package.origin).parent / _MODELS[task] if package and package.origin else None
    if not (file and file.is_file()):
        raise Refused("it has pictures, and the OCR models are missing. Install rapidocr again")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # Every input has another shape.
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])


@cache
def _alphabet() -> list[str]:
    return ["", *_model("rec").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def load_models() -> None:
    _model("det")
    _alphabet()


def _run(task: str, image: Pixels, width: int, height: int) -> Pixels:
    shrinks = width < image.shape[1]
    resized = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)
    planes = resized.transpose(2, 0, 1)[None, ::-1].astype(np.float32) / 127.5 - 1
    output: Pixels = _model(task).run(None, {"x": planes})[0][0]
    return output


def find_lines(image: Pixels, pixels: int) -> list[Box]:
    """The boxes of the lines of text, level or on their side, looked for in a copy of about so many pixels."""
    height, width = image.shape[:2]
    scale = min(1.5, (pixels / (height * width)) ** 0.5)
    across, down = (max(32, round(side * scale / 32) * 32) for side in (width, height))
    heat = _run("det", image, across, down)[0]
    _, _, spots, _ = cv2.connectedComponentsWithStats((heat > 0.3).astype(np.uint8))
    lines = []
    for x, y, w, h, _ in spots[1:].tolist():
        if max(w, h) >= 4 and min(w, h) >= 2 and heat[y : y + h, x : x + w].mean() > 0.4:
            core = Box(x, y, x + w, y + h)
            box = _whole_line(core) if w > h else _whole_line(core.transposed()).transposed()
            lines.append(box.scaled(width / across, height / down).within(Box(0, 0, width, height)))
    return lines


def _whole_line(core: Box) -> Box:
    """The model marks only the core of each line."""
    margin = 0.75 * core.area / (core.width + core.height) + 0.5
    return Box(core.left - margin, core.top - 0.6 * margin, core.right + margin, core.bottom + 0.6 * margin)


def read_lines(image: Pixels, lines: list[Box]) -> list[str]:
    """The text in each box. Empty where it is illegible."""
    if not lines:
        return []
    _alphabet()  # Loads the model once, and not in each thread.
    with ThreadPoolExecutor(_THREADS) as pool:
        readings = pool.map(partial(_read, image), lines)
    return [text if certainty >= _LEAST_CERTAINTY else "" for text, certainty in readings]


def legibility(image: Pixels) -> float:
    """How well a picture of one line reads, from 0 to 1."""
    return _read(image, Box(0, 0, image.shape[1], image.shape[0]))[1]


def cut_out(image: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = map(round, box)
    return image[top:bottom, left:right]


def _read(image: Pixels, line: Box) -> tuple[str, float]:
    patch = cut_out(image, line)
    if not patch.size:
        return "", 0
    width = min(3200, max(32, round(_SQUEEZE * _LINE_HEIGHT * line.width / line.height)))
    odds = _run("rec", patch, width, _LINE_HEIGHT)
    best = odds.argmax(axis=1)
    kept = (best != 0) & (best != np.r_[0, best[:-1]])  # Repeats are one letter, and 0 is the gap between two.
    if not kept.any():
        return "", 0
    return "".join(_alphabet()[index] for index in best[kept]).strip(), float(odds[kept, best[kept]].mean())
