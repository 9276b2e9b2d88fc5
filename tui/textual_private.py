"""All that touches Textual's private parts. Each has a test in test_textual_private.py: run those before an upgrade."""

import codecs
from collections.abc import Callable
from functools import partial
from typing import Any

from textual._styles_cache import StylesCache
from textual.app import App
from textual.screen import Screen
from textual.style import Style
from textual.widget import Widget
from textual.widgets import TextArea

_MOST_UNSEEN_LAYOUTS = 3


class DiscreetApp(App[None], inherit_bindings=False):
    """Shows no report of a crash, and keeps its clipboard to itself."""

    fault: Exception | None = None

    def before_crash(self) -> None:
        """The last chance to save."""

    def panic(self, *renderables: Any) -> None:
        """Textual's own report shows local variables, PINs among them."""
        self.fault = self.fault or self._exception or RuntimeError()
        try:
            self.before_crash()
        finally:
            self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()

    def copy_to_clipboard(self, text: str) -> None:
        """Textual would also hand it to the terminal, where it outlasts signing out."""
        self._clipboard = text

    def is_showing(self, message: str) -> bool:
        return any(shown.message == message for shown in self._notifications)

    def write_to_terminal(self, text: str) -> None:
        """Without drawing the screen."""
        if self._driver:
            self._driver.write(text)


class SettlingScreen(Screen[Any]):
    """Textual draws after every layout, though one often calls for another. This draws after the last of them."""

    _unseen_layouts = 0

    def _on_timer_update(self) -> None:
        is_owed = bool(self._unseen_layouts)
        if not self.app._batch_count:
            is_moving = self._layout_required and self._unseen_layouts < _MOST_UNSEEN_LAYOUTS
            self._unseen_layouts = self._unseen_layouts + 1 if is_moving else 0
        super()._on_timer_update()
        if self._unseen_layouts:
            self._update_timer.resume()
        elif is_owed:
            self._compositor_refresh()

    def _compositor_refresh(self) -> None:
        if not self._unseen_layouts:
            super()._compositor_refresh()


class UndoSafeTextArea(TextArea):
    def _recompute_cursor_offset(self) -> None:
        # Undo resizes the widget before it moves the cursor, which may then be on a line that is gone (textual #6686).
        self._cursor_offset = self.wrapped_document.location_to_offset(self.clamp_visitable(self.cursor_location))


def style_parser(widget: Widget) -> Callable[[str | Style], Style]:
    """It knows the theme's colours, such as $good."""
    return widget._get_style


def forget_closed_screens() -> None:
    """Textual caches this method by its instance, which keeps all that the last 1,024 widgets drew. One will do."""
    StylesCache.get_inner_outer = StylesCache().get_inner_outer  # type: ignore[method-assign]


def tolerate_stray_bytes() -> None:
    """Textual's input thread dies on a byte that is not UTF-8 (textual #6456), and has no setting for it."""
    from textual.drivers import linux_driver

    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(codecs.getincrementaldecoder(name), "replace")
