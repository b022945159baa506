"""The lines around a report's citations, gathered while the logs are still available."""

from collections.abc import Iterator

from agents.masking import Masker
from analysis.report.document import Report
from analysis.report.verdict import Evidence
from analysis.sources.store import LogStore

_PROOF_NEIGHBOURS = 25
_OTHER_NEIGHBOURS = 3
_LONGEST_LINE = 4000
# A report must fit in a mail. Past this many characters, a citation keeps only its own line.
_MOST_CHARACTERS = 3_000_000


class Excerpts:
    def __init__(self) -> None:
        self.files: dict[str, dict[int, str]] = {}
        """Masked lines by file and number."""

    def gather(self, report: Report, logs: LogStore | None, masker: Masker) -> None:
        """Without logs, only the quotes themselves are kept."""
        room = _MOST_CHARACTERS
        for quote, neighbours in _citations(report):
            cited = quote.in_log
            kept, line = self.files.setdefault(cited.file, {}), cited.line or 0
            kept.setdefault(line, cited.text)
            if logs is None or room <= 0:
                continue
            lines = logs.read(cited.file, line, neighbours, neighbours).lines
            masker.learn(raw for _, raw in lines)
            for number, raw in lines:
                if len(text := masker.text(raw)) <= _LONGEST_LINE:
                    kept[number] = text
                else:  # the quote of a long line is already cut around what matters
                    kept.setdefault(number, f"{text[:_LONGEST_LINE]}…")
                room -= len(kept[number])


def _citations(report: Report) -> Iterator[tuple[Evidence, int]]:
    """Each with how many lines to keep on either side, the most important first."""
    causes = [report.diagnosed_cause] if report.diagnosed_cause else []
    for claims in (causes, report.chain, report.alternatives):
        yield from ((cited, _PROOF_NEIGHBOURS) for claim in claims for cited in claim.evidence)
    others = [node.evidence for node in report.investigation.reasoning.nodes]
    others += [entry.evidence for cohort in report.job.cohorts for entry in cohort.timeline]
    others += [cited for entry in report.council for one in entry.findings for cited in one.evidence]
    yield from ((cited, _OTHER_NEIGHBOURS) for cited in others if cited)
