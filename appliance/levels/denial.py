"""An answer that says the opposite of an idea has all of that idea's words, and the model cannot tell them apart."""

import re

from appliance.levels.question import Question
from appliance.text.lemmas import find_words

_NOT = r"(?:not|never|cannot|(?:do|does|did|is|are|was|were|could|would|wo|ca)n'?t)"
_DENIAL = re.compile(rf"(\w+) (?:(?:do|does|did|is|are|was|were|can|could|will|would) )?{_NOT} (\w+)")
_NEGATIVE = re.compile(rf"\b(?:no|{_NOT})\b", re.IGNORECASE)


def denies_an_idea(mended: str, question: Question) -> bool:
    """Whether it has `algae did not grow`, where an example has both `algae` and `grow` and denies nothing."""
    denied = [{word.lemma for word in find_words(" ".join(pair))} for pair in _DENIAL.findall(mended)]
    claims = (text for idea in question.ideas for text in idea.examples if denied and not _NEGATIVE.search(text))
    terms = ({word.lemma for word in find_words(text) if not word.is_stop} for text in claims)
    return any(pair <= claimed for claimed in terms for pair in denied)
