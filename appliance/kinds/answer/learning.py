"""Learning from a question's marks, and choosing what the teacher should mark next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from appliance.classroom.lessons.extras import Extras
from appliance.classroom.records import Attempt, Outcome
from appliance.inference.pack import DEFAULT_PACK
from appliance.kinds.answer.settings import ONTOLOGY, PACK, AnswerLesson, AnswerSettings
from appliance.kinds.answer.standing import Standing, standing_of
from appliance.levels.agreement import LEAST_MARKS, Agreement
from appliance.levels.archive import from_bytes, to_bytes
from appliance.levels.choosing import most_informative
from appliance.levels.features import Reader
from appliance.levels.marks import MAX_MARKS, Marked, is_learnable
from appliance.levels.model import Marker
from appliance.levels.ontology import parse_ontology
from appliance.levels.question import Question
from appliance.levels.rule import Rule
from appliance.levels.spelling import AnswerSpeller
from appliance.levels.substitution import Substitutes, vocabulary_of
from appliance.levels.training import check_all, train
from appliance.store.database import Store

MOST_COMPARED = 300  # of the marked answers and of the unmarked ones, when choosing what to mark next
Pause = Callable[[], object]


class Learning:
    def __init__(self, store: Store, reader: Reader) -> None:
        self._store, self._reader = store, reader
        self._substitutes: dict[str, Substitutes] = {}
        self._stored = lru_cache(maxsize=8)(self._open_stored)
        self._pack = lru_cache(maxsize=2)(self._open_pack)

    def stored(self, lesson_id: int) -> tuple[Standing, Marker | None]:
        return self._stored(lesson_id, self._store.value("SELECT basis FROM learnt WHERE lesson_id = ?", lesson_id))

    def learn(
        self, source: AnswerLesson, unmarked: Sequence[Attempt], pause: Pause
    ) -> tuple[Standing, Marker | None, bytes]:
        """The bytes are the marker's model, unless it is a pack."""
        settings, question, marked = source.settings, source.question, source.marked()[-MAX_MARKS:]
        standing, marker, model = Standing(), None, b""
        if digest := settings.attachments.get(PACK):
            marker = self._pack(digest)
            standing = self._measure_pack(marker, question, [answer for answer in marked if answer.writer], pause)
        elif is_learnable(marked):
            training = train(marked, self._reader, question, self._relatives(settings, pause), pause=pause)
            notes = [training.about_ontology] * (ONTOLOGY in settings.attachments)
            standing = Standing(agreement=training.learnt, notes=notes, rule=training.rule)
            marker, model = Marker(training.model, self._reader), to_bytes(training.model)
        elif len(marked) > 1 and len(levels := {answer.level for answer in marked}) == 1:
            note = f"Every mark so far is level {min(levels)}. To learn, the box needs answers of another level too."
            standing = Standing(notes=[note])
        speller = marker.model.speller if marker else AnswerSpeller.learn(question.wording)
        return replace(standing, marks=len(marked), order=self._order(marked, unmarked, speller, pause)), marker, model

    def _measure_pack(self, marker: Marker, question: Question, marked: Sequence[Marked], pause: Pause) -> Standing:
        """By its own figure, until there are enough marks of this box's students, which it cannot have learnt from."""
        if len(marked) < LEAST_MARKS:
            return Standing(
                agreement=marker.model.agreement, notes=["The model is the pack. Its figures came with it."]
            )
        levels, given, rule = [answer.level for answer in marked], [], Rule.of(question)
        for answer in marked:
            pause()
            given.append(marker.mark(answer.text).level)
        by_rule = (rule.verdict(ideas).level for ideas in check_all(marked, question, pause))
        return Standing(
            agreement=Agreement.between(levels, given),
            notes=["The model is the pack. These figures compare it with your marks."],
            rule=Agreement.between(levels, by_rule) if question.ideas else None,
        )

    def _order(
        self, marked: Sequence[Marked], attempts: Sequence[Attempt], speller: AnswerSpeller, pause: Pause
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

    def _open_stored(self, lesson_id: int, basis: str | None) -> tuple[Standing, Marker | None]:
        """`basis` tells the cache when they have changed."""
        standing = standing_of(self._store, lesson_id)
        if model := self._store.value("SELECT model FROM learnt WHERE lesson_id = ?", lesson_id):
            return standing, Marker(from_bytes(model, "The model of this question"), self._reader)
        digest = standing.agreement and AnswerLesson(self._store, lesson_id).settings.attachments.get(PACK)
        return standing, self._pack(digest) if digest else None

    def _open_pack(self, digest: str) -> Marker:
        content, name = Extras(self._store).attachment(digest)
        return Marker(from_bytes(content, name), self._reader, name)
