"""Where a table's header is, and what each of its columns holds."""

from dataclasses import dataclass, field, replace

from courtroom.authoring.importing.vocabulary import is_level_name, plain_words, rank_of, role_of
from courtroom.authoring.importing.worth import Line, Worth, read_header, read_line, worth_alone
from courtroom.errors import CourtroomError

_UNTITLED = Line("", "", "")


@dataclass
class Columns:
    header: list[str]
    name: int
    group: int | None = None
    numbers: dict[str, int] = field(default_factory=dict)  # Those of "points" and "weight".
    described: list[int] = field(default_factory=list)
    levels: list[tuple[Line, list[int]]] = field(default_factory=list)  # Each level's header, and its columns.
    is_pass_or_fail: bool = False

    def worth_in(self, row: list[str], role: str) -> Worth | None:
        if (place := self.numbers.get(role)) is None:
            return None
        worth = read_header(row[place]).worth
        is_percent = "%" in self.header[place] or "percent" in self.header[place].lower()
        return replace(worth, unit="percent") if worth and is_percent else worth


def header_place(rows: list[list[str]]) -> tuple[int, bool]:
    """The first row below any titles, and whether it is a header."""
    filled = [sum(map(bool, row)) for row in rows]
    full = next((place for place, count in enumerate(filled) if count >= max(2, max(filled) / 2)), 0)
    named = (place for place, row in enumerate(rows[: full + 8]) if filled[place] > 1 and _is_surely_header(row))
    start = next(named, full)
    first = rows[start]
    numbers = [place for place, cell in enumerate(first) if worth_alone(cell)]
    is_like_the_rest = any(worth_alone(row[place]) for row in rows[start + 1 :][:3] for place in numbers)
    has_levels = sum(bool(read_line(cell).worth and len(cell) > 40) for cell in first) > 1
    return start, _is_surely_header(first) or not (is_like_the_rest or has_levels)


def _is_surely_header(row: list[str]) -> bool:
    has_blank_form = any(cell.endswith(":") for cell in row)
    roles = set(map(role_of, row))
    has_numbers = sum(bool(worth_alone(cell)) for cell in row) == 1
    return not has_blank_form and not has_numbers and ("name" in roles or sum(map(is_level_name, row)) > 1)


def is_second_header(row: list[str], header: list[str]) -> bool:
    """It gives each level's points or name, or names the columns under a merged header."""
    cells = [cell for cell in row if cell]
    if len(cells) > 1 and all(map(role_of, cells)):
        return True
    lines = [read_header(cell) for cell in cells if not role_of(cell)]
    is_unnamed = not row[0] or role_of(row[0]) in ("points", "score")
    are_levels = all(is_level_name(line.name) or (line.worth and not line.words) for line in lines)
    return is_unnamed and len(lines) > 1 and are_levels


def columns_of(header: list[str], below: list[str], body: list[list[str]]) -> Columns:
    cells = [[row[place] for row in body if row[place].strip("-–—_ ")] for place in range(len(header))]
    places = [place for place in range(len(header)) if cells[place]]
    numeric = [
        place for place in places if sum(bool(worth_alone(cell)) for cell in cells[place]) > len(cells[place]) / 2
    ]
    titles = [
        (lower or upper) if not upper or role_of(upper) == "score" else upper
        for upper, lower in zip(header, below, strict=True)
    ]
    roles = {place: role_of(titles[place]) for place in places}
    levels = _levels(header, below, cells, numeric)
    in_levels = {place for _, spanned in levels for place in spanned}
    places = [place for place in places if place not in in_levels]
    worded = [place for place in places if place not in numeric and roles[place] not in ("unused", "points", "weight")]
    columns = Columns(titles, worded[0] if worded else 0, levels=levels)
    if len(worded) > 1 and _only_groups(cells[worded[0]], cells[worded[1]], roles[worded[1]]):
        columns.group, columns.name = worded[:2]
    columns.described = [place for place in worded if place > columns.name]
    for role in ("points", "weight"):
        if titled := [place for place in places if roles[place] == role]:
            columns.numbers[role] = max(titled, key=lambda place: (place in numeric, len(cells[place])))
    untitled = [place for place in numeric if place in places and roles[place] in (None, "score")]
    untitled = [place for place in untitled if roles[place] or not _is_index(cells[place])]
    if not columns.numbers and not levels and untitled and _may_hold_points(titles, untitled[-1], worded):
        columns.numbers["points"] = untitled[-1]
    is_of_criteria = roles.get(columns.name) == "name" and "criteri" in plain_words(titles[columns.name])
    asks_to_pass = any(rank_of(titles[place]) or "spec" in titles[place].lower() for place in columns.described)
    columns.is_pass_or_fail = is_of_criteria and asks_to_pass and not levels and not columns.numbers
    if (
        is_of_criteria
        and not levels
        and not columns.numbers
        and sum(not roles[place] for place in columns.described) > 1
    ):
        level = next(titles[place] for place in columns.described if not roles[place])
        raise CourtroomError(f"nothing says what the level '{level}' is worth. Add its points, as in 'Good (3)'.")
    return columns


