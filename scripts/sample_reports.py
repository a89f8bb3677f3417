"""Write the samples' PDF reports. The same version of fpdf2 gives the same bytes: python scripts/sample_reports.py"""

import math
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

from fpdf import FPDF

SAMPLES = Path(__file__).parent.parent / "courtroom/assignments/auditor/samples"
INK, ACCENT, PALE = (33, 37, 41), (31, 78, 121), (226, 236, 247)
BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW = 38, 9, 43, 17  # Millimetres.


@dataclass(frozen=True)
class Diagram:
    caption: str
    boxes: dict[str, tuple[float, int]]  # Each label's column, counted from the middle, and row.
    arrows: list[tuple[str, str]]


@dataclass(frozen=True)
class Section:
    heading: str
    text: str
    diagram: Diagram | None = None


DETECTIVES = ("Repo Investigator", "Doc Analyst", "Vision Inspector")
JUDGES = ("Prosecutor", "Defense", "Tech Lead")
PARALLEL = Diagram(
    "Figure 1. The architecture of the graph, with its two parallel stages and its failure route.",
    {
        "START": (-0.5, 0),
        **{name: (column - 1.5, 1) for column, name in enumerate(DETECTIVES)},
        "Evidence Aggregator": (-0.5, 2),
        "Report Failure": (1.5, 2),
        **{name: (column - 1.5, 3) for column, name in enumerate(JUDGES)},
        "Chief Justice": (-0.5, 4),
        "END": (1.5, 4),
    },
    [
        *(arrow for name in DETECTIVES for arrow in (("START", name), (name, "Evidence Aggregator"))),
        *(arrow for name in JUDGES for arrow in (("Evidence Aggregator", name), (name, "Chief Justice"))),
        ("Evidence Aggregator", "Report Failure"),
        ("Report Failure", "END"),
        ("Chief Justice", "END"),
    ],
)
STEPS = ("START", "Repo Investigator", "Doc Analyst", *JUDGES, "Chief Justice", "END")
CHAIN = Diagram(
    "Figure 1. System architecture.",
    {name: (0, row) for row, name in enumerate(STEPS)},
    list(pairwise(STEPS)),
)

STRONG = (
    Section(
        "1. Summary",
        "Tribunal audits a repository and its report. It keeps three jobs apart: detectives establish facts, judges "
        "interpret them, and a chief justice decides by rule. One model asked for a grade does all three at once, "
        "and nobody can tell afterwards which of them went wrong.",
    ),
    Section(
        "2. Architecture: fan-out and fan-in",
        "The graph in src/graph.py uses fan-out and fan-in twice. START fans out to repo_investigator, doc_analyst "
        "and vision_inspector, which run in parallel because none needs another's result. They fan in at "
        "evidence_aggregator, which waits for all three, so that no judge sees half a case. A conditional edge then "
        "fans out to the three judges in parallel, and they join at chief_justice. If the clone failed, the same "
        "edge routes to report_failure instead, and no score is given.",
        PARALLEL,
    ),
    Section(
        "3. State synchronization",
        "State synchronization is handled by reducers on AgentState, a TypedDict in src/state.py. Parallel nodes "
        "finish in the same step, so without a reducer their writes to one key would collide. Each detective returns "
        "only its own entry of evidences, and operator.ior merges the dictionaries. Opinions and errors are appended "
        "by operator.add. The values are Pydantic models from src/models.py, which bound every score and confidence.",
    ),
    Section(
        "4. Dialectical synthesis",
        "Dialectical synthesis is implemented by giving the same evidence to three opposed personas, written in "
        "src/personas.py. The Prosecutor states the thesis that the work is defective, the Defense answers with the "
        "antithesis that it shows understanding, and the Tech Lead asks whether it works. The chief_justice node in "
        "src/nodes/justice.py resolves the conflict with deterministic rules: the Tech Lead counts double on "
        "technical criteria, a shell call caps the score at 3, and a variance above 2 is recorded as a dissent.",
    ),
    Section(
        "5. Metacognition",
        "Metacognition here means that the system evaluates its own evaluation. The chief_justice node checks each "
        "judge's citations against the evidence, and lowers the score of a judge who cites something that the "
        "detectives never found. In src/nodes/judges.py, each judge is bound to the JudicialOpinion schema by "
        "with_structured_output, and retries with the error when its answer is malformed. After three attempts it "
        "abstains, because a default score would hide the failure.",
    ),
    Section(
        "6. Tools",
        "src/tools/repo_tools.py checks the URL, then clones into a temporary directory with a time limit and no "
        "shell. src/tools/ast_tools.py parses the code into a syntax tree, so that a comment cannot pass for a call. "
        "src/tools/doc_tools.py reads the report, and src/render.py writes the verdict as Markdown.",
    ),
    Section(
        "7. Limits",
        "The syntax checks do not follow import aliases, and the vision inspector sees only bitmaps. The judges "
        "share one model, so their agreement is weaker than it looks. Following aliases is the next thing I would add.",
    ),
)
FLAWED = (
    Section(
        "1. Introduction",
        "AutoGrader is a production-grade swarm of AI agents that grades any repository. It leverages Dialectical "
        "Synthesis, Metacognition and Fan-In / Fan-Out to deliver next-generation results.",
    ),
    Section("2. Architecture", "The agents are connected with LangGraph in src/graph.py, as shown below.", CHAIN),
    Section(
        "3. State synchronization",
        "For state synchronization I put a reducer on each of the evidences and opinions lists of AgentState "
        "in src/state.py. At first the graph crashed when two nodes wrote to the same key. With the reducer, each "
        "node returns its own list and LangGraph merges them, so nothing is overwritten.",
    ),
    Section(
        "4. Implementation",
        "The repository is cloned by src/tools/repo_tools.py. Deep analysis of the code is implemented in "
        "src/tools/ast_parser.py. The three judges in src/nodes/judges.py run in parallel. Every judge uses "
        "with_structured_output, so its answer is always valid. The final score is calculated in src/nodes/justice.py.",
    ),
    Section("5. Conclusion", "The system meets all of the requirements and is ready to be used at scale."),
)
REPORTS = {"strong": ("Tribunal: architecture report", STRONG), "flawed": ("AutoGrader: final report", FLAWED)}


