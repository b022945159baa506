"""What is kept of an imported document: one card for each fault or topic."""

from datetime import datetime

import msgspec

from analysis.diagnosis.signature import Text
from analysis.vocabulary import Category, Language
from knowledge.article import KnowledgeArticle

_HEADINGS = {
    "symptom": Text("Symptom: ", "现象："),
    "mechanism": Text("Mechanism: ", "原因："),
    "checks": Text("Checks: ", "排查："),
    "fix": Text("Fix: ", "处理："),
}
PARTS = tuple(_HEADINGS)


class Card(msgspec.Struct, frozen=True, kw_only=True):
    """In the document's own language."""

    title: str
    symptom: str = ""
    mechanism: str = ""
    checks: str = ""
    fix: str = ""
    category: Category = Category.UNKNOWN
    identifiers: tuple[str, ...] = ()


class CardArticle(KnowledgeArticle, frozen=True, kw_only=True):
    """A card in the form that the index takes."""

    card: Card


class ImportedDocument(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    source: str
    """Its absolute path, or an upload's name. Several uploads may have one name."""
    checksum: str
    """SHA-256 of its text without white space."""
    imported_at: datetime
    distilled_by: str
    """A model's name, or ``headings``."""
    cards: tuple[Card, ...]
    numbers: tuple[int, ...] = ()
    """Of the cards, in their ids. A card keeps its number through revisions. Empty counts from 1."""
    last_number: int = 0
    """The highest ever given, so that a removed card's number is not used again."""

    def numbered(self) -> list[tuple[int, Card]]:
        return list(zip(self.numbers or range(1, len(self.cards) + 1), self.cards, strict=False))

    def articles(self) -> list[CardArticle]:
        return [
            CardArticle(
                id=f"{self.id}.{number}",
                category=card.category,
                title=Text(card.title, card.title),
                body=Text(_body(card, "en"), _body(card, "zh")),
                identifiers=card.identifiers,
                sources=(self.source,),
                card=card,
            )
            for number, card in self.numbered()
        ]


def _body(card: Card, language: Language) -> str:
    parts = {part: text for part in PARTS if (text := getattr(card, part))}
    if list(parts) == ["mechanism"]:
        return card.mechanism
    return "\n\n".join(_HEADINGS[part].say(language) + text for part, text in parts.items())
