"""What the worker last learnt about a question, and so what gives its levels."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import cast

from appliance.levels.agreement import Agreement
from appliance.store.codec import decode
from appliance.store.database import Store


class Source(Enum):
    RULE = auto()
    MODEL = auto()
    TEACHER = auto()


@dataclass(frozen=True)
class Standing:
    marks: int = 0
    agreement: Agreement | None = None  # of the learnt model, or of the pack
    notes: list[str] = field(default_factory=list)
    order: list[int] = field(default_factory=list)  # of attempts, the most informative first
    fault: str = ""  # why nothing was learnt
    rule: Agreement | None = None  # on the same marks

    def source(self, *, has_ideas: bool) -> Source:
        model, rule = self.agreement, self.rule if has_ideas else None
        if model and (model.beats(rule) if rule else model.is_good_enough):
            return Source.TEACHER if model.is_poor else Source.MODEL
        return Source.RULE if has_ideas and not (rule and rule.is_poor) else Source.TEACHER


def standing_of(store: Store, lesson_id: int) -> Standing:
    stored = store.value("SELECT detail FROM learnt WHERE lesson_id = ?", lesson_id)
    return cast(Standing, decode(stored or "{}", Standing))
