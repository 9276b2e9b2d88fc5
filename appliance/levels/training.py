"""Learning a question's levels from marked answers, in seconds, on a frozen encoder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from statistics import median_low

import numpy as np

from appliance.inference.session import Array
from appliance.levels.agreement import Agreement
from appliance.levels.design import Design, cross_validate
from appliance.levels.features import MEANING_SHARES, Reader
from appliance.levels.findings import CheckedIdea, Flaw, Verdict
from appliance.levels.ideas import check_ideas
from appliance.levels.marks import Marked, check_learnable
from appliance.levels.model import LevelModel
from appliance.levels.question import Question
from appliance.levels.rule import Rule
from appliance.levels.scale import Scale
from appliance.levels.screening import find_flaw
from appliance.levels.spelling import AnswerSpeller
from appliance.levels.substitution import Substitutes

IDEAS_CORRELATION = 0.15
LEAST_FLAWED = 5  # marks, before the teacher's view of a flaw replaces the lowest level
LEAST_GAIN = 0.005  # of the squared error; substitution triples the cost of reading, so it must earn its place
_BETWEEN_PAUSES = 16  # answers


@dataclass(frozen=True)
class Training:
    model: LevelModel
    scores: Array  # each answer's, cross-validated
    learnt: Agreement  # of the weights, cross-validated
    rule: Agreement | None  # of the question's rule; None if it has no ideas
    qwk_plain: float
    qwk_substituted: float | None  # None if no answer has a term to substitute

    @property
    def about_rule(self) -> str:
        if self.rule is None:
            return ""
        leader = "The question's rule gives" if self.model.follows_rule else "What was learnt gives"
        return f"{leader} the levels: QWK {self.rule.qwk:.2f} by the rule, and {self.learnt.qwk:.2f} as learnt."

    @property
    def about_ontology(self) -> str:
        """For a teacher, without the figures."""
        if self.substitutes:
            return "The ontology is used, because it improves the box's marking."
        return "The ontology is not used, because it does not clearly improve the box's marking."

    @property
    def about_substitution(self) -> str:
        if self.qwk_substituted is None:
            return "The ontology is not used: no marked answer has a term of it that the encoder lacks."
        verdict = "is used" if self.substitutes else "is not used, as it does not clearly help"
        return f"The ontology {verdict}: QWK {self.qwk_substituted:.3f} with it, {self.qwk_plain:.3f} without."

    @property
    def substitutes(self) -> bool:
        return bool(self.model.substitutes.relatives)


def train(
    marked: Sequence[Marked],
    reader: Reader,
    question: Question = Question(),  # noqa: B008
    substitutes: Substitutes = Substitutes(),  # noqa: B008
    *,
    meaning_shares: Sequence[float] = MEANING_SHARES,
    pause: Callable[[], object] = lambda: None,
) -> Training:
    """Substitution is used only if it cross-validates better. `pause` is called between short steps."""
    check_learnable(marked)
    marks, folds = np.array([answer.level for answer in marked]), _folds(marked)
    targets = (marks - marks.min()).astype(float)
    speller = AnswerSpeller.learn(question.wording, (answer.text for answer in marked))
    texts, flaws = zip(*_read_all(marked, speller, question, reader, pause), strict=True)
    found = check_all(marked, question, pause)
    rule, counts = Rule.of(question, np.unique(marks).tolist()), [sum(idea.says for idea in one) for one in found]
    ceilings = _ceilings(marked, flaws, min([int(marks.min()), *question.scale]))
    highest = np.array([ceilings[flaw] if flaw else max([marks.max(), *question.scale]) for flaw in flaws])
    # More ideas are taken to be better before any mark says so. The regression learns the rest.
    idea_weight = float(IDEAS_CORRELATION * marks.std() / max(np.std(counts), 0.5))
    expected = idea_weight * np.array(counts)

    def agreement(verdicts: Iterable[Verdict]) -> Agreement:
        return Agreement.between(marks, np.minimum([verdict.level for verdict in verdicts], highest))

    def attempt(chosen: Substitutes) -> tuple[LevelModel, Array]:
        answers = []
        for text, ideas in zip(texts, found, strict=True):
            pause()
            answers.append(reader.read(text, chosen, ideas))
        design = Design(answers, meaning_shares)
        scores, wording_scores = cross_validate(design, answers, targets - expected, folds, pause)
        scale = Scale.fit(scores := scores + expected, marks)
        pause()
        return LevelModel(
            question=question,
            speller=speller,
            substitutes=chosen,
            weights=design.fit(np.arange(len(marks)), targets - expected),
            idea_weight=idea_weight,
            follows_rule=False,
            scale=scale,
            wording_scale=Scale.fit(wording_scores, marks),
            ceilings=ceilings,
            signature=reader.signature(),
            agreement=agreement(map(rule.limit, (Verdict(level, 1.0) for level in scale.level(scores)), found)),
            encoder_files={},
        ), scores

    model, scores = attempt(Substitutes())
    qwk_plain, qwk_substituted = model.agreement.qwk, None
    if any(substitutes.versions(text) != [text] for text in texts):
        other, other_scores = attempt(substitutes)
        qwk_substituted = other.agreement.qwk
        closer = np.mean((other_scores - targets) ** 2) < (1 - LEAST_GAIN) * np.mean((scores - targets) ** 2)
        if closer and qwk_substituted >= qwk_plain:
            model, scores = other, other_scores
    learnt, by_rule = model.agreement, agreement(map(rule.verdict, found)) if question.ideas else None
    if by_rule and not learnt.beats(by_rule):
        model = replace(model, follows_rule=True, agreement=by_rule)
    return Training(model, scores, learnt, by_rule, qwk_plain, qwk_substituted)


def check_all(
    marked: Sequence[Marked], question: Question, pause: Callable[[], object]
) -> list[tuple[CheckedIdea, ...]]:
    found = []
    for answer in marked:
        pause()
        found.append(check_ideas(answer.text, question))
    return found


def _read_all(
    marked: Sequence[Marked], speller: AnswerSpeller, question: Question, reader: Reader, pause: Callable[[], object]
) -> Iterator[tuple[str, Flaw | None]]:
    """Each answer mended, with its flaw. Its features are left with the reader."""

    def read(answer: Marked) -> tuple[str, Flaw | None]:
        reader.read(text := speller.mend(answer.text), Substitutes())
        return text, find_flaw(text, question, speller)

    with ThreadPoolExecutor(2) as threads:  # one runs Python while the other runs the encoder
        for start in range(0, len(marked), _BETWEEN_PAUSES):
            pause()
            yield from threads.map(read, marked[start : start + _BETWEEN_PAUSES])


def _folds(marked: Sequence[Marked]) -> Array:
    """Writers are dealt out in order of level, so that every fold has the same mix."""
    count = 10 if len(marked) <= 500 else 5
    writers = dict.fromkeys(one.writer or one.text for one in sorted(marked, key=lambda one: (one.level, one.text)))
    fold_of = {writer: place % count for place, writer in enumerate(writers)}
    return np.array([fold_of[answer.writer or answer.text] for answer in marked])


def _ceilings(marked: Sequence[Marked], flaws: Sequence[Flaw | None], lowest: int) -> dict[Flaw, int]:
    """The lowest level, unless the teacher's marks say otherwise, as for a question that asks for a list."""
    given = {kind: [one.level for one, flaw in zip(marked, flaws, strict=True) if flaw is kind] for kind in Flaw}
    usual = {flaw: median_low(levels) if len(levels) >= LEAST_FLAWED else lowest for flaw, levels in given.items()}
    return {flaw: lowest if level == lowest else max(given[flaw]) for flaw, level in usual.items()}
