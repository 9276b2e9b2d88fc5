"""The school's own grades, each for a band of percentages."""

import re
from collections.abc import Sequence

from appliance.classroom.names import clean_name, name_key
from appliance.errors import PrecisError
from appliance.store.codec import decode, encode
from appliance.store.database import Store

Bands = Sequence[tuple[str, int]]  # each grade with its lowest percentage, the highest first
USUAL_BANDS: Bands = (("Excellent", 85), ("Good", 70), ("Fair", 50), ("Not there yet", 0))
MAX_BANDS, MAX_GRADE = 15, 20
_PERCENT = r"(\d{1,3})(?: ?%)?"
_BAND = re.compile(rf"(.+?)[\s:=,]+(?:from )?{_PERCENT}(?: ?(?:-|–|to) ?{_PERCENT}|\+)?")


def read_bands(store: Store) -> Bands:
    stored = store.value("SELECT bands FROM boxes JOIN this_box USING (uid)")
    return decode(stored, tuple[tuple[str, int], ...]) or USUAL_BANDS


def set_bands(store: Store, typed: str) -> None:
    store.revise("boxes", {"uid": store.box}, bands=encode(parse_bands(typed)))


def grade_of(bands: Bands, percent: float | None) -> str:
    return "" if percent is None else next(grade for grade, lowest in bands if percent >= lowest)


def band_lines(bands: Bands) -> str:
    return "\n".join(f"{grade}: {lowest}" for grade, lowest in bands)


def parse_bands(typed: str) -> Bands:
    """A line is a grade and where it starts, as in `B: 70`, `B 70%` or `B = 70-79`. None gives the usual bands."""
    bands = []
    for line in filter(None, (" ".join(line.split()) for line in typed.splitlines())):
        if len(line) > 2 * MAX_GRADE or not (band := _BAND.fullmatch(line)) or len(band[1]) > MAX_GRADE:
            raise PrecisError(
                f"“{line[:40]}” is not a short grade and its lowest percentage. Write it like this: B: 70"
            )
        bands.append((clean_name(band[1], "grade"), min(int(end) for end in band.groups()[1:] if end)))
    bands.sort(key=lambda band: -band[1])
    if len(bands) > MAX_BANDS:
        raise PrecisError(f"That is {len(bands)} grades. Keep to {MAX_BANDS}.")
    if len({lowest for _, lowest in bands}) < len(bands) or len({name_key(grade) for grade, _ in bands}) < len(bands):
        raise PrecisError("Two lines have the same grade, or the same percentage. Give each its own.")
    if bands and (bands[0][1] > 100 or bands[-1][1]):
        raise PrecisError("The lowest grade must start at 0, and none can start above 100.")
    return tuple(bands)
