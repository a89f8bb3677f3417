"""The verdict as a Markdown file."""

from pathlib import Path

from src.models import CriterionResult

VERDICT_PATH = Path("audit/verdict.md")


def write_markdown(repo_url: str, results: list[CriterionResult]) -> str:
    lines = [f"# Audit of {repo_url}", "", "## Executive summary", ""]
    lines += [f"- {result.name}: {result.final_score or 'unscored'}" for result in results]
    for result in results:
        lines += ["", f"## {result.name}", ""]
        lines += [f"- **{opinion.judge}, {opinion.score}:** {opinion.argument}" for opinion in result.opinions]
        lines += [f"- {rule}" for rule in result.rules_applied]
        if result.dissent:
            lines += ["", f"Dissent: {result.dissent}"]
    lines += ["", "## Remediation plan", ""]
    lines += [f"- {one.argument}" for result in results for one in result.opinions if one.judge == "TechLead"]
    markdown = "\n".join(lines) + "\n"
    VERDICT_PATH.parent.mkdir(exist_ok=True)
    VERDICT_PATH.write_text(markdown, encoding="utf-8")
    return markdown
