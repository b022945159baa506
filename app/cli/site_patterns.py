"""Chooses the patterns for a node's scan. A digest keeps only the lines that some pattern matches."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.scan.patterns import PatternSet, pattern_set
from analysis.sources.discovery import InputNote
from analysis.sources.regex_engine import hyperscan
from app.cli.client import Client
from app.cli.errors import UsageError
from app.cli.output import complain

_LACKING = "not fetched from the service, so lines that only the site's signatures match may be missing"


class SitePatterns(NamedTuple):
    patterns: PatternSet
    warnings: list[InputNote]
    """For the digest, and so for the report. Empty unless the service's patterns are lacking."""


def site_patterns(local: Sequence[str], client: Client | None, retry_for_s: float) -> SitePatterns:
    """The service's patterns with the ``local`` ones. If that fails, it says why and gives the latter."""
    if client is None:
        return SitePatterns(pattern_set(tuple(local)), [])
    try:
        return SitePatterns(pattern_set((*local, *client.patterns(retry_for_s))), [])
    except (UsageError, hyperscan.error) as error:
        complain(f"scanning without the site's patterns: {error}")
        return SitePatterns(pattern_set(tuple(local)), [InputNote("patterns", _LACKING)])
