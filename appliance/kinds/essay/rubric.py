"""The rubric by which a teacher marks an essay."""

from collections.abc import Sequence

from msgspec import Struct

from appliance.classroom.names import name_key
from appliance.errors import PrecisError
from appliance.text.terminal import printable

MAX_CRITERIA, MAX_LEVELS = 8, 6
_LONGEST_NAME, _LONGEST_MEANING = 24, 160


class Criterion(Struct, frozen=True):
    name: str
    meaning: str = ""


class RubricMark(Struct, frozen=True):
    """It holds the rubric's words as they were, so a later edit of the rubric changes no mark."""

    levels: tuple[str, ...]
    points: tuple[tuple[str, int], ...]  # each criterion with its level, from 1

    @property
    def percent(self) -> int:
        return round(100 * sum(level for _, level in self.points) / (len(self.points) * len(self.levels)))

    @property
    def in_words(self) -> list[tuple[str, str]]:
        return [(name, self.levels[level - 1]) for name, level in self.points]


class Rubric(Struct, frozen=True):
    criteria: tuple[Criterion, ...] = (
        Criterion("Answer", "Answers the whole question, with a clear main point"),
        Criterion("Support", "Gives reasons, examples or evidence for each point"),
        Criterion("Order", "Has an opening, a paragraph for each point, and an ending"),
        Criterion("Language", "Has clear sentences, with good spelling and punctuation"),
    )
    levels: tuple[str, ...] = ("Beginning", "Developing", "Good", "Excellent")  # the lowest first

    @classmethod
    def parse(cls, criteria: str, levels: str) -> "Rubric":
        """A criterion is a line such as `Support: Gives evidence`. Commas part the levels."""
        lines = (" ".join(line.split()).lstrip("-*• ").partition(":") for line in printable(criteria).splitlines())
        found = tuple(Criterion(name.strip(), meaning.strip()) for name, _, meaning in lines if name or meaning)
        named = tuple(filter(None, (" ".join(name.split()) for name in printable(levels).replace(";", ",").split(","))))
        if not 1 <= len(found) <= MAX_CRITERIA:
            raise PrecisError(f"A rubric has 1 to {MAX_CRITERIA} criteria, one a line. This has {len(found)}.")
        if not 2 <= len(named) <= MAX_LEVELS:
            raise PrecisError(f"A rubric has 2 to {MAX_LEVELS} levels, with commas between. This has {len(named)}.")
        for names in ([criterion.name for criterion in found], named):
            _check_names(names)
        if any(len(criterion.meaning) > _LONGEST_MEANING for criterion in found):
            raise PrecisError(f"Say what each criterion means in {_LONGEST_MEANING} characters or fewer.")
        return cls(found, named)

    @property
    def lines(self) -> str:
        return "\n".join(f"{one.name}: {one.meaning}" if one.meaning else one.name for one in self.criteria)

    def mark(self, levels: Sequence[int]) -> RubricMark:
        """From a level for each criterion, counted from 1."""
        if len(levels) != len(self.criteria) or not all(1 <= level <= len(self.levels) for level in levels):
            raise PrecisError(f"Give each criterion a level from 1 to {len(self.levels)}.")
        return RubricMark(self.levels, tuple(zip((one.name for one in self.criteria), levels, strict=True)))


def _check_names(names: Sequence[str]) -> None:
    for name in names:
        if not 0 < len(name) <= _LONGEST_NAME:
            raise PrecisError(
                f"“{name[:40]}” needs a name of 1 to {_LONGEST_NAME} characters. A criterion is like this: "
                "Support: Gives evidence"
            )
    if len(set(map(name_key, names))) < len(names):
        raise PrecisError("Two criteria, or two levels, have the same name. Give each its own.")
