"""The words that each judge sends to the model and the others do not."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.flow import calls_among, origins, strings_among, template
from courtroom.analysis.program.source import Site
from courtroom.analysis.program.trace import Call
from courtroom.analysis.program.values import Choice, Value, string
from courtroom.assignments.auditor.code.auditor import auditor
from courtroom.assignments.auditor.code.llm import asks_model, once_each
from courtroom.assignments.auditor.vocabulary import JUDGE_WORDS, ROLE_WORDS

Phrase = tuple[str, ...]
PHRASE = 3  # Words.
PANEL = 3
MOST_VOICES = 8
FEWEST_WORDS = 2  # Less than this is a label, and no philosophy.
FULL_SENTENCE = 4
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?])\s+|\n")
_WORD = re.compile(r"[^\W_]+")
_LOADS = re.compile(r"^(read(_text)?|(safe_)?load|load_prompt|pull(_prompt)?|get_(template|prompt)|from_file)$")
_SETTINGS = re.compile(r"(json|yaml|tomllib|toml|configparser)\.(?!dump)|os\.environ")
_PROMPT_FILE = re.compile(r"\.(md|txt|j2|jinja2?|prompt|ya?ml|json|toml)$")


@dataclass(eq=False)
class Voice:
    """All that one judge says to the model: each sentence, and where it is written."""

    name: str
    sentences: dict[str, Site]

    @cached_property
    def phrases(self) -> set[Phrase]:
        return {phrase for sentence in self.sentences for phrase in _phrases(_words(sentence))}


@dataclass(eq=False)
class JudgePrompt:
    """What is left of a voice without the evidence and format text that the whole panel shares."""

    name: str
    text: str  # Its sentences that are not in every prompt.
    words: list[str]  # Their words, without the phrases that are.
    site: Site

    def overlap(self, other: "JudgePrompt") -> float:
        """The share of the shorter one's pairs of words that the other has too."""
        mine, theirs = set(pairwise(self.words)), set(pairwise(other.words))
        return len(mine & theirs) / min(len(mine), len(theirs)) if mine and theirs else 1


@shared
def personas(case: Casefile) -> list[JudgePrompt]:
    """The three judges whose prompts differ most, or fewer if there are not three."""
    voices = _voices(case)
    return _most_distinct(voices) if voices else []


def _most_distinct(voices: list[Voice]) -> list[JudgePrompt]:
    panels = list(combinations(voices[:MOST_VOICES], min(PANEL, len(voices))))
    # Two nodes may each speak for all three, in a template of their own. Mixing them would compare the templates.
    alike = [panel for panel in panels if len({voice.name for voice in panel}) in (1, PANEL)]
    return max(map(_personas, alike or panels), key=_distinctness)


def _distinctness(panel: list[JudgePrompt]) -> float:
    return min((len(a.words) * (1 - a.overlap(b)) for a in panel for b in panel if a is not b), default=0)


def _personas(panel: tuple[Voice, ...]) -> list[JudgePrompt]:
    common = set.intersection(*(voice.phrases for voice in panel))
    found = []
    for voice in panel:
        own = {text: site for text, site in voice.sentences.items() if not all(text in one.sentences for one in panel)}
        words = [word for text in own if " " in text for word in _outside(_words(text), common)]
        sites = Counter((own or voice.sentences).values())
        found.append(JudgePrompt(_title(voice, panel, own), "\n".join(own), words, sites.most_common(1)[0][0]))
    return found


def _title(voice: Voice, panel: tuple[Voice, ...], own: Iterable[str]) -> str:
    """Its node's name. Where one node speaks for several, the role that it names, or else its place."""
    if sum(one.name == voice.name for one in panel) == 1:
        return voice.name
    roles = (role for text in sorted(own, key=len) for role, pattern in JUDGE_WORDS.items() if re.search(pattern, text))
    return next(roles, f"persona {panel.index(voice) + 1} of {voice.name}")


def _words(sentence: str) -> list[str]:
    return [word for word in _WORD.findall(sentence) if word not in ROLE_WORDS]


