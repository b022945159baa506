"""Recognises text that is no log: blank files, markup, JSON data, and what a failed download leaves."""

import re

from analysis.sources.documents import load_text
from analysis.sources.records import TRACEBACK
from analysis.sources.source import Encoding, Extent

NOT_A_LOG = "not a log"
JSON_DATA = f"{NOT_A_LOG} (JSON data)"

_FLAGS = re.IGNORECASE | re.DOTALL | re.VERBOSE
_INVISIBLE = r"(?: [\s\0\ufeff\u200b] | \x1b\[[0-9;?]*+[a-z] )*+"
_PROLOGUE = r"(?: HTTP/[\d.]++\ [^<]*+ )? (?> \s*+ (?: <\?xml[^>]*+> | <!--.*?--> ) )*+ \s*+"
_HTTP_ERROR = r"""(?: (?:page\ )?not\ found | unauthorized | forbidden | access\ denied | bad\ gateway
                    | service\ unavailable | gateway\ time-?out )"""
_MARKUP = {
    "SVG image": _PROLOGUE + r"<(?:!doctype\s+)?svg\b",
    "web page": _PROLOGUE + r"<(?:!doctype\s+)?(?:html|head|body|title|meta|h1)\b",
    "XML document": r"<\?xml\b | <(?P<root>[a-z][\w:-]*+)(?:\s[^<>]*+)?>\s*+<[a-z]",
}
_WHOLE_TEXTS = {
    "blank text": r"\Z",
    "HTTP error reply": rf"""(?: (?:HTTP/[\d.]++\ )? (?:[45]\d\d:?\ )? {_HTTP_ERROR}
                                 (?:\r?\n[\w-]++:\ [^\n]*+)*+
                               | \{{ [^\n]{{0,200}}? "(?:[45]\d\d\ )?{_HTTP_ERROR}" [^\n]{{0,200}} \}}
                               | \{{ \s*+ "(?:message|detail|error)":\s*+"{_HTTP_ERROR}" [^{{}}]{{0,300}} \}}
                             ) \s*+\Z""",
    "Git LFS pointer": r"version\ https://git-lfs\.github\.com/spec/",
}
_KINDS = {
    kind: re.compile(f"{_INVISIBLE}(?:{start})", _FLAGS) for kind, start in (_MARKUP | _WHOLE_TEXTS).items()
}
_LAST_TAG = re.compile(r"(?:</[\w:-]++>|/>|-->)\Z")
_SCRIPTS_AND_TAGS = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z) | <[^<>]*+>", _FLAGS)
_LINE_WITH_TIME = re.compile(r"^.*?\d\d:\d\d:\d\d", re.MULTILINE)
_FEWEST_LOG_LINES = 3
_LOG_IN_JSON = (
    re.compile(r":\d\d:\d\d"),
    re.compile(re.escape(TRACEBACK)),
    re.compile(r"E(?:rror|xception): \S"),
    re.compile(r'(?i)(?:status|state|phase|result)"\s*:\s*"(?:fail|error)'),
    re.compile(
        r'"(?i:level|severity|logs?|stderr|stdout|\w{0,20}(?:message|msg|error|exception|reason)s?)"'
        r'\s*:\s*["\[{]'
    ),
)


def why_not_a_log(extent: Extent, head: bytes, encoding: Encoding) -> str | None:
    """The reason to skip a text file. It is read whole only if its first bytes look like no log."""
    if not _kind_of(head.decode(encoding, "ignore")):
        return None
    text = load_text(extent, encoding)
    if text is None or not (kind := _kind_of(text)) or (kind in _MARKUP and _holds_log(text)):
        return None
    return f"{NOT_A_LOG} ({kind})"


def is_json_data(document: str) -> bool:
    """Such as settings or a vocabulary: it holds no time of day, exception, failed state or message."""
    return not any(pattern.search(document) for pattern in _LOG_IN_JSON)


def _kind_of(text: str) -> str | None:
    return next((kind for kind, pattern in _KINDS.items() if pattern.match(text)), None)


def _holds_log(markup: str) -> bool:
    """A log may begin with a page that the job printed, and a CI server's page may show a log."""
    if not _LAST_TAG.search(markup.rstrip()[-100:]):
        return True
    text = _SCRIPTS_AND_TAGS.sub("", markup)
    return TRACEBACK in text or len(_LINE_WITH_TIME.findall(text)) >= _FEWEST_LOG_LINES
