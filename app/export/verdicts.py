"""The parts of a verdict that must stay the same when a bundle is diagnosed on another machine."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.graph import investigate
from analysis.report.document import Report
from app.pipeline import case_from_logs
from knowledge.catalog import load_signatures


@dataclass(frozen=True)
class ExportOptions:
    signatures: bool = True
    attempt: int | None = None

    def flags(self) -> list[str]:
        """As ``diagnose`` takes them."""
        attempt = ["--attempt", str(self.attempt)] if self.attempt else []
        return attempt if self.signatures else [*attempt, "--no-signatures"]


def verdict_of(report: Report) -> dict[str, Any]:
    wanted: dict[str, Any] = {
        "category": True,
        "domain": True,
        "culprits": {"__all__": {"host", "device", "rank"}},
    }
    cause = report.root_cause.model_dump(mode="json", include=wanted) if report.root_cause else {}
    return {"status": report.status.value, **cause}


def verdict_from_digest(digest: Path, options: ExportOptions) -> dict[str, Any]:
    """Diagnose as the receiver would: without this site's model, knowledge, baseline or monitoring."""
    known = load_signatures() if options.signatures else ()
    with case_from_logs([digest], known, options.attempt) as case:
        return verdict_of(investigate(case).report())
