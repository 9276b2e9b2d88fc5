import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.text.lemmas import find_words
from appliance.text.notation import lowered, raised, typed_form

SAME = [
    ("3 × 10⁸ m/s", "3 x 10^8 m/s"),
    ("10⁻³", "10^-3"),
    ("10⁻³", "10^(-3)"),
    ("CO₂ and H₂O", "CO2 and H2O"),
    ("CO₂", "CO_2"),
    ("5 m²", "5 m^2"),
    ("5 m²", "5 m2"),
    ("Ca²⁺", "Ca2+"),
    ("½ full", "1/2 full"),
    ("8 \N{MICRO SIGN}m", "8 um"),
]


def lemmas(text):
    return [word.lemma for word in find_words(text)]


@pytest.mark.parametrize(("shown", "typed"), SAME)
def test_a_formula_is_the_same_as_typed(shown, typed):
    assert typed_form(shown) == typed_form(typed)
    assert lemmas(shown) == lemmas(typed)


def test_different_numbers_stay_different():
    assert lemmas("3x10^8") == lemmas("3 × 10⁸") == ["3", "10^8"]
    assert typed_form("10⁸, not 108; 2½, not 21/2") == "10^8, not 108; 2 1/2, not 21/2"


@given(st.integers(2, 99), st.integers(-99, 99))
def test_any_power_can_be_typed(base, power):
    assert lemmas(f"{base}{raised(str(power))}") == lemmas(f"{base}^{power}") == [f"{base}^{power}"]


def test_without_small_characters_a_mark_says_where_text_stands():
    assert (raised("x + 1"), raised("k"), lowered("max"), lowered("12")) == ("^(x + 1)", "^k", "_max", "₁₂")
