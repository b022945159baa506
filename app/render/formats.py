"""The table of output formats. A renderer is imported only when its format is chosen."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analysis.report.document import Report
    from app.render.excerpts import Excerpts


@dataclass(frozen=True)
class RenderOptions:
    """Each format uses only some of these. The colour and the width are a terminal's."""

    colour: bool
    width: int
    excerpts: "Excerpts | None" = None
    """For a format that shows citations in their context."""


@dataclass(frozen=True)
class Format:
    module: str
    """Holds ``render(report, options) -> str``."""
    suffixes: tuple[str, ...]
    """File name endings that imply the format."""
    shows_context: bool = False


FORMATS = {
    "text": Format("app.render.text", (".txt",)),
    "markdown": Format("app.render.markdown", (".md", ".markdown")),
    "json": Format("app.render.json", (".json",)),
    "html": Format("app.render.html", (".html", ".htm"), shows_context=True),
    "outline": Format("app.render.outline", (".outline",)),
}


def excerpts_for(format: str) -> "Excerpts | None":
    """Empty excerpts to gather, if the format has a use for them."""
    from app.render.excerpts import Excerpts

    return Excerpts() if FORMATS[format].shows_context else None


def render(
    report: "Report",
    format: str,
    *,
    colour: bool = False,
    width: int = 100,
    excerpts: "Excerpts | None" = None,
) -> str:
    """The whole report in one of `FORMATS`, ending in a newline."""
    text: str = import_module(FORMATS[format].module).render(report, RenderOptions(colour, width, excerpts))
    return text
