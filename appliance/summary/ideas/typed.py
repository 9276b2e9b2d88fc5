"""Main ideas as a teacher types them. Light enough for a seat."""

from collections.abc import Iterable

from appliance.errors import PrecisError
from appliance.text.lines import blank_markers
from appliance.text.sentences import find_sentences
from appliance.text.terminal import printable
from appliance.text.words import WORD, count_words

MAX_IDEAS, MAX_IDEA_WORDS = 20, 70


def ideas_in(text: str) -> tuple[str, ...]:
    """One idea a line. A model summary, pasted as one paragraph, gives one for each sentence."""
    lines = [line for line in blank_markers(text).splitlines() if WORD.search(line)]
    if lines[1:] and (lines[0].startswith("#") or lines[0].rstrip().endswith(":")):
        del lines[0]  # a title
    if len(lines) == 1:
        lines = [lines[0][start:end] for start, end in find_sentences(lines[0])]
    return checked_ideas(lines)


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
