"""Which of a question's ideas an answer says, misses or contradicts. The judge decides, so it needs no marks."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from math import exp, log
from statistics import fmean

from appliance.inference.judge import Finding, default_judge, join_sentences
from appliance.levels.choices import Choices, bare
from appliance.levels.findings import CheckedIdea, IdeaState
from appliance.levels.marks import MAX_MARKS, MAX_READ
from appliance.levels.question import Idea, Question, is_name
from appliance.levels.spelling import AnswerSpeller
from appliance.text.lemmas import find_words
from appliance.text.sentences import find_sentences
from appliance.text.terminal import printable

# Chosen on development questions, on SemEval's training answers, and on ASAP answers that no figure is measured on.
SAID = CONTRADICTED = 0.6
UNMOVED, LEANING_SHARE, MOST_RAISED = -2.5, 0.5, 1.5  # in log odds: see `_bars`
_PLAIN_WORD = re.compile(r"\b[A-Za-z][a-z]+\b")  # so never a formula such as CaCO3 or mRNA


class IdeaChecker:
    """Remembers what it found in each text, so that retraining judges only what is new."""

    def __init__(self, question: Question) -> None:
        self._ideas, self._judge, self._choices = question.ideas, default_judge(), Choices.of(question)
        self._speller = AnswerSpeller.learn(question.wording)
        self.check = lru_cache(MAX_MARKS)(self._check)

    def wrong_sentence(self, text: str, idea: Idea) -> str:
        """Of an answer that contradicts the idea, the sentence that does so most."""
        if (chosen := self._choices.named(text)) is not None:
            return self._choices.options[chosen]
        if len(sentences := _sentences(text)) < 2:
            return "".join(sentences)
        pairs = [(example, [self._mend(sentence)]) for sentence in sentences for example in idea.examples]
        chances = [finding.contradicts for finding in self._judge.weigh(pairs, self._choices.stem)]
        return sentences[chances.index(max(chances)) // len(idea.examples)]

    def _check(self, text: str) -> tuple[CheckedIdea, ...]:
        if (chosen := self._choices.named(text)) is not None:
            return self._check_choice(chosen)
        if not (sentences := _sentences(text)):
            return tuple(CheckedIdea(idea.name, IdeaState.MISSING) for idea in self._ideas)
        mended = [*map(self._mend, sentences)]
        found = zip(self._ideas, self._weigh([*join_sentences(mended)]), self._bars, strict=True)
        return tuple(_decide(idea, " ".join(mended), findings, bars) for idea, findings, bars in found)

    @cached_property
    def _bars(self) -> list[list[float]]:
        """The log odds that each example must reach.

        The judge leans towards any idea that is close to one which is said. So each other idea is put to it as an
        answer, and the more they make it lean, the higher the bar.
        """
        probes = [self._weigh([idea.examples[0]]) for idea in self._ideas]

        def bar(place: int, example: int) -> float:
            leanings = [_log_odds(probe[place][example].says) for at, probe in enumerate(probes) if at != place]
            raised = LEANING_SHARE * (fmean(leanings or [UNMOVED]) - UNMOVED)
            return _log_odds(SAID) + min(max(raised, 0), MOST_RAISED)

        return [[bar(place, at) for at in range(len(idea.examples))] for place, idea in enumerate(self._ideas)]

    def _weigh(self, passages: Sequence[str]) -> list[list[Finding]]:
        """For each example of each idea."""
        pairs = [(example, passages) for idea in self._ideas for example in idea.examples]
        findings = iter(self._judge.weigh(pairs, self._choices.stem))
        return [[next(findings) for _ in idea.examples] for idea in self._ideas]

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


def _decide(idea: Idea, text: str, findings: Sequence[Finding], bars: Sequence[float]) -> CheckedIdea:
    """From a finding and a bar for each example."""
    if bare(text) in map(bare, idea.examples):
        return _said(idea)
    says = max(map(partial(_chance, text), idea.examples, findings, bars))
    contradicts = max(one.contradicts for one in findings)
    if contradicts >= max(CONTRADICTED, *(one.says for one in findings)):
        state = IdeaState.CONTRADICTED
    else:
        state = IdeaState.SAID if says >= 0.5 else IdeaState.MISSING
    return CheckedIdea(idea.name, state, round(says, 3), round(contradicts, 3))


def _chance(text: str, example: str, finding: Finding, bar: float) -> float:
    """A half at the bar. A bare name is no statement, so of one that is there the judge tells only if it is denied."""
    if is_name(example) and _lemmas(example) <= _lemmas(text):
        return finding.says / (finding.says + finding.contradicts)
    return 1 / (1 + exp(bar - _log_odds(finding.says)))


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def _lemmas(text: str) -> set[str]:
    return {word.lemma for word in find_words(text)} - {"a", "an", "the"}


def _said(idea: Idea) -> CheckedIdea:
    return CheckedIdea(idea.name, IdeaState.SAID, 1.0)


def _sentences(text: str) -> list[str]:
    text = printable(text[:MAX_READ])
    return [" ".join(text[start:end].split()) for start, end in find_sentences(text)]
