"""One question at a glance: how far the box agrees with the teacher, and how a class did. Marking starts here."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.kinds.answer.mistakes import MistakeGroup
from appliance.kinds.answer.review import AnswerReview, ClassResult
from appliance.kinds.answer.settings import ONTOLOGY, PACK
from appliance.kinds.answer.standing import Source, Standing
from appliance.levels.agreement import Agreement
from appliance.levels.archive import SUFFIX
from appliance.levels.marks import read_marked
from appliance.levels.question import Question
from appliance.levels.rule import Rule
from appliance.readers.tables.reading import TABLE_SUFFIXES
from tui.answer.marking import MarkingScreen, standing_line
from tui.answer.mistakes import MistakesScreen
from tui.answer.terms import TermsScreen
from tui.dialogs import Confirm, Pick
from tui.files.picker import FilePicker
from tui.look import counted, lines, plain
from tui.page import BACK, Keys, Page, flow
from tui.widgets.text_pane import text_pane

_BAR, _MISTAKES_SHOWN = 12, 3
_FILES = {
    "Marked answers: a table with text and level": TABLE_SUFFIXES,
    "An ontology, in OBO format": (".obo",),
    "A pack that was trained for this question": (SUFFIX,),
}


class QuestionScreen(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("m", "mark", "Mark answers"),
        Binding("w", "mistakes", "Wrong answers"),
        Binding("t", "terms", "Terms"),
        Binding("a", "add", "Add a file"),
        Binding("r", "remove", "Remove one"),
        BACK,
    ]

    def __init__(self, desk: TeacherDesk, lesson: Lesson, class_id: int) -> None:
        super().__init__()
        self._desk, self._lesson, self._class_id = desk, lesson, class_id
        self._review = AnswerReview(desk, lesson.id)
        self.place = " › ".join([*(group.label for group in desk.classes.all() if group.id == class_id), lesson.title])

    def body(self) -> ComposeResult:
        yield Static(id="standing", classes="note")
        yield Horizontal(
            text_pane("The box and the marks", id="agreement"), text_pane("The class", id="class"), classes="row"
        )

    def reload(self) -> None:
        standing, result = self._review.standing(), self._review.class_result(self._class_id)
        question, added = self._review.lesson.question, (plain(name, "$quiet") for name in self._added())
        self.write("#standing", standing_line(standing, question))
        self.write("#agreement", lines(*_rule(question), *_agreement(standing, question), *added))
        empty = "Levels and missed ideas appear here as answers come in."
        self.write("#class", _class(result, question, self._review.mistakes(self._class_id)) if result.texts else empty)

    @flow
    async def action_mistakes(self) -> None:
        await self.ask(MistakesScreen(self.place, self._desk, self._review, self._class_id))

    @flow
    async def action_mark(self) -> None:
        await self.ask(MarkingScreen(self._desk, self._lesson))

    @flow
    async def action_terms(self) -> None:
        ontology, used = await self.wait_for("Reading the ontology", self._review.terms_used, self._class_id)
        await self.ask(TermsScreen(self.place, ontology, used))

    @flow
    async def action_add(self) -> None:
        choice, source = await self.ask(Pick("Add what?", list(_FILES))), self._review.lesson
        if choice is None or not (path := await self.ask(FilePicker(*list(_FILES.items())[choice]))):
            return
        reading = f"Reading {path.name}"
        if choice == 0:
            marked = await self.wait_for(reading, read_marked, path, source.settings.scale)
            new = await self.wait_for(reading, source.import_examples, marked)
            self.seat.tell(f"{counted(new, 'new marked answer')}, of {len(marked):,} in {path.name}.")
        else:
            await self.wait_for(reading, source.attach_ontology if choice == 1 else source.attach_pack, path)

    @flow
    async def action_remove(self) -> None:
        if not (added := self._added()):
            raise PrecisError("No file has been added to this question. Press A to add one.")
        if (choice := await self.ask(Pick("Remove what?", list(added)))) is not None:
            name, remove = list(added.items())[choice]
            if await self.ask(Confirm("Remove it?", f"{name}. Your own marks are kept.", "Remove")):
                remove()

    def _added(self) -> dict[str, Callable[[], None]]:
        """What has been added from files, each with the way to remove it."""
        source, added = self._review.lesson, dict[str, Callable[[], None]]()
        if count := len(source.examples()):
            added[counted(count, "imported answer")] = source.remove_examples
        for role in (ONTOLOGY, PACK):
            if name := source.attachment_name(role):
                added[f"{role.title()}: {name}"] = partial(source.detach, role)
        return added


def _rule(question: Question) -> list[Content | str]:
    if not question.ideas:
        return []
    return [plain("The rule", "bold $focus"), Rule.of(question).in_words, ""]


def _agreement(standing: Standing, question: Question) -> list[Content | str]:
    if (model := standing.agreement) is None:
        advice = "Mark answers, or add a file of marked ones, and the box learns to mark as you do."
        return [*(standing.notes or [standing.fault or advice]), ""]
    both = {"Rule": standing.rule, "Learnt": model} if standing.rule else {"Learnt": model}
    by_rule = standing.source(has_ideas=bool(question.ideas)) is Source.RULE
    return [
        plain(" " * 17 + "".join(f"{name:>7}" for name in both), "$quiet"),
        "Same as the marks" + "".join(f"{one.accuracy:>7.0%}" for one in both.values()),
        "Agreement (QWK)  " + "".join(f"{one.qwk:>7.2f}" for one in both.values()),
        "Kappa            " + "".join(f"{one.kappa:>7.2f}" for one in both.values()),
        "",
        *_confusion(standing.rule if by_rule and standing.rule else model),
        "",
        *standing.notes,
    ]


def _confusion(agreement: Agreement) -> list[Content]:
    width = max(len(str(cell)) for row in (agreement.levels, *agreement.confusion) for cell in row) + 2
    rows = [plain("     Box" + "".join(f"{level:>{width}}" for level in agreement.levels), "$quiet")]
    for place, (level, counts) in enumerate(zip(agreement.levels, agreement.confusion, strict=True)):
        cells = (plain(f"{count or '·':>{width}}", "bold $good" * (n == place)) for n, count in enumerate(counts))
        rows.append(plain(f"Mark {level:<3}", "$quiet") + Content("").join(cells))
    return rows


def _class(result: ClassResult, question: Question, mistakes: list[MistakeGroup]) -> Content:
    def bar(label: str, count: int) -> Content:
        return plain(f"{label:<9}") + plain("■" * -(-_BAR * count // len(result.texts)), "$focus") + f" {count or ''}"

    rows: list[Content | str] = [f"{counted(len(result.texts), 'student')}, by {result.by}:"]
    rows += [bar(f"Level {level}", result.levels[level]) for level in reversed(question.scale)]
    rows += [bar("No level", result.levels[None])]
    if mistakes:
        rows += ["", plain("Commonest wrong answers", "bold $focus")]
        rows += [plain(f"{len(one.students):>3} ", "$bad") + plain(one.texts[0]) for one in mistakes[:_MISTAKES_SHOWN]]
    if result.missed:
        rows += ["", plain("Ideas most missed", "bold $focus")]
        rows += [plain(f"{count:>3} ", "$care") + plain(name) for name, count in result.missed.most_common()]
    return lines(*rows)
