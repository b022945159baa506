"""A case, with the means of looking into it that tools and investigators share."""

from collections import defaultdict
from functools import cached_property

from agents.case import Case
from agents.narrative.narrator import Narrator
from agents.process_names import ProcessNames
from agents.verifier import Verifier
from analysis.diagnosis.details.circumstances import Circumstances
from analysis.diagnosis.signature import Signature, Trait
from analysis.diagnosis.verdict import Verdict
from analysis.job.line import Line
from analysis.job.model import Process
from analysis.parsers.headers import parse_line
from analysis.report.verdict import Evidence
from analysis.signals.analyzers import AnalyzerRun, run_analyzer
from analysis.vocabulary import Language
from knowledge.related_faults import related_faults


class ToolContext:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.attempt = case.attempts.chosen.attempt
        self.process_names = ProcessNames(self.attempt.job)
        self.verifier = Verifier(case.store)
        self._narrators: dict[Language, Narrator] = {}
        self._kept: dict[str, dict[int, tuple[Process, Line]]] = {}

    @property
    def verdict(self) -> Verdict:
        return self.case.attempts.chosen

    def narrator(self, language: Language = "en") -> Narrator:
        if language not in self._narrators:
            self._narrators[language] = Narrator(self.case.attempts, language)
        return self._narrators[language]

    def related_faults(self, message: str) -> list[tuple[Signature, float]]:
        """The known faults that are near the message, and that this job's platform and framework can have."""
        case = self.case
        return related_faults(case.masker.text(message), case.signatures, self._traits, case.knowledge)

    @cached_property
    def _traits(self) -> frozenset[Trait]:
        traits = (Circumstances(self.attempt, one, is_hung=False).traits for one in self.verdict.ranked)
        return next(traits, frozenset())

    def line_count(self, file: str) -> int:
        record = self.case.history.sources.get(file)
        return record.lines if record else 0

    @cached_property
    def analyzer_runs(self) -> list[AnalyzerRun]:
        """A diagnosis sets these from its own branches, so that no monitoring server is asked twice."""
        return [run_analyzer(name, self.case.analyzer_inputs()) for name in ("alarm", "kpi")]

    @cached_property
    def _writers_by_source(self) -> dict[str, list[Process]]:
        writers = defaultdict(list)
        for process in self.attempt.job.processes:
            for source in {line.source for line in process.lines}:
                writers[source].append(process)
        return writers

    def _kept_in(self, source: str) -> dict[int, tuple[Process, Line]]:
        """The lines that the analysis kept of a source, by number, each with its writer."""
        if source not in self._kept:
            writers = self._writers_by_source.get(source, ())
            self._kept[source] = {
                line.number: (process, line)
                for process in writers
                for line in process.lines
                if line.source == source
            }
        return self._kept[source]

    def as_line(self, evidence: Evidence) -> Line:
        """A raw line as the analysis read it, or would have."""
        if known := self._kept_in(evidence.file).get(evidence.line or 0):
            return known[1]
        parts = parse_line(evidence.text)
        return Line(
            evidence.file, evidence.line or 0, evidence.text, parts.message, parts.writer_id, parts.level
        )

    def writers(self, line: Line) -> list[Process]:
        """Who wrote a line of this attempt; all who may have, where a shared file does not say."""
        kept = self._kept_in(line.source)
        if known := kept.get(line.number):
            return [known[0]]
        rank, pid = line.writer_id.rank, line.writer_id.pid
        begun = (process for number, (process, _) in kept.items() if number <= line.number)
        return [
            process
            for process in dict.fromkeys(begun)
            if (rank == process.rank if rank is not None else pid is None or process.pid in (pid, None))
        ]
