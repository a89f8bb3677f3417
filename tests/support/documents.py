"""Real reports, made in memory: PDFs, Word files, and one diagram in every form."""

from io import BytesIO
from itertools import pairwise, product
from math import hypot
from textwrap import dedent

from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont

from courtroom.intake.report import read_report
from tests.support.submissions import casefile_of

DETECTIVES = ["RepoInvestigator", "DocAnalyst", "VisionInspector"]
JUDGES = ["Prosecutor", "Defense", "TechLead"]
FAN = [["START"], DETECTIVES, ["Aggregator"], JUDGES, ["ChiefJustice"]]
CHAIN = [[name] for step in FAN for name in step]
PROSE = (
    "The auditor reads a repository and a report, and writes down what it finds in both of them. "
    "Every finding is kept with the place where it was seen, so that a reader can check it later. "
)


def new_pdf(text=PROSE, orientation="portrait"):
    pdf = FPDF(orientation=orientation, unit="pt")
    pdf.add_page()
    write(pdf, text)
    return pdf


def write(pdf, text):
    """A line that starts with "# " is a heading."""
    for line in dedent(text).strip().split("\n"):
        is_heading = line.startswith("# ")
        pdf.set_font("Helvetica", "B" if is_heading else "", 16 if is_heading else 11)
        pdf.multi_cell(0, 22 if is_heading else 14, line.removeprefix("# "), align="L", new_x="LMARGIN", new_y="NEXT")


def read_pdf(pdf):
    return read_report("report.pdf", bytes(pdf.output()))


def listing_pdf(source):
    """Text art or source, in a typewriter's type."""
    pdf = new_pdf(orientation="landscape")
    pdf.set_font("Courier", size=7)
    pdf.ln(14)
    for line in dedent(source).strip("\n").split("\n"):
        pdf.cell(0, 9, line, new_x="LMARGIN", new_y="NEXT")
    return pdf


def picture_pdf(*images):
    pdf = new_pdf()
    for image in images:
        scale = min(480 / image.width, 600 / image.height)
        pdf.image(image, w=image.width * scale, h=image.height * scale)
    return pdf


def markdown_case(text, files=None, **fields):
    return casefile_of(files, report=read_report("report.md", dedent(text).encode()), **fields)


def png_bytes(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def docx_bytes(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def edges_of(steps):
    return [edge for sources, targets in pairwise(steps) for edge in product(sources, targets)]


def mermaid_of(steps, direction):
    edges = (f"  {a.lower()}[{a}] --> {b.lower()}[{b}]" for a, b in edges_of(steps))
    return "\n".join([f"graph {'TD' if direction == 'down' else 'LR'}", *edges])


def _places(steps, direction):
    """The centre of each box, which is 130 by 36. A snake runs across, three to a row."""
    places = {}
    for rank, step in enumerate(steps):
        for place, name in enumerate(step):
            side = 1 + place - (len(step) - 1) / 2
            row, column = divmod(rank + 2, 3)
            places[name] = {
                "down": (90 + 170 * side, 40 + 80 * rank),
                "across": (90 + 170 * rank, 40 + 80 * side),
                "snake": (90 + 170 * (column if row % 2 == 0 else 2 - column), 40 + 80 * row),
            }[direction]
    return places


def _arrows(steps, places, direction):
    """Each arrow's line, and the corners of its head."""
    for source, target in edges_of(steps):
        (x0, y0), (x1, y1) = places[source], places[target]
        is_upright = direction == "down" or (direction == "snake" and x0 == x1)
        dx, dy = (0, 18) if is_upright else (65 if x1 > x0 else -65, 0)
        x0, y0, x1, y1 = x0 + dx, y0 + dy, x1 - dx, y1 - dy
        u, v = ((end - start) * 8 / hypot(x1 - x0, y1 - y0) for start, end in ((x0, x1), (y0, y1)))
        yield [(x0, y0), (x1, y1)], [(x1, y1), (x1 - u - v / 2, y1 - v + u / 2), (x1 - u + v / 2, y1 - v - u / 2)]


def bitmap_of(steps, direction="down", paper="white", ink="black"):
    places = _places(steps, direction)
    size = tuple(
        int(max(edge) + margin) for edge, margin in zip(zip(*places.values(), strict=True), (90, 40), strict=True)
    )
    image = Image.new("RGB", size, paper)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(15)
    for name, (x, y) in places.items():
        pen.rectangle((x - 65, y - 18, x + 65, y + 18), outline=ink)
        pen.text((x, y), name, fill=ink, font=font, anchor="mm")
    for line, head in _arrows(steps, places, direction):
        pen.line(line, fill=ink, width=2)
        pen.polygon(head, fill=ink)
    return image


def vector_pdf(steps, direction="down"):
    places = _places(steps, direction)
    scale = min(0.8, 520 / (90 + max(x for x, _ in places.values())))
    pdf = new_pdf()
    pdf.set_font("Helvetica", size=14 * scale)

    def on_page(x, y):
        return 30 + x * scale, 120 + y * scale

    for name, (x, y) in places.items():
        pdf.rect(*on_page(x - 65, y - 18), 130 * scale, 36 * scale)
        pdf.text(*on_page(x - pdf.get_string_width(name) / scale / 2, y + 5), name)
    for line, head in _arrows(steps, places, direction):
        pdf.line(*on_page(*line[0]), *on_page(*line[1]))
        pdf.polygon([on_page(*corner) for corner in head], style="F")
    return pdf


def picture_of_text(lines, size=(900, 420), paper="black", ink="white", type_size=18):
    image = Image.new("RGB", size, paper)
    ImageDraw.Draw(image).text((30, 30), "\n".join(lines), fill=ink, font=ImageFont.load_default(type_size), spacing=12)
    return image


def logo():
    image = Image.new("RGB", (400, 300), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((120, 30, 280, 190), fill="navy")
    pen.text((200, 240), "Hill Academy", fill="navy", font=ImageFont.load_default(36), anchor="mm")
    return image


def endless_pdf():
    """Thirty forms, each of which draws the next one four times."""
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 9 9] /Contents 4 0 R /Resources << /XObject << /F 5 0 R >> >> >>",
    ]
    for number in range(4, 34):
        form = f"/Subtype /Form /BBox [0 0 99 99] /Resources << /XObject << /F {number + 1} 0 R >> >>"
        objects.append(f"<< {form} /Length 24 >>\nstream\n{'/F Do ' * 4}\nendstream")
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode()
