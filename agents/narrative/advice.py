"""What to do and to read: the advice of a signature, a kind of error, a mechanism or a category."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from agents.narrative.guidance import Guidance, reported_failure
from agents.narrative.quotes import short_message, shortened
from analysis.diagnosis.details.circumstances import Circumstances
from analysis.diagnosis.signature import Advice
from analysis.messages.catalogue import Catalogue, fill, load_yaml
from analysis.report.verdict import Action
from analysis.vocabulary import Language
from analysis.waits.mechanism import Mechanism

When = Literal["now", "cure"]

_WHEN: tuple[When, ...] = ("now", "cure")
_TOLD_BY_THE_MESSAGE = (Mechanism.ERROR, Mechanism.DIED, Mechanism.LINK_FAILED)
_LONGEST_REMEDY = 300


def actions_for(
    found: Circumstances, guidance: Guidance | None, values: Mapping[str, object], language: Language
) -> list[Action]:
    actions: list[Action] = []
    for when in _WHEN:
        for advice in _advice(found, guidance, when):
            captured = found.check(advice)
            if captured is None or found.is_done(advice.command):
                continue
            known = {**values, **(guidance.values if guidance else {}), **captured}
            command = fill(advice.command, known, for_shell=True) if advice.command else None
            text = fill(getattr(advice, language), known)
            if command is None or all(command != action.command for action in actions):
                actions.append(Action(when=when, text=text, command=command, implies=advice.implies))
    if failure := reported_failure(found.candidate):
        # Its fix is the narrower. Of the rest, only what amounts to a decision or a cure adds to it.
        fix = Action(when="now", text=failure.describe_fix(language))
        return [fix, *(action for action in actions if action.implies or action.when == "cure")]
    remedy = found.error.remedy if found.finding else None
    in_title = short_message(found.error.line) if guidance and not found.candidate.signature else ""
    if remedy and remedy.rstrip(".") not in in_title:
        text = Catalogue(language)("explanation.remedy", remedy=shortened(remedy, _LONGEST_REMEDY))
        place = sum(action.when == "now" for action in actions) if guidance else 0
        actions.insert(place, Action(when="now", text=text))
    if not actions and found.finding:
        return [Action(when="now", text=Catalogue(language)("advice.find_message"))]
    return actions


def article_on(mechanism: Mechanism, on_ascend: bool) -> str | None:
    """A verdict from the shape of the waits has no message worth searching for."""
    article: str | None = _plan()["mechanism"].get(mechanism, {}).get("article")
    return article if on_ascend else _plan()["article_elsewhere"].get(article, article)


def _advice(found: Circumstances, guidance: Guidance | None, when: When) -> Iterator[Advice]:
    candidate, plan = found.candidate, _plan()
    for trait, entry in plan["details"].items():
        if trait in found.traits and candidate.category in entry["categories"]:
            yield from map(_named, entry.get(when, ()))
            if entry.get("is_enough"):
                return
    known: tuple[Advice, ...] = getattr(guidance, when, ())
    is_told = candidate.mechanism in _TOLD_BY_THE_MESSAGE or (guidance and guidance.title)
    if guidance and (guidance.now or guidance.cure) and is_told:
        yield from known
        if known or candidate.is_own_error:  # A failed link still needs the general cure.
            return
    elif candidate.mechanism is Mechanism.UNEXPLAINED:
        yield from known  # A known wrapper says where its own reason is logged.
    if found.finding and not guidance and found.error.remedy:
        return  # A category's advice would add nothing to the message's own.
    general = plan["mechanism"].get(candidate.mechanism) or plan["category"][candidate.category]
    yield from map(_named, plan["grounds"].get(candidate.grounds, general).get(when, ()))
    if candidate.lead and when == "now":
        yield from known


@cache
def _named(name: str) -> Advice:
    plan = _plan()
    texts = {language: Catalogue(language).entry(f"advice.{name}") for language in get_args(Language)}
    fields = {"command": plan["command"].get(name), "implies": plan["implies"].get(name)}
    return msgspec.convert(texts | fields | plan["conditions"].get(name, {}), Advice)


def _plan() -> Any:
    return load_yaml(Path(__file__).with_name("advice.yaml"))
