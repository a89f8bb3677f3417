"""What students call the parts of their auditor: in a diagram's labels, a graph's nodes, and prompts."""

import re
from typing import Literal

Part = Literal["detective", "judge", "justice", "join", "start", "end"]
Stage = Literal["detective", "judge"]

PROSECUTOR, DEFENSE, TECH_LEAD = "prosecut", "defen[sc]e", "tech.?lead"
_DEFENDER = rf"{DEFENSE}|defender"
_JUSTICE = r"justice|chief|supreme|synthes|verdict|arbit"
_JOIN = r"merge|join|barrier"

# A label is matched by its letters alone, because OCR and wrapping lose spaces and underscores.
MEMBER_LABELS: dict[Stage, dict[str, str]] = {
    "detective": {
        "repository detective": (
            r"nvest|vestig|repo(?!rt)[a-z]{0,7}(?:detect|analy|inspect|agent)"
            r"|(?:code|git)[a-z]{0,4}(?:detect|analy[sz][te])"
        ),
        "document detective": r"(?:doc|pdf|paper|report)[a-z]{0,9}(?:analy|detect|agent|inspect)|docana",
        "vision detective": r"(?<!re|ro|di)(?<!super)vis[il]on|(?:image|diagram|visual)(?:inspect|detect|analy)",
    },
    "judge": {"prosecutor": r"prosec|secutor", "defense": _DEFENDER, "tech lead": r"tech(?:nical)?[li1]ead"},
}
USUAL_NAMES = {
    "repoinvestigator": ("detective", "repository detective"),
    "docanalyst": ("detective", "document detective"),
    "visioninspector": ("detective", "vision detective"),
    "prosecutor": ("judge", "prosecutor"),
    "techlead": ("judge", "tech lead"),
}
PART_LABELS: dict[Part, str] = {
    "justice": _JUSTICE,
    "join": rf"{_JOIN}|aggreg|fanin|(?<!a)sync|collect|gather",
    "detective": r"detective|analyst|inspector",
    "judge": r"judge|judicial|bench(?!mark)",
    "start": r"^(?:start|begin|input|entry)|context|fanout|dispatch",
    "end": r"^(?:end|finish|done)$|report|output",
}

# A node's name is matched in snake case. What the node does is known too, so looser words are safe here.
DETECTIVE_NAME = re.compile(
    r"detective|investigat|analy[sz]|inspect|forensic|scan|vision|(^|_)(repo|docs?|pdf|git)(_|$)"
)
JUDGE_NAME = re.compile(rf"{PROSECUTOR}|{_DEFENDER}|tech_?lead|judge|juror|critic|advocate")
JUSTICE_NAME = re.compile(rf"{_JUSTICE}|ruling")
PLUMBING_NAME = re.compile(
    rf"{_JOIN}|aggregat|sync|fan_?(in|out)|dispatch|(^|_)(gate|hub|start|entry|init\w*|setup|skip|no)(_|$)"
    r"|rout(e|er|ing)|error|fail|abort|missing|fallback|handle|clean|context|prepar|preprocess|retry|degrad"
)

# How a prompt names its judge.
JUDGE_WORDS = {"the Prosecutor": PROSECUTOR, "the Defense": DEFENSE, "the Tech Lead": TECH_LEAD}
ROLE_WORDS = frozenset({"prosecutor", "defense", "defence", "attorney", "tech", "lead", "techlead", "judge"})
