import pytest

from courtroom.intake.report import report_candidates


def choose_report(sizes):
    return [candidate.path for candidate in report_candidates(sizes)]


@pytest.mark.parametrize(
    "best_first",
    [
        ["reports/final_report.pdf", "reports/final_report.docx", "reports/final_report.md", "interim_report.pdf"],
        ["docs/Week 2 FinalReport.pdf", "docs/report.pdf", "docs/Interim Submission.pdf", "docs/slides.pdf"],
        ["reports/architecture.md", "notes.pdf"],
        ["reports/interim_report.md", "Weather Station Firmware Migration Report.pdf"],
        ["Jane Student Week 2 Auditor Report.pdf", "reports/interim_report.md"],
        ["audit/final_report.pdf", "report_draft.md"],
        ["REPORT.md", "reports/architecture.pdf", "final_slides.pdf"],
        ["report.pdf", "final_report.odt", "interim_report.pdf"],
        ["informe_final.md", "Relatório.pdf", "informe_parcial.pdf"],
        ["期末报告.md", "中期报告.pdf"],
    ],
)
def test_final_comes_before_interim_and_pdf_before_markdown(best_first):
    assert choose_report(dict.fromkeys(reversed(best_first), 5000)) == best_first


@pytest.mark.parametrize(
    "path",
    [
        "README.md",
        "reports/README.md",
        "docs/usage.md",
        "specs/writer/report-layout.md",
        "notes/report-writer/tasks.md",
        "Week 2 Challenge.docx",
        "assignment_brief.pdf",
        "audit/report_onself_generated/report.md",
        "audit/report_bypeer_received/final_report.pdf",
        "reports/audit_report.md",
        "reports/report_20260301_014836.md",
        "reports/peer_report.pdf",
        "tests/fixtures/report.pdf",
        "sample.pdf",
        "reports/figures/loss.pdf",
        "references/Annual Report.pdf",
        ".venv/lib/docs/report.pdf",
        "reports/._final_report.pdf",
        "reports/~$final_report.docx",
        "src/report.py",
    ],
)
def test_other_documents_are_never_chosen(path):
    assert choose_report({path: 5000}) == []


def test_a_long_title_that_fits_the_repository_keeps_its_place():
    report = "Weather Station Firmware Migration Report.pdf"
    assert choose_report(dict.fromkeys([report, "reports/interim.md", "firmware/main.c"], 5000))[0] == report
