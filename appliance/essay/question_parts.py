"""What an essay's question asks for: its parts, each with the words that name its subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from appliance.essay.graph import content_words
from appliance.text.lemmas import Word
from appliance.text.sentences import find_sentences

_LISTED = Path(__file__).with_name("not_topics.txt").read_text(encoding="utf-8")
_NOT_TOPICS = frozenset(re.sub("#.*", "", _LISTED).split())
_VERBS = (
    "discuss|explain|describe|compare|contrast|evaluate|assess|analy[sz]e|examine|outline|argue|justify|write|state"
    "|give|say|suggest|tell|identify|consider|persuade|convince|list|show|define|decide|name"
)
_TASK = re.compile(
    rf"^(?:\W*(?:q\w*|prompt|task)? ?\d*[.:)] )?(?:[^,]{{1,60}}, )?(?:then |also )?(?:{_VERBS})\b|\?", re.I
)
_NEXT_CLAUSE = re.compile(
    rf"(?:,? and|,? or|,? then|[,;]) (?=(?:{_VERBS}|how|why|what|whether|who|which|where|when)\b)"
)
_LABEL = re.compile(r"^(?:question|prompt|task|topic|q) ?\d*[.:)] ", re.IGNORECASE)
_NEXT_ITEM = re.compile(r",? and |, ")
_OPINION = re.compile(
    r"\b(should|ought|(dis)?agree|opinion|your (own )?(views?|position)|argue|persua\w+|convince|whether|to what extent"
    r"|how far|do you (think|believe|prefer|support)|for (or|and) against|worth|outweigh|more harm than|good or bad"
    r"|(which|what|who) (\w+ ){0,3}(is|was|are) (the )?(better|best|worse|more|most))\b"
    r"|(^|[.?] )(is|are|was|were|does|do) [^.?]*\?",
    re.IGNORECASE,
)
# These name a step of the argument and not a subject, so an essay can take them up in quite other words.
_STEPS = {
    "advantage benefit pro positive strength": r"good|be(tter|st)|help|eas[iy]|save|useful|cheap|allow|enjoy|safe|get",
    "disadvantage drawback con negative weakness risk danger problem harm": (
        r"bad|worse|harm|hurt|danger|difficult|hard|expensive|cannot|can't|waste|problem|however|lose|too \w+"
    ),
    "cause": r"because|reason|why|comes? from|since|due to|le(a?d|ads) to|result",
    "solution solve measure reduce prevent improve tackle": r"should|must|could|need to|ought|we can|one way|answer",
    "similarity similar": r"both|alike|same|also|like",
    "difference differ": r"but|while|whereas|unlike|however|than",
}
STEPS = {lemma: re.compile(rf"\b({cues})", re.I) for lemmas, cues in _STEPS.items() for lemma in lemmas.split()}


@dataclass(frozen=True)
class Part:
    clause: str
    paragraph: int
    topics: tuple[Word, ...]  # with spans in the clause
    is_item: bool = False  # of a list within the clause, such as "heat, flooding and wildlife"

    @property
    def name(self) -> str:
        """Its first run of topics, as typed."""
        end = self.topics[0].end
        for word in self.topics[1:3]:
            if self.clause[end : word.start] in (" ", "-"):
                end = word.end
        return self.clause[self.topics[0].start : end]


def is_topic(word: Word) -> bool:
    return word.lemma not in _NOT_TOPICS and word.form not in _NOT_TOPICS


def is_task(sentence: str) -> bool:
    return bool(_TASK.search(sentence))


def asks_for_opinion(question: str) -> bool:
    return bool(_OPINION.search(question))


@lru_cache(maxsize=16)  # a whole class writes on one question
def find_parts(question: str) -> tuple[Part, ...]:
    """Sentences that only set the scene count where the task names no subject, as in "Do you agree?"."""
    lines = enumerate(filter(str.strip, question.splitlines()), 1)
    sentences = [(line[start:end], number) for number, line in lines for start, end in find_sentences(line)]
    tasks = [part for text, number in sentences if is_task(text) for part in _parts(text, number)]
    if any(word.lemma not in STEPS for part in tasks for word in part.topics):
        return _distinct(tasks)
    scene = (Part(text.strip(" ."), number, _topics(text)) for text, number in sentences if not is_task(text))
    return _distinct([*[part for part in scene if part.topics][:1], *tasks])


def _parts(sentence: str, paragraph: int) -> Iterator[Part]:
    for piece in _NEXT_CLAUSE.split(sentence):
        clause = _LABEL.sub("", piece).strip(" .")
        topics = _topics(clause)
        items = _listed(clause, topics)
        steps = [(word,) for word in topics if word.lemma in STEPS and not any(word in item for item in items)]
        if rest := tuple(word for word in topics if not any(word in item for item in (*items, *steps))):
            yield Part(clause, paragraph, rest)
        yield from (Part(clause, paragraph, item, is_item=True) for item in items)
        yield from (Part(clause, paragraph, step, is_item=bool(rest or items)) for step in steps)


def _listed(clause: str, topics: tuple[Word, ...]) -> list[tuple[Word, ...]]:
    """The topics on each side of an "and", and of the commas that lead up to it."""
    if " and " not in clause:
        return []
    items: list[tuple[Word, ...]] = []
    for joint in _NEXT_ITEM.finditer(clause, 0, clause.rindex(" and ") + len(" and ")):
        before = [word for word in topics if word.end == joint.start()]
        gap = re.compile(r"(the |a |an |their |its |our |your |on |for |in |of )*").match(clause, joint.end())
        after = [word for word in topics if gap and word.start == gap.end()]
        after += [word for word in topics if after and clause[after[0].end : word.start] == " "]
        if before and after:
            items += [tuple(before)] * (not any(before[0] in item for item in items)) + [tuple(after)]
    return items


def _topics(clause: str) -> tuple[Word, ...]:
    return tuple(filter(is_topic, content_words(clause)))


def _distinct(parts: list[Part]) -> tuple[Part, ...]:
    return tuple({frozenset(word.lemma for word in part.topics): part for part in parts}.values())
