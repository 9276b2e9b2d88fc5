"""What stands above an essay's argument: the contents, the title, the question, and names and dates."""

import re
from collections.abc import Sequence
from itertools import groupby

from appliance.essay import cues
from appliance.essay.result import Role
from appliance.readers.documents.pieces import ends_sentence
from appliance.text.document import Block
from appliance.text.lemmas import find_words

_LONGEST_LINE = 120  # characters in a title or a byline

Roles = list[Role | None]  # one for each block. None: the student's own text, not yet placed in the argument


def mark_contents(blocks: Sequence[Block], roles: Roles) -> None:
    """An entry names a later line, or leads to a page number."""
    labels = [cues.label(block.text) if len(block.text) <= 3 * _LONGEST_LINE else "" for block in blocks]
    last_heading = {label: index for index, label in enumerate(labels) if label and roles[index] is Role.HEADING}
    first_line = {label: index for index, label in reversed(list(enumerate(labels)))}
    last_line = {label: index for index, label in enumerate(labels) if label}

    def is_entry(index: int) -> bool:
        text, label = blocks[index].text, labels[index]
        paged = label and re.search(r"\D{2}[ .…]\d{1,3}$", text)
        is_target = roles[index] is Role.HEADING and first_line.get(label, index) < index
        return not is_target and bool(paged or last_heading.get(label, 0) > index)

    for entries, group in groupby(range(len(blocks)), key=is_entry):
        run = list(group)
        announced = run[0] > 0 and cues.named_section(blocks[run[0] - 1].text) is Role.CONTENTS
        if entries and (announced or sum(last_line[labels[index]] > run[-1] for index in run) > 1):
            for index in run:
                roles[index] = Role.CONTENTS
    for index, block in enumerate(blocks):
        if roles[index] is Role.HEADING and cues.named_section(block.text) is Role.CONTENTS:
            _mark_list_below(blocks, roles, index)
        elif _is_short_line(block) and last_heading.get(labels[index], 0) > index > 0:
            _mark_list_above(blocks, roles, index)


def _mark_list_below(blocks: Sequence[Block], roles: Roles, heading: int) -> None:
    """Entries need not match their headings. The list ends at prose, or at the heading above the first prose."""
    end = heading + 1
    while end < len(blocks) and _is_short_line(blocks[end]):
        end += 1
    is_unstyled = end < len(blocks) and not blocks[end].heading_level
    if is_unstyled and cues.named_section(blocks[end - 1].text) not in cues.BACK_MATTER:
        end -= 1
    for index in range(heading + 1, end):
        roles[index] = Role.CONTENTS


def _mark_list_above(blocks: Sequence[Block], roles: Roles, last: int) -> None:
    """A list of what is to come, with no heading of its own, may end in "References" or the like."""
    if cues.named_section(blocks[last].text) not in cues.BACK_MATTER:
        return
    first = last
    while first > 1 and _is_short_line(blocks[first - 1]):
        first -= 1
    if last - first > 1:
        roles[first : last + 1] = [Role.CONTENTS] * (last + 1 - first)


def _is_short_line(block: Block) -> bool:
    return not block.heading_level and len(block.text) <= _LONGEST_LINE and not ends_sentence(block.text)


def mark_opening(blocks: Sequence[Block], roles: Roles) -> None:
    """The lines above the first prose or named section: the title, the question, and names and dates."""
    lines = []
    for index, block in enumerate(blocks[:-1]):
        text = block.text
        short = len(text) <= _LONGEST_LINE
        if roles[index] in (Role.WORD_COUNT, Role.CONTENTS) or (roles[index] is Role.FIGURE and not short):
            continue
        if roles[index] is Role.HEADING and cues.named_section(text) and not cues.run_in_section(text):
            break
        if cues.is_task(text):
            roles[index] = Role.QUESTION
        elif short and cues.PREFACE_LINE.search(text) and not (text.endswith(".") and len(text.split()) > 8):
            roles[index] = Role.PREFACE
        elif block.heading_level or (short and not ends_sentence(text)) or (short and not index and text[-1] in "?!"):
            lines.append(index)
        else:
            break
    if lines:
        _mark_title(blocks, roles, lines)


def _mark_title(blocks: Sequence[Block], roles: Roles, lines: list[int]) -> None:
    """A title speaks of what the essay speaks of, which a name or a course does not."""
    last = lines[-1]
    body = {word.lemma for block in blocks[last + 1 : last + 30] for word in find_words(block.text)}

    def is_topical(index: int) -> bool:
        words = find_words(blocks[index].text)
        recurring = [word.lemma in body for word in words if not word.is_stop]
        is_phrase = len(words) > 3 and len(recurring) < len(words)  # a name has no stop words
        return any(recurring) and (is_phrase or 3 * sum(recurring) >= len(recurring))

    more_headings = any(
        role is Role.HEADING and cues.named_section(block.text) not in cues.BACK_MATTER
        for block, role in zip(blocks[last + 1 :], roles[last + 1 :], strict=True)
    )
    heads_text = roles[last] is Role.HEADING and roles[last + 1] is None and more_headings
    others = [index for index in lines[:-1] if is_topical(index) or roles[index] is Role.HEADING]
    signed = Role.PREFACE in roles[:last] and all(len(blocks[index].text.split()) <= 3 for index in lines[:-1])
    heads_cover = signed and not any(map(is_topical, others))
    if heads_text and ((others and not heads_cover) or cues.is_numbered(blocks[last].text)):
        lines = lines[:-1]
    topical = [index for index in lines if is_topical(index)]
    title = (topical or (lines[-1:] if heads_cover else lines) or [-1])[0]
    for index in lines:
        roles[index] = Role.TITLE if index == title or (index == title + 1 and index in topical) else Role.PREFACE
