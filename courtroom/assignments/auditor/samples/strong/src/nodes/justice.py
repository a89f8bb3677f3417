"""The chief justice resolves the judges' conflict by rule. It calls no model."""

from src.models import CriterionResult, Evidence, JudicialOpinion
from src.render import write_markdown
from src.state import AgentState, all_evidence

SECURITY_CAP = 3
TECH_LEAD_WEIGHT = 2


def re_evaluate(opinions: list[JudicialOpinion], found_evidence: set[str]) -> int:
    """A mean of scores that are far apart says little, so the best-supported opinion decides."""

    def support(opinion: JudicialOpinion) -> int:
        return sum(1 if cited in found_evidence else -1 for cited in opinion.cited_evidence)

    return max(opinions, key=support).score


def resolve(criterion: dict, opinions: list[JudicialOpinion], evidence: list[Evidence]) -> CriterionResult:
    if len(opinions) < 2:
        return CriterionResult(name=criterion["name"], final_score=None, opinions=opinions)
    rules, total, weights = [], 0, 0
    found_evidence = {item.id for item in evidence if item.found}
    for opinion in opinions:
        score = opinion.score
        if any(cited not in found_evidence for cited in opinion.cited_evidence):
            score = max(1, score - 2)
            rules.append(f"Fact supremacy: {opinion.judge} cited evidence that was not found")
        weight = TECH_LEAD_WEIGHT if opinion.judge == "TechLead" and criterion["technical"] else 1
        total += score * weight
        weights += weight
    final_score = int(total / weights + 0.5)

    scores = [opinion.score for opinion in opinions]
    variance = max(scores) - min(scores)
    dissent = None
    if variance > 2:
        dissent = "; ".join(f"{opinion.judge} held out for {opinion.score}" for opinion in opinions)
        final_score = re_evaluate(opinions, found_evidence)
        rules.append("Variance: settled again, by the opinion with the most evidence behind it")

    security_flaw = any(item.id == "safety.shell" and item.found for item in evidence)
    if security_flaw:
        final_score = min(final_score, SECURITY_CAP)
        rules.append("Security override: a shell call was found")
    return CriterionResult(
        name=criterion["name"], final_score=final_score, opinions=opinions, rules_applied=rules, dissent=dissent
    )


def chief_justice(state: AgentState) -> dict:
    results = []
    for criterion in state["criteria"]:
        opinions = [opinion for opinion in state["opinions"] if opinion.criterion_id == criterion["id"]]
        evidence = [item for item in all_evidence(state) if item.criterion_id == criterion["id"]]
        results.append(resolve(criterion, opinions, evidence))
    return {"results": results, "final_report": write_markdown(state["repo_url"], results)}
