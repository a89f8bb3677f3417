"""Whether a report explains a concept, or only names it.

An explanation is the text that a mention governs: its section, or the sentences around it. That text must make
statements, and speak of at least two parts of the concept's mechanism, in whatever plain words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.prose.sentences import Sentence, sentences_of
from courtroom.analysis.prose.wording import any_of, is_quoted


@dataclass(frozen=True)
class Concept:
    name: str
    term: re.Pattern[str]
    mechanism: tuple[re.Pattern[str], ...]  # The first is its heart.


_DEBATE = (
    any_of(
        r"prosecutor defen[sc]e personas? lens(?:es)? perspectives? viewpoints? "
        r"(?:three|3|two|each|every|different|all)_(?:\w+_)?(?:judges?|reviewers?|agents?) judges"
    ),
    any_of(
        r"conflict\w* disagree\w* oppos\w+ adversar\w+ argu\w+ debat\w+ tension (?:anti)?thesis differ\w* distinct "
        r"strict harsh critical optimistic against dissent\w* not_agree attack\w* defend\w*"
    ),
    any_of(r"chief_justice resol\w+ reconcil\w+ rules? final verdict decid\w+ combin\w+ weigh\w+ synthesi[sz]e[sd]?"),
)
DIALECTICS = Concept("dialectical synthesis", any_of(r"dia_lec_tic(?:al)?_syn_the_sis"), _DEBATE)
FANNING = Concept(
    "fan-out and fan-in",
    any_of(r"fan(?:s|ned|ning)?_–?_(?:out|in)s?"),
    (
        any_of(
            r"detectives? judges? \w*investigator \w*analyst \w*inspector prosecutor \w*aggregator chief_justice "
            r"(?:two|three|all|each|both|these|several|multiple|parallel)_(?:nodes?|agents?|workers?|branch\w*)"
        ),
        any_of(
            r"parallel\w* concurrent\w* simultaneous\w* same_time together at_once branch\w* split\w* dispatch\w* "
            r"sends? independent\w* trigger\w* starts?_(?:all|both|three|two) edges?_to"
        ),
        any_of(
            r"\w*aggregat\w+ wait\w* join\w* merg\w+ converg\w+ collect\w* gather\w* barrier synchroni[sz]\w+ "
            r"combin\w+ reducers? finish\w* (?:is|are)_done"
        ),
    ),
)
METACOGNITION = Concept(
    "metacognition",
    any_of(r"meta_cog_ni_ti(?:on|ve|vely)"),
    (
        any_of(
            r"its_own their_own own itself themselves self\w* re_(?:evaluat|analy|examin|assess|check|audit)\w* "
            r"reflect\w* overr[iu]\w+ critiqu\w+ feedback confidence variance second_guess\w* again "
            r"(?:judge|evaluat|review|check|audit)\w*_the_(?:judg|evaluat|opinion|audit)\w* cross_\w+ "
            r"(?:think|reason)\w*_about unsure uncertain\w* doubt\w* unsupported no_(?:support|proof) "
            r"(?:opinions?|claims?)_(?:with|against)_(?:the_)?evidence"
        ),
        any_of(
            r"evaluat\w+ check\w* audit\w* review\w* verif\w+ validat\w+ assess\w* detect\w* compar\w+ "
            r"improv\w+ correct\w* look\w* question\w* flag\w* monitor\w* reject\w*"
        ),
        any_of(r"chief_justice judges? detectives? evidence scores? rules? rubric dissent aggregator opinions? gaps?"),
    ),
)
SYNCHRONISATION = Concept(
    "state synchronisation",
    any_of(
        r"state_syn_chro_ni_[sz]a_tion state_sync(?:ing)? state_(?:is_)?synchroni[sz]ed "
        r"synchroni[sz](?:ation_of|ing)_(?:the_)?(?:shared_)?state"
    ),
    (
        any_of(
            r"reducers? operator\W{1,3}(?:add|ior|or) annotated merg\w+ append\w* concatenat\w+ combin\w+ locks? "
            r"barrier wait\w* add(?:s|ed)?_(?:to|together) only_after"
        ),
        any_of(
            r"overwrit\w+ los[est]\w* races? collisions? conflict\w* clobber\w* parallel concurrent\w* same_time "
            r"simultaneous\w* eras\w+ delet\w+ replac\w+ branch\w* "
            r"(?:all|each|every)_(?:\w+_)?(?:detective|judge|node)s?"
        ),
    ),
)
CONCEPTS = (DIALECTICS, FANNING, METACOGNITION, SYNCHRONISATION)

_LOOSE_TERMS = {  # These name a concept only as a heading.
    DIALECTICS.name: any_of(r"dialectic(?:s|al)?(?!_(?:tension|disagree|conflict))"),
    SYNCHRONISATION.name: any_of(r"state_(?:\S+_){1,2}synchroni[sz]ation synchroni[sz]ation_(?:\S+_){1,2}state"),
}
_GRAMMAR = any_of(
    r"the an? is are was were be has have it its they them this that these each every all both same to by with from "
    r"into so because when then after before until which if not can of in on for through their our we one "
    r"runs? executes? uses? gives? reads? writes? keeps? makes? waits? finds? says?"
)
_SEARCH = any_of(
    r"key_words? buzz_words? (?:search|scan|look|quer)\w*_(?:\w+_){0,3}for (?:terms|concepts|phrases)_(?:such_as|like) "
    r"missing lack\w* mention\w* appears claim\w* theoretical_depth gave_(?:us|me) "
    r"(?:report|pdf)_(?:explains|discusses) add_an?_(?:\w+_)?(?:sub)?section"
)
_DISOWNED = re.compile(r"\b(?:no|not|never|lacks?)\s+(?:(?:implement|use|have|do|real|true|any|a)\s+){0,2}$", re.I)
_THIS_SYSTEM = any_of(  # A textbook's definition has none of these.
    r"we our i my system\w* auditor\w* swarm agents? \w*graph \w*nodes? judg\w+ detectives? prosecutor \w*justice\w* "
    r"\w*aggregator reducers? \w*state evidence rubric"
)
_CAPTION = re.compile(
    r"(?:the |this )?(?:diagram|figure|fig\.)[\s\d]*(?:[:.]|shows|depicts|illustrates)[^.]{0,140}\.?$", re.I
)
_REFERS_BACK = re.compile(r"(?:This|That) is\b|(?:We|I) call this\b")
_CODE = re.compile(r"-->|^\d* ?#|add_edge ?\( ?\".*add_edge")
_LEAD_IN_WORDS = 6
_SECTION_WORDS = 220
_NEARBY_WORDS = 70
_STATEMENT_WORDS = 9  # The least that explains anything.
_SHORTEST_SECTION = 30
_MOST_MENTIONS = 60


@dataclass(frozen=True)
class Treatment:
    """What a report says at one mention of a concept."""

    passage: tuple[Sentence, ...]
    is_named: bool  # By its own name, and not by a heading that comes close.
    is_titled: bool  # The concept is its heading or its opening words.
    parts: tuple[bool, ...]  # Whether it speaks of each part of the mechanism.
    words: int  # None count unless some sentence makes a statement.

    @property
    def shows_mechanism(self) -> bool:
        return sum(self.parts) >= 2 and self.parts[0] and self.words >= _STATEMENT_WORDS

    @property
    def explains(self) -> bool:
        """A section of its own gets the benefit of the doubt, since it may use words that we do not know."""
        is_section = self.is_named and self.is_titled and self.words >= _SHORTEST_SECTION
        return self.shows_mechanism or (is_section and sum(self.parts) >= max(1, len(self.parts) - 1))

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.passage)


@shared
def treatments_of(case: Casefile) -> dict[str, list[Treatment]]:
    """Each concept's mentions, by its name, the fullest first."""
    sentences = sentences_of(case)
    texts = [sentence.text for sentence in sentences]
    return {
        concept.name: sorted(
            islice(_treatments(concept, sentences, texts), _MOST_MENTIONS),
            key=lambda one: (one.shows_mechanism, one.explains, one.is_named, one.is_titled, min(one.words, 60)),
            reverse=True,
        )
        for concept in CONCEPTS
    }


