"""The table of writer by subject."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from appliance.compare.samples import Measures, Sample
from appliance.compare.significance import Spread, significance_letters
from appliance.errors import PrecisError

MAX_WRITERS = 500  # of one subject
HEADINGS = ("Subject", "Writer", "n", "Mean", "SD", "Group", "Content", "Wording")
LEGEND = (
    "Mean and SD are of the Jensen-Shannon divergence from the source's words. Lower is closer, and copying is "
    "closest, so it is never a mark. In a subject, writers who share no Group letter differ significantly. "
    "One summary alone cannot be tested."
)


@dataclass(frozen=True)
class Standing:
    writer: str
    subject: str
    n: int
    mean: float
    sd: float | None
    group: str
    content: float | None
    wording: float | None

    @property
    def cells(self) -> tuple[str, ...]:
        sd = "" if self.sd is None else f"{self.sd:.3f}"
        scores = ("" if score is None else f"{score:+.2f}" for score in (self.content, self.wording))
        return self.subject, self.writer, str(self.n), f"{self.mean:.3f}", sd, self.group, *scores


def tabulate(samples: Iterable[Sample]) -> list[Standing]:
    """Of measured samples. Subjects keep their order; in each, the closest writer comes first."""
    subjects: dict[str, dict[str, list[Measures]]] = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        if sample.measures is None:
            raise ValueError("Samples must be measured first.")
        subjects[sample.subject][sample.writer].append(sample.measures)
    return [standing for subject, writers in subjects.items() for standing in _rank(subject, writers)]


def _rank(subject: str, writers: dict[str, list[Measures]]) -> list[Standing]:
    if len(writers) > MAX_WRITERS:
        raise PrecisError(
            f"{subject} has {len(writers):,} writers, and the limit is {MAX_WRITERS}. Group them by class."
        )
    spreads = {writer: _spread([one.divergence for one in measures]) for writer, measures in writers.items()}
    order = sorted(spreads, key=lambda writer: (spreads[writer].mean, writer))
    return [
        Standing(
            writer,
            subject,
            *spreads[writer],
            group,
            _mean(one.content for one in writers[writer]),
            _mean(one.wording for one in writers[writer]),
        )
        for writer, group in zip(order, significance_letters([spreads[writer] for writer in order]), strict=True)
    ]


def _spread(values: Sequence[float]) -> Spread:
    return Spread(len(values), fmean(values), stdev(values) if len(values) > 1 else None)


def _mean(values: Iterable[float | None]) -> float | None:
    given = [value for value in values if value is not None]
    return fmean(given) if given else None
