"""The school's grade bands, and which classes see proofreading notes."""

from appliance.classroom.grades import band_lines, read_bands, set_bands
from appliance.classroom.names import MAX_NOTE
from appliance.classroom.people.unfinished import Place
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.classroom.work.proofreading import classes_with_notes, show_notes_to
from appliance.errors import PrecisError
from tui.dialogs import Form
from tui.widgets.fields import text_box, yes_or_no


def describe_bands(desk: TeacherDesk) -> str:
    return ", ".join(f"{grade} {lowest}" for grade, lowest in desk.use(read_bands))


def bands_form(desk: TeacherDesk) -> Form[None]:
    bands = text_box("", band_lines(desk.use(read_bands)), MAX_NOTE)
    intro = "Write each grade on a line, with the percentage that it starts at. The lowest starts at 0."
    kept = Place("grades", "editing the grades")
    return Form("Grades", [bands], lambda: desk.use(set_bands, bands.value), intro=intro, large=True, kept=kept)


def describe_proofreading(desk: TeacherDesk) -> str:
    shown = desk.use(classes_with_notes)
    hidden = [group.label for group in desk.classes.current() if group.id not in shown]
    return f"Off for {', '.join(hidden)}" if hidden else "Students see notes on spelling and grammar"


def proofreading_form(desk: TeacherDesk) -> Form[None]:
    shown = desk.use(classes_with_notes)
    fields = {group.id: yes_or_no(group.label, group.id in shown) for group in desk.classes.current()}
    if not fields:
        raise PrecisError("There is no class yet. Press 4, and add students to one.")

    def apply() -> None:
        desk.use(show_notes_to, {key: field.is_yes for key, field in fields.items() if field.is_yes != (key in shown)})

    intro = "Show students notes on their spelling, punctuation and grammar? A note never changes a score."
    return Form("Proofreading", list(fields.values()), apply, intro=intro)
