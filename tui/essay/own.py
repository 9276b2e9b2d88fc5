"""A student's own essay: here they also answer its questions and arrange its themes."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding

from appliance.classroom.names import MAX_NOTE, clean_name, clean_note
from appliance.classroom.records import Lesson
from appliance.classroom.student_desk import StudentDesk
from appliance.essay.notes import Notes, lemma_of
from appliance.essay.result import Essay
from appliance.worker.presence import is_served_seat
from tui.dialogs import Confirm, Form, Pick
from tui.essay.explorer import Explorer
from tui.essay.reflect import ReflectView
from tui.essay.themes import Entry, ThemesView
from tui.page import Keys, flow
from tui.widgets.fields import Field, line, text_box


class OwnExplorer(Explorer):
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "answer", "Answer"),
        Binding("enter", "move_word", "Move word"),
        Binding("enter", "rename_theme", "Rename"),
        Binding("n", "new_theme", "New theme"),
        Binding("a", "add_word", "Add word"),
        Binding("x,delete", "take_out", "Remove"),
    ]

    def __init__(self, desk: StudentDesk, lesson: Lesson) -> None:
        super().__init__(desk.name, lesson.title, lambda: (desk.attempts(lesson.id), desk.notes(lesson.id)))
        self._desk, self._lesson_id = desk, lesson.id
        self._may_save = desk.may_bring_text(lesson.id)
        self._answering: tuple[str, Field] | None = None

    @property
    def _entry(self) -> Entry:
        return self.query_one(ThemesView).listing.current or Entry(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "save_report" and is_served_seat() and not (self.seat.browser and self._may_save):
            return False
        if action == "answer":
            return isinstance(self.view, ReflectView)
        if action not in ("move_word", "rename_theme", "new_theme", "add_word", "take_out"):
            return super().check_action(action, parameters)
        if not isinstance(self.view, ThemesView):
            return False
        in_theme, is_word = self._entry.theme is not None, bool(self._entry.lemma)
        return {"move_word": is_word, "rename_theme": in_theme and not is_word, "take_out": in_theme}.get(action, True)

    def unsaved(self) -> Callable[[], object] | None:
        """An answer that is half written when the seat signs out is kept."""
        return self._keep_answer if self._answering else None

    @flow
    async def action_answer(self) -> None:
        view = self.query_one(ReflectView)
        answer = text_box("", view.study.notes.answers.get(view.question, ""), MAX_NOTE)
        self._answering = view.question, answer
        form = Form("Your answer: your teacher sees it", [answer], self._keep_answer, intro=view.question)
        saved = await self.ask(form)
        self._answering = None
        if saved:
            view.action_move(1)

    @flow
    async def action_move_word(self) -> None:
        entry = self._entry
        await self._place(entry.lemma, entry.word, entry.theme)

    @flow
    async def action_add_word(self) -> None:
        typed = line("Word or phrase")
        intro = "Add a word that matters to your essay, whether or not Précis found it."
        form = Form("Add a word", [typed], lambda: clean_name(typed.value, "word"), intro=intro, verb="Next")
        if (word := await self.ask(form)) and self.study:
            await self._place(lemma_of(self.study.essay, word), word, self._entry.theme)

    @flow
    async def action_new_theme(self) -> None:
        await self._name_theme(None)

    @flow
    async def action_rename_theme(self) -> None:
        await self._name_theme(self._entry.theme)

    @flow
    async def action_take_out(self) -> None:
        theme, lemma, word = self._entry
        if lemma:
            self._change(lambda notes, essay: notes.with_word(essay, lemma, word, None))
        elif theme:
            sure = await self.ask(Confirm("Remove a theme", f"Remove “{theme}”? Its key words stay.", "Remove"))
            if sure:
                self._change(lambda notes, essay: notes.without_theme(essay, theme))

    async def _place(self, lemma: str, word: str, now: str | None) -> None:
        names = list(self.query_one(ThemesView).study.themes)
        start = names.index(now) if now in names else 0
        index = await self.ask(Pick(f"Which theme is “{word}” in?", [*names, "A new theme..."], start))
        if index is not None and (theme := names[index] if index < len(names) else await self._name_theme(None)):
            self._change(lambda notes, essay: notes.with_word(essay, lemma, word, theme))

    async def _name_theme(self, old: str | None) -> str | None:
        typed = line("Name", old or "")

        def apply() -> str:
            name = clean_name(typed.value)
            self._change(lambda notes, essay: notes.with_theme(essay, name, instead_of=old))
            return name

        return await self.ask(Form("Rename the theme" if old else "New theme", [typed], apply))

    def _keep_answer(self) -> bool:
        if self._answering:
            question, answer = self._answering
            self._change(lambda notes, _: notes.with_answer(question, clean_note(answer.value)))
        return True

    def _change(self, change: Callable[[Notes, Essay], Notes]) -> None:
        if study := self.study:
            self._desk.change_notes(self._lesson_id, lambda notes: change(notes, study.essay))
