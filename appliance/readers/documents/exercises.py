"""Review questions, with their options and their answers."""

import re
from collections.abc import Sequence
from itertools import groupby

from appliance.readers.documents.pieces import Piece
from appliance.text.blocks import Part

INSTRUCTION = re.compile(
    r"\b(?:Analy[sz]e|Apply|Calculate|Choose|Compare|Complete|Compute|Construct|Define|Describe|Determine|Discuss|Draw"
    r"|Estimate|Evaluate|Explain|Fill in|Find|Give|Identify|Know|Label|List|Match|Name|Outline|Predict|Prove|Recall"
    r"|Recogni[sz]e|Show|Solve|State|Suggest|Summari[sz]e|True or false|Understand|Use|Verify|Work out|Write)\b[ :]"
)
_ASKING = re.compile(r"\?(?![\"'”’])|___")  # but not in a story's dialogue
_ANSWER = re.compile(r"(?:(?:Correct |Model )?[Aa]nswer|Ans|Solution) ?[:.] *(?=\S)")
_MARKER = re.compile(r"(?:Q ?)?\(?(?:\d{1,3}|[A-Ha-h])[.)] +(?=\S)")
_LONGEST_OPTION = 20  # words


def is_question(piece: Piece) -> bool:
    return bool(_ASKING.search(piece.text) or INSTRUCTION.search(piece.text))


def _is_wordy(piece: Piece) -> bool:
    """More than a formula or a label."""
    return len(re.findall("[a-z]{3,}", piece.text[:300])) > 5


def are_questions(pieces: Sequence[Piece]) -> bool:
    """Under `Problems`, a geography lesson may describe some."""
    sentences = [piece for piece in pieces if is_question(piece) or (_is_wordy(piece) and not piece.is_item)]
    return not pieces or 3 * sum(map(is_question, sentences)) >= max(1, len(sentences))


def count_questions(pieces: Sequence[Piece]) -> int:
    """How many of the pieces belong to a plain list of questions, after which the text may go on."""
    for index, piece in enumerate(pieces):
        is_prose = piece.length > _LONGEST_OPTION and not piece.is_item and not _ANSWER.match(piece.text)
        if (
            index
            and is_prose
            and not any(other.text.endswith("?") or _MARKER.match(other.text) for other in pieces[index : index + 3])
        ):
            is_plain_list = all(other.is_item or other.text.endswith(("?", ":")) for other in pieces[:index])
            return index if is_plain_list and not is_question(piece) else len(pieces)
    return len(pieces)


def sort_out(pieces: list[Piece]) -> list[Piece]:
    """Within the parts marked as questions, tell the options and the answers, and keep each question in one piece."""
    found: list[Piece] = []
    for is_asked, group in groupby(pieces, key=lambda piece: piece.part is Part.QUESTIONS and not piece.heading_level):
        run = list(group)
        found += _sorted_out(run) if is_asked else map(_unnumbered, run)
    return found


def _unnumbered(piece: Piece) -> Piece:
    marker = _MARKER.match(piece.text) if piece.part in (Part.QUESTIONS, Part.ANSWERS) else None
    return piece._replace(text=piece.text[marker.end() :]) if marker and not piece.heading_level else piece


def _sorted_out(pieces: list[Piece]) -> list[Piece]:
    found: list[Piece] = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        last = found[-1].part if found else None
        has_others = last is Part.OPTIONS or (last is Part.QUESTIONS and following and _may_be_option(following))
        if answer := _ANSWER.match(piece.text):
            found.append(Piece(piece.text[answer.end() :], part=Part.ANSWERS))
        elif has_others and _may_be_option(piece):
            found.append(_unnumbered(piece)._replace(part=Part.OPTIONS))
        elif last is Part.QUESTIONS and _continues(piece):
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {piece.text}")
        elif not (piece.text.endswith(":") and "questions" in piece.text):  # `Answer these questions:`
            found.append(_unnumbered(piece))
    return found


def _continues(piece: Piece) -> bool:
    is_fragment = piece.text[0].islower() or not (_is_wordy(piece) or is_question(piece))
    return is_fragment and not piece.is_item and not _MARKER.match(piece.text)


def _may_be_option(piece: Piece) -> bool:
    is_listed = piece.is_item or _MARKER.match(piece.text)
    return (
        bool(is_listed) and piece.length <= _LONGEST_OPTION and not is_question(piece) and not piece.text.endswith(":")
    )
