"""Finds the articles that are relevant to a question or a log line."""

import logging
import re
import threading
import time
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Protocol

from knowledge.article import KnowledgeArticle, load_articles
from knowledge.card import PARTS, CardArticle
from knowledge.catalog import KnowledgeError
from knowledge.error_codes import as_article, code_article, codes_in_query
from knowledge.reported_failures import failures_matching, load_reported_failures
from knowledge.terms import identifiers, without_log_metadata

EXACT = 1.0
"""The score of a table's entry that the query names."""

_QUOTE = re.compile(r'"([^"]+)"')
_LONGEST_QUERY = 4000
_CANDIDATES = 50
_LEAST_SCORE = 0.06
_LEAST_SHARE_OF_BEST = 0.25
_MEANING_FLOOR = 0.15
"""Unrelated texts reach about this cosine."""
_MEANING_WEIGHT = 0.5
_PAUSE_AFTER_FAILURE_S = 60
_EXACT_SCORE = 0.25
"""What one exact match is worth. Articles that list the same identifier share it."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ArticleHit:
    article: KnowledgeArticle
    score: float
    """From 0 to 1. It ranks hits, and is no probability."""


class VectorIndex(Protocol):
    def nearest(self, query: str, limit: int) -> dict[str, float]: ...


Documents = tuple[tuple[str, str], ...]
"""Ids with their texts."""
VectorIndexFactory = Callable[..., VectorIndex]
"""Indexes texts by id. It may take an ``embedder`` too."""


class EmbeddingUnavailable(Exception):
    """The embedding model cannot be used now. The message says why."""


def in_memory_vectors(documents: dict[str, str], **options: Any) -> VectorIndex:
    """The default index: a Chroma collection in this process's memory."""
    return _last_built(tuple(documents.items()), **options)


@lru_cache(maxsize=2)
def _last_built(documents: Documents, **options: Any) -> VectorIndex:
    """Indexing the articles takes longer than a small diagnosis, and a program may run many."""
    from knowledge.vectors import VectorSearch

    return VectorSearch(dict(documents), **options)


