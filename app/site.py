"""The installation's own signatures, documents and precedents, and the index over them."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from agents.masking import mask, mask_values
from analysis.diagnosis.signature import Signature, SignatureRole
from analysis.messages import Message
from analysis.parsers.bare_messages import message_of
from analysis.report.context import FaultMarker
from analysis.report.document import Report
from analysis.report.verdict import Cause
from analysis.vocabulary import Category
from app.settings import DEFAULT_TEAM, Settings
from knowledge.catalog import KnowledgeError, load_signatures
from knowledge.folder import KnowledgeFolder
from knowledge.index import KnowledgeIndex, VectorIndexFactory, in_memory_vectors
from knowledge.precedent import SAME, Precedent, most_similar

if TYPE_CHECKING:
    from knowledge.importing.importer import ImportResult

_LONGEST_TITLE = 160
_MOST_INDEXES = 4
_recent_indexes: dict[object, KnowledgeIndex] = {}


@dataclass(frozen=True, kw_only=True)
class ReportFeedback:
    """Feedback on a report. If the report is correct, it supplies the fields that are left out here."""

    correct: bool
    category: Category | None = None
    host: str | None = None
    device: int | None = None
    rank: int | None = None
    line: str | None = None
    """The log line that shows the cause."""
    title: str | None = None
    fix: str = ""
    author: str | None = None


class NothingToLearn(KnowledgeError):
    """No line of the report tells its fault from others."""


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.team = team = settings.team or DEFAULT_TEAM
        self.folder = KnowledgeFolder(settings.home / "knowledge", None if team == DEFAULT_TEAM else team)

    def signatures(self) -> tuple[Signature, ...]:
        return load_signatures(self.folder.signatures)

    def precedents(self) -> list[Precedent]:
        """Masked as they are read, since the release that stored one may have known fewer forms of secret."""
        return list(map(_masked, self.folder.precedents.all()))

    def precedent(self, id: str) -> Precedent | None:
        found = self.folder.precedents.get(id)
        return _masked(found) if found else None

    def index(self) -> KnowledgeIndex:
        store, meaning = self._vector_store(), None
        if encoder := self.settings.encoder():
            from agents.model.embeddings import ModelEmbedding

            meaning = partial(store, embedder=partial(ModelEmbedding, encoder, self.folder.embeddings))
        return KnowledgeIndex(self.folder.articles(), store, meaning)

    def current_index(self) -> KnowledgeIndex:
        """For long-lived processes: the index is cached until any process changes the documents."""
        fingerprint = self.folder.documents.fingerprint()
        key = (self.settings.home, self.folder.documents.path if fingerprint else None, fingerprint)
        _recent_indexes[key] = index = _recent_indexes.pop(key, None) or self.index()
        for old in list(_recent_indexes)[:-_MOST_INDEXES]:
            del _recent_indexes[old]
        return index

    def add_document(self, source: str, content: bytes, *, again: bool = False) -> "ImportResult":
        from knowledge.importing.formats import as_markdown
        from knowledge.importing.importer import import_document

        # Cards reach models and everyone who may read a report.
        markdown = mask(as_markdown(source, content))
        if (model := self.settings.language_model()) is None:
            return import_document(self.folder.documents, source, markdown, again=again)
        from agents.model.distiller import distil_with

        return import_document(
            self.folder.documents, source, markdown, partial(distil_with, model), again=again
        )

    def remember(self, report: Report, feedback: ReportFeedback, diagnosis: str | None = None) -> Precedent:
        """Saves a precedent, or renews the one that it confirms. A fix stays until another is given."""
        marker = (
            FaultMarker(message=message_of(mask(feedback.line))) if feedback.line else self._marker(report)
        )
        if marker is None or not marker.message:
            raise NothingToLearn("no line in the report tells this fault from others; name one with --line")
        precedent = _new_precedent(report.root_cause, feedback, marker, diagnosis)
        with self.folder.precedents.locked():
            alike = (
                one
                for score, one in most_similar(marker, self.precedents())
                if score >= SAME
                and one.category is precedent.category
                and one.misleading == precedent.misleading
            )
            if not precedent.fix and (known := next(alike, None)):
                if known.id == precedent.id:
                    precedent = msgspec.structs.replace(precedent, fix=known.fix)
                else:
                    self.folder.precedents.remove(precedent.id)
                    precedent = msgspec.structs.replace(known, confirmed_at=precedent.confirmed_at)
            self.folder.precedents.put(precedent)
        return precedent

    def with_present_knowledge(self, report: Report, diagnosis: str) -> Report:
        """A stored report, without the documents and precedents that are gone, and with later precedents."""
        from agents.reporting.context import similar_precedents

        precedents = {one.id: one for one in self.precedents()}
        outdated = {
            mask(Message("fixed_before", id=one.id, fix=one.fix).say(report.language))
            for one in report.similar
            if one.id not in precedents or precedents[one.id].fix != one.fix
        }
        others = [one for one in precedents.values() if one.diagnosis != diagnosis]
        documents = self.folder.documents.all() if any(one.source for one in report.knowledge) else []
        cards = {article.id for document in documents for article in document.articles()}
        changes = {
            "similar": similar_precedents(self._marker(report), others) if others else [],
            "actions": [one for one in report.actions if one.text not in outdated],
            "knowledge": [one for one in report.knowledge if not one.source or one.id in cards],
        }
        return report.model_copy(update=changes)

    def _marker(self, report: Report) -> FaultMarker | None:
        """Release 1 stored no marker. In its reports, only the line of a known cause is sure to be one."""
        cause = report.root_cause
        if "marker" in report.model_fields_set or not (cause and cause.signature and cause.evidence):
            return report.marker
        if any(one.id == cause.signature and one.role is SignatureRole.CAUSE for one in load_signatures()):
            return FaultMarker(message=message_of(mask(cause.evidence[0].in_log.text)))
        return None

    def _vector_store(self) -> VectorIndexFactory:
        if self.settings.chroma_url:
            from app.store.chroma import ServerSearch

            return partial(ServerSearch, self.settings.chroma_url)
        return in_memory_vectors


def _new_precedent(
    cause: Cause | None, feedback: ReportFeedback, marker: FaultMarker, diagnosis: str | None
) -> Precedent:
    message, confirmed = marker.message, cause if feedback.correct else None
    cited = [message_of(mask(evidence.in_log.text)) for evidence in cause.evidence] if cause else []
    culprit = confirmed.culprits[0] if confirmed and len(confirmed.culprits) == 1 else None
    host, device, rank = (
        getattr(culprit, name, None) if (given := getattr(feedback, name)) is None else given
        for name in ("host", "device", "rank")
    )
    numbers = (f"{name} {it}" for name, it in (("device", device), ("rank", rank)) if it is not None)
    title = feedback.title or (confirmed.title if confirmed and confirmed.signature else message)
    return Precedent(
        id=diagnosis or _precedent_id(cause, message),
        title=mask(title)[:_LONGEST_TITLE],
        category=feedback.category or (confirmed.category if confirmed else Category.UNKNOWN),
        fix=mask(feedback.fix.strip()),
        place=", ".join(filter(None, [host, *numbers])),
        message=message,
        signature=marker.signature,
        other_messages=tuple(other for other in dict.fromkeys(cited) if other != message),
        misleading=next((first for first in cited[:1] if feedback.line and first != message), None),
        confirmed_at=datetime.now(UTC),
        author=feedback.author,
        diagnosis=diagnosis,
    )


def _precedent_id(cause: Cause | None, message: str) -> str:
    """Later feedback on a report finds its stored precedent by this, so the hashed text must never change."""
    quotes = (
        f"Evidence(file={one.file!r}, line={one.line!r}, text={one.text!r}, header={one.header!r})"
        for one in (cause.evidence if cause else ())
    )
    text = f"[{', '.join(quotes)}]" if cause else repr(message)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _masked(precedent: Precedent) -> Precedent:
    return msgspec.convert(mask_values(msgspec.to_builtins(precedent)), Precedent)
