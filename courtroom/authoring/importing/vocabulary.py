"""The words by which rubrics name their parts and their levels, in English and a few other languages."""

import re
from unicodedata import combining, normalize

_ROLES = {
    "points": r"((max(imum|imo)?|total|possible|available) )?(points?|pts|marks?|punt[a-z]*|pontos|punkte|баллы?|điem)"
    r"( (possible|available|value|breakdown|max[a-z]*))?|max(imum)?( score)?|out of|value|worth|bareme|分值|配点|배점",
    "weight": r"weight(ing|age)?|multiplier|percent(age)?|peso|ponderacion|poids|gewicht(ung)?",
    "name": r"((assessment|grading|success|evaluation|rubric) )?(criteri[a-z]*|criteres?|kriteri[a-z]+|dimensions?"
    r"|category|aspects?|components?|skills?|items?|requirements?|tasks?|topic|features?|section|part|area)"
    r"( name)?|name",
    "description": r"([a-z]+ )?(descri[a-z]+|details)|what to look for|expectations?|specifications?|beschreibung",
    "score": r"(your |self |student )?(score|grade|ratings?|(achievement |performance )?levels?"
    r"|nota|note|earned|awarded)|points (earned|awarded)",
    "unused": r"id|no|nr|comments?|notes|feedback|remarks?|total|status|unnamed \d+|rubric name|criteria enable range",
}
# The first that matches decides, so the denials come first.
_RANKS = (
    (0, r"missing|absent|no|none|not|na|n a|fail\w*|unmet|incomplete|ausente|nicht"),
    (1, r"un(satis|accept)\w+|in(adequate|suf+i[cs]\w+)|poor|weak|novice|novell|(well|far) below|deficiente"),
    (2, r"advanced beginner|needs|developing|partial\w*|approach\w+|below|emerging|basic\w?|fair|limited|marginal"),
    (2, r"apprentice|progressing|regular|minimal"),
    (1, r"beginn\w+"),
    (6, r"excel+ente?|exemplary|outstanding|exce(ed\w*|ptional|ls)|expert\w?|distin\w+|master\w*"),
    (6, r"superior|sobresaliente"),
    (5, r"advanced|avan[cz]a\w+|very good|great|above|notable|sehr gut|tres bien|muy bien"),
    (4, r"good|proficient|accomplished|strong|complete|full\w*|yes|bueno|bien|bom|gut"),
    (3, r"satisfact\w+|adequate|ac+eptable|meet(s|ing)?|met|competent|average|pass\w*|suf+icient\w?|intermediate|ok"),
)
_LEVEL_FILLERS = (
    r"expectations?|standards?|specifications?|requirements?|work|improvement|evidence|does|yet|or|to|level"
)
_LEVEL_NAME = re.compile(rf"(({'|'.join(words for _, words in _RANKS)}|{_LEVEL_FILLERS}|mostly|credit|marks) )+")

RUBRIC = re.compile(
    r"rubri[ck]|grading|graded|marking|e?valua[tcç]|avalua|avalia|assessment|criteri|crit[eè]res|scoring|bewertung"
    r"|bar[eè]me|points? (breakdown|distribution)|оцен|评分|評価|평가",
    re.IGNORECASE,
)
# A line that can only be the rubric's heading.
RUBRIC_TITLE = re.compile(
    r"(\w+ )?r[uú]bric[a]?:?|(evaluation|grading|assessment|marking) (criteria|scheme)"
    r"|crit[eè]r\w+ d\w?[ '’][eé]valua\w+",
    re.IGNORECASE,
)
# What is not part of full marks.
BONUS = re.compile(
    r"^\W*(optional\W+)?(b[oô]nus|extra[ -](credit|points?|marks?)|kudos)|[(\[]\W*(bonus|extra[ -]credit|optional)\b"
    r"|\b(bonus|extra) (points?|pts|marks?|credit)\b|\bbonus\W*$",
    re.IGNORECASE,
)
DEDUCTION = re.compile(
    r"^\W*(fudge|deductions?|penalt(y|ies)|penaliza\w+|late (work|submissions?|polic|penalt|days?))"
    r"|\b(deductions|penalties)\W*$",
    re.IGNORECASE,
)
EXTRA = re.compile(f"{BONUS.pattern}|{DEDUCTION.pattern}", re.IGNORECASE)
TOTAL = re.compile(
    r"^\W*((?!the |an? )\S+ ){0,3}(sub-?)?totals?"
    r"(\W+(max\w*|points?|pts|score|marks?|possible|available|grade|out of|of|\d+))*\W*$"
    r"|^\W*(sum|summe|gesamt\w*|overall|final|max(imum)?|итого|总分|合計|합계)( (score|points|grade|marks?))?\W*$"
    r"|^\W*(score|points|grade|marks)( possible)?\W*$",
    re.IGNORECASE,
)
# A heading over levels that are no one criterion's.
SCALE_TITLE = re.compile(
    r"\W*((the|grading|scoring|rating|performance|letter|final|grade|score|marking) )*"
    r"(scales?|levels|scoring|scores?|grades?|key|legend|details|conversion|bands|interpretation|guide)\W*"
    r"|\W*how .{0,30}(scor|grad|mark)\w+\W*",
    re.IGNORECASE,
)
# It opens a line that gives the worth of the items below.
EACH = re.compile(
    r"^(each|[\d.]+ ?(points?|pts|marks?):? (for each|per)) (item|one|part|question|task|criterion)\b", re.I
)
# A name that says nothing without the words after it.
PART = re.compile(
    r"(part|task|step|question|section|exercise|problem|milestone|phase|stage) [\w.]{1,3}|[a-z]?\d+[a-z]?|bonus", re.I
)
PEER_REVIEW = re.compile(r"\bpeers?\b", re.IGNORECASE)
CHOICE = re.compile(r"\b(either|(choose|pick|select) (only )?one|one of)\b", re.IGNORECASE)


def plain_words(text: str) -> str:
    """In lower case, with no accents or marks."""
    letters = "".join(letter for letter in normalize("NFKD", text.lower()) if not combining(letter))
    return " ".join(re.findall(r"[^\W_]+", letters))


def role_of(header: str) -> str | None:
    """What a column holds, where its header says."""
    words = "weight" if "(weight)" in header.lower() else plain_words(re.sub(r"\(.*\)", "", header))
    if not words:
        return "weight" if "%" in header else "unused" if "#" in header else None
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)


def is_level_name(text: str) -> bool:
    """Such as "Below expectations", but not "Good tests"."""
    return len(text) < 50 and rank_of(text) is not None and bool(_LEVEL_NAME.fullmatch(f"{plain_words(text)} "))


def rank_of(name: str) -> int | None:
    """How good a level sounds. 0 says that nothing was done."""
    words = plain_words(name)
    return next((rank for rank, pattern in _RANKS if re.search(rf"\b({pattern})\b", words)), None)


def rises(names: list[str]) -> bool | None:
    """Whether these levels go from the worst to the best. None if their names do not tell."""
    ranks = [rank for rank in map(rank_of, names) if rank is not None]
    return None if len(ranks) < 2 or ranks[0] == ranks[-1] else ranks[0] < ranks[-1]
