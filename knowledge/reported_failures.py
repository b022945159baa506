"""Failures that users of public projects have reported, each with the fix that was found for it."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec

from analysis.diagnosis.signature import Text
from analysis.messages.catalogue import Catalogue, load_yaml
from analysis.parsers.grammar import compiled
from analysis.vocabulary import Category, Language
from knowledge.article import KnowledgeArticle

_FOLDER = Path(__file__).with_name("reported")
_LONGEST_LINE = 2000


class ReportedFailure(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: str
    project: str
    pattern: str
    """Searched in one line of an error."""
    context: str = ""
    """Must be found too, anywhere in the error or its traceback."""
    category: Category
    versions: str | None = None
    fixed_in: str | None = None
    cause: Text
    fix: Text
    confirmed: bool
    """The source shows that the fix worked."""
    source: str
    sample: str

    def fits(self, error: str) -> bool:
        return re.search(self.context, error) is not None

    def describe_cause(self, language: Language) -> str:
        key = "reported.cause_in" if self.versions else "reported.cause"
        cause = self.cause.say(language)
        return Catalogue(language)(key, project=self.project, versions=self.versions, cause=cause)

    def describe_fix(self, language: Language) -> str:
        say, fix = Catalogue(language), self.fix.say(language)
        is_unsaid = self.fixed_in and self.fixed_in.split()[-1] not in fix
        sentences = (
            fix,
            say("reported.fixed_in", version=self.fixed_in) if is_unsaid else "",
            say("reported.confirmed" if self.confirmed else "reported.unconfirmed", source=self.source),
        )
        return say("space").join(filter(None, sentences))

    def as_article(self) -> KnowledgeArticle:
        def body(language: Language) -> str:
            return f"{self.describe_cause(language)}\n\n{self.describe_fix(language)}"

        return KnowledgeArticle(
            id=self.id,
            category=self.category,
            title=Text(f"{self.project}: {self.cause.en}", f"{self.project}：{self.cause.zh}"),
            body=Text(body("en"), body("zh")),
            sources=(self.source,),
        )


@cache
def load_reported_failures() -> dict[str, ReportedFailure]:
    """By id, which begins with the name of the project's file."""
    failures = {}
    for path in sorted(_FOLDER.glob("*.yaml")):
        table = load_yaml(path)
        for entry in table["failures"]:
            id = f"{path.stem}.{entry['id']}"
            failures[id] = msgspec.convert(entry | {"id": id, "project": table["project"]}, ReportedFailure)
    return failures


def failure_in_error(messages: str, traceback: str) -> ReportedFailure | None:
    """The one whose pattern covers most of a message, among those whose context is there."""
    return next((one for one in failures_matching(messages) if one.fits(f"{messages}\n{traceback}")), None)


def failures_matching(text: str) -> list[ReportedFailure]:
    """Whatever their context, the longest match first."""
    lines = [line[:_LONGEST_LINE] for line in text.splitlines()]
    lengths = {one: max(_match_lengths(one, lines), default=0) for one in load_reported_failures().values()}
    return sorted(filter(lengths.get, lengths), key=lambda one: -lengths[one])


def _match_lengths(failure: ReportedFailure, lines: list[str]) -> Iterator[int]:
    return (len(found[0]) for found in map(compiled(failure.pattern).search, lines) if found)
