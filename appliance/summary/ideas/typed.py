"""Main ideas as a teacher types them. Light enough for a seat."""

from collections.abc import Iterable

from appliance.errors import PrecisError
from appliance.summary.assessment import FEWEST_IDEAS
from appliance.text.lines import blank_markers, join_wrapped
from appliance.text.sentences import find_sentences
from appliance.text.terminal import printable
from appliance.text.words import WORD, count_words

MAX_IDEAS, MAX_IDEA_WORDS = 20, 70


def ideas_in(text: str) -> tuple[str, ...]:
    """One idea a line. A model summary, pasted as prose, gives one for each sentence."""
    first, _, rest = text.strip().partition("\n")
    if WORD.search(rest) and (first.startswith("#") or first.rstrip().endswith(":")):
        text = rest  # without its title
    plain = blank_markers(text)
    lines = [line for line in plain.splitlines() if WORD.search(line)]
    stretches = [" ".join(plain[start:end].split()) for start, end in join_wrapped(text)]
    sentences = [[stretch[start:end] for start, end in find_sentences(stretch)] for stretch in stretches]
    is_prose = any(len(some) >= FEWEST_IDEAS for some in sentences)
    return checked_ideas([one for some in sentences for one in some] if is_prose else lines)


def checked_ideas(ideas: Iterable[str]) -> tuple[str, ...]:
    cleaned = tuple(" ".join(printable(idea).split()) for idea in ideas)
    if len(cleaned) > MAX_IDEAS:
        raise PrecisError(
            f"That is {len(cleaned)} main ideas, and a lesson can have {MAX_IDEAS}. Three to seven work best."
        )
    for number, idea in enumerate(cleaned, 1):
        if not 0 < (words := count_words(idea)) <= MAX_IDEA_WORDS:
            raise PrecisError(
                f"Main idea {number} has {words} words. Write each as one sentence of up to {MAX_IDEA_WORDS}."
            )
    return cleaned
