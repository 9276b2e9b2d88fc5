"""A summary lesson's title, limits, pass mark and key phrases."""

from dataclasses import asdict

from msgspec.structs import replace

from appliance.classroom.lessons.order import sections_of
from appliance.classroom.names import MAX_NOTE
from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.settings import SummarySettings, checked_phrases, key_phrases, set_rules
from appliance.summary.assessment import Rules
from tui.dialogs import Form
from tui.widgets.fields import Choice, Field, line, text_box

_WHOLE_BOOK = "The whole book"


def settings_form(desk: TeacherDesk, lesson: Lesson) -> Form[None]:
    version = desk.library.version(lesson.version_id)
    old, shown = SummarySettings.of(version), "\n".join(key_phrases(desk.library, version) or ())
    title = line("Title", lesson.title)
    least, most = line("Fewest words", old.rules.least_words), line("Most words", old.rules.most_words)
    mark = line("Pass mark", f"{old.rules.pass_mark:g}", "-0.2 is usual, 0.3 strict. Main ideas are needed too.")
    tries = line("Go on after", lesson.tries, "counted attempts, flagged for help.")
    phrases = text_box("Key phrases", shown, MAX_NOTE, "One a line. Empty lets the box choose.")
    scope = Field("Apply to", Choice(["This lesson", _WHOLE_BOOK]), "A book takes the limits, mark and attempts.")

    def apply() -> None:
        rules = Rules(least.whole_number, most.whole_number, mark.number)
        edited = phrases.value != shown
        chosen = checked_phrases(version.document, phrases.value.split("\n")) if edited else old.key_phrases
        settings = replace(old, rules=rules, key_phrases=chosen)
        desk.library.edit(lesson.id, title=title.value, tries=tries.whole_number, settings=settings, seen=lesson)
        if scope.value == _WHOLE_BOOK:
            book = [section.id for section in desk.use(sections_of, lesson.box, lesson.book)]
            desk.use(set_rules, book, tries.whole_number, **asdict(rules))

    fields = [title, least, most, mark, tries, *[scope] * bool(lesson.book), phrases]
    return Form("Edit the lesson", fields, apply, large=True, kept=Place.of_settings(lesson))
