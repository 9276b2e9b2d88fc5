"""The summary scorer, fitted to the worker."""

from dataclasses import asdict
from functools import cache

from appliance.classroom.attempts import Analysis, Attempt, Outcome
from appliance.classroom.flags import Reason
from appliance.classroom.kinds import Preparation
from appliance.classroom.library import Version
from appliance.classroom.summaries import SummarySettings
from appliance.summary.assessment import Filter, KeyPhrase
from appliance.summary.lesson import Lesson
from appliance.summary.phrases import locate_phrase
from appliance.summary.scorer import Scorer
from appliance.text.document import Document

_LESSONS_KEPT = 16


@cache
def shared_scorer() -> Scorer:
    """The worker's one copy of the pack."""
    return Scorer()


class SummaryAnalyst:
    def __init__(self) -> None:
        self._scorer = shared_scorer()
        self._lessons: dict[int, Lesson] = {}
        self.pack_id = self._scorer.pack_id

    def prepare(self, document: Document) -> Preparation:
        lesson = self._scorer.prepare(document)
        return Preparation({"key_phrases": [asdict(phrase) for phrase in lesson.key_phrases]}, lesson.vectors)

    def analyse(self, version: Version, preparation: Preparation, attempt: Attempt) -> tuple[Analysis, Reason | None]:
        settings = SummarySettings.of(version)
        lesson = self._lessons.pop(version.id, None) or _lesson(version.document, settings, preparation)
        self._lessons = dict([*self._lessons.items(), (version.id, lesson)][-_LESSONS_KEPT:])
        result = self._scorer.score(lesson, attempt.text, settings.rules, filters=not attempt.mark.released)
        analysis = Analysis(self.pack_id, Outcome(result.status.value), result.content, asdict(result))
        offensive = Filter.OFFENSIVE in result.rejected and not attempt.mark.released
        return analysis, Reason.LANGUAGE if offensive else None


def _lesson(document: Document, settings: SummarySettings, preparation: Preparation) -> Lesson:
    found = {
        fields["phrase"]: KeyPhrase(fields["phrase"], tuple(fields["paragraphs"]))
        for fields in preparation.detail["key_phrases"]
    }
    wanted = found if settings.key_phrases is None else settings.key_phrases
    located = (found.get(phrase) or locate_phrase(document, phrase) for phrase in wanted)
    return Lesson(document, tuple(phrase for phrase in located if phrase.paragraphs), preparation.vectors)
