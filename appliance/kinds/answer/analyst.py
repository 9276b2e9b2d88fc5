"""Expertise levels, fitted to the worker: it reads answers, and learns from a question's marks."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from appliance.classroom.analyst import Learnt, Preparation
from appliance.classroom.lessons.extras import Extras
from appliance.classroom.records import Analysis, Attempt, Lesson, Outcome, Reason, Version
from appliance.inference.pack import DEFAULT_PACK
from appliance.kinds.answer import feedback
from appliance.kinds.answer.review import Standing, unmarked_attempts
from appliance.kinds.answer.settings import ONTOLOGY, PACK, AnswerLesson, AnswerSettings, question_of
from appliance.kinds.scorers import shared_scorer
from appliance.levels.agreement import LEAST_MARKS, Agreement
from appliance.levels.archive import from_bytes, to_bytes
from appliance.levels.choosing import most_informative
from appliance.levels.features import Reader
from appliance.levels.ideas import idea_finder
from appliance.levels.marks import MAX_MARKS, MAX_READ, Marked, is_learnable
from appliance.levels.model import Marker, Verdict
from appliance.levels.ontology import parse_ontology
from appliance.levels.question import Question
from appliance.levels.screening import find_flaw
from appliance.levels.spelling import AnswerSpeller
from appliance.levels.substitution import Substitutes, vocabulary_of
from appliance.levels.training import train
from appliance.store.codec import decode
from appliance.store.database import Store
from appliance.text.document import Document
from appliance.text.lemmas import find_words
from appliance.text.offensive import find_offensive

MOST_COMPARED = 300  # of the marked answers and of the unmarked ones, when choosing what to mark next
Pause = Callable[[], object]


class AnswerAnalyst:
    def __init__(self, store: Store) -> None:
        pack = shared_scorer(None).pack  # level models are tied to its encoder
        self.pack_id, self._store, self._reader = pack.id, store, Reader(pack.encoder)
        self._substitutes: dict[str, Substitutes] = {}
        self._learnt = lru_cache(maxsize=8)(self._open_learnt)
        self._pack = lru_cache(maxsize=2)(self._open_pack)

    def prepare(self, document: Document) -> Preparation:
        return Preparation({})

    def analyse(self, version: Version, preparation: Preparation, attempt: Attempt) -> tuple[Analysis, Reason | None]:
        settings, screen = AnswerSettings.of(version), not attempt.mark.released
        question = question_of(version)
        speller, allowed = _vocabulary(question)
        if screen and find_offensive(attempt.text, allowed):
            return feedback.rejection(self.pack_id, feedback.OFFENSIVE), Reason.LANGUAGE
        if screen and len(attempt.text) > MAX_READ:
            return feedback.rejection(self.pack_id, feedback.TOO_LONG), None
        basis = self._store.value("SELECT basis FROM learnt WHERE lesson_id = ?", attempt.lesson_id)
        marker, gives_levels = self._learnt(attempt.lesson_id, basis)
        speller = marker.model.speller if marker else speller
        mended = speller.mend(attempt.text)
        flaw = find_flaw(mended, question.text, speller) if screen else None
        if flaw and not (marker and marker.model.tolerates(flaw)):
            return feedback.rejection(self.pack_id, feedback.ADVICE[flaw]), None
        found = idea_finder(question, self._reader).found(mended)
        level = _claim(marker.mark(attempt.text, screen=bool(flaw)), settings) if marker and gives_levels else None
        unsure = gives_levels and level is None
        analysis = feedback.assessment(self.pack_id, version, found, level, unsure=unsure)
        return analysis, Reason.UNSURE if unsure and not attempt.mark.judges else None

    def learn(self, lesson: Lesson, pause: Pause) -> Learnt:
        source = AnswerLesson(self._store, lesson.id)
        settings, question, marked = source.settings, source.question, source.marked()[-MAX_MARKS:]
        marker, agreement, notes, model = None, None, list[str](), b""
        if digest := settings.attachments.get(PACK):
            marker = self._pack(digest)
            agreement, notes = _judge_pack(marker, [answer for answer in marked if answer.writer], pause)
        elif is_learnable(marked):
            training = train(marked, self._reader, question, self._relatives(settings, pause), pause=pause)
            marker, agreement = Marker(training.model, self._reader), training.model.agreement
            notes, model = [training.about_substitution] * (ONTOLOGY in settings.attachments), to_bytes(training.model)
        elif len(marked) > 1 and len(levels := {answer.level for answer in marked}) == 1:
            notes = [f"Every mark so far is level {min(levels)}. The box needs answers of another level too."]
        latest, earlier = unmarked_attempts(self._store, lesson.id)
        speller = marker.model.speller if marker else _vocabulary(question)[0]
        standing = Standing(len(marked), agreement, notes, self._order(marked, earlier + latest, speller, pause))
        stale = _now_markable(latest, marker, settings, pause) if marker and standing.gives_levels else []
        return Learnt(standing, model, stale)

    def _order(
        self, marked: Sequence[Marked], attempts: list[Attempt], speller: AnswerSpeller, pause: Pause
    ) -> list[int]:
        attempts = [attempt for attempt in attempts if attempt.outcome is not Outcome.REJECTED][-MOST_COMPARED:]
        known = marked[-MOST_COMPARED:] if attempts else []
        read = []
        for text in (*(answer.text for answer in known), *(attempt.text for attempt in attempts)):
            pause()
            read.append(self._reader.read(speller.mend(text), Substitutes()))
        return [attempts[place].id for place in most_informative(read[: len(known)], read[len(known) :])]

    def _relatives(self, settings: AnswerSettings, pause: Pause) -> Substitutes:
        if (digest := settings.attachments.get(ONTOLOGY)) is None:
            return Substitutes()
        if digest not in self._substitutes:
            ontology = parse_ontology(*Extras(self._store).attachment(digest), pause)
            self._substitutes[digest] = Substitutes.find(ontology, vocabulary_of(DEFAULT_PACK))
        return self._substitutes[digest]

    def _open_learnt(self, lesson_id: int, basis: str | None) -> tuple[Marker | None, bool]:
        """The lesson's marker, and whether its levels may be shown. `basis` tells the cache when it has changed."""
        row = self._store.row("SELECT detail, model FROM learnt WHERE lesson_id = ?", lesson_id)
        standing = decode(row["detail"], Standing) if row else Standing()
        if row and row["model"]:
            return Marker(from_bytes(row["model"], "The model of this question"), self._reader), standing.gives_levels
        if standing.agreement and (digest := AnswerLesson(self._store, lesson_id).settings.attachments.get(PACK)):
            return self._pack(digest), standing.gives_levels
        return None, False

    def _open_pack(self, digest: str) -> Marker:
        content, name = Extras(self._store).attachment(digest)
        return Marker(from_bytes(content, name), self._reader, name)


