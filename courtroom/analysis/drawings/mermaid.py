"""Mermaid source in a report's text. It may have been wrapped, and split over pages."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from courtroom.analysis.drawings.flowchart import Flowchart

_HEADER = re.compile(
    r"\W*(?:mermaid\s+)?(?:(?:graph|flowchart)\s+(?:TD|TB|LR|RL|BT)\b|flowchart\s*$|stateDiagram(?:-v2)?|sequenceDiagram)"
)
_ARROW = re.compile(r"<?(?:-{1,9}>>?|-{3,9}|={2,9}>|-?\.{1,9}->?|[–—]>|→)")
_ARROW_TEXT = re.compile(r"\|[^|]{0,200}\||(?<![-=.])(?:--|==|-\.)\s*[^\s>=.|-][^>|]{0,200}?(?=-->|==>|\.->)")
_SHAPE = re.compile(
    r"(?<![\w-])(\w++(?:-\w++)*+) ?"
    r"""(?:[\[({]{1,3}/?"([^"]{0,400})"/?[\])}]{1,3}|\[([^\]]{0,400})\]{1,2}|\(([^)]{0,400})\){1,3}|\{([^}]{0,400})\}{1,2})"""
)
_BARE_EDGE = re.compile(r"\s*\w.*\s-->.*\w")
_NODE = re.compile(r"\w+(?:-\w+)*")
_STYLE = re.compile(r"(?:classDef|class|style|linkStyle|click|direction|note|accTitle|accDescr)\b|%%")
_SYNTAX = re.compile(rf"{_ARROW.pattern}|{_STYLE.pattern}|\w ?[\[({{]|[\])}}\"];?$|^(?:subgraph|end\b|state\b)|^\w+;?$")
_LONGEST_GAP = 4  # Lines of something else, such as a page's footer.
_LONGEST_SOURCE = 600  # Lines.
_MOST_NODES = 200
_BARE_EDGES = 4  # So many in a row are a flowchart whose header was lost.


def mermaid_spans(lines: list[str]) -> Iterator[range]:
    """Where the lines hold a diagram."""
    is_edge = [" -->" in line and bool(_BARE_EDGE.match(line[:400])) for line in lines]
    start = 0
    while start < len(lines):
        if _HEADER.match(lines[start].strip()[:200]) or sum(is_edge[start : start + _BARE_EDGES]) == _BARE_EDGES:
            end = _end(lines, start)
            yield range(start, end)
            start = end
        else:
            start += 1


def _end(lines: list[str], start: int) -> int:
    last, gap = start, 0
    for index in range(start + 1, min(len(lines), start + _LONGEST_SOURCE)):
        line = lines[index].strip()[:400]
        if line.startswith("```") or _HEADER.match(line) or gap > _LONGEST_GAP:
            break
        is_prose = len(_SHAPE.sub("", _ARROW_TEXT.sub("", line)).split()) > 9 or line.startswith(("•", "●"))
        if line and _SYNTAX.search(line) and not is_prose:
            last, gap = (index, 0) if re.search(r"-->|->|→|\[|^end$", line) else (last, gap)
        elif line:
            gap += 1
    return last + 1


def parse_mermaid(source: str) -> Flowchart:
    """Never fails: what is not understood is skipped."""
    labels: dict[str, str] = {}

    def note_label(match: re.Match[str]) -> str:
        text = next(group for group in match.groups()[1:] if group is not None)
        labels[match[1]] = re.sub(r"<br\s*/?>|\\n", "\n", " ".join(text.split())).strip("" if match[2] else '[](){}/" ')
        return match[1]

    text = "\n".join(line for line in source.split("\n") if not _STYLE.match(line.strip()))
    text = _HEADER.sub("", text, count=1).replace("[*] -", "START -").replace("[*]", "END")
    text = _ARROW_TEXT.sub("", _SHAPE.sub(note_label, re.sub(r"\|[^|\n]{0,200}\|", "", text)))
    text = re.sub(r"(>|&)[ \t]*\n\s*|\n[ \t]*(?=-->)", r"\1 ", re.sub(r":::\w+|:.*", "", text))
    edges, groups = _statements(text)
    edges = _through_groups(edges, groups)
    nodes = list(dict.fromkeys(node for edge in edges for node in edge))[:_MOST_NODES]
    named = {node: labels.get(node) or node for node in nodes}
    return Flowchart(named, [(source, target) for source, target in edges if source in named and target in named])


def _statements(text: str) -> tuple[list[tuple[str, str]], dict[str, list[str]]]:
    """The edges, and the members of each subgraph."""
    edges: list[tuple[str, str]] = []
    groups: dict[str, list[str]] = {}
    inside: list[str] = []
    for statement in map(str.strip, re.split(r"[;\n]", text)):
        if statement.startswith("subgraph"):
            inside.append(statement.removeprefix("subgraph").strip())
        elif statement == "end":
            inside = inside[:-1]
        else:
            steps = [_nodes(step) for step in _ARROW.split(statement)]
            edges += [edge for sources, targets in pairwise(steps) for edge in product(sources, targets)]
            if inside:
                groups.setdefault(inside[-1], []).extend(node for step in steps for node in step)
    return edges, groups


def _nodes(step: str) -> list[str]:
    return [match[0] for part in step.split("&")[:20] if (match := _NODE.match(part.strip()))]


def _through_groups(edges: list[tuple[str, str]], groups: dict[str, list[str]]) -> list[tuple[str, str]]:
    """An arrow to a subgraph enters its first nodes, and one from it leaves its last."""
    firsts, lasts = {}, {}
    for group, members in groups.items():
        nodes = list(dict.fromkeys(members))[:20]
        inner = [(source, target) for source, target in edges if source in nodes and target in nodes]
        firsts[group] = [node for node in nodes if all(node != target for _, target in inner)]
        lasts[group] = [node for node in nodes if all(node != source for source, _ in inner)]
    return [edge for a, b in edges for edge in product(lasts.get(a) or [a], firsts.get(b) or [b])]
