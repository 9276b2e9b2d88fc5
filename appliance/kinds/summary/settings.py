"""The summary as a kind of assignment: its settings, and what changed between two attempts."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from appliance.classroom.kind import SUMMARY
from appliance.classroom.lessons.library import Library, Settings, Version
from appliance.classroom.names import clean_name
from appliance.classroom.work.attempts import Attempt
from appliance.errors import PrecisError
from appliance.summary.assessment import Assessment, Filter, Rules
from appliance.text.document import Document

MAX_WORD_LIMIT = 1_000
MAX_KEY_PHRASES = 30
PASS_MARKS = (-2.0, 2.0)

_MENDED = {
    Filter.LENGTH: "The length is right now.",
    Filter.LANGUAGE: "It is in English now.",
    Filter.OFFENSIVE: "The language is fit for class now.",
    Filter.BORROWED: "More of it is in your own words.",
    Filter.OFF_TOPIC: "It is about the lesson now.",
}


@dataclass(frozen=True)
class SummarySettings:
    rules: Rules = field(default_factory=Rules)
    key_phrases: tuple[str, ...] | None = None  # None leaves them to the box

    @classmethod
    def of(cls, version: Version) -> "SummarySettings":
        phrases = version.settings["key_phrases"]
        return cls(Rules(**version.settings["rules"]), None if phrases is None else tuple(phrases))

    def checked(self) -> Settings:
        least, most, pass_mark = self.rules.least_words, self.rules.most_words, self.rules.pass_mark
        if not 1 <= least < most <= MAX_WORD_LIMIT:
            raise PrecisError(
                f"{least} to {most} words will not do. Keep both from 1 to {MAX_WORD_LIMIT:,}, the smaller first."
            )
        if not PASS_MARKS[0] <= pass_mark <= PASS_MARKS[1]:
            raise PrecisError(f"The pass mark is a score from {PASS_MARKS[0]:g} to {PASS_MARKS[1]:g}, not {pass_mark}.")
        return asdict(self)


def add_summaries(library: Library, sections: Sequence[Document], book: str = "") -> list[int]:
    return library.add(sections, SUMMARY, SummarySettings().checked(), book)


def key_phrases(library: Library, version: Version) -> tuple[str, ...] | None:
    """The teacher's, or else the box's; None while the worker has yet to read the lesson."""
    if (chosen := SummarySettings.of(version).key_phrases) is not None:
        return chosen
    prepared = library.prepared(version)
    return tuple(phrase["phrase"] for phrase in prepared["key_phrases"]) if prepared else None


def checked_phrases(document: Document, typed: Sequence[str]) -> tuple[str, ...] | None:
    """Key phrases as a teacher typed them. Each must be in the lesson, so that it has a paragraph to point to."""
    from appliance.summary.keyphrases.matching import (
        locate_phrase,  # loads the dictionary, which a student's seat does without
    )

    phrases = tuple(dict.fromkeys(clean_name(phrase, "key phrase") for phrase in typed if phrase.strip()))
    if len(phrases) > MAX_KEY_PHRASES:
        raise PrecisError(f"That is {len(phrases)} key phrases. Keep the best {MAX_KEY_PHRASES}.")
    for phrase in phrases:
        if not locate_phrase(document, phrase).paragraphs:
            raise PrecisError(f"No paragraph of the lesson says “{phrase}”. Use the lesson's own words.")
    return phrases or None


def assessment_of(attempt: Attempt) -> Assessment | None:
    return Assessment.from_dict(attempt.analysis.detail) if attempt.analysis and attempt.analysis.detail else None


def improvements(before: Assessment, after: Assessment) -> list[str]:
    if set(after.rejected) - set(before.rejected):  # swapping a copy for nonsense is not "your own words"
        return []
    gains = [_MENDED[failed] for failed in before.rejected if failed not in after.rejected]
    earlier = {verdict.aspect: verdict for verdict in before.verdicts}
    for verdict in after.verdicts:
        if verdict.aspect in earlier and verdict.stars > earlier[verdict.aspect].stars:
            gains.append(f"{verdict.aspect} is now “{verdict.words}”.")
    still_missing = {idea.phrase for idea in after.missing}
    if added := [idea.phrase for idea in before.missing if idea.phrase not in still_missing]:
        gains.append(f"Now mentioned: {', '.join(added)}.")
    return gains
