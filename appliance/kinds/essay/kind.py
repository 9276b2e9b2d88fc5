"""The essay's limits, result and wording. The box never grades one."""

from collections.abc import Sequence

from appliance.classroom.analyst import Analyst
from appliance.classroom.kind import Kind
from appliance.classroom.records import Attempt
from appliance.errors import PrecisError
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import EssayDetail, EssaySettings
from appliance.store.database import Store


class EssayKind(Kind[EssaySettings]):
    title, rank = "An essay question", 2
    settings, detail, notes = EssaySettings, EssayDetail, Notes
    most_characters = 100_000  # about 16,000 words
    box_judges = False
    unmarked_words = "handed in"
    text_advice = "The question stands above the first heading, and any lesson below."

    def check_grade(self, settings: EssaySettings, grade: float) -> None:
        raise PrecisError("An essay has no score. Pass it, or ask for another draft.")

    def may_paste(self, settings: EssaySettings) -> bool:
        return settings.may_paste

    def analyst(self, store: Store) -> Analyst:
        from appliance.kinds.essay.analyst import EssayAnalyst

        return EssayAnalyst()

    def passes(self, attempt: Attempt, score: float) -> bool:
        return False

    def percent(self, attempt: Attempt) -> int | None:
        return None

    def report_html(self, store: Store, attempts: Sequence[Attempt]) -> str:
        from appliance.kinds.essay.report import essay_html

        return essay_html(store, attempts)


KIND = EssayKind()
