"""What the other analyzers found, as lines for a model's brief. The model does not weigh it."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from agents.narrative.quotes import quote
from agents.tools.display import cited
from agents.tools.signals import most_telling_first, place_of
from analysis.parsers.timestamps import as_datetime
from analysis.report.council import CouncilEntry
from analysis.report.verdict import Evidence
from analysis.signals.analyzers import AnalyzerRun
from analysis.signals.anomaly import Anomaly

_MOST_PLACES = 4


def from_runs(runs: Iterable[AnalyzerRun]) -> Iterator[str]:
    """One line for each kind of anomaly, however many hosts show it. Harmful and strong ones come first."""
    reported = [one for run in runs for one in run.anomalies]
    kinds: dict[tuple[str, str], list[Anomaly]] = {}
    for one in most_telling_first(reported):
        kinds.setdefault((one.analyzer, one.title.say()), []).append(one)
    for (analyzer, title), alike in kinds.items():
        places = list(dict.fromkeys(map(place_of, alike)))
        more = f" and {len(places) - _MOST_PLACES} more" if len(places) > _MOST_PLACES else ""
        anomaly, what = alike[0], f"{title}, on {', '.join(places[:_MOST_PLACES])}{more}"
        yield from _lines(
            analyzer,
            what,
            as_datetime(anomaly.start),
            anomaly.explanation.say(),
            [quote(line) for line in anomaly.evidence[:1]],
        )


def from_council(entries: Iterable[CouncilEntry]) -> Iterator[str]:
    """The same from a finished report, with how each was weighed."""
    for entry in entries:
        for one in entry.findings:
            details = f"{one.explanation} {one.reason}".strip()
            yield from _lines(f"{entry.analyzer} ({one.stance})", one.title, one.start, details, one.evidence)


def _lines(
    by: str, what: str, start: datetime | None, details: str, evidence: list[Evidence]
) -> Iterator[str]:
    since = f", from {start:%Y-%m-%d %H:%M:%S}" if start else ""
    yield f"{by}: {what}{since}. {details}"
    yield from map(cited, evidence[:1])
