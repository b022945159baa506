"""Sentences on an incident, for the API and the chats. They hold pieces of logs, and are not escaped."""

from analysis.report.context import BaselineComparison
from analysis.report.quantities import duration
from app.incidents.grouping import RestartLoop
from app.incidents.recurrence import Pattern
from app.render.phrases import Phrases

_MOST_CHANGES = 4


def why_pointless(found: RestartLoop, phrases: Phrases) -> str:
    return phrases.say(
        "incident.pointless_alike" if found.are_alike else "incident.pointless_unlike", n=len(found.failures)
    )


def finding(pattern: Pattern, phrases: Phrases) -> str:
    share = "some" if pattern.failures < pattern.compared else "both" if pattern.compared == 2 else "all"
    return phrases.say(
        f"incident.finding.{pattern.kind}",
        share=phrases.say(f"incident.share.{share}", n=pattern.failures, total=pattern.compared),
        step=pattern.step,
        span=duration(round((pattern.seconds or 0.0) / 60) * 60),
        place=phrases.places([pattern.place], 1)[0],
    )


def hint(pattern: Pattern, phrases: Phrases) -> str:
    return phrases.say(f"incident.hint.{pattern.kind}")


def changes(comparison: BaselineComparison, phrases: Phrases) -> str | None:
    def side(values: list[str]) -> str:
        return phrases.some(values, 2) or phrases.say("phrase.not_logged")

    items = [f"{one.name} {side(one.before)} → {side(one.after)}" for one in comparison.changes]
    listed = [phrases.some(items, _MOST_CHANGES, "phrase.semicolon")] if items else []
    if hosts := comparison.hosts_added:
        listed.append(phrases.say("incident.new_hosts", n=len(hosts), hosts=phrases.some(hosts, 3)))
    return (
        phrases.pair(phrases.say("incident.changed"), phrases.say("phrase.semicolon").join(listed))
        if listed
        else None
    )
