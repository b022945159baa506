"""Escapes untrusted text. Any string in a report may hold a piece of a log."""

import json
import re
from io import StringIO

# Controls but the newline, marks that break or reorder a line, and the undecodable bytes of file names.
UNPRINTABLE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_LAYOUT = re.compile(r"[\t\r\n]+")
_WORD = re.compile(r"([!-{}~]+)")
# Trackers turn these into links and notifications even when they are escaped.
_LINK_LIKE = re.compile(r"://|www\.|@|#\d|:[a-z_]+:", re.IGNORECASE)
# An underscore inside a word is inert, and escaping it would spoil HCCL_EXEC_TIMEOUT for those who grep.
_MARKUP = re.compile(r"[\\`*\[\]<>&~$#{}]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=/]))")


def plain(text: str) -> str:
    """One line that is safe to print on a terminal. Control characters become visible escapes."""
    line = _LAYOUT.sub(" ", text).strip(" ")
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], line)


def json_escape(characters: str) -> str:
    """The characters as they stand in an ASCII-only JSON string."""
    return json.dumps(characters)[1:-1]


def printable_json(value: object) -> str:
    """Indented, with the C1 controls and direction overrides escaped that JSON would leave raw."""
    text = StringIO()  # ``dumps`` holds every token as a string of its own, which takes far more memory.
    json.dump(value, text, indent=2, ensure_ascii=False)
    return escape_unprintable(text.getvalue()) + "\n"


def escape_unprintable(document: str) -> str:
    """The same JSON document, safe to print on a terminal."""
    return UNPRINTABLE.sub(lambda found: json_escape(found[0]), document)


def markdown_text(text: str) -> str:
    """One line of Markdown that shows as ``text``, also in a heading, a list or a table."""
    line = _WORD.sub(lambda found: _markdown_word(found[0]), plain(text).strip())
    return _BLOCK_START.sub(r"\1\\", line.replace("|", r"\|"))


def markdown_code(text: str) -> str:
    """An inline code span, for use outside tables."""
    content = plain(text) or " "
    fence = _fence(content, 1)
    padding = " " if "`" in content else ""
    return f"{fence}{padding}{content}{padding}{fence}"


def markdown_block(lines: list[str], language: str) -> list[str]:
    """A fenced block that none of its lines can close."""
    content = [plain(line) for line in lines]
    fence = _fence("\n".join(content), 3)
    return [fence + language, *content, fence]


def _markdown_word(word: str) -> str:
    return markdown_code(word) if _LINK_LIKE.search(word) else _MARKUP.sub(r"\\\g<0>", word)


def _fence(content: str, shortest: int) -> str:
    longest_run = max(map(len, re.findall("`+", content)), default=0)
    return "`" * max(shortest, longest_run + 1)