def report_pdf(title: str, sections: tuple[Section, ...]) -> bytes:
    pdf = FPDF()
    pdf.set_creation_date(datetime(2026, 2, 7, tzinfo=UTC))
    pdf.set_title(title)
    pdf.set_author("Sample")
    pdf.set_margins(20, 22)
    pdf.add_page()
    write(pdf, title, size=22, style="B", colour=ACCENT)
    write(pdf, "A sample submission to the Automaton Auditor assignment", style="I")
    for section in sections:
        if pdf.will_page_break(45):
            pdf.add_page()
        pdf.ln(3)
        write(pdf, section.heading, size=14, style="B", colour=ACCENT)
        write(pdf, section.text)
        if section.diagram:
            draw(pdf, section.diagram)
    return bytes(pdf.output())


def write(pdf: FPDF, text: str, size: float = 11, style: str = "", colour: tuple[int, int, int] = INK) -> None:
    pdf.set_font("Helvetica", style, size)
    pdf.set_text_color(*colour)
    pdf.multi_cell(0, size / 2, text, align="L", new_x="LMARGIN", new_y="NEXT")
    pdf.ln(2)


def draw(pdf: FPDF, diagram: Diagram) -> None:
    top = pdf.y + BOX_HEIGHT
    centres = {name: (pdf.w / 2 + column * COLUMN, top + row * ROW) for name, (column, row) in diagram.boxes.items()}
    pdf.set_draw_color(*ACCENT)
    pdf.set_line_width(0.35)
    pdf.set_fill_color(*ACCENT)
    for source, target in diagram.arrows:
        draw_arrow(pdf, centres[source], centres[target])
    pdf.set_fill_color(*PALE)
    pdf.set_font("Helvetica", "", 10)
    for name, (x, y) in centres.items():
        pdf.set_xy(x - BOX_WIDTH / 2, y - BOX_HEIGHT / 2)
        pdf.cell(BOX_WIDTH, BOX_HEIGHT, name, border=1, align="C", fill=True)
    pdf.set_y(max(y for _, y in centres.values()) + BOX_HEIGHT)
    write(pdf, diagram.caption, size=9, style="I")


def draw_arrow(pdf: FPDF, source: tuple[float, float], target: tuple[float, float]) -> None:
    """From the edge of one box to the edge of another, given their centres."""
    (x1, y1), (x2, y2) = source, target
    if y1 == y2:
        across, down = BOX_WIDTH / 2, 0.0
    else:
        across, down = (x2 - x1) / 5, BOX_HEIGHT / 2
    x1, y1, x2, y2 = x1 + across, y1 + down, x2 - across, y2 - down
    angle = math.atan2(y2 - y1, x2 - x1)
    barbs = [(x2 - 2.4 * math.cos(angle + turn), y2 - 2.4 * math.sin(angle + turn)) for turn in (-0.35, 0.35)]
    pdf.line(x1, y1, x2, y2)
    pdf.polygon([(x2, y2), *barbs], style="F")


if __name__ == "__main__":
    for sample, report in REPORTS.items():
        (SAMPLES / sample / "reports" / "final_report.pdf").write_bytes(report_pdf(*report))
