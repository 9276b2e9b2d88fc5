"""A class's commonest wrong answers, grouped."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from appliance.classroom.records import Attempt, Outcome
from appliance.kinds.answer.detail import Mistake, detail_of
from appliance.levels.grouping import group_alike

MOST_GROUPED = 600  # the latest, as grouping takes time by the square


@dataclass(frozen=True)
class MistakeGroup:
    idea: str  # the one or more that they contradict; empty for answers that say no idea
    students: list[int]
    texts: list[str]  # the most typical first


def common_mistakes(attempts: Iterable[Attempt]) -> list[MistakeGroup]:
    """From every try, as one that a hint has put right still shows what was believed. The commonest comes first."""
    by_idea: dict[str, list[tuple[int, Mistake]]] = defaultdict(list)
    for attempt in sorted(attempts, key=lambda one: one.id):
        is_vouched_for = attempt.ruling and attempt.outcome is Outcome.PASSED
        if (detail := detail_of(attempt)) and not is_vouched_for:
            for mistake in detail.mistakes:
                if mistake.idea or attempt.outcome is not Outcome.PASSED:
                    by_idea[mistake.idea].append((attempt.student_id, mistake))
    groups: dict[tuple[tuple[int, ...], tuple[str, ...]], list[str]] = defaultdict(list)  # one may contradict several
    for idea, every in by_idea.items():
        made = every[-MOST_GROUPED:]
        for places in group_alike([mistake.fingerprint for _, mistake in made]):
            students, texts = zip(*((made[place][0], made[place][1].text) for place in places), strict=True)
            groups[(*dict.fromkeys(students),), (*dict.fromkeys(texts),)].append(idea)
    found = (MistakeGroup("; ".join(ideas), [*students], [*texts]) for (students, texts), ideas in groups.items())
    return sorted(found, key=lambda group: (-len(group.students), not group.idea))
