import pytest

from appliance.proofreading.following import still_standing
from appliance.proofreading.proofreader import proofread

TEXT = "The goverment built a dam on the river, and the goverment paid for it in the end"


@pytest.mark.parametrize(
    ("draft", "left"),
    [
        (TEXT, ["goverment", "end", "goverment"]),
        (f"Listen. {TEXT}\n", ["goverment", "end", "goverment"]),
        (f"Listen. {TEXT.replace('river', 'big river')}.", ["goverment", "goverment"]),
        (TEXT.replace("goverment", "government", 1), ["end", "goverment"]),
        (TEXT.replace("goverment paid", "goverments paid"), ["goverment", "end"]),
        ("", []),
    ],
)
def test_a_note_follows_its_words_until_they_are_mended(draft, left):
    assert [draft[note.start : note.end] for note in still_standing(proofread(TEXT), TEXT, draft)] == left
