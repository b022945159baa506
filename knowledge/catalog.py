"""Loads the shipped signatures, and applies a site's additions and overrides."""

import re
from collections.abc import Iterable, Iterator, Set
from enum import StrEnum
from functools import cache
from pathlib import Path
from string import Formatter

import msgspec
import yaml

from analysis.diagnosis.signature import Condition, Scope, Signature, SignatureRole, Trait, Variant
from analysis.messages.catalogue import fill
from analysis.parsers.grammar import compiled
from analysis.sources.decoding import decode
from analysis.vocabulary import Category, Confidence, Language

SHIPPED_FOLDER = Path(__file__).with_name("signatures")
FORMAT_VERSION = "1"
JOB_PLACEHOLDERS = frozenset({"host", "device", "rank", "pid", "frame", "library"})

_SECTIONS = ("version", "shared", "signatures", "mute")
_CHOICES: dict[str, type[StrEnum]] = {
    "role": SignatureRole,
    "category": Category,
    "certainty": Confidence,
    "scope": Scope,
    "requires": Trait,
    "unless": Trait,
}
# Every value in the format is text. The base loader leaves "507015" and "no" as they are, and is quicker.
_LOADER = yaml.CBaseLoader


class KnowledgeError(ValueError):
    """A knowledge file cannot be used. The message names the file, the line and the reason."""


class _Position(msgspec.Struct, frozen=True):
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}"

    def error(self, reason: str) -> KnowledgeError:
        return KnowledgeError(f"{self}: {reason}")


class _Folder(msgspec.Struct):
    """What the files of one folder say, by signature id."""

    signatures: dict[str, Signature] = {}
    positions: dict[str, _Position] = {}
    muted: dict[str, _Position] = {}


def load_signatures(site_folder: Path | None = None) -> tuple[Signature, ...]:
    """The shipped signatures, after the site's files have added to, replaced and muted them.

    A site folder that does not exist has no signatures yet, and is no error.
    """
    if site_folder is None or not site_folder.exists():
        return _shipped()
    if not site_folder.is_dir():
        raise KnowledgeError(f"{site_folder}: expected a folder of signature files")
    site = _read_folder(site_folder)
    known = {signature.id: signature for signature in _shipped()} | site.signatures
    for name, signature in site.signatures.items():
        unknown = (f"may_cause names no signature: {it}" for it in signature.may_cause if it not in known)
        if defect := next(find_defects(signature), None) or next(unknown, None):
            raise site.positions[name].error(f"{name}: {defect}")
    for name, position in site.muted.items():
        if name not in known:
            raise position.error(f"cannot mute {name}: no signature has that id")
    return tuple(signature for name, signature in known.items() if name not in site.muted)


def find_defects(signature: Signature) -> Iterator[str]:
    """The defects that make an entry unusable. Shipped entries are checked by tests, not at start-up."""
    try:
        re.compile(signature.pattern)  # Its errors give positions in the pattern as it was written.
    except (re.error, OverflowError) as error:
        yield f"the pattern is not a regular expression: {error}"
        return
    pattern = compiled(signature.pattern)
    if pattern.search(""):
        yield "the pattern matches every line"
    elif reason := _scanner_problem(signature.pattern, signature.samples):
        yield f"the scan cannot use the pattern: {reason}"
    if signature.role is SignatureRole.CAUSE and signature.category is Category.UNKNOWN:
        yield "a cause needs a category"
    if not signature.samples:
        yield "it needs at least one sample line"
    yield from (f"the pattern misses the sample {it!r}" for it in signature.samples if not pattern.search(it))
    yield from (
        f"the pattern matches the near miss {it!r}" for it in signature.near_misses if pattern.search(it)
    )
    try:
        texts = list(_texts(signature, JOB_PLACEHOLDERS | pattern.groupindex.keys()))
    except (re.error, OverflowError) as error:
        yield f"a condition's `matches` or `in_calls` is not a regular expression: {error}"
        return
    for text, allowed in texts:
        try:
            names = placeholders(text)
        except ValueError as error:
            yield f"{error} in {text!r}; write a literal brace twice"
        else:
            yield from (f"{{{it}}} is no group of the pattern, in {text!r}" for it in sorted(names - allowed))


def placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def generic_title(signature: Signature, language: Language) -> str:
    """With '…' for each value that a job would fill in."""
    title = signature.title.say(language)
    return fill(title, dict.fromkeys(placeholders(title), "…"))


def _scanner_problem(pattern: str, samples: Iterable[str]) -> str | None:
    """Hyperscan lacks some of Python's syntax, which would stop every scan, and reads some differently."""
    from analysis.scan.prefilter import Prefilter
    from analysis.sources.regex_engine import hyperscan

    try:
        prefilter = Prefilter([pattern])
    except hyperscan.error as error:
        return str(error)
    for sample in samples:
        if compiled(pattern).search(sample) and not prefilter.mask(sample):
            return rf"it would miss {sample!r}; write [^ \n]+ for a word, and {{0,n}} for {{,n}}"
    return None


