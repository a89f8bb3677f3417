"""A rubric's own words, as a model is shown them."""

from courtroom.records.question import tokens_in
from courtroom.records.rubric.format import Dimension


def level_names(criterion: Dimension) -> list[str]:
    """The lowest first: each level's points as the rubric writes them, or else the scores from 1 to 5."""
    numbers = [level.points for level in criterion.scale] or criterion.own_scale.numbers
    return [f"{number:.12g}" for number in numbers]


def criterion_lines(criterion: Dimension, with_instruction: bool = True) -> list[str]:
    """Nothing is cut, and nothing is said twice."""
    named = zip(level_names(criterion), criterion.scale, strict=False)
    levels = [f"{name}: {level.label} {level.text}" for name, level in named]
    levels = levels or [f"{score}: {text}" for score, text in sorted(criterion.levels.items())]
    parts = {
        "Look at": criterion.forensic_instruction if with_instruction else "",
        "Success": criterion.success_pattern,
        "Failure": criterion.failure_pattern,
    }
    worded = {level.text for level in criterion.scale}
    lines = [f"Criterion: {criterion.name}"]
    lines += [f"{label}: {text}" for label, text in parts.items() if text and text not in worded]
    lines += ["Levels:", *levels] if levels else []
    return [" ".join(line.split()) for line in lines]


def brief_within(brief: str, most_tokens: int) -> str:
    """The assignment's opening, and a note if there is more."""
    kept: list[str] = []
    for word in brief.strip().split(" "):
        most_tokens -= tokens_in(word)
        if most_tokens < 0:
            return " ".join([*kept, "[The rest is left out for length.]"])
        kept.append(word)
    return " ".join(kept)
