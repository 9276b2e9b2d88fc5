"""Multiple-choice questions, whose options are lines such as `B. Oxygen`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from appliance.levels.question import Question
from appliance.text.notation import typed_form

_OPTION = re.compile(r"\(?([a-h])[.)] +(.+)", re.IGNORECASE)
_LETTER = re.compile(
    r"(?:i think )?(?:it is |it'?s |(?:the )?answer(?: is|:)? )?(?:option )?\(?([a-h])(?:$|[.):,]| bec)"
)
_ARTICLE = re.compile(r"^(?:the|an?) ")


@dataclass(frozen=True)
class Choices:
    stem: str  # the question without its options
    options: tuple[str, ...]

    @classmethod
    def of(cls, question: Question) -> "Choices":
        """Lettered lines are options only if one of them is an idea. Otherwise they are the question's parts."""
        choices = cls.lettered(question.text)
        has_key = any(choices.named(idea.examples[0]) is not None for idea in question.ideas)
        return choices if has_key else cls(question.text, ())

    @classmethod
    def lettered(cls, text: str) -> "Choices":
        lines = [(line, _OPTION.fullmatch(line.strip())) for line in text.split("\n")]
        options = [option for _, option in lines if option]
        if not ascii_lowercase.startswith("".join(option[1].lower() for option in options)):
            return cls(text, ())
        return cls("\n".join(line for line, option in lines if not option).strip(), tuple(one[2] for one in options))

    def named(self, text: str) -> int | None:
        """The option that the text is, by its letter or in its words."""
        typed = bare(text)
        if typed in (options := [*map(bare, self.options)]):
            return options.index(typed)
        if (letter := _LETTER.match(text.strip().lower())) and (place := ord(letter[1]) - ord("a")) < len(options):
            return place
        return None


def with_options(stem: str, options: Sequence[str]) -> str:
    return "\n".join([stem, *(f"{letter}. {option}" for letter, option in zip("ABCDEFGH", options, strict=False))])


def without_letter(option: str) -> str:
    return found[2] if (found := _OPTION.fullmatch(option)) else option


def bare(text: str) -> str:
    """Equal for two texts that differ only in case, spacing, stops or a first article."""
    return "".join(_ARTICLE.sub("", re.sub("[,;:]", "", typed_form(text)).strip(" .!\n").lower()).split())
