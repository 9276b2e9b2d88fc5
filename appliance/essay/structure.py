"""The role of each block of an essay: what stands before the argument, within it and after it."""

import re
from collections.abc import Sequence

from appliance.essay import cues
from appliance.essay.front_matter import Roles, mark_contents, mark_opening
from appliance.essay.result import Role
from appliance.text.document import Block

_FRONT_MATTER = (Role.PREFACE, Role.SUMMARY, Role.QUESTION, Role.INTRODUCTION)
_LETTERHEAD, _LONGEST_ADDRESS_LINE = 12, 80  # lines; characters


def block_roles(blocks: Sequence[Block]) -> Roles:
    roles = [_evident_role(block) for block in blocks]
    mark_contents(blocks, roles)
    if not _mark_letter(blocks, roles):
        mark_opening(blocks, roles)
    _mark_sections(blocks, roles)
    _mark_ending(blocks, roles)
    return roles


def _evident_role(block: Block) -> Role | None:
    text = block.text
    if cues.WORD_COUNT.fullmatch(text):
        return Role.WORD_COUNT
    if cues.is_figure(text) and not block.heading_level:
        return Role.FIGURE
    unstyled = cues.named_section(text) and len(text.split()) <= 3 and not cues.run_in_section(text)
    return Role.HEADING if block.heading_level or unstyled else None


def _mark_letter(blocks: Sequence[Block], roles: Roles) -> bool:
    """Addresses and a greeting, and a farewell with all below it. Says whether the essay opens as a letter."""
    greeting = next((at for at, block in enumerate(blocks[:_LETTERHEAD]) if cues.GREETING.fullmatch(block.text)), None)
    if greeting is None or greeting + 1 == len(blocks):
        return False
    above = [block.text for block in blocks[:greeting]]
    if any(len(text) > _LONGEST_ADDRESS_LINE and not cues.is_task(text) for text in above):
        return False
    roles[: greeting + 1] = [*(Role.QUESTION if cues.is_task(text) else Role.PREFACE for text in above), Role.PREFACE]
    if len(blocks) > greeting + 2 and cues.SUBJECT_LINE.match(blocks[greeting + 1].text):
        roles[greeting + 1] = Role.TITLE
    last_lines = range(max(greeting + 2, len(blocks) - _LETTERHEAD), len(blocks))
    farewell = next((at for at in last_lines if cues.VALEDICTION.fullmatch(blocks[at].text)), len(blocks))
    roles[farewell:] = [role if role is Role.WORD_COUNT else Role.AFTERWORD for role in roles[farewell:]]
    return True


def _mark_sections(blocks: Sequence[Block], roles: Roles) -> None:
    """Give each paragraph the role that its heading names."""
    headings = [index for index, role in enumerate(roles) if role is Role.HEADING]
    names = {index: cues.named_section(blocks[index].text) for index in headings}
    last_argument = max((index for index, name in names.items() if name in (None, Role.CONCLUSION)), default=0)
    conclusion = max((index for index, name in names.items() if name is Role.CONCLUSION), default=None)
    section: Role | None = None
    half = sum(len(block.text) for block in blocks) / 2
    level, begun, members = 0, False, list[int]()
    for index, block in enumerate(blocks):
        if roles[index] is Role.HEADING:
            name = names[index]
            if cues.AMBIGUOUS_SECTION.fullmatch(cues.label(block.text)) and index < (conclusion or last_argument):
                name = None
            within = 0 < level < block.heading_level or (section in cues.BACK_MATTER and index > (conclusion or 0))
            if within and name in (None, Role.DISCUSSION):
                if section is Role.BIBLIOGRAPHY and re.search(r"[\d.]", block.text):
                    roles[index] = section
                continue
            begun |= _close(section, members, blocks, roles, half)
            section, level, members = _in_place(name, begun, conclusion is not None), block.heading_level, []
        elif roles[index] is None or (roles[index] is Role.FIGURE and section is Role.BIBLIOGRAPHY):
            own_name = None if section in cues.BACK_MATTER else cues.run_in_section(block.text)
            if begun and own_name is Role.QUESTION:
                own_name = None
            if index and roles[index - 1] is Role.FIGURE and re.match(r"(source|note|credit)s?:", block.text, re.I):
                roles[index] = Role.FIGURE
            else:
                roles[index] = _in_place(own_name, begun, conclusion is not None) or section
                members.append(index)
                begun |= roles[index] in (None, Role.INTRODUCTION)
    _close(section, members, blocks, roles, half)


def _in_place(name: Role | None, begun: bool, has_conclusion: bool) -> Role | None:
    """Some names mean one thing before the argument has begun, and another after."""
    if name is Role.SUMMARY and begun and not has_conclusion:
        return Role.CONCLUSION
    if name in (Role.AFTERWORD, Role.PREFACE):
        return Role.AFTERWORD if begun else Role.PREFACE
    unplaced = name in (Role.DISCUSSION, Role.CONTENTS) or (name in cues.BACK_MATTER and not begun)
    return None if unplaced else name


def _close(section: Role | None, members: list[int], blocks: Sequence[Block], roles: Roles, half: float) -> bool:
    """An opening section that would swallow the essay has only its first paragraph. Says whether that was so."""
    if section not in _FRONT_MATTER or len(members) < 2:
        return False
    if sum(len(blocks[index].text) for index in members) < half:
        return False
    for index in members[1:]:
        if roles[index] is section:
            roles[index] = None
    return True


def _mark_ending(blocks: Sequence[Block], roles: Roles) -> None:
    """References and goodbyes with no heading above them."""
    first_own = next((index for index, role in enumerate(roles) if role is None or role.is_own), len(blocks))
    for index in range(len(blocks) - 1, first_own, -1):
        text, role = blocks[index].text, roles[index]
        if cues.SIGN_OFF.match(text) or (len(text) < 40 and re.match(r"(written )?by [^.]*$", text, re.I)):
            roles[index] = Role.AFTERWORD if role is not Role.HEADING else role
        elif role is None or role.is_own:
            if len(text) > 400 or not cues.REFERENCE.search(text):
                break
            roles[index] = Role.BIBLIOGRAPHY