def _texts(entry: Signature | Variant, allowed: Set[str]) -> Iterator[tuple[str, Set[str]]]:
    """Each with the placeholders that it may use."""
    if isinstance(entry, Signature):
        for variant in entry.variants:
            yield from _texts(variant, allowed | _groups(variant))
    for both in filter(None, (entry.title, entry.explanation)):
        yield from ((text, allowed) for text in (both.en, both.zh))
    for advice in (*(entry.now or ()), *(entry.cure or ())):
        yield from (
            (text, allowed | _groups(advice)) for text in (advice.en, advice.zh, advice.command or "")
        )


def _groups(condition: Condition) -> Set[str]:
    """Raises ``re.error`` for either of its patterns."""
    re.compile(condition.in_calls or "")
    return re.compile(condition.matches or "").groupindex.keys()


@cache
def _shipped() -> tuple[Signature, ...]:
    return tuple(_read_folder(SHIPPED_FOLDER).signatures.values())


def _read_folder(path: Path) -> _Folder:
    folder = _Folder()
    for file in sorted(path.rglob("*")):
        # A mounted Kubernetes ConfigMap holds a second copy of each file under a hidden name.
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix in (".yaml", ".yml") and not hidden:
            _read_file(file, folder)
    return folder


def _with_choices(reason: str) -> str:
    """msgspec names the field that has a wrong value, but not the values that it takes."""
    field = re.fullmatch(r"Invalid enum value .*\.(\w+)(?:\[\d+\])?`", reason)
    choices = _CHOICES.get(field[1]) if field else None
    return f"{reason}; choose from {', '.join(choices)}" if choices else reason


def _read_file(path: Path, folder: _Folder) -> None:
    sections = _sections(path)
    for node in _items(path, sections, "signatures"):
        position = _position(path, node)
        try:
            entry = _plain(node)
            is_shipped = path.parent == SHIPPED_FOLDER
            signature = msgspec.convert(entry if is_shipped else _in_both_languages(entry), Signature)
        except (msgspec.ValidationError, yaml.YAMLError) as error:
            raise position.error(_with_choices(str(error))) from error
        except RecursionError as error:
            raise position.error("the entry contains itself") from error
        if signature.id in folder.positions:
            raise position.error(f"{signature.id} is already defined in {folder.positions[signature.id]}")
        folder.signatures[signature.id] = signature
        folder.positions[signature.id] = position
    for node in _items(path, sections, "mute"):
        if not isinstance(node, yaml.ScalarNode):
            raise _position(path, node).error("expected the id of a signature")
        folder.muted[node.value] = _position(path, node)


def _in_both_languages(value: object) -> object:
    """A site may write a text in one language, which then stands for both."""
    if isinstance(value, list):
        return list(map(_in_both_languages, value))
    if not isinstance(value, dict):
        return value
    text = value.get("en") or value.get("zh")
    fields = {name: _in_both_languages(field) for name, field in value.items()}
    return {"en": text, "zh": text} | fields if text else fields


def _sections(path: Path) -> dict[str, yaml.Node]:
    root = _parse(path)
    if root is None:
        return {}
    if not isinstance(root, yaml.MappingNode):
        raise _position(path, root).error("expected 'signatures:' or 'mute:' at the top level")
    sections = {}
    for key, value in root.value:
        if key.value not in _SECTIONS or key.value in sections:
            raise _position(path, key).error(f"expected at most one each of {', '.join(_SECTIONS)}")
        if key.value == "version" and value.value != FORMAT_VERSION:
            raise _position(path, key).error(f"this release reads only version {FORMAT_VERSION}")
        sections[key.value] = value
    return sections


def _parse(path: Path) -> yaml.Node | None:
    try:
        text = decode(path.read_bytes()).encode()
        root: yaml.Node | None = yaml.compose(text, _LOADER)
    except OSError as error:
        raise KnowledgeError(f"{path}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _Position(path, line).error(f"not valid YAML: {error.problem}") from error
    except yaml.reader.ReaderError as error:
        line = text.count(b"\n", 0, error.position) + 1
        raise _Position(path, line).error(f"not valid YAML: {error.reason}") from error
    return root


def _items(path: Path, sections: dict[str, yaml.Node], name: str) -> list[yaml.Node]:
    node = sections.get(name)
    if node is None or not node.value:
        return []
    if not isinstance(node, yaml.SequenceNode):
        raise _position(path, node).error(f"{name} must be a list")
    return list(node.value)


def _plain(node: yaml.Node) -> object:
    """Text, lists and dictionaries, built several times faster than by PyYAML's constructor."""
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    fields = {str(key.value): _plain(value) for key, value in node.value}
    if len(fields) < len(node.value):
        raise yaml.YAMLError("a field is given twice")
    return fields


def _position(path: Path, node: yaml.Node) -> _Position:
    return _Position(path, node.start_mark.line + 1)
