"""The way in: prepare a lesson once, then score any number of summaries of it."""

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from appliance.errors import PrecisError
from appliance.inference.judge import Judges, judge_id_of, judges_of
from appliance.inference.pack import DEFAULT_PACK, Pack, Prediction, default_pack, load_pack
from appliance.summary.assessment import (
    MAX_LESSON_WORDS,
    MAX_SUMMARY_CHARACTERS,
    Assessment,
    CheckedIdea,
    Filter,
    MissingPhrase,
    Role,
    Rules,
    Status,
)
from appliance.summary.feedback.advice import write_feedback
from appliance.summary.feedback.explanation import explain_sentences, touched_paragraphs
from appliance.summary.feedback.phrasebook import say
from appliance.summary.feedback.review import Review
from appliance.summary.ideas.judgement import judge_summary
from appliance.summary.ideas.proposing import place_ideas, propose_ideas
from appliance.summary.ideas.typed import checked_ideas
from appliance.summary.keyphrases.candidates import Mention, find_mentions
from appliance.summary.keyphrases.matching import locate_phrases, mentioned
from appliance.summary.keyphrases.ranking import rank_candidates, spelling
from appliance.summary.lesson import Lesson, LessonSentence, pack_vectors, read_sentences
from appliance.summary.scoring.comparison import Comparison, compare
from appliance.summary.scoring.features import scorer_inputs
from appliance.summary.scoring.filters import check_filters
from appliance.summary.scoring.language import reads_as_english
from appliance.summary.scoring.relevance import TRUSTED, apply_relevance_check, most_content
from appliance.text.copying import copied_spans
from appliance.text.document import Document
from appliance.text.lemmas import Word, find_words
from appliance.text.passage import Passage
from appliance.text.words import WORD, count_words

KEY_PHRASES = 10
DEFAULT_RULES = Rules()


class Scorer:
    """With `scores_only`, it does just the published job: filters, Content, Wording and key phrases, with no judge.

    With `lazy`, the judge is not opened until a summary needs it, which saves its memory where only lessons are read.
    """

    def __init__(self, pack: Path | Pack | None = None, *, scores_only: bool = False, lazy: bool = False) -> None:
        folder = None if pack is None or isinstance(pack, Pack) else Path(pack)
        self.pack = pack if isinstance(pack, Pack) else load_pack(folder) if folder else default_pack()
        self.pack_id, self._folder, self._scores_only = self.pack.id, folder or DEFAULT_PACK, scores_only
        self.judge: Judges | None = None
        if not lazy:
            self.open_judge()

    def open_judge(self) -> Judges | None:
        if not self.judge and not self._scores_only:
            self.judge = judges_of(self._folder)
        return self.judge

    @cached_property
    def judge_id(self) -> str:
        return judge_id_of(self._folder)

    def prepare(self, document: Document, key_phrases: int = KEY_PHRASES, ideas: Sequence[str] = ()) -> Lesson:
        """Read the whole lesson, and pick its key phrases and, unless a teacher's are given, its main ideas."""
        _check_lesson(document)
        mentions: list[Mention] = []

        def noted(sentence: LessonSentence) -> LessonSentence:
            mentions.extend(find_mentions(sentence, self.pack))
            return sentence

        lesson = Lesson(document, (), pack_vectors(map(noted, read_sentences(document, self.pack.encoder))), ())
        best = rank_candidates(mentions, lesson.sentence_vectors, self.pack.encoder, key_phrases)
        lesson.key_phrases = tuple(locate_phrases(document, map(spelling, best)))
        if ideas:
            return self.with_ideas(lesson, ideas)
        if not self._scores_only:
            lesson.ideas = propose_ideas(lesson, self.pack.encoder)
        return lesson

    def with_ideas(self, lesson: Lesson, ideas: Sequence[str]) -> Lesson:
        """The lesson with a teacher's main ideas, in any words, in place of its own."""
        theirs = copy(lesson)
        theirs.ideas, theirs.has_teachers_ideas = place_ideas(lesson, checked_ideas(ideas), self.pack.encoder), True
        return theirs

    def score(
        self,
        lesson: Lesson,
        text: str,
        rules: Rules = DEFAULT_RULES,
        *,
        filters: bool = True,
        offset: float = 0.0,
        earlier: Assessment | None = None,
        accepted: Collection[str] = (),
    ) -> Assessment:
        """Any text gets an assessment. Without `filters`, one that fails them is scored all the same.

        `offset` is added to Content: see `calibration.fit_offset`. `earlier` is the student's last try. `accepted`
        has sentences, as typed, that a teacher has ruled right.
        """
        if len(text) > MAX_SUMMARY_CHARACTERS or not (summary := Passage.of(text)).sentences:
            return _unread(lesson, text, rules)
        comparison = compare(lesson, summary, self.pack.encoder)
        notes = explain_sentences(comparison)
        strays = {index for index, note in enumerate(notes) if note.role is Role.STRAY}
        judge = self.open_judge()
        judgement = judge and judge_summary(comparison, self.pack.encoder, judge, rules.most_words, accepted)
        whole = self._predict(comparison)
        # A story that is retold in other words can look off topic.
        if lesson.is_story and judgement and judgement.has_half_the_ideas and not strays:
            whole = whole._replace(on_topic=max(whole.on_topic, TRUSTED))
        # Padding and notes to the marker would earn their length. The relevance check still sees them.
        prediction = apply_relevance_check(self._without(strays, comparison, whole))
        content = round(min(prediction.content + offset, most_content(comparison, notes)), 3)
        rejections = check_filters(comparison, prediction.on_topic, rules)
        scored = not (filters and rejections)
        touched = touched_paragraphs(comparison, notes)
        scores = Assessment(
            status=_status(scored, content >= rules.pass_mark),
            rejected=tuple(rejection.filter for rejection in rejections),
            content=content if scored else None,
            wording=prediction.wording if scored else None,
            similarity=round(comparison.similarity, 4),
            containment=round(comparison.containment, 4),
            js_divergence=round(lesson.distribution.divergence(summary.words), 4),
            word_count=comparison.word_count,
            copied=copied_spans(summary.words, comparison.copied_lengths),
            missing=_missing(lesson, comparison.read.words),
            verdicts=(),
            feedback=() if scored else tuple(rejection.advice for rejection in rejections),
            offset=offset,
            sentences=notes,
            untouched=tuple(number for number in lesson.full_paragraphs if number not in touched),
        )
        if not judgement:
            return scores
        earned = content
        if trivial := judgement.trivial_sentences - strays:
            earned = min(content, self._without(trivial | strays, comparison, whole).content + offset)
        return _reviewed(scores, Review(comparison, prediction, earned, judgement, notes, rules), earlier)

    def _without(self, left_out: set[int], comparison: Comparison, whole: Prediction) -> Prediction:
        """The scores that it keeps without those sentences."""
        if not left_out:
            return whole
        kept = [text for index, text in enumerate(comparison.read.sentence_texts) if index not in left_out]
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
    if not any(Passage.of(text).sentences for text in document.prose.values()):
        raise PrecisError(f"{document.name} has no paragraphs to summarise. Choose a file with the lesson's text.")
    if (words := count_words(document.text)) > MAX_LESSON_WORDS:
        raise PrecisError(
            f"{document.name} has {words:,} words, and a lesson can have {MAX_LESSON_WORDS:,}. Split it into sections."
        )
    if not reads_as_english(find_words(document.text)):
        raise PrecisError(f"{document.name} does not read as English, the only language that Précis can score.")


