"""The sections on precedents, the site's documents, changes since a good run and risky settings."""

import re
from collections.abc import Iterator

from analysis.report.context import SimilarPrecedent
from analysis.report.document import Report
from analysis.report.verdict import Citation
from app.render.outline.model import Section, SectionItem, ShellCommand, TextTable
from app.render.phrases import Phrases

_MOST_HOSTS = 8


def advice(report: Report, phrases: Phrases) -> Iterator[Section]:
    if note := report.investigation.note:
        yield Section("model", "context", [SectionItem(text=note)])
    yield Section("similar", "context", [_precedent(one, phrases) for one in report.similar])
    fixes = [item for one in report.knowledge if one.source and one.fix for item in _fix(one)]
    yield Section("site_advice", "context", fixes)


def _fix(citation: Citation) -> list[SectionItem]:
    """An item for each line of prose, with the commands that follow it."""
    items = [SectionItem(citation.title, note=citation.source or "", article=citation.id)]
    for line in filter(None, map(str.strip, (citation.fix or "").split("\n"))):
        if command := re.fullmatch(r"`([^`]+)`", line):
            items[-1].commands.append(ShellCommand(command[1]))
        elif items[-1].text or items[-1].commands:
            items.append(SectionItem(text=line))
        else:
            items[-1].text = line
    return items


def _precedent(one: SimilarPrecedent, phrases: Phrases) -> SectionItem:
    facts = [phrases.say(f"term.category.{one.category}"), one.place, f"{one.confirmed_at:%Y-%m-%d}", one.id]
    note = phrases.say("phrase.semicolon").join(filter(None, facts))
    return SectionItem(one.title, one.fix, note=note, diagnosis=one.diagnosis)


def nearest_faults(report: Report, phrases: Phrases) -> Iterator[Section]:
    items = [
        SectionItem(
            one.title, note=phrases.say("phrase.alike", id=one.signature, share=f"{one.similarity:.0%}")
        )
        for one in report.nearest_faults
    ]
    if items:
        yield Section("nearest_faults", "context", items, notes=[phrases.say("phrase.only_alike")])


def changes(report: Report, phrases: Phrases) -> Iterator[Section]:
    if (baseline := report.baseline) is None:
        return
    say = phrases.say
    rows = [
        [
            change.name,
            *(phrases.some(side, 3) or say("phrase.not_logged") for side in (change.before, change.after)),
            phrases.some(change.hosts, 3),
        ]
        for change in baseline.changes
    ]
    notes = []
    if not rows:
        key = "phrase.no_change" if baseline.unchanged else "phrase.nothing_to_compare"
        notes.append(say(key, n=len(baseline.unchanged)))
    for key, names in (("hosts_added", baseline.hosts_added), ("hosts_removed", baseline.hosts_removed)):
        if names:
            notes.append(say(f"phrase.{key}", hosts=phrases.some(names, _MOST_HOSTS)))
    if baseline.usual_anomalies:
        notes.append(say("phrase.usual", n=baseline.usual_anomalies))
    columns = [say(f"label.{name}") for name in ("setting", "before", "after", "hosts")]
    lines = [phrases.aside(phrases.pair(name, f"{old} → {new}"), hosts) for name, old, new, hosts in rows]
    items = [SectionItem(text=line) for line in lines]
    yield Section(
        "changes", "context", items, table=TextTable(columns, rows), notes=notes, brief=lines + notes
    )


def risks(report: Report, phrases: Phrases) -> Iterator[Section]:
    items = [
        SectionItem(f"{risk.name}={risk.value}", risk.problem, quotes=risk.evidence) for risk in report.risks
    ]
    brief = [
        phrases.pair(phrases.aside(item.label, ", ".join(map(phrases.location, item.quotes))), item.text)
        for item in items
    ]
    yield Section("risks", "context", items, brief=brief)
