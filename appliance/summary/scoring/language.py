"""Whether a text is in English, however poorly spelt."""

from collections.abc import Container, Sequence

from appliance.text.lemmas import Word, is_english

LEAST_KNOWN = 0.5
# Other languages share many dictionary words with English, but hardly any of its small joining words.
LEAST_KNOWN_WITHOUT_STOP_WORDS = 0.8
LEAST_STOP_WORDS = 0.25


def reads_as_english(words: Sequence[Word], also_known: Container[str] = ()) -> bool:
    lettered = [word for word in words if not word.form[0].isdigit()]
    if not lettered:
        return False
    known = sum(word.lemma in also_known or is_english(word.form) for word in lettered) / len(lettered)
    stop_words = sum(word.is_stop for word in lettered) / len(lettered)
    return known >= (LEAST_KNOWN if stop_words >= LEAST_STOP_WORDS else LEAST_KNOWN_WITHOUT_STOP_WORDS)
