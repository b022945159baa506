"""Writes a bundle's files, and checks that they lead to the report's verdict."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import zstandard

from agents.case import Case
from agents.masking import Masker
from analysis.job.configuration import find_versions
from analysis.job.model import Job, Process
from analysis.report.document import Report
from analysis.scan.result import Scan
from analysis.sources.manifest import Omission
from analysis.sources.naming import UniqueNames, member_path
from app.bundle import pack_folder, write_json, write_manifest
from app.export.digest import MaskedNames, masked_scan
from app.export.selection import SelectedLog, culprits_of, nearest_peers, select_logs
from app.export.verdicts import ExportOptions, verdict_from_digest, verdict_of
from app.render.excerpts import Excerpts
from app.render.formats import render

_FOLDER = "loganalyzer-export"
_DIGEST = "job.digest.zst"
_REPORTS = {"report.json": "json", "report.md": "markdown", "report.html": "html"}
_LONGEST_NAME = 200
_RAW_LOG_MISSING = "the raw log was not at hand; these are the lines that its digest kept"


@dataclass(frozen=True)
class ExportResult:
    raw_files: int
    is_reproducible: bool
    """Diagnosing the bundle on another machine gives the report's verdict."""


def export(
    scanned: Scan,
    case: Case,
    report: Report,
    target: Path,
    options: ExportOptions,
    labels: Mapping[str, str | None],
) -> ExportResult:
    """``labels``, such as a ticket number, go into the manifest."""
    culprits = culprits_of(case, report)
    peers = nearest_peers(case.attempts.chosen.attempt, culprits)
    chosen, unread = select_logs(case, report, [*culprits, *peers])
    masker, names = case.masker, MaskedNames(case.masker)
    masker.learn(line.text for log in chosen for line in log.lines)
    (excerpts := Excerpts()).gather(report, case.store, masker)
    with TemporaryDirectory(prefix="loganalyzer-") as workdir:
        (folder := Path(workdir, _FOLDER)).mkdir()
        _write_digest(masked_scan(scanned, masker, names), folder / _DIGEST)
        report = masker.model(report)
        excerpts.files = {masker.path(file): masker.value(lines) for file, lines in excerpts.files.items()}
        for name, format in _REPORTS.items():
            (folder / name).write_text(render(report, format, excerpts=excerpts), encoding="utf-8")
        _write_tables(folder, case.attempts.chosen.job, masker)
        pieces = dict(_write_logs(folder, chosen, masker, names))
        is_reproducible = verdict_from_digest(folder / _DIGEST, options) == verdict_of(report)
        about = {name: value for name, value in labels.items() if value} | {
            "verdict": verdict_of(report),
            "same_verdict": is_reproducible,
            "diagnose_with": options.flags(),
            "culprits": list(map(_rank_entry, culprits)),
            "peers": list(map(_rank_entry, peers)),
        }
        left_out = [Omission(names[file], "no room; it is in the digest") for file in unread]
        left_out += [Omission(names[one.file], _RAW_LOG_MISSING) for one in chosen if not one.is_raw]
        write_manifest(folder, "export", masker.value(about), left_out, logs=[_DIGEST], excerpts=pieces)
        pack_folder(folder, target)
    return ExportResult(sum(one.is_raw for one in chosen), is_reproducible)


def _write_digest(masked: Scan, target: Path) -> None:
    masked.save(uncompressed := target.with_suffix(""))
    with uncompressed.open("rb") as source, target.open("wb") as packed:
        zstandard.ZstdCompressor(level=9).copy_stream(source, packed)
    uncompressed.unlink()


def _write_tables(folder: Path, job: Job, masker: Masker) -> None:
    ranks = [
        _rank_entry(one) for one in sorted(job.processes, key=lambda one: one.order) if one.rank is not None
    ]
    write_json(folder / "ranks.json", masker.value(ranks))
    write_json(folder / "versions.json", masker.value(_versions(job)))


def _write_logs(
    folder: Path, chosen: list[SelectedLog], masker: Masker, names: MaskedNames
) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    unique = UniqueNames()
    for log in chosen:
        parts = member_path(names[log.file]).split("/")
        fitting = "/".join(part.encode()[-_LONGEST_NAME:].decode(errors="ignore") for part in parts)
        name = unique.claim(f"logs/{fitting}")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        pieces, last = [], 0
        with (folder / name).open("w", encoding="utf-8", newline="\n") as file:
            for _, run in groupby(enumerate(log.lines), key=lambda item: item[1].number - item[0]):
                lines = [line for _, line in run]
                file.write(_gap(last, lines[0].number))
                file.writelines(f"{masker.text(line.text)}\n" for line in lines)
                pieces.append((lines[0].number, last := lines[-1].number))
            file.write(_gap(last, log.line_count + 1))
        yield name, [] if pieces == [(1, log.line_count)] else pieces


def _gap(before: int, after: int) -> str:
    return f"[… lines {before + 1} to {after - 1} left out …]\n" if after - before > 1 else ""


def _rank_entry(process: Process) -> dict[str, Any]:
    return {
        "rank": process.rank,
        "host": process.host.name,
        "addresses": sorted(process.host.addresses),
        "device": process.best_card,
        "device_ip": process.card_address,
        "pid": process.pid,
    }


def _versions(job: Job) -> dict[str, dict[str, list[str]]]:
    """The hosts that run each version of each component."""
    return {
        component: {version: sorted(logged.hosts) for version, logged in versions.items()}
        for component, versions in sorted(find_versions(job).items())
    }
