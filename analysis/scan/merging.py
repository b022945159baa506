"""Turns an inventory into one scan: raw logs are scanned, and digests are merged in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from analysis.scan.digest import DigestEntry, unpack
from analysis.scan.imported_digests import read_digest
from analysis.scan.patterns import PatternSet
from analysis.scan.pool import Tuning, scan
from analysis.scan.result import Contents, Scan
from analysis.sources.discovery import InputNote, Inventory
from analysis.sources.errors import DamagedSource
from analysis.sources.limits import Budget, Limits
from analysis.sources.naming import UniqueNames
from analysis.sources.non_logs import JSON_DATA
from analysis.sources.source import Form, Source
from analysis.sources.store import LogStore

_COMPARED_CHARACTERS = 4096  # A digest keeps only the ends of a longer line.


def scan_inventory(
    inventory: Inventory,
    patterns: PatternSet,
    limits: Limits,
    tuning: Tuning | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Scan:
    logs = [source for source in inventory.sources if source.form is not Form.DIGEST]
    digest = scan(logs, patterns, tuning, progress)
    whole = Scan(digest, logs, list(inventory.skipped), list(inventory.warnings), inventory.root)
    _skip_json_data(whole)
    if files := [source for source in inventory.sources if source.form is Form.DIGEST]:
        _add_digests(whole, _read_digests(files, whole, Budget(limits)))
    whole.skipped.sort()
    whole.warnings.sort()
    return whole


def _skip_json_data(whole: Scan) -> None:
    """Only the scan can tell it from a parser's document. Like any skipped file, it is not searched later."""
    for source in whole.sources:
        if source.form is Form.JSON and whole.digest[source.name].damage == JSON_DATA:
            whole.digest.remove(source.name)
            whole.skipped.append(InputNote(source.name, JSON_DATA))
    whole.sources = [source for source in whole.sources if source.name in whole.digest]


def _read_digests(files: Iterable[Source], whole: Scan, budget: Budget) -> dict[Source, Contents]:
    """List as skipped those that are damaged, or whose logs are here too."""
    by_file_name: defaultdict[str, list[str]] = defaultdict(list)
    for name in whole.digest:
        by_file_name[PurePosixPath(name).name].append(name)
    read, logs = {}, whole.log_store()
    for file in files:
        try:
            contents = read_digest(file, budget)
        except DamagedSource as damage:
            whole.skipped.append(InputNote(file.name, damage.reason))
            continue
        if not (contents.entries or contents.skipped):
            whole.skipped.append(InputNote(file.name, "empty"))
        elif contents.entries and all(
            _is_here(entry, whole, logs, by_file_name) for entry in contents.entries
        ):
            whole.skipped.append(InputNote(file.name, "duplicate"))
        else:
            read[file] = contents
    return read


def _is_here(entry: DigestEntry, whole: Scan, logs: LogStore, by_file_name: dict[str, list[str]]) -> bool:
    """A log may have grown since, so it is known by its name, its first lines and what was then its last."""
    if not (names := by_file_name.get(PurePosixPath(entry.source).name)):
        return False
    scanned = unpack(entry.packed)
    head, last = scanned.head, scanned.lines.get(scanned.line_count, "")[:_COMPARED_CHARACTERS]

    def is_same(name: str) -> bool:
        here = whole.digest[name]
        if scanned.document:
            return scanned.document == here.document
        if here.head[: len(head)] != head:
            return False
        return (logs.read(name, scanned.line_count).text or "").startswith(last)

    return any(map(is_same, sorted(names, key=lambda name: not name.endswith(entry.source))))


def _add_digests(whole: Scan, digests: dict[Source, Contents]) -> None:
    """Name the files as their own PATHs would have. Where that clashes, a digest reads as a folder."""
    is_alone = len(digests) == 1 and not whole.digest
    tops = {
        file: {contents.root} if contents.root else _tops(entry.source for entry in contents.entries)
        for file, contents in digests.items()
    }
    uses = Counter(top for names in (_tops(whole.digest), *tops.values()) for top in names)
    names = UniqueNames()
    for name in whole.digest:
        names.claim(name)
    for file, contents in digests.items():
        clashes = any(uses[top] > 1 for top in tops[file])
        prefix = f"{file.name}/" if clashes else f"{contents.root}/" if contents.root and not is_alone else ""
        for source, origin, packed in contents.entries:
            origin = f"{file.origin}/{source}" if clashes else origin
            whole.digest.add(DigestEntry(names.claim(prefix + source), origin, packed))
        whole.skipped += [InputNote(prefix + note.file, note.reason, note.kind) for note in contents.skipped]
        whole.warnings += [InputNote(prefix + note.file, note.reason) for note in contents.warnings]
        whole.root = contents.root if is_alone else ""


def _tops(names: Iterable[str]) -> set[str]:
    return {name.partition("/")[0] for name in names}
