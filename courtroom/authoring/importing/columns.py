"""What each of a table's columns holds."""

import re
from dataclasses import dataclass, field, replace

from courtroom.authoring.importing.headers import names_level
from courtroom.authoring.importing.vocabulary import plain_words, rank_of, role_of
from courtroom.authoring.importing.worth import Line, Worth, read_header, read_line, worth_alone
from courtroom.errors import CourtroomError
from courtroom.records.rubric.faults import shown

_LevelColumns = tuple[Line, list[int]]  # A level's header, and its columns.
_MARK = re.compile(r"n/a|\W*x?\W*", re.IGNORECASE)
_WITHOUT_WORDS = ("unused", "points", "weight")
_UNTITLED = Line("", "", "")


@dataclass
class Columns:
    header: list[str]
    name: int
    group: int | None = None
    numbers: dict[str, int] = field(default_factory=dict)  # Those of "points" and "weight".
    described: list[int] = field(default_factory=list)
    levels: list[_LevelColumns] = field(default_factory=list)
    is_pass_or_fail: bool = False
    is_to_tick: bool = False  # Its levels have no words, only room for a mark.

    def worth_in(self, row: list[str], role: str) -> Worth | None:
        if (place := self.numbers.get(role)) is None:
            return None
        worth = read_header(row[place]).worth
        is_percent = "%" in self.header[place] or "percent" in self.header[place].lower()
        return replace(worth, unit="percent") if worth and is_percent else worth


def columns_of(header: list[str], below: list[str], body: list[list[str]]) -> Columns:
    cells = [[row[place] for row in body if row[place].strip("-–—_ ")] for place in range(len(header))]
    numeric = [
        place for place, column in enumerate(cells) if sum(map(bool, map(worth_alone, column))) > len(column) / 2
    ]
    titles = [upper or lower for upper, lower in zip(header, below, strict=True)]
    levels = _levels(header, below, cells, numeric)
    in_levels = {place for _, places in levels for place in places}
    roles = {place: role_of(title) for place, title in enumerate(titles) if cells[place] and place not in in_levels}
    worded = [place for place, role in roles.items() if place not in numeric and role not in _WITHOUT_WORDS]
    if len(worded) > 1 and not roles[worded[0]] and max(map(len, cells[worded[0]])) < 3:
        del worded[0]  # It only letters the rows.

    columns = Columns(titles, worded[0] if worded else 0, levels=levels)
    if len(worded) > 1 and _only_groups(cells[worded[0]], cells[worded[1]], roles[worded[1]]):
        columns.group, columns.name = worded[:2]
    columns.described = [place for place in worded if place > columns.name]
    columns.is_to_tick = bool(levels) and all(_MARK.fullmatch(cell) for place in in_levels for cell in cells[place])
    for role in ("points", "weight"):
        if titled := [place for place in roles if roles[place] == role]:
            columns.numbers[role] = max(titled, key=lambda place: (place in numeric, len(cells[place])))
    if not columns.numbers and not levels and worded:
        scores = [place for place in numeric if roles[place] == "score"]
        untitled = [place for place in numeric if not roles[place] and not _is_index(cells[place]) and len(titles) < 5]
        if scores or untitled:
            columns.numbers["points"] = (scores or untitled)[-1]
        elif "criteri" in plain_words(titles[columns.name]):
            columns.is_pass_or_fail = _is_pass_or_fail([titles[place] for place in columns.described])
    return columns


def _is_pass_or_fail(titles: list[str]) -> bool:
    """Of the columns beside criteria that have no points."""
    unknown = [title for title in titles if title and not role_of(title)]
    if len(unknown) > 1:
        raise CourtroomError(
            f"nothing says what the level {shown(unknown[0])} is worth. Add its points, as in 'Good (3)'."
        )
    return any(rank_of(title) or "spec" in title.lower() for title in titles)


def _levels(header: list[str], below: list[str], cells: list[list[str]], numeric: list[int]) -> list[_LevelColumns]:
    """Those with values in their headers, or else in their cells, or else with the names of levels."""
    if repeated := _repeated_columns(header):
        return [(_UNTITLED, places) for places in repeated]
    candidates = _candidates(header, below, cells, numeric)
    headed = [(title, places) for title, places in candidates if title.worth]
    if len(headed) > 1 and len(headed) >= len(_named(candidates)):
        return headed
    valued = [(title, places) for title, places in candidates if _has_values(places, cells)]
    are_other_numbers = all(rank_of(title.words) is None and places[0] in numeric for title, places in valued)
    if len(valued) > 2 or (len(valued) == 2 and not are_other_numbers):
        return max(valued, _named(candidates), key=len)
    return [(replace(title, worth=None), places) for title, places in _named(candidates)]


def _candidates(header: list[str], below: list[str], cells: list[list[str]], numeric: list[int]) -> list[_LevelColumns]:
    """The columns that are headed as levels, and those after the criteria's that are headed as nothing else."""
    candidates: list[_LevelColumns] = []
    worded = [place for place, column in enumerate(cells) if column and place not in numeric]
    first = next((place for place in worded if not names_level(header[place])), 0)
    is_paired = any(below) and all(map(role_of, filter(None, below)))  # Each level has its words and its points.
    for place in (
        place for place, title in enumerate(header) if place > first or (place < first and names_level(title))
    ):
        upper = "" if role_of(header[place]) == "score" and (below[place] or place not in numeric) else header[place]
        title = upper if is_paired else f"{upper} {below[place]}".strip()
        has_own = bool(cells[place]) and all(read_line(cell).worth for cell in cells[place])
        is_other = role_of(title) == "points" or (role_of(title) and not read_header(title).worth)
        if is_paired and not title and candidates and candidates[-1][1][-1] == place - 1:
            candidates[-1][1].append(place)
        elif is_other or not (cells[place] or names_level(title)):
            continue
        elif title or (has_own and (place not in numeric or len(numeric) > 2)):
            candidates.append((read_header(title), [place]))
    return candidates


def _named(levels: list[_LevelColumns]) -> list[_LevelColumns]:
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
