"""The one description of a report's sections, which text, Markdown and the viewer lay out."""

from pydantic_core import to_jsonable_python

from analysis.report.document import Report
from app.render.escaping import printable_json
from app.render.formats import RenderOptions
from app.render.outline import background, context, council, verdict
from app.render.outline.model import Outline
from app.render.phrases import Phrases

# In the order of the report. Each gives its sections, and may give empty ones.
_BUILDERS = (
    verdict.cause,
    verdict.decision,
    verdict.actions,
    verdict.evidence,
    verdict.first_verdict,
    council.plots,
    verdict.chain,
    verdict.last_state,
    council.analyzers,
    context.advice,
    context.nearest_faults,
    context.changes,
    context.risks,
    verdict.missing_and_alternatives,
    background.origin,
    background.attempts,
    background.clocks,
    background.processes,
    background.reading,
    background.coverage,
    background.settings,
)


def outline(report: Report) -> Outline:
    phrases = Phrases(report.language)
    sections = [one for build in _BUILDERS for one in build(report, phrases) if one.has_content or one.brief]
    for section in sections:
        section.title = phrases.say(f"heading.{section.id}")
    return Outline(verdict.headline(report, phrases), sections)


def render(report: Report, _options: RenderOptions) -> str:
    """The outline as JSON, which the served viewer asks for."""
    return printable_json(to_jsonable_python(outline(report)))
