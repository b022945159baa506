"""Detects exported alarms and metrics by their first bytes. What their readers reject is scanned as a log."""

import re
from typing import Literal

Syntax = Literal["json", "kubectl", "table"]

_PASTED = re.compile(rb"(?:\s*+(?:```|#|//|(?:\[?\w+@[^\n#$]{1,80}+)?[#$] )[^\n]*+\n){0,5}+")
"""What stands above output that was pasted: a code fence, a comment, or the prompt with its command."""
JSON_START = re.compile(rb'\s*+(?:\[\s*+)?\{\s*+"')
_IN_JSON = re.compile(
    rb"""\A(?=.*"labels"\s*:\s*\{) .* "(?:startsAt|activeAt|endsAt)"\s*:
       | "resultType"\s*:\s*"(?:matrix|vector)" | "metric"\s*:\s*\{[^{}]*+\}\s*,\s*"values?"\s*:\s*\[
       | "errorType"\s*:\s*"(?:bad_data|timeout|canceled|execution|unavailable)"
       | "apiVersion"\s*:\s*"v1"\s*,\s*"(?:data|items)" | "kind"\s*:\s*"ConfigMap\"""",
    re.X | re.S,
)
_KUBECTL = re.compile(
    rb"""(?: \s | --- | \#[^\n]*+ )*+
         (?: apiVersion: [^\n]*+ \s+ (?:data:|items:|kind:\ (?:ConfigMap|List)) | kind:\ ConfigMap
           | Name:\ +\S+ \s+ Namespace: .{0,2000} \nData \s+ ==== )""",
    re.X | re.S,
)
_NAME = rb"""(?: \ ?"[^"\r\n]{0,60}+" | [^\r\n,;\t={}"]{0,60}+ )"""
# Under a few title rows, a row of short names, and then the end or another row with the same delimiter.
_TABLE = re.compile(
    rb"""(?: (?!\[) [^\r\n]{0,300}+ (?:\r\n?+|\n) ){0,7}?
         (?! \[ | [^\r\n]* (?:\d:\d\d:\d\d|:\ ) ) %s ([,;\t]) (?: %s (?:\1|(?![^\r\n])) )++
         [\r\n]*+ (?: \Z | (?<=[\r\n]) (?:"[^"]{0,400}+")? [^\r\n]*? \1 )"""
    % (_NAME, _NAME),
    re.X,
)
_TIME_COLUMN = re.compile(rb'(?i)"?time(?:stamp)?"?[,;\t]')
"""With a column for each series, a header holds any labels, and may fill all the first bytes."""


def telemetry_syntax(head: bytes) -> Syntax | None:
    bare = strip_paste_wrapping(head)
    if JSON_START.match(bare):
        return "json" if _IN_JSON.search(bare) else None
    if _KUBECTL.match(bare):
        return "kubectl"
    return "table" if _TABLE.match(head) or _TIME_COLUMN.match(head) else None


def strip_paste_wrapping(text: bytes) -> bytes:
    return _PASTED.sub(b"", text, count=1).rstrip().removesuffix(b"```")
