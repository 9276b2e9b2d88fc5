import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.classroom.grades import USUAL_BANDS, band_lines, grade_of, parse_bands, read_bands, set_bands
from appliance.errors import PrecisError

BANDS = (("A+", 90), ("Grade 2", 55), ("F", 0))


@pytest.mark.parametrize(
    "typed",
    ["A+: 90\nGrade 2: 55\nF: 0", "F 0%\r\n\r\n A+  90+\nGrade 2 = 55-89", "A+, 100 to 90\nGrade 2\t55 %\nF from 0"],
)
def test_bands_as_people_type_them(typed):
    assert parse_bands(typed) == BANDS


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("A 90\nB 40", "start at 0"), ("A 101\nB 0", "above 100"), ("A 50\na 0", "same grade"), ("A\nB 0", "like this")],
)
def test_bands_that_leave_a_doubt_are_refused(typed, cause):
    with pytest.raises(PrecisError, match=cause):
        parse_bands(typed)


@given(st.sets(st.integers(1, 100), max_size=10), st.integers(0, 100))
def test_every_percentage_has_the_grade_of_its_band(edges, percent):
    bands = tuple((f"G{edge}", edge) for edge in sorted({0, *edges}, reverse=True))
    assert parse_bands(band_lines(bands)) == bands
    assert grade_of(bands, percent) == f"G{max(edge for _, edge in bands if edge <= percent)}"


def test_no_lines_bring_back_the_usual_bands(store):
    set_bands(store, band_lines(BANDS))
    assert read_bands(store) == BANDS
    set_bands(store, " ")
    assert read_bands(store) == USUAL_BANDS
