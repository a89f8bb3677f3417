"""What a piece of evidence can carry for the dashboard to draw."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from courtroom.records.frozen import Frozen

Role = Literal["terminal", "detective", "judge", "justice", "other"]


class TopologyNode(Frozen):
    name: str  # The terminals are "START" and "END".
    role: Role
    location: str = ""


class TopologyEdge(Frozen):
    source: str
    target: str
    kind: Literal["plain", "conditional", "send"] = "plain"


class Topology(Frozen):
    """The graph recovered from the student's code."""

    kind: Literal["topology"] = "topology"
    nodes: tuple[TopologyNode, ...]
    edges: tuple[TopologyEdge, ...]


class Figure(Frozen):
    """A diagram in the report. `intake.report.figure_png` draws a bitmap or vector one from the kept report."""

    kind: Literal["figure"] = "figure"
    form: Literal["bitmap", "vector", "text_art", "mermaid"]
    page: int
    box: tuple[float, float, float, float] | None = None  # Left, top, right and bottom, as shares of the page.
    picture: str = ""  # Its name in a report that has no fixed pages.
    text: str = ""  # The source of text art or Mermaid.


class TimelineCommit(Frozen):
    sha: str
    subject: str
    at: datetime
    files: int
    stage: str = ""  # The part of the work that it mostly touches.


class Timeline(Frozen):
    kind: Literal["timeline"] = "timeline"
    commits: tuple[TimelineCommit, ...]


Exhibit = Annotated[Topology | Figure | Timeline, Field(discriminator="kind")]
