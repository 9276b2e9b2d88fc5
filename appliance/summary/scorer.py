"""The way in: prepare a lesson once, then score any number of summaries of it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from appliance.errors import PrecisError
from appliance.inference.pack import DEFAULT_PACK, Pack, Prediction, load_pack
from appliance.summary.assessment import (
    MAX_LESSON_WORDS,
    MAX_SUMMARY_CHARACTERS,
    Assessment,
    Filter,
    KeyPhrase,
    MissingPhrase,
    Role,
    Rules,
    SentenceNote,
    Status,
)
from appliance.summary.feedback.advice import Review, give_verdicts, write_feedback
from appliance.summary.feedback.explanation import explain_sentences, touched_paragraphs
from appliance.summary.feedback.phrasebook import say
from appliance.summary.keyphrases.candidates import Mention, find_mentions
from appliance.summary.keyphrases.matching import locate_phrases, mentioned
from appliance.summary.keyphrases.ranking import rank_candidates, spelling
from appliance.summary.lesson import Lesson, pack_vectors, read_sentences
from appliance.summary.scoring.comparison import Comparison, compare
from appliance.summary.scoring.features import scorer_inputs
from appliance.summary.scoring.filters import check_filters
from appliance.summary.scoring.language import reads_as_english
from appliance.summary.scoring.relevance import apply_relevance_check, most_content
from appliance.text.copying import copied_spans
from appliance.text.document import Document
from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.words import WORD, count_words

KEY_PHRASES = 10
DEFAULT_RULES = Rules()


class Scorer:
    def __init__(self, pack: Path | Pack | None = None) -> None:
        self.pack = pack if isinstance(pack, Pack) else load_pack(Path(pack or DEFAULT_PACK))
        self.pack_id = self.pack.id

    def prepare(self, document: Document, key_phrases: int = KEY_PHRASES) -> Lesson:
        """Run the network over the whole lesson, and pick its key phrases."""
        _check_lesson(document)
        placed = []
        mentions: list[Mention] = []
        for sentence in read_sentences(document, self.pack.encoder):
            placed.append((sentence.paragraph, sentence.encoded.vector))
            mentions += find_mentions(sentence, self.pack)
        best = rank_candidates(mentions, np.array([vector for _, vector in placed]), self.pack.encoder, key_phrases)
        return Lesson(document, locate_phrases(document, map(spelling, best)), pack_vectors(placed))

    def score(
        self, lesson: Lesson, text: str, rules: Rules = DEFAULT_RULES, *, filters: bool = True, offset: float = 0.0
    ) -> Assessment:
        """Any text gets an assessment. Without `filters`, one that fails them is scored all the same.

        `offset` is added to Content: see `calibration.fit_offset`.
        """
        if len(text) > MAX_SUMMARY_CHARACTERS or not WORD.search(text):
            return _unread(lesson, text, rules)
        summary = Passage.of(text)
        comparison = compare(lesson, summary, self.pack.encoder)
        notes = explain_sentences(comparison)
        prediction = apply_relevance_check(self._without_strays(comparison, notes))
        content = min(prediction.content + offset, most_content(comparison, notes))
        prediction = prediction._replace(content=round(content, 3))
        covered = mentioned(lesson.key_phrases, comparison.read.words)
        review = Review(
            comparison=comparison,
            prediction=prediction,
            rules=rules,
            word_count=count_words(text),
            notes=notes,
            touched=touched_paragraphs(comparison, notes),
            copied=copied_spans(summary.words, comparison.copied_lengths),
            covered=[key for key in lesson.key_phrases if key in covered],
            missing=_missing(key for key in lesson.key_phrases if key not in covered),
        )
        rejections = check_filters(comparison, review.word_count, prediction.on_topic, rules)
        failed = tuple(rejection.filter for rejection in rejections)
        scored = not (filters and rejections)
        passed = Status.PASSED if prediction.content >= rules.pass_mark else Status.REVISE
        return Assessment(
            status=passed if scored else Status.REJECTED,
            rejected=failed,
            content=prediction.content if scored else None,
            wording=prediction.wording if scored else None,
            similarity=round(comparison.similarity, 4),
            containment=round(comparison.containment, 4),
            js_divergence=round(lesson.distribution.divergence(summary.words), 4),
            word_count=review.word_count,
            copied=tuple(review.copied),
            missing=tuple(review.missing),
            verdicts=give_verdicts(review, failed, scored=scored),
            feedback=write_feedback(review) if scored else tuple(rejection.advice for rejection in rejections),
            offset=offset,
            sentences=notes,
            untouched=tuple(number for number in lesson.full_paragraphs if number not in review.touched),
        )

    def _without_strays(self, comparison: Comparison, notes: Sequence[SentenceNote]) -> Prediction:
        """Padding and notes to the marker would earn their length. The relevance check still sees them."""
        whole = self._predict(comparison)
        kept = [comparison.summary.text[note.start : note.end] for note in notes if note.role is not Role.STRAY]
        if len(kept) == len(notes):
            return whole
        if not kept:
            return whole._replace(on_topic=0.0)
        rest = self._predict(compare(comparison.lesson, Passage.of(" ".join(kept)), self.pack.encoder, comparison))
        return whole._replace(content=min(whole.content, rest.content), wording=min(whole.wording, rest.wording))

    def _predict(self, comparison: Comparison) -> Prediction:
        inputs = scorer_inputs(comparison)
        prediction = self.pack.predict(inputs.states, inputs.token_features, inputs.features)
        if self.pack.longformer:
            content, wording = self.pack.longformer.score(comparison.summary.text, comparison.lesson.document.text)
            return prediction._replace(content=content, wording=wording)
        return prediction


def _check_lesson(document: Document) -> None:
    if not any(map(WORD.search, document.paragraphs)):
        raise PrecisError(f"{document.name} has no paragraphs to summarise. Choose a file with the lesson's text.")
    if (words := count_words(document.text)) > MAX_LESSON_WORDS:
        raise PrecisError(
            f"{document.name} has {words:,} words, and a lesson can have {MAX_LESSON_WORDS:,}. Split it into sections."
        )
    if not reads_as_english(find_words(document.text)):
        raise PrecisError(f"{document.name} does not read as English, the only language that Précis can score.")


def _missing(phrases: Iterable[KeyPhrase]) -> tuple[MissingPhrase, ...]:
    return tuple(MissingPhrase(key.phrase, key.paragraphs[0]) for key in phrases if key.paragraphs)


def _unread(lesson: Lesson, text: str, rules: Rules) -> Assessment:
    """For a text with no word, or one past the limit: nothing is measured, so nothing is cut."""
    reason = "rejected.huge" if WORD.search(text) else "rejected.empty"
    return Assessment(
        status=Status.REJECTED,
        rejected=(Filter.LENGTH,),
        content=None,
        wording=None,
        similarity=0.0,
        containment=0.0,
        js_divergence=1.0,
        word_count=count_words(text),
        copied=(),
        missing=_missing(lesson.key_phrases),
        verdicts=(),
        feedback=(say(reason, count=len(text), least=rules.least_words, most=rules.most_words),),
    )
