"""A heading or a paragraph, and the part of its document that it belongs to."""

from dataclasses import dataclass
from enum import Enum

FIGURE_LABEL = "Figure: "  # put before a picture's description, and before a caption that has no number


class Part(str, Enum):
    """The values are stored with lessons."""

    TEXT = "text"
    FIGURE = "figure"

    SUMMARY = "summary"
    OBJECTIVES = "objectives"
    GLOSSARY = "glossary"
    QUESTIONS = "questions"
    OPTIONS = "options"  # of a multiple-choice question
    ANSWERS = "answers"

    CONTENTS = "contents"
    INDEX = "index"
    REFERENCES = "references"
    LICENCE = "licence"
    IMPRINT = "imprint"
    PREFACE = "preface"
    CREDITS = "credits"
    NOTES = "notes"
    FURNITURE = "furniture"  # of a web page

    BREAK = "break"  # a rule or a row of stars between two scenes


SHOWN = frozenset({Part.TEXT, Part.FIGURE})
STUDY_AIDS = frozenset({Part.SUMMARY, Part.OBJECTIVES, Part.GLOSSARY, Part.QUESTIONS, Part.OPTIONS, Part.ANSWERS})


@dataclass(frozen=True)
class Block:
    text: str
    heading_level: int = 0  # 0 for a paragraph, 1 for a top heading
    part: Part = Part.TEXT
