"""Prompts are measured in bytes, because no token is shorter than one."""


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def clipped(text: str, most_bytes: int) -> str:
    if size(text) <= most_bytes:
        return text
    return text.encode(errors="replace")[: most_bytes - size("…")].decode(errors="ignore").rstrip() + "…"


def one_line(text: str) -> str:
    return " ".join(text.split())