def _treatments(concept: Concept, sentences: list[Sentence], texts: list[str]) -> Iterator[Treatment]:
    loose = _LOOSE_TERMS.get(concept.name)
    for index, (sentence, text) in enumerate(zip(sentences, texts, strict=True)):
        by_name = concept.term.search(text)
        mention = by_name or (loose.search(text) if loose and sentence.is_heading else None)
        if not mention:
            continue
        is_titled = sentence.is_heading or _leads_in(sentence, mention)
        if _is_only_listed(sentences, index, mention, is_titled):
            yield Treatment((sentence,), bool(by_name), False, (), 0)
            continue
        passage = _section(concept, sentences, index) if is_titled else _nearby(sentences, index)
        telling = [one for one in passage if not _is_keywords(one)]
        said = concept.term.sub(" ", " ".join(one.text for one in telling))
        parts = tuple(bool(part.search(said) and _THIS_SYSTEM.search(said)) for part in concept.mechanism)
        body = [one.text for one in telling if not one.is_heading]
        words = sum(len(text.split()) for text in body) if any(map(_statement_words, body)) else 0
        yield Treatment(tuple(passage), bool(by_name), is_titled, parts, words)


def _leads_in(sentence: Sentence, mention: re.Match[str]) -> bool:
    """As in "Metacognition: the system ..." and "Metacognition is ...", or a title that is not set as a heading."""
    before, after = mention.string[: mention.start()], mention.string[mention.end() :]
    title = re.split(r":| [-–—] |\. |\t| \(| (?:is|means|refers|happens) ", after, maxsplit=1)[0]
    is_opening = sentence.opens_paragraph and not _REFERS_BACK.match(before)
    return is_opening and len(re.findall(r"[A-Za-z]+", before + title)) <= _LEAD_IN_WORDS


