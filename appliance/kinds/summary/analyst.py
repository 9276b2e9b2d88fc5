"""The summary scorer, fitted to the worker."""

from msgspec import to_builtins

from appliance.classroom.analyst import Preparation
from appliance.classroom.records import Analysis, Attempt, Outcome, Reason, Version
from appliance.kinds.scorers import shared_scorer
from appliance.kinds.summary.calibration import agreement
from appliance.kinds.summary.settings import SummarySettings, assessment_of
from appliance.store.database import Store
from appliance.store.home import installed_pack
from appliance.summary.assessment import Filter, KeyPhrase, MainIdea
from appliance.summary.keyphrases.matching import locate_phrase
from appliance.summary.lesson import Lesson
from appliance.text.document import Document

_LESSONS_KEPT = 16


class SummaryAnalyst:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._offsets: dict[int, tuple[int, float]] = {}  # by lesson, with the latest mark at the time
        self._scorer = shared_scorer(installed_pack(store.home))
        self._lessons: dict[int, Lesson] = {}
        self.pack_id = self._scorer.pack_id

    def prepare(self, document: Document) -> Preparation:
        lesson = self._scorer.prepare(document)
        found = {"key_phrases": lesson.key_phrases, "ideas": lesson.ideas}
        return Preparation(to_builtins(found), lesson.vectors)

    def analyse(self, version: Version, preparation: Preparation, attempt: Attempt) -> tuple[Analysis, Reason | None]:
        settings = SummarySettings.of(version)
        lesson = self._lessons.pop(version.id, None) or _lesson(version.document, settings, preparation)
        self._lessons = dict([*self._lessons.items(), (version.id, lesson)][-_LESSONS_KEPT:])
        offset, filters = self._offset(attempt.lesson_id), not attempt.mark.released
        result = self._scorer.score(lesson, attempt.text, settings.rules, filters=filters, offset=offset)
        analysis = Analysis(self.pack_id, Outcome(result.status.value), result.content, result)
        was_flagged = (before := assessment_of(attempt)) and Filter.OFFENSIVE in before.rejected
        offensive = Filter.OFFENSIVE in result.rejected and filters and not was_flagged
        return analysis, Reason.LANGUAGE if offensive else None

    def _offset(self, lesson_id: int) -> float:
        latest = self._store.value("SELECT coalesce(max(id), 0) FROM marks")
        if lesson_id not in self._offsets or self._offsets[lesson_id][0] != latest:
            self._offsets[lesson_id] = latest, agreement(self._store, lesson_id).offset
        return self._offsets[lesson_id][1]


def _lesson(document: Document, settings: SummarySettings, preparation: Preparation) -> Lesson:
    found = {
        fields["phrase"]: KeyPhrase(fields["phrase"], tuple(fields["paragraphs"]))
        for fields in preparation.detail["key_phrases"]
    }
    wanted = found if settings.key_phrases is None else settings.key_phrases
    located = (found.get(phrase) or locate_phrase(document, phrase) for phrase in wanted)
    ideas = (MainIdea(**fields) for fields in preparation.detail["ideas"])
    return Lesson(document, tuple(phrase for phrase in located if phrase.paragraphs), preparation.vectors, ideas)