def _levels(
    header: list[str], below: list[str], cells: list[list[str]], numeric: list[int]
) -> list[tuple[Line, list[int]]]:
    if repeated := _repeated_columns(header):
        return [(_UNTITLED, places) for places in repeated]
    levels: list[tuple[Line, list[int]]] = []
    first = next((place for place, column in enumerate(cells) if column and place not in numeric), 0)
    is_paired = all(map(role_of, filter(None, below))) and any(below)
    for place in range(first + 1, len(header)):
        upper = "" if role_of(header[place]) == "score" or plain_words(header[place]) == "ratings" else header[place]
        title = upper if is_paired else f"{upper} {below[place]}".strip()
        has_own = bool(cells[place]) and all(read_line(cell).worth for cell in cells[place])
        if is_paired and not title and levels and levels[-1][1][-1] == place - 1:
            levels[-1][1].append(place)
        elif not cells[place] or (role_of(title) and not read_header(title).worth) or role_of(title) == "points":
            continue
        elif title or (has_own and place not in numeric) or (has_own and len(numeric) > 2):
            levels.append((read_header(title), [place]))
    valued = [level for level in levels if level[0].worth or _has_values(level[1], cells)]
    if len(valued) > 1 and (
        len(valued) > 2
        or any(rank_of(title.words) is not None or title.worth or places[0] not in numeric for title, places in valued)
    ):
        return valued if all(title.worth for title, _ in valued) or len(valued) == len(levels) else _named(levels)
    named = _named(levels)
    return [(replace(read_line(header[places[0]] or below[places[0]]), worth=None), places) for _, places in named]


def _named(levels: list[tuple[Line, list[int]]]) -> list[tuple[Line, list[int]]]:
    """From the first to the last whose header sounds like a level."""
    ranked = [number for number, (title, _) in enumerate(levels) if rank_of(title.name) is not None]
    return levels[ranked[0] : ranked[-1] + 1] if len(ranked) > 1 else []


def _has_values(places: list[int], cells: list[list[str]]) -> bool:
    return any(sum(bool(read_line(cell).worth) for cell in cells[place]) > len(cells[place]) / 2 for place in places)


def _repeated_columns(header: list[str]) -> list[list[int]]:
    """As in Canvas's file, which has a name, a description and points for each level."""
    ends = [place for place, title in enumerate(header) if plain_words(title).endswith("rating points")]
    return [list(range(end - 2, end + 1)) for end in ends if end > 2]


def _only_groups(first: list[str], second: list[str], second_role: str | None) -> bool:
    return second_role == "name" or len(set(first)) < len(second) * 0.7


def _is_index(cells: list[str]) -> bool:
    return len(cells) > 2 and [cell.rstrip(".") for cell in cells[:3]] == ["1", "2", "3"]


def _may_hold_points(titles: list[str], place: int, worded: list[int]) -> bool:
    return bool(worded) and (role_of(titles[place]) == "score" or len(titles) <= 4)
