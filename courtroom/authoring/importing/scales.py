"""A criterion's levels, in the course's real points."""

from dataclasses import dataclass, field

from courtroom.authoring.importing.found import Found, name_of
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import is_level_name, rank_of, rises
from courtroom.authoring.importing.worth import Worth
from courtroom.errors import CourtroomError
from courtroom.records.rubric.faults import shown
from courtroom.records.rubric.format import Level


@dataclass
class Scaled:
    levels: list[Level]
    weight: float = 1
    # Each is a sentence with `{}` for the criteria that it is true of.
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def scale_of(found: Found, criteria: list[Found]) -> Scaled:
    scaled = _with_levels(found, criteria) if found.levels else _met_or_not(found)
    if found.levels and found.levels[0] not in found.entry.walk():
        scaled.notes.append("{}: given the levels that the page states once for all.")
    if found.is_bonus:
        scaled.notes.append("{}: a bonus, which adds to what is earned and not to full marks.")
        if scaled.levels[0].points:
            scaled.levels.insert(0, Level(points=0, label="Not attempted"))
    if found.alternatives:
        scaled.notes.append("{}: a student does one of several things, so each level describes them all.")
    if (weight := found.entry.weight) and weight.most > 0 and weight != found.worth:
        scaled.weight = weight.most if weight.unit != "percent" else weight.most / scaled.levels[-1].points
    return scaled


def _met_or_not(found: Found) -> Scaled:
    words = "" if found.entry.line.words == found.name else found.entry.line.words
    if not found.worth:
        doubt = "{}: the page gives no points, so each is met or not, for 1 point."
        return Scaled([Level(points=0, label="Not met"), Level(points=1, label="Met", text=words)], doubts=[doubt])
    note = "{}: the page gives points and no levels, so the judges give all or none. You can give any points between."
    lowest = Level(points=found.worth.least or 0, label="Not met")
    return Scaled([lowest, Level(points=found.most, label="Met", text=words)], notes=[note])


def _with_levels(found: Found, criteria: list[Found]) -> Scaled:
    scaled = Scaled([])
    labels = [_label(level) for level in found.levels]
    worths = [level.worth for level in found.levels if level.worth]
    is_rising = rises(labels)
    if 1 < len(worths) < len(labels):
        lacking = next(level for level in found.levels if not level.worth)
        title = shown(lacking.label or lacking.line.name)
        raise CourtroomError(f"the level {title} of {shown(found.name)} has no number for its points. Give it one.")
    if len(worths) < len(labels):
        # A level is worth the same in a criterion that leaves others out.
        fullest = max(([*map(_label, one.levels)] for one in criteria if not one.most), key=len, default=[])
        if not found.worth and len(labels) > 1 and set(labels) < set(fullest):
            counted = dict(zip(fullest, _counted(found, fullest, scaled), strict=True))
            worths = [counted[label] for label in labels]
        else:
            worths = _counted(found, labels, scaled)
    elif is_rising is not None and is_rising != (worths[0].most < worths[-1].most) and worths[0] != worths[-1]:
        advice = "Give each level its points, with the most for the best."
        raise CourtroomError(f"the best level of {shown(found.name)} has the lowest number. {advice}")
    factor = _factor(found, worths, scaled)
    by_points: dict[float, Level] = {}
    for place, worth in enumerate(worths):
        points = round(max(worth.most, 0) * factor, 4)
        least = None if worth.least is None else round(worth.least * factor, 4)
        level = Level(points=points, min_points=least, label=labels[place], text=_text(found, place))
        if twin := by_points.get(points):
            scaled.notes.append("{}: two levels have the same points, and were made one.")
            level = twin.model_copy(update={"text": f"{twin.text} Or: {level.text or level.label}"})
        by_points[points] = level
    if any(worth.most < 0 for worth in worths):
        scaled.doubts.append("{}: a level takes points away, which a scale cannot do. It earns 0.")
    if not any(by_points):
        raise CourtroomError(f"no level of {shown(found.name)} is worth any points.")
    if len(by_points) == 1:
        scaled.notes.append("{}: the page has one level, so work that does not meet it earns 0.")
        by_points[0] = Level(points=0, label="Not met")
    scaled.levels = [by_points[points] for points in sorted(by_points)]
    return scaled


def _counted(found: Found, labels: list[str], scaled: Scaled) -> list[Worth]:
    """Values for levels that have only names."""
    if len(labels) == 1:
        scaled.notes += [] if found.worth else ["{}: the page gives no points, so passing earns 1."]
        return [found.worth or Worth(1)]
    is_rising = rises(labels)
    if is_rising is None:
        advice = "Add each level's points, as in 'Good (3)'."
        raise CourtroomError(f"nothing says what the levels of {shown(found.name)} are worth. {advice}")
    earns_nothing = found.worth or len(labels) == 2 or rank_of(labels[0 if is_rising else -1]) == 0
    lowest = 0 if earns_nothing else 1
    spread = "they are spread evenly over its points" if found.worth else f"they count up from {lowest}"
    scaled.doubts.append(f"{{}}: the levels have names and no points, so {spread}.")
    worths = [Worth(lowest + place) for place in range(len(labels))]
    return worths if is_rising else worths[::-1]


def _factor(found: Found, worths: list[Worth], scaled: Scaled) -> float:
    """What turns the levels' numbers into points, where the criterion has a worth of its own."""
    top = max(worth.most for worth in worths)
    if not found.worth or found.most <= 0 or top <= 0:
        return 1
    if top != found.most and (top == 100 or all(worth.unit == "percent" for worth in worths if worth.most)):
        return found.most / 100
    factor = found.most / top
    if found.worth == found.entry.weight and found.worth.unit != "percent" and not scaled.doubts:
        scaled.weight = found.most
        return 1
    if factor != 1 and not scaled.doubts:
        scaled.notes.append(
            "{}: the levels' numbers are multiplied, so that the best earns what the criterion is worth."
        )
        if found.worth.unit == "percent" and factor == round(factor, 4):
            scaled.weight = factor
            return 1
    return factor


def _label(level: Entry) -> str:
    return " ".join((level.label or (level.line.name if is_level_name(level.line.name) else "")).split())


def _text(found: Found, place: int) -> str:
    if found.alternatives:
        return " Or: ".join(f"{name_of(one.entry)}: {_text(one, place)}" for one in found.alternatives)
    level = found.levels[place]
    own = level.line.detail if not level.label and is_level_name(level.line.name) else level.line.words
    below = [entry.line.words for child in level.children for entry in child.walk()]
    return "\n".join(filter(None, (" ".join(own.split()), *below)))