def _concepts_in(text: str) -> int:
    return sum(bool(concept.term.search(text)) for concept in CONCEPTS)


def _is_only_listed(sentences: list[Sentence], index: int, mention: re.Match[str], is_titled: bool) -> bool:
    """Among other keywords, in a caption, disowned, or spoken of as a word rather than used."""
    text = mention.string
    if sentences[index].is_heading:
        return False
    before = text[: mention.start()]
    if _concepts_in(text) >= 3 or _is_list(text) or _DISOWNED.search(before) or _SEARCH.search(before):
        return True
    if not is_titled:
        is_in_a_quotation = is_quoted(text, mention.start()) and text[mention.start() - 1] not in '"“'
        return bool(is_in_a_quotation or _CAPTION.match(text)) or not _statement_words(text)
    beside = [*sentences[max(0, index - 1) : index], *sentences[index + 1 : index + 2]]
    is_in_a_column = any(_is_bare_title(other) and not mention.re.search(other.text) for other in beside)
    return is_in_a_column and not _statement_words(text)


def _is_bare_title(sentence: Sentence) -> bool:
    return not sentence.is_heading and _concepts_in(sentence.text) > 0 and len(sentence.text.split()) <= 5


def _is_keywords(sentence: Sentence) -> bool:
    """A terse item, such as "Prosecutor: the strict view", may name a part. A lone word or a run of them may not."""
    words = len(re.findall(r"[A-Za-z][\w.]+", sentence.text))
    is_terse = sentence.is_heading or (3 <= words <= 12 and not _is_list(sentence.text))
    return not is_terse and not _statement_words(sentence.text)


def _is_list(text: str) -> bool:
    return len(re.findall(r"[,;|•·]", text)) >= 3 and not _statement_words(text)


def _statement_words(text: str) -> int:
    """The length of a sentence that has a clause with some grammar in it. A run of keywords has none."""
    if _CODE.search(text):
        return 0
    clauses = re.split(r"[,;|•·]", FANNING.term.sub("fan", text))
    has_clause = any(len(clause.split()) >= 4 and _GRAMMAR.search(clause) for clause in clauses)
    has_verb = any(len(clause.split()) >= 4 and re.search(r"\s[a-z]+(?:s|ed)\s[a-z]+\s", clause) for clause in clauses)
    is_a_flow = len(re.findall(r"→|->", text)) >= 2
    return len(text.split()) if has_clause or is_a_flow or (has_verb and text.endswith(".")) else 0


def _section(concept: Concept, sentences: list[Sentence], index: int) -> list[Sentence]:
    """From a title to the end of its section, or to the title of another concept."""
    title = sentences[index]
    passage, words = [title], 0
    for sentence in sentences[index + 1 : index + _SECTION_WORDS]:
        has_left = sentence.is_heading and title.headings != sentence.headings[:-1][: len(title.headings)]
        if words > _SECTION_WORDS or (has_left and words >= _STATEMENT_WORDS) or _opens_another(concept, sentence):
            break
        if sentence.is_heading and not title.is_heading:
            break
        passage.append(sentence)
        words += 0 if sentence.is_heading else len(sentence.text.split())
    return passage


def _opens_another(concept: Concept, sentence: Sentence) -> bool:
    mentions = (other.term.search(sentence.text[:60]) for other in CONCEPTS if other is not concept)
    is_title = any(mention and mention.start() < 8 and _leads_in(sentence, mention) for mention in mentions)
    return is_title and not concept.term.search(sentence.text)


def _nearby(sentences: list[Sentence], index: int) -> list[Sentence]:
    """A sentence with its neighbours in the paragraph, and the list that it may introduce."""
    passage = [sentences[index]]
    opens_list = sentences[index].text.endswith(":")
    for sentence in sentences[index + 1 : index + 8]:
        is_long = sum(len(one.text.split()) for one in passage) > _NEARBY_WORDS
        if sentence.is_heading or is_long or (sentence.opens_paragraph and not opens_list):
            break
        passage.append(sentence)
    looks_back = not sentences[index].opens_paragraph or (index and _REFERS_BACK.match(sentences[index].text))
    return [sentences[index - 1], *passage] if looks_back else passage
