"""Probes of the judges' personas."""

import re
from itertools import combinations, permutations

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program.flow import origins
from courtroom.analysis.program.values import Collection
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.behaviour import Behaviour
from courtroom.assignments.auditor.code.findings import code_probe
from courtroom.assignments.auditor.code.judges import asking_judges, hides_judges, no_model
from courtroom.assignments.auditor.code.prompts import FEWEST_WORDS, FULL_SENTENCE, PANEL, are_loaded, personas
from courtroom.assignments.auditor.code.schemas import EVIDENCE, OPINIONS
from courtroom.detectives.code_findings import no, yes
from courtroom.detectives.probe import GUESS, LIKELY, SURE, Finding, listed
from courtroom.text import counted

COLLUSION = 0.5  # The share of their wording above which two personas are the same.
SUBSTANTIAL_WORDS = 40
_STANCES = (
    r"trust no|skeptic|sceptic|harsh|strict|critic|adversar|flaw|gap|violat|weakness|scrutin|fault|punish|risk",
    r"effort|intent|credit|charitab|generous|forgiv|optimis|reward|strength|benefit of|spirit|lenien|merit|advoca",
    r"maintain|pragmat|practical|does it (actually )?work|viab|sound|debt|production|architect|engineering|feasib",
)
_SCORING_GUIDANCE = re.compile(
    r"(scor|rat(e|ing)|points?\b|award|give|assign|grade)[^\n]{0,60}(\b\d\b|low|high|harsh|generous|conservativ)"
    r"|\b\d\b[^\n]{0,20}(scor|points?\b)|(low|high)(er)? scor|^\W*\d( ?[-–] ?\d)? ?[=:→]",
    re.MULTILINE,
)


def _too_few(case: Casefile) -> Finding | None:
    panel = personas(case)
    if not asking_judges(case):
        return no_model(case)
    is_thin = len(panel) < PANEL or min(len(one.words) for one in panel) < FULL_SENTENCE
    if is_thin and are_loaded(case):
        return Finding(None, "The judges' prompts are loaded as the program runs, and could not be told apart.")
    if len(panel) < PANEL:
        return no(f"The judges send {counted(len(panel), 'prompt')} between them, not three.", panel[0].site, GUESS)
    return None


@code_probe(
    "judges.distinct_personas",
    "Three judges send three different personas",
    "Write each judge its own system prompt, with a philosophy that opposes the other two.",
    hides_judges,
)
def distinct_personas(case: Casefile) -> Finding:
    """Three judges each send the model words of their own, beyond their name, and no two share over half of them.

    Evidence and format text that all three send is left out of the comparison.
    """
    panel = personas(case)
    if too_few := _too_few(case):
        return too_few
    shortest = min(len(one.words) for one in panel)
    if shortest < FEWEST_WORDS:
        return no("The judges' prompts differ in little more than the name of the role.", panel[0].site, GUESS)
    first, second = max(combinations(panel, 2), key=lambda pair: pair[0].overlap(pair[1]))
    overlap = first.overlap(second)
    if overlap > COLLUSION:
        rationale = f"The prompts of {first.name} and {second.name} are {overlap:.0%} the same."
        return no(rationale, first.site, LIKELY if overlap > 0.7 else GUESS)
    names = listed(one.name for one in panel)
    rationale = f"The prompts of {names} differ: the closest two share {overlap:.0%} of their own wording."
    return yes(rationale, panel[0].site, SURE if overlap < 0.35 and shortest >= FULL_SENTENCE else GUESS)


@code_probe(
    "judges.opposed_stances",
    "One persona attacks, one defends and one weighs what works",
    "Tell the Prosecutor to look for flaws, the Defense to credit effort, and the Tech Lead to ask whether it works.",
    hides_judges,
)
def opposed_stances(case: Casefile) -> Finding:
    """In their own words, one persona looks for flaws, another for merit, and the third for what works and lasts."""
    panel = personas(case)
    if too_few := _too_few(case):
        return too_few
    for order in permutations(panel):
        if all(re.search(stance, persona.text) for stance, persona in zip(_STANCES, order, strict=True)):
            critic, advocate, engineer = (one.name for one in order)
            rationale = f"Flaws are sought by {critic}, merit by {advocate}, and what works by {engineer}."
            return yes(rationale, order[0].site, LIKELY)
    return no("The prompts do not set a critic, an advocate and a pragmatist against each other.", panel[0].site, GUESS)


