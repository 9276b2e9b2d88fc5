"""The summary as a kind of assignment: its settings, and what the box proposes for them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, cast

from msgspec import Struct, convert, structs

from appliance.classroom.lessons.library import Library
from appliance.classroom.names import clean_name
from appliance.classroom.records import Attempt, Settings, Version
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.summary.assessment import Assessment, KeyPhrase, MainIdea, Rules
from appliance.text.document import Document

if TYPE_CHECKING:
    from appliance.classroom.lessons.book import Book


class SummarySettings(Settings, frozen=True):
    kind: ClassVar[str] = "summary"
    rules: Rules = Rules()
    key_phrases: tuple[str, ...] | None = None  # None leaves them to the box
    ideas: tuple[str, ...] = ()  # the main ideas in a teacher's words; none leaves them to the box

    @classmethod
    def of(cls, version: Version) -> "SummarySettings":
        return cast(SummarySettings, version.settings)


class Prepared(Struct, frozen=True):
    """What the box proposes for a lesson's text."""

    key_phrases: tuple[KeyPhrase, ...]
    ideas: tuple[MainIdea, ...]

    @classmethod
    def of(cls, library: Library, version: Version) -> "Prepared | None":
        """None while the worker has yet to read the lesson."""
        return convert(detail, cls) if (detail := library.prepared(version)) else None


def add_summaries(library: Library, sections: Sequence[Document], book: str = "") -> list[int]:
    return library.add(sections, SummarySettings(), book)


def add_book(library: Library, book: "Book") -> list[int]:
    """Its ticked sections."""
    from appliance.classroom.lessons.book import check_english  # loads the dictionary

    for section in book.chapters:
        if section.left_out:  # the others were checked as the book was cut
            check_english(section.document)
    skipped = {place for place, section in enumerate(book.chapters) if not section.is_ticked}
    return library.add([section.document for section in book.chapters], SummarySettings(), book.title, skipped)


def set_rules(store: Store, /, lesson_ids: Iterable[int], tries: int | None = None, **rules: Any) -> None:
    """For all of those lessons or none. Each keeps its own ideas and key phrases, and the rules that are not given."""
    library = Library(store)
    with store.transaction():
        for lesson_id in lesson_ids:
            old = library.current(lesson_id).settings
            if not isinstance(old, SummarySettings):
                raise PrecisError(f"{library.lesson(lesson_id).title} is not a lesson to summarise.")
            library.edit(lesson_id, tries=tries, settings=structs.replace(old, rules=replace(old.rules, **rules)))


def key_phrases(library: Library, version: Version) -> tuple[str, ...] | None:
    """The teacher's, or else the box's; None while the worker has yet to read the lesson."""
    if (chosen := SummarySettings.of(version).key_phrases) is not None:
        return chosen
    prepared = Prepared.of(library, version)
    return tuple(key.phrase for key in prepared.key_phrases) if prepared else None


def checked_phrases(document: Document, typed: Sequence[str]) -> tuple[str, ...] | None:
    """Key phrases as a teacher typed them. Each must be in the lesson, so that it has a paragraph to point to."""
    # This loads the dictionary, which a student's seat does without.
    from appliance.summary.keyphrases.matching import locate_phrase

    phrases = tuple(dict.fromkeys(clean_name(phrase, "key phrase") for phrase in typed if phrase.strip()))
    for phrase in phrases:
        if not locate_phrase(document, phrase).paragraphs:
            raise PrecisError(f"No paragraph of the lesson says “{phrase}”. Use the lesson's own words.")
    return phrases or None


def pass_mark_of(attempt: Attempt) -> float:
    """A lower mark reaches earlier summaries too. A higher one takes no pass away, as its feedback said to go on."""
    return min(cast(SummarySettings, one).rules.pass_mark for one in (attempt.settings, attempt.settings_now))


def assessment_of(attempt: Attempt) -> Assessment | None:
    return attempt.analysis.detail if attempt.analysis else None
