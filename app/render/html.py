"""The report as one file to send: the viewer, the report, and the lines around each citation."""

from pydantic_core import to_jsonable_python

from agents.masking import Masker
from analysis.parsers.headers import parse_line
from analysis.report.document import Report
from app.render.escaping import plain
from app.render.excerpts import Excerpts
from app.render.formats import RenderOptions
from app.render.outline import outline
from app.web.page import standalone


def render(report: Report, options: RenderOptions) -> str:
    if (excerpts := options.excerpts) is None:
        excerpts = Excerpts()
        excerpts.gather(report, None, Masker())
    files = [
        {"name": name, "lines": [_line(number, lines[number]) for number in sorted(lines)]}
        for name, lines in excerpts.files.items()
    ]
    described = outline(report)
    data = {
        "report": report.model_dump(mode="json"),
        "outline": to_jsonable_python(described),
        "excerpts": files,
    }
    return standalone(plain(described.headline.title), report.language, data)


def _line(number: int, text: str) -> dict[str, object]:
    return {"number": number, "text": text, "level": parse_line(text).level.name.lower()}
