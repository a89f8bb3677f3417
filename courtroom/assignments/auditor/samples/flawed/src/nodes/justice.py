from pathlib import Path


def chief_justice(state):
    scores = [opinion.score for opinion in state["opinions"]]
    final_score = round(sum(scores) / len(scores))
    report = f"# Audit report\n\nFinal score: {final_score}\n"
    if max(scores) - min(scores) > 2:
        report += "\nDissent: the judges did not agree.\n"
    for opinion in state["opinions"]:
        report += f"\n## {opinion.judge}\n\n{opinion.argument}\n"
    Path("audit_report.md").write_text(report)
    return {"final_report": report}
