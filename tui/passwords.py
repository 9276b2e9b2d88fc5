"""Asking for a new password, and showing the recovery code that comes with it."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from appliance.classroom.people.credentials import MIN_PASSWORD
from appliance.errors import PrecisError
from tui.dialogs import Dialog, Form
from tui.look import lines, plain
from tui.page import Keys
from tui.widgets.fields import Field, Push, line

Result = TypeVar("Result")


def password_form(
    title: str, fields: list[Field], apply: Callable[[str], Result], intro: str = "", kind: type[Form[Any]] = Form
) -> Form[Result]:
    """A form that ends by asking for a new password, twice."""
    new, again = (
        line("New password", "", f"At least {MIN_PASSWORD} characters.", secret=True),
        line("Again", secret=True),
    )

    def checked() -> Result:
        if new.value != again.value:
            raise PrecisError("The two passwords differ. Type them again.")
        return apply(new.value)

    return kind(title, [*fields, new, again], checked, intro=intro)


class RecoveryCode(Dialog[bool], inherit_bindings=False):
    """It is shown only once, so neither Enter nor Esc closes it until its button has been chosen."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[Keys] = [Binding("tab,down", "app.focus_next", "Go to the button")]

    def __init__(self, code: str, why: str = "") -> None:
        advice = f"{why} Write it down, and keep it away from the box. It is shown only now.".lstrip()
        use = "If the password is forgotten, press Lost password on the sign-in screen and type this code."
        super().__init__("Recovery code", lines(advice, "", plain(f"    {code}", "bold $care"), "", use))

    def body(self) -> ComposeResult:
        yield Horizontal(Push("I have written it down", "answer(True)"), id="buttons")