class KnowledgeIndex:
    """Vector search plus exact matches of codes. Threads may share it; Chroma starts on first search."""

    def __init__(
        self,
        articles: Iterable[KnowledgeArticle] | None = None,
        vectors: VectorIndexFactory | None = None,
        meaning: VectorIndexFactory | None = None,
    ) -> None:
        """``vectors`` indexes the articles' texts by their words, and ``meaning`` by a model's embedding."""
        self._by_words = vectors or in_memory_vectors
        self._by_meaning = meaning
        self._next_try = 0.0
        self._articles: dict[str, KnowledgeArticle] = {}
        self._listed_by: dict[str, set[str]] = defaultdict(set)
        self._quoted_by: dict[str, set[str]] = defaultdict(set)
        for article in load_articles() if articles is None else articles:
            if article.id in self._articles:
                raise KnowledgeError(f"two articles have the id {article.id}")
            self._articles[article.id] = article
            for identifier in article.identifiers:
                self._listed_by[identifier.lower()].add(article.id)
            # Only our own articles keep double quotes for log messages.
            for message in () if isinstance(article, CardArticle) else _QUOTE.findall(article.body.en):
                if " " in message:
                    self._quoted_by[message.lower()].add(article.id)
        self.has_cards = any(isinstance(one, CardArticle) for one in self._articles.values())
        self._built: dict[tuple[VectorIndexFactory, Documents], VectorIndex] = {}
        self._lock = threading.Lock()

    @property
    def articles(self) -> list[KnowledgeArticle]:
        return list(self._articles.values())

    def get(self, id: str) -> KnowledgeArticle | None:
        found = self._articles.get(id) or code_article(id)
        failure = None if found else load_reported_failures().get(id)
        return failure.as_article() if failure else found

    def look_up(self, query: str, limit: int) -> list[ArticleHit]:
        """The error codes and reported failures that the query holds, then up to ``limit`` articles.

        A reported failure comes last, as a hint, if the query has its message but no sign of its project.
        """
        text = _both_ends(query)
        hits = [ArticleHit(as_article(code), EXACT) for code in codes_in_query(query)]
        for failure in failures_matching(text)[:limit]:
            hits.append(ArticleHit(failure.as_article(), EXACT if failure.fits(text) else _LEAST_SCORE))
        return sorted(hits + self.search(query, limit), key=lambda hit: -hit.score)

    def build(self) -> None:
        """Build the indexes now. Unlike a search, this raises ``EmbeddingUnavailable``."""
        for new in filter(None, (self._by_words, self._by_meaning)):
            self._vectors(new, self._documents)

    def search(self, query: str, limit: int = 3) -> list[ArticleHit]:
        """The best articles first, whatever the query's language. An unrelated query finds nothing."""
        scores = self._wording_scores(query, limit)
        cosines = self.by_meaning(self._documents, _cleaned(query)) if scores else None
        for id, cosine in (cosines or {}).items():
            _raise_score(scores, id, _MEANING_WEIGHT * max(cosine - _MEANING_FLOOR, 0))
        return self._best(scores, limit)

    def by_meaning(self, documents: Documents, query: str) -> dict[str, float] | None:
        """The model's similarity to the nearest documents. None without a model, or while it fails."""
        if self._by_meaning is None or time.monotonic() < self._next_try:
            return None
        try:
            return self._vectors(self._by_meaning, documents).nearest(query, _CANDIDATES)
        except EmbeddingUnavailable as error:
            self._next_try = time.monotonic() + _PAUSE_AFTER_FAILURE_S
            _log.warning("The embedding model failed, so only wording is searched: %s", error)
            return None

    def search_wording(self, query: str, limit: int, *, only_cards: bool = False) -> list[ArticleHit]:
        """Without the model's embedding, so that a score means the same at every site."""
        scores = self._wording_scores(query, limit)
        if only_cards:
            scores = {
                id: score for id, score in scores.items() if isinstance(self._articles[id], CardArticle)
            }
        return self._best(scores, limit)

    def _wording_scores(self, query: str, limit: int) -> dict[str, float]:
        if limit < 1 or not self._articles or not query.strip():
            return {}
        text = _cleaned(query)
        scores = self._vectors(self._by_words, self._documents).nearest(text, max(limit, _CANDIDATES))
        for ids in self._exact_matches(text):
            for id in ids:
                _raise_score(scores, id, _EXACT_SCORE / len(ids))
        return scores

    def _best(self, scores: dict[str, float], limit: int) -> list[ArticleHit]:
        ranked = sorted(scores, key=lambda id: (-scores[id], id))[:limit]
        least = max(_LEAST_SCORE, _LEAST_SHARE_OF_BEST * max(scores.values(), default=0))
        return [ArticleHit(self._articles[id], scores[id]) for id in ranked if scores[id] >= least]

    def _exact_matches(self, text: str) -> list[set[str]]:
        """For each identifier or quoted log message in the text, the articles that explain it."""
        lowered = text.lower()
        listing = [self._listed_by[name] for name in sorted(identifiers(text) & self._listed_by.keys())]
        return listing + [ids for message, ids in self._quoted_by.items() if message in lowered]

    @cached_property
    def _documents(self) -> Documents:
        return tuple((id, _document(one)) for id, one in self._articles.items())

    def _vectors(self, new: VectorIndexFactory, documents: Documents) -> VectorIndex:
        with self._lock:
            if (new, documents) not in self._built:
                self._built[new, documents] = new(dict(documents))
            return self._built[new, documents]


def _raise_score(scores: dict[str, float], id: str, share: float) -> None:
    """Move the score towards 1 by ``share`` of the remaining gap."""
    scores[id] = 1 - (1 - scores.get(id, 0)) * (1 - share)


def _cleaned(query: str) -> str:
    return without_log_metadata(unicodedata.normalize("NFKC", _both_ends(query)))


def _document(article: KnowledgeArticle) -> str:
    """Both languages in one text, since queries mix them. Repeated parts weigh more."""
    if isinstance(article, CardArticle):
        body = "\n".join(getattr(article.card, part) for part in PARTS)
        return without_log_metadata("\n".join([*[article.card.title] * 3, body, *article.identifiers]))
    headings = [article.title.en, article.title.zh, article.keywords.en, article.keywords.zh] * 3
    return "\n".join([*headings, article.body.en, article.body.zh, *article.identifiers])


def _both_ends(query: str) -> str:
    """Shorten a long query to its start and its end, where a log line has its message."""
    half = _LONGEST_QUERY // 2
    return query if len(query) <= _LONGEST_QUERY else f"{query[:half]} {query[-half:]}"
