"""How long an essay may be. Light, so that a seat can refuse one before it is queued."""

from appliance.errors import PrecisError
from appliance.text.words import count_words

MAX_WORDS = 50_000
MAX_CHARACTERS = 600_000
MAX_LEMMAS = 10_000
MAX_NULL_MODEL_WORDS = 10_000


def check_size(text: str, name: str) -> None:
    could_have_too_many = len(text) > 2 * MAX_WORDS  # which spares most essays the counting
    if len(text) > MAX_CHARACTERS or (could_have_too_many and count_words(text) > MAX_WORDS):
        raise PrecisError(
            f"{name} is too long: the limit for an essay is {MAX_WORDS:,} words and {MAX_CHARACTERS:,} characters. "
            "Analyse one chapter at a time."
        )
