"""The way from logs to a report: sources, scan, job, candidates, investigation."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypedDict, Unpack

from agents.case import Case
from agents.masking import Masker
from analysis.diagnosis.attempt_selection import choose_attempt
from analysis.diagnosis.baseline import usual_shapes
from analysis.diagnosis.signature import Signature
from analysis.job.history import History, assemble
from analysis.parsers.monitoring_files import TOPOLOGY
from analysis.report.document import Coverage, FileNote, NotGathered, Report
from analysis.scan.merging import scan_inventory
from analysis.scan.patterns import PatternSet, pattern_set
from analysis.scan.pool import Tuning
from analysis.scan.result import Scan
from analysis.signals.monitoring import Monitoring
from analysis.sources.discovery import discover
from analysis.sources.errors import InputError
from analysis.sources.limits import Limits
from analysis.topology import Topology, TopologyError, parse_topology, read_topology
from analysis.vocabulary import Language
from analysis.watch.notes import with_observations
from app.gc_tuning import rare_garbage_collection
from app.log_stores.fetching import fetch_logs
from app.log_stores.urls import is_store_url
from app.render.excerpts import Excerpts
from app.settings import Settings, load_settings
from app.site import Site
from knowledge.index import KnowledgeIndex

if TYPE_CHECKING:
    from agents.live_steps import StepListener
    from agents.outcome import InvestigationResult

Progress = Callable[[str, int, int], None]
"""Gets the stage ("scan", "analyse" or "investigate"), the work done and its total."""


Investigated = tuple[Scan, Case, "InvestigationResult"]


class DiagnoseOptions(TypedDict, total=False):
    signatures: bool
    attempt: int | None
    baseline: str | Path | None
    workers: int | None
    cluster: str | None
    progress: Progress | None
    on_step: "StepListener | None"
    observed: Path | None


def _silently(_stage: str, _done: int, _total: int) -> None:
    pass


def diagnose(
    paths: Sequence[str | Path],
    *,
    language: Language = "en",
    excerpts: Excerpts | None = None,
    **options: Unpack[DiagnoseOptions],
) -> Report:
    with investigating(paths, **options) as (_, case, outcome):
        report = outcome.report(language)
        if excerpts:
            excerpts.gather(report, case.store, case.masker)
        return report


@contextmanager
def investigating(paths: Sequence[str | Path], **options: Unpack[DiagnoseOptions]) -> Iterator[Investigated]:
    """The raw lines, those of archives too, can be read until the block ends."""
    from agents.graph import investigate
    from agents.live_steps import announcer

    site = Site(load_settings())
    progress, workers = options.get("progress") or _silently, options.get("workers")
    known = site.signatures() if options.get("signatures", True) else ()
    with rare_garbage_collection(), TemporaryDirectory(prefix="loganalyzer-") as workdir:
        scanned = scan_logs(
            paths,
            Path(workdir),
            known,
            workers=workers,
            cluster=options.get("cluster"),
            progress=progress,
            observed=options.get("observed"),
        )
        baseline = options.get("baseline")
        good = _scan_baseline(baseline, known, workers, progress) if baseline is not None else None
        progress("analyse", 0, 1)
        case = open_case(scanned, known, options.get("attempt"), site=site, baseline=good)
        progress("investigate", 0, 1)
        on_step = announcer(case, options.get("on_step"))
        yield scanned, case, investigate(case, site.settings.language_model(), on_step)


@contextmanager
def case_from_logs(
    paths: Sequence[str | Path],
    signatures: Sequence[Signature],
    attempt: int | None = None,
    *,
    site: Site | None = None,
    workers: int | None = None,
) -> Iterator[Case]:
    """`scan_logs` and then `open_case`. The raw lines can be read until the block ends."""
    with TemporaryDirectory(prefix="loganalyzer-") as workdir:
        scanned = scan_logs(paths, Path(workdir), signatures, workers=workers)
        yield open_case(scanned, signatures, attempt, site=site)


@rare_garbage_collection()
def scan_logs(
    paths: Sequence[str | Path],
    workdir: Path,
    signatures: Sequence[Signature],
    *,
    limits: Limits | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    observed: Path | None = None,
    settings: Settings | None = None,
) -> Scan:
    """Read every byte once. ``workdir`` holds fetched and unpacked logs for as long as raw lines are wanted.

    ``observed`` is a folder with what a watcher saw of the live job. ``settings`` name the log stores.
    """
    limits = limits or Limits()
    has_urls = any(map(is_store_url, paths))
    inputs = fetch_logs(paths, workdir, limits, settings or load_settings()) if has_urls else paths
    inventory = discover(inputs, workdir, limits)
    if observed:
        inventory = with_observations(inventory, observed, workdir)
    tuning = Tuning(workers, cluster)
    return scan_inventory(
        inventory, patterns_for(signatures), limits, tuning, partial(progress or _silently, "scan")
    )


@rare_garbage_collection()
def open_case(
    scanned: Scan,
    signatures: Sequence[Signature],
    attempt: int | None = None,
    *,
    site: Site | None = None,
    baseline: History | None = None,
) -> Case:
    """Work out the job and rank the candidates. This needs the digest alone."""
    history = assemble(scanned.digest, patterns_for(signatures))
    coverage = _coverage(scanned, history)
    if not coverage.files:
        first = (coverage.skipped or scanned.skipped)[0]
        raise InputError(f"No file could be read as a log ({first.file}: {first.reason}).")
    if baseline:
        history.usual_shapes = usual_shapes(history, baseline)
    topology = _topology(history, coverage, site)
    topology.rename(host for job, _ in history.attempts for host in job.hosts)
    return Case(
        history,
        choose_attempt(history, signatures, attempt),
        scanned.log_store(),
        site.index() if site else KnowledgeIndex(),
        coverage,
        signatures=tuple(signatures),
        # A remembered message is a known message, so it goes when the signatures do.
        precedents=site.precedents() if site and signatures else (),
        baseline=baseline.attempts[-1][0] if baseline else None,
        topology=topology,
        monitoring=site.settings.monitoring() if site else Monitoring(),
        isolation_max_nodes=site.settings.isolation_max_nodes if site else Case.isolation_max_nodes,
        masker=Masker.for_job(scanned.digest),
    )


def _topology(history: History, coverage: Coverage, site: Site | None) -> Topology:
    """A map among the inputs is the job's own, so it outranks the site's. A bad one is listed as skipped."""
    readers = {
        name: partial(parse_topology, document.data)
        for name, document in sorted(history.documents.items())
        if document.format == TOPOLOGY
    }
    if path := site and site.settings.topology:
        readers[str(path) if path.name in readers else path.name] = partial(read_topology, path)
    topology = Topology()
    for name, read in readers.items():
        try:
            topology = topology.over(read())
        except TopologyError as error:
            coverage.skipped.append(FileNote(file=name, reason=f"not used as the topology: {error}"))
    return topology


def _scan_baseline(
    path: str | Path, signatures: Sequence[Signature], workers: int | None, progress: Progress
) -> History:
    with TemporaryDirectory(prefix="loganalyzer-") as workdir:
        try:
            scanned = scan_logs([path], Path(workdir), signatures, workers=workers, progress=progress)
        except InputError as error:
            raise InputError(f"The baseline cannot be used. {error}") from error
    return assemble(scanned.digest, patterns_for(signatures))


def patterns_for(signatures: Sequence[Signature]) -> PatternSet:
    return pattern_set(tuple(signature.pattern for signature in signatures))


def _coverage(scanned: Scan, history: History) -> Coverage:
    skipped = [
        FileNote(file=note.file, reason=note.reason) for note in scanned.skipped if note.kind == "file"
    ]
    warnings = [FileNote(file=note.file, reason=note.reason) for note in scanned.warnings]
    read = []
    for name, record in history.sources.items():
        if record.damage:
            (warnings if record.lines else skipped).append(FileNote(file=name, reason=record.damage))
        if record.lines or not record.damage:
            read.append(record)
    return Coverage(
        files=len(read),
        bytes=sum(record.bytes for record in read),
        lines=sum(record.lines for record in read),
        skipped=skipped,
        warnings=warnings,
        not_gathered=[
            NotGathered(what=note.file, reason=note.reason)
            for note in scanned.skipped
            if note.kind == "not_gathered"
        ],
        missing_nodes=[note.file for note in scanned.skipped if note.kind == "missing_node"],
    )
