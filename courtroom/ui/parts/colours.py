"""The colours that charts and pages share. Each reads on both themes, and none carries a meaning alone."""

from typing import NamedTuple

from courtroom.records.verdict import Judge


class Swatch(NamedTuple):
    fill: str
    ink: str


DARK_INK, LIGHT_INK = "#1d2433", "#ffffff"
MUTED = "#838b9c"
BLANK = Swatch("rgba(131,139,156,0.12)", MUTED)

JUDGE_COLOURS: dict[Judge, str] = {"Prosecutor": "#d1507a", "Defense": "#12988a", "TechLead": "#8670e0"}

# Orange to blue, which every common kind of colour blindness tells apart.
SCORE_COLOURS = {
    1: Swatch("#b4500f", LIGHT_INK),
    2: Swatch("#f2b880", DARK_INK),
    3: Swatch("#e4e0d5", DARK_INK),
    4: Swatch("#a3c9e8", DARK_INK),
    5: Swatch("#2566ad", LIGHT_INK),
}
VARIANCE_COLOURS = {
    0: BLANK,
    1: Swatch("rgba(240,191,31,0.2)", MUTED),
    2: Swatch("rgba(240,191,31,0.42)", MUTED),
    3: Swatch("#f7d548", DARK_INK),
    4: Swatch("#f0bf1f", DARK_INK),
}
SERIES = ("#3b82c4", "#e08a2e", "#12988a", "#8670e0", "#d1507a", "#a08a3c", MUTED)


def shade(score: float | None) -> int:
    """The key of a score's colour, or 0 for none. Half goes up."""
    return int(score + 0.5) if score else 0


def stylesheet() -> str:
    judges = (f".{judge} {{ --judge: {colour}; }}" for judge, colour in JUDGE_COLOURS.items())
    scores = (
        f".score.s{score} {{ background: {fill}; color: {ink}; }}" for score, (fill, ink) in SCORE_COLOURS.items()
    )
    return "\n".join((*judges, *scores))
