"""The service's own log: one JSON object a line on standard error, the libraries' records included."""

import json
import logging
import sys
from typing import Any

import structlog
from structlog.typing import Processor

from app.render.escaping import escape_unprintable

# httpx would log each address that it posts to, and those of chat bots hold their keys.
_QUIET = ("alembic", "dbos", "httpx", "httpcore", "chromadb", "drain3", "uvicorn.error", "python_multipart")


def log_as_json() -> None:
    processors: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*processors, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=structlog.processors.JSONRenderer(_serialize), foreign_pre_chain=processors
        )
    )
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.WARNING)
    # DBOS adds a handler of its own unless it finds one.
    logging.getLogger("dbos").addHandler(logging.NullHandler())


def _serialize(record: object, **options: Any) -> str:
    """Chinese stays as it is, so that a search for a path finds it. JSON is UTF-8, or else ASCII."""
    is_utf8 = sys.stderr.encoding.lower() == "utf-8"
    return escape_unprintable(json.dumps(record, ensure_ascii=not is_utf8, **options))
