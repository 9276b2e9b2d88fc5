"""The questions that an essay raises for its writer. Their wording is data, in reflection.json."""

import json
import textwrap
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from appliance.essay.result import Concern, Essay

_WORDING: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
AT_A_TIME = 3


@dataclass(frozen=True)
class Question:
    name: str
    text: str


def reflective_questions(essay: Essay, answered: Container[str] = ()) -> tuple[Question, ...]:
    """The three most pressing, and three more each time that the texts of all so far are `answered`."""
    questions = [_ask(concern) for concern in essay.concerns or (_for_an_old_analysis(essay),)]
    done = next((at for at, question in enumerate(questions) if question.text not in answered), len(questions))
    return tuple(questions[: (done // AT_A_TIME + 1) * AT_A_TIME])


def _for_an_old_analysis(essay: Essay) -> Concern:
    return (
        Concern("top-sentence", essay.quote(essay.key_sentences[0])) if essay.key_sentences else Concern("too-little")
    )


def _ask(concern: Concern) -> Question:
    opening, whole = (textwrap.shorten(concern.about, most, placeholder="…").rstrip(".") for most in (60, 200))
    text = _WORDING[concern.name].format(opening=opening, whole=whole, number=concern.number)
    return Question(concern.name, text.replace("?”.", "?”").replace("!”.", "!”"))
