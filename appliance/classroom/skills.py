"""What one attempt shows of a student's skills, whatever its kind."""

from enum import Enum


class Skill(Enum):
    """Each is measured as a share, from 0 to 1, of which more is better."""

    IDEAS = "Main ideas", "the share that are there", 0.6, 0.1
    ACCURACY = "Accuracy", "work that agrees with the lesson", 0.75, 0.25
    OWN_WORDS = "Own words", "writing that is not copied", 0.9, 0.08
    SPELLING = "Spelling", "words spelt right", 0.98, 0.015

    def __init__(self, title: str, meaning: str, secure: float, change: float) -> None:
        self.title, self.meaning = title, meaning
        self.secure = secure  # from here up, there is nothing to work on
        self.change = change  # the least that is worth remarking on


Skills = dict[Skill, float]  # only those that it shows