def _reviewed(scores: Assessment, review: Review, earlier: Assessment | None) -> Assessment:
    """The published scores, with what the judge adds. A rejected summary is asked to check nothing."""
    judgement, scored = review.judgement, scores.status is not Status.REJECTED
    meant = [word for sentence in judgement.meant_sentences for word in find_words(sentence)]
    judged = replace(
        scores,
        ideas=judgement.ideas,
        missing=_missing(review.comparison.lesson, [*review.comparison.read.words, *meant]),
        verdicts=review.verdicts(scores.rejected, scored=scored),
    )
    if not scored:
        return judged
    feedback, advice = write_feedback(review, earlier.advice if earlier else ())
    return replace(
        judged,
        status=_status(scored, review.passes),
        disagreements=judgement.disagreements,
        percent=review.percent,
        highest_pass_mark=review.highest_pass_mark,
        percent_as_pass=review.percent_as_pass,
        feedback=feedback,
        advice=advice,
    )


def _status(scored: bool, passes: bool) -> Status:
    return Status.REJECTED if not scored else Status.PASSED if passes else Status.REVISE


def _missing(lesson: Lesson, words: Sequence[Word]) -> tuple[MissingPhrase, ...]:
    covered = mentioned(lesson.key_phrases, words)
    lacking = (key for key in lesson.key_phrases if key not in covered and key.paragraphs)
    return tuple(MissingPhrase(key.phrase, key.paragraphs[0]) for key in lacking)


def _unread(lesson: Lesson, text: str, rules: Rules) -> Assessment:
    """For a text with no word, or one past the limit: nothing is measured, so nothing is cut."""
    reason = "rejected.huge" if len(text) > MAX_SUMMARY_CHARACTERS and WORD.search(text) else "rejected.empty"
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
        missing=_missing(lesson, ()),
        ideas=tuple(CheckedIdea(one.idea, one.paragraph, said=False) for one in lesson.ideas),
        verdicts=(),
        feedback=(say(reason, count=len(text), least=rules.least_words, most=rules.most_words),),
    )
