"""Which of a question's ideas an answer says, misses or contradicts. The judge decides, so it needs no marks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import exp, log
from statistics import fmean

from appliance.inference.judge import Finding, default_judge
from appliance.inference.judge_inputs import Pair
from appliance.levels.choices import Choices, bare
from appliance.levels.findings import CheckedIdea, IdeaState
from appliance.levels.marks import MAX_MARKS, MAX_READ
from appliance.levels.question import Idea, Question, is_name
from appliance.levels.spelling import AnswerSpeller
from appliance.text.lemmas import find_words
from appliance.text.sentences import find_sentences, split_long
from appliance.text.terminal import printable

# Chosen on development questions, on SemEval's training answers, and on ASAP answers that no figure is measured on.
CONTRADICTED = 0.5
LOWEST_BAR, LONE_BAR, HIGHEST_BAR, LEAD = 0.0, 0.6, 2.3, 2.7  # in log odds: see `_bars`
MOST_PROBES = 8
PASSAGE_WORDS = 80  # of an answer, that the judge reads at once
_PLAIN_WORD = re.compile(r"\b[A-Za-z][a-z]+\b")  # so never a formula such as CaCO3 or mRNA


class IdeaChecker:
    """Remembers what it found in each text, so that retraining judges only what is new."""

    def __init__(self, question: Question) -> None:
        self._ideas, self._judge, self._choices = question.ideas, default_judge("ideas"), Choices.of(question)
        self._speller = AnswerSpeller.learn(question.wording)
        self.check = lru_cache(MAX_MARKS)(self._check)

    def wrong_sentence(self, text: str, idea: Idea) -> str:
        """Of an answer that contradicts the idea, the sentence that does so most."""
        if (chosen := self._choices.named(text)) is not None:
            return self._choices.options[chosen]
        if len(sentences := _sentences(text)) < 2:
            return "".join(sentences)
        pairs = (self._pair(example, self._mend(sentence)) for sentence in sentences for example in idea.examples)
        chances = [finding.contradicts for finding in self._judge.weigh(pairs)]
        return sentences[chances.index(max(chances)) // len(idea.examples)]

    def _check(self, text: str) -> tuple[CheckedIdea, ...]:
        if (chosen := self._choices.named(text)) is not None:
            return self._check_choice(chosen)
        if not (sentences := _sentences(text)):
            return tuple(CheckedIdea(idea.name, IdeaState.MISSING) for idea in self._ideas)
        passages = list(_passages(map(self._mend, sentences)))
        return tuple(map(_decide, self._ideas, self._weigh(passages), self._bars))

    @cached_property
    def _bars(self) -> list[float]:
        """The log odds that each idea must reach.

        The judge leans towards an idea that is vague, or close to the question or to an idea which is said. So the
        other ideas are put to it as answers, and a real answer must lead them.
        """
        if len(self._ideas) == 1:
            return [LONE_BAR]
        probes = [self._weigh([idea.examples[0]]) for idea in self._ideas[:MOST_PROBES]]

        def bar(place: int) -> float:
            others = (probe[place] for at, probe in enumerate(probes) if at != place)
            leaning = fmean(_log_odds(max(one.says for one in found.values())) for found in others)
            return min(max(leaning + LEAD, LOWEST_BAR), HIGHEST_BAR)

        return [bar(place) for place in range(len(self._ideas))]

    def _weigh(self, passages: Sequence[str]) -> list[dict[Pair, Finding]]:
        """For each idea, each of its examples against each passage."""
        pairs = [[self._pair(example, one) for example in idea.examples for one in passages] for idea in self._ideas]
        findings = iter(self._judge.weigh(pair for some in pairs for pair in some))
        return [{pair: next(findings) for pair in some} for some in pairs]

    def _pair(self, example: str, text: str) -> Pair:
        return Pair(example, (text,), self._choices.stem)

    def _check_choice(self, chosen: int) -> tuple[CheckedIdea, ...]:
        keys = [self._choices.named(idea.examples[0]) for idea in self._ideas]
        state = IdeaState.MISSING if chosen in keys else IdeaState.CONTRADICTED
        return tuple(
            _said(idea) if key == chosen else CheckedIdea(idea.name, IdeaState.MISSING if key is None else state)
            for idea, key in zip(self._ideas, keys, strict=True)
        )

    def _mend(self, sentence: str) -> str:
        def mended(word: re.Match[str]) -> str:
            return word[0] if (form := self._speller.mend(word[0])) == word[0].lower() else form

        return _PLAIN_WORD.sub(mended, sentence)


def idea_checker(question: Question) -> IdeaChecker:
    """Shared by feedback, training and marking, and kept when only the levels change."""
    return _shared_checker(Question(question.text, ideas=question.ideas))


def check_ideas(text: str, question: Question) -> tuple[CheckedIdea, ...]:
    """The judge is loaded only for a question that has ideas."""
    return idea_checker(question).check(text) if question.ideas else ()


_shared_checker = lru_cache(maxsize=16)(IdeaChecker)


def _decide(idea: Idea, found: dict[Pair, Finding], bar: float) -> CheckedIdea:
    if any(bare(*pair.sentences) == bare(pair.statement) for pair in found):
        return _said(idea)
    says = max(_chance(pair, finding, bar) for pair, finding in found.items())
    contradicts = max(one.contradicts for one in found.values())
    if contradicts >= max(CONTRADICTED, *(one.says for one in found.values())):
        state = IdeaState.CONTRADICTED
    else:
        state = IdeaState.SAID if says >= 0.5 else IdeaState.MISSING
    return CheckedIdea(idea.name, state, round(says, 3), round(contradicts, 3))


def _chance(pair: Pair, finding: Finding, bar: float) -> float:
    """A half at the bar. A bare name is no statement, so of one that is there the judge tells only if it is denied."""
    if is_name(pair.statement) and _lemmas(pair.statement) <= _lemmas(*pair.sentences):
        return finding.says / (finding.says + finding.contradicts)
    return 1 / (1 + exp(bar - _log_odds(finding.says)))


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def _passages(sentences: Iterable[str]) -> Iterator[str]:
    passage: list[str] = []
    for words in map(str.split, sentences):
        if passage and len(passage) + len(words) > PASSAGE_WORDS:
            yield " ".join(passage)
            passage = []
        passage += words
    yield " ".join(passage)


def _lemmas(text: str) -> set[str]:
    return {word.lemma for word in find_words(text)} - {"a", "an", "the"}


def _said(idea: Idea) -> CheckedIdea:
    return CheckedIdea(idea.name, IdeaState.SAID, 1.0)


def _sentences(text: str) -> list[str]:
    text = printable(text[:MAX_READ])
    spans = (span for sentence in find_sentences(text) for span in split_long(text, sentence, PASSAGE_WORDS))
    return [" ".join(text[start:end].split()) for start, end in spans]
