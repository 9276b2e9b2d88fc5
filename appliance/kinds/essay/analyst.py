"""The essay analysis, fitted to the worker."""

from dataclasses import replace

from msgspec import Raw

from appliance.classroom.analyst import Preparation
from appliance.classroom.records import Analysis, Attempt, Outcome, Phrase, Reason, Version
from appliance.errors import PrecisError
from appliance.essay.analysis import analyse_essay
from appliance.essay.layout import lay_out
from appliance.essay.reflection import reflective_questions
from appliance.essay.result import Essay
from appliance.kinds.essay.drafts import Brief, EssayDetail
from appliance.store.codec import encode
from appliance.text.document import Document
from appliance.text.lemmas import find_words
from appliance.text.offensive import find_offensive


class EssayAnalyst:
    pack_id = "essay-rules-2"

    def prepare(self, document: Document) -> Preparation:
        """Nothing is worth storing: a lesson's ideas are found quickly, and the analysis remembers them."""
        return Preparation({})

    def analyse(self, version: Version, preparation: Preparation, attempt: Attempt) -> tuple[Analysis, Reason | None]:
        """Only a teacher can call an essay finished."""
        brief = Brief.of(version)
        try:
            essay = analyse_essay(attempt.text, question=brief.question, lesson=brief.lesson)
        except PrecisError as refusal:
            return Analysis(self.pack_id, Outcome.REJECTED, None, EssayDetail((str(refusal),))), None
        analysis = Analysis(self.pack_id, Outcome.UNMARKED, None, _detail(essay, attempt.text))
        return analysis, Reason.LANGUAGE if _is_offensive(attempt.text, version.document) else None


def _is_offensive(text: str, brief: Document) -> bool:
    """It is analysed all the same: an essay may be quoting, which only a teacher can tell."""
    suspect = find_offensive(text, ())  # seldom, which saves reading the lesson
    return bool(suspect and find_offensive(text, {word.lemma for word in find_words(brief.text)}))


def _detail(essay: Essay, typed: str) -> EssayDetail:
    return EssayDetail(
        feedback=tuple(question.text for question in reflective_questions(essay)),
        missing=tuple(map(Phrase, essay.missed)),
        essay=Raw(encode(replace(essay, text="") if essay.text == typed else essay)),
        places=Raw(encode(lay_out(essay))),
    )
