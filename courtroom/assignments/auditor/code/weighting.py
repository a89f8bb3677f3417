"""The probe of the Tech Lead's weight in the final score."""

import re
from collections.abc import Iterable

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import affirmed, origins, strings_among
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Call
from courtroom.analysis.program.values import Choice, Value, fields_of, number
from courtroom.assignments.auditor.code.findings import code_probe
from courtroom.assignments.auditor.code.scoring import ConditionalScore, Scoring
from courtroom.assignments.auditor.code.verdicts import hides_justice, lacking, scorings
from courtroom.assignments.auditor.vocabulary import DEFENSE, PROSECUTOR, TECH_LEAD
from courtroom.detectives.code_findings import yes
from courtroom.detectives.probe import GUESS, LIKELY, Finding

_TECH_LEAD = re.compile(rf"{TECH_LEAD}|^tech$", re.IGNORECASE)
_NAMES_TECH_LEAD = re.compile("tech|lead", re.IGNORECASE)
_OTHER_JUDGES = re.compile(rf"{PROSECUTOR}|{DEFENSE}", re.IGNORECASE)
_ROUNDING = 1.05  # The 0.34 beside two of 0.33 is no extra weight.


@code_probe(
    "justice.tech_lead_weighted",
    "The Tech Lead's score carries extra weight",
    "Let the Tech Lead count for more than the other judges on questions of architecture.",
    hides_justice,
)
def tech_lead_weighted(case: Casefile) -> Finding:
    """The Tech Lead's score is multiplied by a weight of its own, or taken as the final score under some condition."""
    for scoring in scorings(case):
        products = _weightings(scoring.steps)
        chosen = [
            one for one in scoring.rulings if _takes_tech_leads(one.value) or _is_weight_for_tech_lead(scoring, one)
        ]
        finals = [option for value in scoring.finals for option in value.options if _takes_tech_leads(option)]
        sites = [*(one.site for one in products), *(ruling.site for ruling in chosen), *(one.site for one in finals)]
        # A weighted score goes through further steps. The line that names the Tech Lead is the one to show.
        clearest = min(filter(None, sites), key=lambda site: not _NAMES_TECH_LEAD.search(site.code), default=None)
        if site := clearest or _counted_apart(scoring) or _weighted_on_the_way(scoring):
            return yes("The Tech Lead's score is weighted, or decides, on the way to the final score.", site, LIKELY)
    return lacking(case, "No rule was found that gives the Tech Lead's score extra weight.", GUESS)


def _weightings(steps: Iterable[Value]) -> list[Value]:
    """The steps that weight the Tech Lead's score, unless by a fixed number that is no more than the others get."""
    factors = {step: _fixed_factor(step) for step in steps}
    others = [factor for step, factor in factors.items() if factor and _OTHER_JUDGES.search(_picked_for(step))]
    plain = min(others, default=0) * _ROUNDING
    return [step for step, factor in factors.items() if (factor is None or factor > plain) and _is_weighting(step)]


def _fixed_factor(step: Value) -> float | None:
    return next(filter(None, map(number, step.parts)), None) if step.op == "*" else None


def _is_weighting(step: Value) -> bool:
    if isinstance(step, Call) and step.method in ("average", "fmean") and (weights := step.argument(1, "weights")):
        return _is_tech_leads(weights)
    return step.op == "*" and any(map(_is_tech_leads, step.parts))


def _counted_apart(scoring: Scoring) -> Site | None:
    """Where the Tech Lead's score enters the final one by itself, if no other judge's does."""
    steps = set(scoring.steps)
    picked = [one for one in scoring.run.score_reads if one in steps and _picked_for(one)]
    return picked[0].site if picked and all(map(_is_tech_leads, picked)) else None


def _weighted_on_the_way(scoring: Scoring) -> Site | None:
    """A weighted sum that decides the final score without being part of it, as by a threshold."""
    return next((one.site for one in _weightings(scoring.influences)), None)


def _is_tech_leads(value: Value) -> bool:
    return bool(_TECH_LEAD.search(_picked_for(value)))


def _picked_for(value: Value) -> str:
    """The judge for whom a score or a weight is picked out, if any."""
    near = origins(value, control=True, stop=lambda one: one.op in ("+", "/"))[:60]
    names = (name for one in near for name in (one.key, *strings_among([one]), _favoured(one)))
    return next(filter(_is_judges_name, names), "")


def _favoured(value: Value) -> str:
    """In a table of weights by judge, the judge whose weight is above the others'."""
    weights = sorted((number(one) or 0, key) for key, one in fields_of(value).items() if _is_judges_name(key))
    return weights[-1][1] if weights and weights[-1][0] > _ROUNDING * (weights[-2][0] if weights[1:] else 1) else ""


def _is_judges_name(name: str) -> bool:
    return len(name) < 30 and bool(_TECH_LEAD.search(name) or _OTHER_JUDGES.search(name))


def _takes_tech_leads(value: Value) -> bool:
    if isinstance(value, Call) and value.method in ("int", "round", "float", "min", "max") and len(value.args) <= 2:
        return any(_takes_tech_leads(one) for one in value.args if one.key)
    is_single = bool(value.key) or isinstance(value, Choice) or value.name == "next"
    return is_single and _is_tech_leads(value)


def _is_weight_for_tech_lead(scoring: Scoring, ruling: ConditionalScore) -> bool:
    """Whether a product or a weight is set directly under a test for the Tech Lead."""
    nearest = ruling.guards[0]
    is_weight = (number(ruling.value) or 0) > 1 or any(one.op == "*" for one in origins(ruling.value)[:3])
    compared, near = strings_among(nearest.test.parts), strings_among(scoring.grounds(nearest.test)[:8])
    judges = [*filter(_is_judges_name, compared)] or [*filter(_is_judges_name, near)]
    return is_weight and bool(affirmed(nearest)) and bool(judges) and all(map(_TECH_LEAD.search, judges))
