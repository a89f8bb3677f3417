"""Reading a PDF report: its passages, the paths it names, and its pictures."""

import base64
import re

from pypdf import PdfReader

PATH_PATTERN = re.compile(r"\b(?:[\w-]+/)+[\w-]+\.py\b")


def read_pages(pdf_path: str) -> list[str]:
    return [page.extract_text() for page in PdfReader(pdf_path).pages]


def passages_about(pages: list[str], term: str) -> list[str]:
    paragraphs = [paragraph for page in pages for paragraph in page.split("\n\n")]
    return [paragraph for paragraph in paragraphs if term in paragraph.lower()]


def claimed_paths(pages: list[str]) -> list[str]:
    return sorted({path for page in pages for path in PATH_PATTERN.findall(page)})


def extract_images(pdf_path: str) -> list[str]:
    images = [image for page in PdfReader(pdf_path).pages for image in page.images]
    return [f"data:image/png;base64,{base64.b64encode(image.data).decode()}" for image in images]
