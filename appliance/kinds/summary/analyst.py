"""The summary scorer, fitted to the worker."""

from collections.abc import Sequence

from msgspec import convert, to_builtins

from appliance.classroom.analyst import Preparation
from appliance.classroom.records import Analysis, Attempt, Outcome, Reason, Version
from appliance.classroom.work.attempts import history
from appliance.kinds.scorers import shared_scorer
from appliance.kinds.summary.calibration import agreement
from appliance.kinds.summary.queries import accepted_in
from appliance.kinds.summary.settings import Prepared, SummarySettings, assessment_of
from appliance.kinds.summary.typed_back import reject_typed_back
from appliance.store.database import Store
from appliance.store.home import installed_pack
from appliance.summary.assessment import Assessment, Filter
from appliance.summary.keyphrases.matching import locate_phrase
from appliance.summary.lesson import Lesson
from appliance.text.document import Document

_LESSONS_KEPT = 16


class SummaryAnalyst:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._offsets: dict[int, tuple[int, float]] = {}  # by lesson, with the latest mark at the time
        self._scorer = scorer = shared_scorer(installed_pack(store.home))
        self._lessons: dict[int, Lesson] = {}
        self.pack_id = f"{scorer.pack_id}+{scorer.judge_id}"  # a change to either has lessons read again

    def prepare(self, document: Document) -> Preparation:
        lesson = self._scorer.prepare(document)
        return Preparation(to_builtins(Prepared(lesson.key_phrases, lesson.ideas)), lesson.vectors)

    def analyse(self, version: Version, preparation: Preparation, attempt: Attempt) -> tuple[Analysis, Reason | None]:
        attempts, filters = history(self._store, attempt.student_id, attempt.lesson_id), not attempt.mark.released
        earlier = attempts[: attempt.number - 1]
        result = self._scorer.score(
            self._kept_lesson(version, preparation),
            attempt.text,
            SummarySettings.of(version).rules,
            filters=filters,
            offset=self._offset(attempt),
            earlier=_last_advised(earlier),
            accepted=accepted_in(attempts),
        )
        if filters and earlier and attempt.box_score is None:  # one that has a score keeps it when scored again
            tries = self._store.value("SELECT tries FROM lessons WHERE id = ?", attempt.lesson_id)
            result = reject_typed_back(result, attempt.text, earlier, tries)
        analysis = Analysis(self.pack_id, Outcome(result.status.value), result.content, result)
        was_flagged = (before := assessment_of(attempt)) and Filter.OFFENSIVE in before.rejected
        offensive = Filter.OFFENSIVE in result.rejected and filters and not was_flagged
        return analysis, Reason.LANGUAGE if offensive else None

    def read_ahead(self, version: Version, preparation: Preparation, draft: str) -> None:
        self._scorer.score(self._kept_lesson(version, preparation), draft, filters=False)

    def _kept_lesson(self, version: Version, preparation: Preparation) -> Lesson:
        lesson = self._lessons.pop(version.id, None) or self._lesson(version, preparation)
        self._lessons = dict([*self._lessons.items(), (version.id, lesson)][-_LESSONS_KEPT:])
        return lesson

    def _lesson(self, version: Version, preparation: Preparation) -> Lesson:
        settings, prepared = SummarySettings.of(version), convert(preparation.detail, Prepared)
        found = {key.phrase: key for key in prepared.key_phrases}
        wanted = found if settings.key_phrases is None else settings.key_phrases
        located = (found.get(phrase) or locate_phrase(version.document, phrase) for phrase in wanted)
        lesson = Lesson(
            version.document, (key for key in located if key.paragraphs), preparation.vectors, prepared.ideas
        )
        return self._scorer.with_ideas(lesson, settings.ideas) if settings.ideas else lesson

    def _offset(self, attempt: Attempt) -> float:
        """An attempt that the same models score again keeps its own, so that a teacher's ruling cannot cost it."""
        if (before := attempt.analysis) and before.pack == self.pack_id and before.score is not None:
            return float(before.detail.offset)
        lesson_id = attempt.lesson_id
        latest = self._store.value("SELECT coalesce(max(id), 0) FROM marks")
        if lesson_id not in self._offsets or self._offsets[lesson_id][0] != latest:
            self._offsets[lesson_id] = latest, agreement(self._store, lesson_id).offset
        return self._offsets[lesson_id][1]


def _last_advised(attempts: Sequence[Attempt]) -> Assessment | None:
    """A rejected attempt gets no advice, and so does not make the advice before it new again."""
    return next((assessment_of(one) for one in reversed(attempts) if one.box_score is not None), None)
