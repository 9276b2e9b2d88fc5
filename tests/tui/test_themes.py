import pytest
from textual.color import Color

from tui.themes import CONTRAST, DARK, LIGHT, colours_of

INKS = ("ink", "quiet", "focus", "good", "care", "bad")
PAIRS = [
    *((ink, paper) for ink in INKS for paper in ("paper", "bar")),
    *(("bar-ink", "bar"), ("paper", "chosen"), ("paper", "focused-button")),
    *(("button-ink", "button"), ("button-key", "button")),
]


def luminance(colour):
    parts = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in Color.parse(colour).normalized
    )
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


@pytest.mark.parametrize(("theme", "least"), [(LIGHT, 4.5), (DARK, 4.5), (CONTRAST, 7)])
def test_text_has_the_contrast_that_wcag_asks_for(theme, least):
    colours = colours_of(theme)
    for pair in PAIRS:
        darker, lighter = sorted(luminance(colours[role]) + 0.05 for role in pair)
        assert lighter / darker >= least, pair