@lru_cache(maxsize=16)
def _vocabulary(question: Question) -> tuple[AnswerSpeller, set[str]]:
    """The teacher's words: to mend spelling by, and which a student may repeat without offence."""
    return AnswerSpeller.learn(question.wording), {word.lemma for word in find_words(question.wording)}


def _claim(verdict: Verdict, settings: AnswerSettings) -> int | None:
    return verdict.level if verdict.is_sure and verdict.level in settings.scale else None


def _judge_pack(marker: Marker, marked: Sequence[Marked], pause: Pause) -> tuple[Agreement, list[str]]:
    """By its own figure, until there are enough marks of this box's students, which it cannot have learnt from."""
    if len(marked) < LEAST_MARKS:
        return marker.model.agreement, ["The pack gives the levels. These figures came with it."]
    given = []
    for answer in marked:
        pause()
        given.append(marker.mark(answer.text).level)
    note = "The pack gives the levels. These figures compare it with your marks."
    return Agreement.between((answer.level for answer in marked), given), [note]


def _now_markable(attempts: Sequence[Attempt], marker: Marker, settings: AnswerSettings, pause: Pause) -> list[int]:
    """Answers with no level that would now get one, or go to the teacher. A level that was shown stays."""
    stale = []
    for attempt in attempts:
        pause()
        analysis = attempt.analysis
        if analysis and analysis.outcome is Outcome.UNMARKED:
            verdict = marker.mark(attempt.text, screen=not attempt.mark.released)
            if not analysis.detail.unsure or _claim(verdict, settings) is not None:
                stale.append(attempt.id)
    return stale
