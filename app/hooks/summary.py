"""A few lines for a chat: what broke, where, what to do, and a link."""

import re
from collections.abc import Iterator

from analysis.vocabulary import Status
from app.hooks.events import AnnouncementData
from app.incidents.updates import UpdateKind
from app.render.escaping import plain
from app.render.phrases import DOT, Phrases
from app.store.views import StoredVerdict

MOST_BYTES = 2048
"""WeCom's limit, the lowest of the four."""

_STILL_RUNNING = (Status.HUNG, Status.DEGRADED)
_UPDATES = (UpdateKind.CHANGED, UpdateKind.POINTLESS)
_LINE_BYTES = 420
# Chats find mentions, links and tags in plain text. Full-width characters look alike and trigger none.
_FULL_WIDTH = str.maketrans("<>@&`", "＜＞＠＆｀")
_LINK = re.compile(r"://|(?<=\bwww)\.|\]\(", re.IGNORECASE)
_UNLINKED = {"://": "：//", ".": "．", "](": "]（"}


def summarise(data: AnnouncementData) -> str:
    """The lines come in order of importance, since the last ones may be cut."""
    phrases = Phrases(data.language)
    lines = [_heading(data, phrases), *_body(data, phrases)]
    link = data.url or phrases.pair(phrases.say("chat.diagnosis"), data.id)
    text = "\n".join(_cut(_escaped(line), _LINE_BYTES) for line in lines if line)
    return f"{_cut(text, MOST_BYTES - len(link.encode()) - 1)}\n{link}"


def _heading(data: AnnouncementData, phrases: Phrases) -> str:
    say, verdict, incident = phrases.say, data.verdict, data.incident
    attempt = say("chat.attempt", attempt=data.attempt) if data.attempt else ""
    subject = f"LogAnalyzer{DOT}{phrases.aside(data.name, attempt)}"
    if verdict is None:
        return phrases.pair(subject, say("chat.no_verdict"))
    status = f"term.status.{verdict.status}"
    states = [f"chat.still_running.{verdict.status}" if verdict.status in _STILL_RUNNING else status]
    if incident and incident.recovered:
        states = [status, "chat.recovered"]
    elif incident and incident.news in _UPDATES:
        states.append(f"chat.update.{incident.news}")
    return phrases.pair(subject, DOT.join(map(say, states)))


def _body(data: AnnouncementData, phrases: Phrases) -> Iterator[str]:
    say, verdict, incident = phrases.say, data.verdict, data.incident
    if verdict is None:
        yield data.error or ""
        return
    yield verdict.title
    if incident and incident.cause.title != verdict.title:
        yield phrases.pair(say("chat.began"), incident.cause.title)
    if verdict.category and verdict.confidence:
        yield phrases.pair(say("heading.where"), _places(data, verdict, phrases))
        cause = phrases.pair(say("heading.cause"), phrases.category(verdict.category, verdict.status))
        level = say(f"term.confidence.{verdict.confidence}")
        yield cause + DOT + phrases.pair(say("heading.confidence"), level)
    if (decision := data.decision) and verdict.status not in (Status.HEALTHY, Status.INCONCLUSIVE):
        action = phrases.aside(
            decision.title or say(f"term.action.{decision.action}"), phrases.some(decision.nodes, 4)
        )
        yield phrases.pair(say("heading.decision"), action)
    if verdict.action:
        yield phrases.pair(say("heading.now"), verdict.action)
    yield from incident.notes if incident else ()
    if data.missing_nodes:
        yield phrases.pair(say("chat.no_logs"), phrases.some(data.missing_nodes, 4))


def _places(data: AnnouncementData, verdict: StoredVerdict, phrases: Phrases) -> str:
    if domain := data.domain:
        return f"{phrases.say(f'term.domain.{domain.kind}')} {domain.name}"
    places = phrases.places(verdict.culprits, 2)
    if unlisted := verdict.culprit_count - len(verdict.culprits):
        places.append(phrases.say("phrase.more", n=unlisted))
    return phrases.say("phrase.semicolon").join(places)


def _escaped(text: str) -> str:
    return _LINK.sub(lambda found: _UNLINKED[found[0]], plain(text)).translate(_FULL_WIDTH)


def _cut(text: str, most_bytes: int) -> str:
    data = text.encode()
    if len(data) <= most_bytes:
        return text
    return data[: max(0, most_bytes - len("…".encode()))].decode(errors="ignore") + "…"