def _phrases(words: list[str]) -> list[Phrase]:
    return [tuple(words[start : start + PHRASE]) for start in range(len(words) - PHRASE + 1)]


def _outside(words: list[str], phrases: set[Phrase]) -> list[str]:
    """The words that are in none of the phrases."""
    starts = [start for start, phrase in enumerate(_phrases(words)) if phrase in phrases]
    covered = {start + offset for start in starts for offset in range(PHRASE)}
    return [word for position, word in enumerate(words) if position not in covered]


def _voices(case: Casefile) -> list[Voice]:
    """A voice for each judge node. Where one node speaks for several, one for each call or for each prompt it picks."""
    asked = [(node.name, run.model_calls) for node in auditor(case).nodes("judge") for run in node.runs]
    asked = [(name, calls) for name, calls in asked if calls]
    voices = _different([_voice(case, name, list(calls), calls[0]) for name, calls in asked])
    if len(voices) >= PANEL or not asked:
        return voices
    if len({name for name, _ in asked}) >= PANEL:
        return (voices * PANEL)[:PANEL]
    by_call = _different(
        [_voice(case, name, [call], call) for name, calls in asked for call in once_each(calls)[:MOST_VOICES]]
    )
    name, (call, *_) = asked[0]
    prose = [list(filter(_is_prose, choice.options)) for choice in _choices(call)]
    best = max([by_call, *([_voice(case, name, [one], call) for one in each] for each in prose)], key=_spread)
    return best if _spread(best) >= FULL_SENTENCE else voices


def _spread(voices: list[Voice]) -> float:
    return _distinctness(_most_distinct(voices)) if len(voices) >= PANEL else 0


def _choices(call: Call) -> list[Choice]:
    return [one for one in origins(call) if isinstance(one, Choice) and sum(map(_is_prose, one.options)) >= PANEL][:9]


def _is_prose(value: Value) -> bool:
    return (string(value) is not None or value.op == "text") and len(template(value).split()) > PANEL


def _different(voices: list[Voice]) -> list[Voice]:
    return list({frozenset(voice.sentences): voice for voice in reversed(voices)}.values())[::-1]


def _voice(case: Casefile, name: str, values: list[Value], call: Call) -> Voice:
    sentences = {"": call.where}
    for value in origins(*values, stop=lambda one: one not in values and asks_model(one)):
        if text := string(value):
            for sentence in _SENTENCE_END.split(_file_named(case, text) or text):
                sentences.setdefault(" ".join(sentence.lower().split()), value.site or call.where)
    return Voice(name, sentences)


def _file_named(case: Casefile, text: str) -> str:
    """The text of a prompt file in the submission, if that is what a string names."""
    paths = layout_of(case).files_ending(text) if _PROMPT_FILE.search(text) and "\n" not in text else []
    return case.submission.texts[paths[0]] if paths else ""


def are_loaded(case: Casefile) -> bool:
    """Whether the prompts come from files or a service, where each judge may find a persona that is not seen here."""
    sent = [origins(call) for run in auditor(case).runs("judge") for call in run.model_calls[:1]]
    loads = (one for values in sent for one in calls_among(values) if _LOADS.search(one.method))
    names = {frozenset(strings_among(origins(one))) for one in loads if not _gives_text(case, one)}
    settings = {frozenset(one.key for one in values if one.key and _is_setting(one)) for values in sent}
    is_named_so = any(re.search("(?i)prompt|persona", name) for each in names for name in each)
    return len(names) >= PANEL or len(settings) >= PANEL or is_named_so


def _gives_text(case: Casefile, load: Call) -> bool:
    """Whether it names one text file. A name that several folders hold may mean another file for each judge."""
    names = (name for name in strings_among(origins(load)) if name.endswith((".md", ".txt")))
    return any(len(layout_of(case).files_ending(name)) == 1 for name in names)


def _is_setting(read: Value) -> bool:
    """Whether a field is read from a file of settings or from the environment, other than to choose a model."""
    return bool(_SETTINGS.match(read.name)) and not re.search("(?i)model|key|temperature|provider|url", read.key)
