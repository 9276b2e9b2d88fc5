"""Grouping answers that mean much the same. The worker takes their fingerprints, so a seat needs no model."""

from collections.abc import Iterable, Sequence

MOST_UNLIKE = 0.27  # of two fingerprints' bits, which is a cosine of about 0.66


def fingerprint(vector: Iterable[float]) -> str:
    """The signs of a sentence vector, in hexadecimal. The share of them that differ follows the angle."""
    signs = "".join("1" if value > 0 else "0" for value in vector)
    return f"{int(signs, 2):0{len(signs) // 4}x}"


def group_alike(fingerprints: Sequence[str]) -> list[list[int]]:
    """Their places. Each group starts with the one that is like most others, and the largest comes first."""
    bits = [int(one, 16) for one in fingerprints]
    most = MOST_UNLIKE * 4 * max(map(len, fingerprints), default=0)
    near = {
        place: {at for at, other in enumerate(bits) if (own ^ other).bit_count() <= most}
        for place, own in enumerate(bits)
    }
    groups = []
    while near:
        centre = max(near, key=lambda place: len(near[place]))
        members = near[centre]
        groups.append([centre, *sorted(members - {centre})])
        near = {place: others - members for place, others in near.items() if place not in members}
    return groups
