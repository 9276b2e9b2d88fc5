"""A pane that takes only the room that it needs."""

from textual.containers import VerticalScroll

from tui.widgets.text_pane import text_pane


def fitted_pane(title: str, id: str, most_percent: int) -> VerticalScroll:
    """Past that much of the screen's height, it scrolls."""
    pane = text_pane(title, id=id)
    pane.styles.height, pane.styles.max_height = "auto", f"{most_percent}%"
    return pane