@code_probe(
    "judges.substantial_personas",
    "Each persona is worked out in a full paragraph",
    "Give each persona a paragraph of its own: what it looks for, what it distrusts, and how it argues.",
    hides_judges,
)
def substantial_personas(case: Casefile) -> Finding:
    """Each of the three personas has at least 40 words that the panel does not share."""
    panel = personas(case)
    if too_few := _too_few(case):
        return too_few
    thinnest = min(panel, key=lambda one: len(one.words))
    words = counted(len(thinnest.words), "word")
    if len(thinnest.words) >= SUBSTANTIAL_WORDS:
        return yes(f"Even the shortest persona, {thinnest.name}, has {words} of its own.", thinnest.site, LIKELY)
    rationale = f"The prompt of {thinnest.name} has only {words} of its own, not a full paragraph."
    # With next to no words, a persona that was not followed is as likely as none.
    return no(rationale, thinnest.site, LIKELY if len(thinnest.words) >= FULL_SENTENCE else GUESS)


@code_probe(
    "judges.scoring_guidance",
    "Personas have scoring guidance of their own",
    "Tell each judge, in its own prompt, what earns a low score and what earns a high one.",
    hides_judges,
)
def scoring_guidance(case: Casefile) -> Finding:
    """Each persona says, in words that the panel does not share, when to score low or high."""
    panel = personas(case)
    if too_few := _too_few(case):
        return too_few
    guided = [one for one in panel if _SCORING_GUIDANCE.search(one.text)]
    if len(guided) == len(panel):
        names = listed(one.name for one in guided)
        return yes(f"The prompts of {names} each say how to score.", guided[0].site, LIKELY)
    unguided = [one for one in panel if one not in guided]
    names = listed(one.name for one in unguided)
    return no(f"There is no scoring guidance of its own for {names}.", unguided[0].site, GUESS)


@code_probe(
    "judges.see_evidence",
    "Every judge is shown the detectives' evidence",
    "Put the collected evidence into each judge's prompt.",
    hides_judges,
)
def see_evidence(case: Casefile) -> Finding:
    """A field of the state that detectives or their aggregator write flows into each judge's model call."""
    judges = asking_judges(case)
    if not judges:
        return no_model(case)
    collected = {key for run in auditor(case).runs("detective", "other") for key in run.writes}
    for judge in judges:
        sent = origins(*(call for run in judge.runs for call in run.model_calls))
        is_whole_state_sent = any(part.op == "input" for one in sent if one.op == "text" for part in one.parts)
        if not is_whole_state_sent and not any(one.key in collected or EVIDENCE.search(one.key) for one in sent):
            return no(f"No evidence from the state reaches the prompt of {judge.name}.", judge.site, GUESS)
    return yes(f"The evidence goes into the prompts of {listed(node.name for node in judges)}.", judges[0].site, LIKELY)


@code_probe(
    "judges.per_criterion",
    "Each judge gives an opinion on each criterion",
    "Have each judge go through the rubric, and return one opinion for each criterion.",
    hides_judges,
)
def per_criterion(case: Casefile) -> Finding:
    """Each judge asks the model once for each criterion, is sent each criterion, or asks for a list of opinions."""
    judges = asking_judges(case)
    if not judges:
        return no_model(case)
    graph = auditor(case).graph
    for judge in judges:
        is_revisited = graph is not None and judge.name in graph.after(judge.name)
        if not (judge.repeated or is_revisited or any(map(_gives_several, judge.runs))):
            return no(f"The judge `{judge.name}` gives one opinion for the whole rubric.", judge.site, GUESS)
    return yes("Each judge gives an opinion for every criterion.", judges[0].site, LIKELY)


def _gives_several(run: Behaviour) -> bool:
    lists = [value for key, value in run.writes.items() if OPINIONS.search(key)] or list(run.writes.values())
    options = (option for value in lists for option in value.options)
    return any(not (isinstance(one, Collection) and one.exact and len(one.items) <= 1) for one in options)
