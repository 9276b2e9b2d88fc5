"""What changed between two texts."""

from difflib import SequenceMatcher


def word_differences(before: str, after: str) -> list[tuple[str, str]]:
    """Runs of words in reading order, each `same`, `removed` or `added`."""
    old, new = before.split(), after.split()
    runs = []
    for change, start, end, new_start, new_end in SequenceMatcher(
        None, old, new, autojunk=len(new) > 500
    ).get_opcodes():
        runs.append(("same" if change == "equal" else "removed", " ".join(old[start:end])))
        if change != "equal":
            runs.append(("added", " ".join(new[new_start:new_end])))
    return [run for run in runs if run[1]]
