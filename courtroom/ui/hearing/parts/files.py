"""A submission's files, to browse and search, and to pin a comment to a line of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

import streamlit as st

from courtroom.analysis.casefile import Casefile, Excerpt, report_excerpt
from courtroom.analysis.own_work import own_files, readable_parts
from courtroom.errors import CourtroomError
from courtroom.hearing import settle
from courtroom.records.locations import Location, link, parse_location
from courtroom.store import Store
from courtroom.text import shorten
from courtroom.ui.hearing.parts.comments import offer_used_comments
from courtroom.ui.hearing.parts.settling import announce_saved, refusals_kept
from courtroom.ui.hearing.view import HearingView
from courtroom.ui.parts import markup
from courtroom.ui.parts.excerpts import SourceLine, code_lines
from courtroom.ui.serving import sign_in

_REPORT = ""  # In place of a path, which is never empty.
_LINES_SHOWN, _LINES_BEFORE, _MOST_HITS, _LONGEST_LINE = 400, 3, 100, 1000


class Line(NamedTuple):
    location: str
    number: int | None  # None in a notebook or a report, where the place is the cell or the page.
    text: str


@dataclass(frozen=True)
class Browser:
    """What is open is kept in the session under `key`."""

    view: HearingView
    criterion_id: str
    key: str
    hide: Callable[[str], str]  # Masks names, for showing only.

    def open_at(self, place: Location) -> None:
        """`place` is as it was shown, so names in it may be masked."""
        for path in self._files:
            if self.hide(path) == place.path:
                lines = enumerate(self._lines(path))
                at = (index for index, line in lines if parse_location(line.location).position == place.position)
                self._open(path, next(at, 0))
                return

    def show(self) -> None:
        if not self._files:
            markup.note("warn", "No files of this submission were kept.")
            return
        file_side, search_side = st.columns([3, 2])
        path = file_side.selectbox(
            "File",
            list(self._files),
            format_func=lambda path: self.hide(path) or "The report",
            key=f"{self.key}_file",
            on_change=lambda: self._open(st.session_state[f"{self.key}_file"]),
        )
        if sought := search_side.text_input("Search all files", key=f"{self.key}_search").strip():
            self._show_hits(sought)
        else:
            self._pin_form()
            self._show_file(path)

    @property
    def _files(self) -> dict[str, tuple[Excerpt, ...]]:
        return _files_of(self.view.store, self.view.id)

    def _lines(self, path: str) -> list[Line]:
        lines = []
        for part in self._files[path]:
            for number, text in enumerate(part.content.rstrip().split("\n"), 1):
                lines.append(
                    Line(f"{path}:{number}", number, text) if part.first_line else Line(part.location, None, text)
                )
        return lines

    def _open(self, path: str, index: int = 0) -> None:
        state = {"file": path, "at": index, "search": "", "line": None}
        st.session_state.update({f"{self.key}_{name}": value for name, value in state.items()})

    def _show_hits(self, sought: str) -> None:
        hits = list(islice(self._hits(sought.casefold()), _MOST_HITS))
        rows = [(self.hide(parse_location(line.location).label), self.hide(line.text.strip())) for _, _, line in hits]
        markup.pressed_in(
            "hits.html",
            f"{self.key}_hits_{sought}",
            lambda pressed: self._open(*hits[int(pressed)][:2]),
            rows=[(label, shorten(text, 200)) for label, text in rows],
            is_cut=len(hits) == _MOST_HITS,
        )

    def _hits(self, sought: str) -> Iterator[tuple[str, int, Line]]:
        yield from ((path, 0, Line(path, None, "")) for path in self._files if sought in path.casefold())
        for path in self._files:
            yield from ((path, *one) for one in enumerate(self._lines(path)) if sought in one[1].text.casefold())

    def _show_file(self, path: str) -> None:
        lines, at = self._lines(path), st.session_state.get(f"{self.key}_at", 0)
        start = max(at - _LINES_BEFORE, 0)

        def press(pressed: str) -> None:
            action, _, index = pressed.partition(":")
            if action == "pin":
                st.session_state[f"{self.key}_line"] = lines[int(index)]
            else:
                self._open(path, int(index))

        markup.pressed_in(
            "file.html",
            f"{self.key}_lines_{path}",
            press,
            rows=list(enumerate(self._coloured(lines[start : start + _LINES_SHOWN]), start)),
            at=at or None,
            earlier=max(at - _LINES_SHOWN, 0) if start else None,
            later=start + _LINES_SHOWN if start + _LINES_SHOWN < len(lines) else None,
            url=link(self.view.filing, path),
        )

    def _coloured(self, lines: list[Line]) -> Iterator[tuple[str, SourceLine | None]]:
        """Each line, with the name of the cell or page that it opens. None is a blank line at the end of one."""
        for location, grouped in groupby(lines, lambda line: "" if line.number else line.location):
            run = list(grouped)
            text = "\n".join(self.hide(shorten(line.text, _LONGEST_LINE)) for line in run)
            coloured = iter(code_lines(text, run[0].location, run[0].number))
            for index in range(len(run)):
                yield "" if index else parse_location(location).position, next(coloured, None)

    def _pin_form(self) -> None:
        line: Line | None = st.session_state.get(f"{self.key}_line")
        if line is None:
            return
        field = f"{self.key}_pin"
        with st.container(key=f"card_{field}"):
            with st.form(f"{field}_form", border=False):
                markup.show(
                    "pin_line.html", label=self.hide(parse_location(line.location).label), text=self.hide(line.text)
                )
                st.text_input("Comment on this line", key=field, placeholder="For the student to read")
                with st.container(horizontal=True):
                    st.form_submit_button(
                        "Pin it", type="primary", on_click=lambda: self._pin(line, st.session_state[field])
                    )
                    st.form_submit_button("Cancel", on_click=st.session_state.pop, args=(f"{self.key}_line", None))
            offer_used_comments(self.view, self.criterion_id, field, lambda text: self._pin(line, text))

    def _pin(self, line: Line, text: str) -> None:
        if st.session_state.get(f"{self.key}_line") != line:
            return  # A second press.
        with refusals_kept(text):
            sign_in.require()
            if not text.strip():
                raise CourtroomError("Write the comment first.")
            quotation = shorten(line.text.strip(), _LONGEST_LINE)
            verdict = settle.pin(self.view.store, self.view.id, self.criterion_id, line.location, quotation, text)
            announce_saved(self.view, verdict)
            st.session_state[f"{self.key}_line"] = None


@lru_cache(maxsize=4)
def _files_of(store: Store, hearing_id: str) -> dict[str, tuple[Excerpt, ...]]:
    """The student's own first, and the README before all. A file that was not read as text has no parts."""
    submission = store.hearings.submission(hearing_id)
    if submission is None:
        return {}
    own = sorted(own_files(Casefile(submission)), key=lambda file: not file.path.lower().startswith("readme"))
    files = {file.path: file.parts for file in own}
    if submission.report:
        files[_REPORT] = tuple(report_excerpt(page.number, page.text) for page in submission.report.pages)
    for path in sorted(submission.sizes.keys() - files.keys()):
        files[path] = readable_parts(path, submission.texts.get(path, ""))
    return files
