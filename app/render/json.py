"""The report and its schema as JSON."""

from analysis.report.document import Report
from app.render.escaping import printable_json
from app.render.formats import RenderOptions


def render(report: Report, _options: RenderOptions) -> str:
    return printable_json(report.model_dump(mode="json"))


def schema() -> str:
    """The JSON Schema of what `render` writes."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return printable_json(dialect | Report.model_json_schema(mode="serialization"))
