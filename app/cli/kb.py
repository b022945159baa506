"""``loganalyzer kb``: the site's knowledge base."""

import argparse
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli import kb_precedents
from app.cli.errors import UsageError
from app.cli.language import reworded, speak, words
from app.cli.options import add_text_or_json
from app.cli.output import complain, note, say, say_json

if TYPE_CHECKING:
    from app.site import Site
    from knowledge.card import ImportedDocument
    from knowledge.importing.importer import ImportResult

_USAGE_ERROR = 2


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    add = actions.add_parser("add", help="import manuals and post-mortems (Markdown, HTML, text, Word, PDF)")
    add.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a document, or a folder of them")
    add.add_argument("--again", action="store_true", help="distil unchanged documents anew")
    add.set_defaults(action=_add)

    search = actions.add_parser("search", help="find error codes, articles and cards, or show one by its id")
    search.add_argument("query", nargs="+", metavar="QUERY", help="a question, a log line, a code or an id")
    search.add_argument(
        "-n", "--limit", type=int, choices=range(1, 51), default=3, metavar="N", help="default: 3"
    )

    search.set_defaults(action=_search)

    listing = actions.add_parser("list", help="show the imported documents and precedents")
    listing.set_defaults(action=_list)
    for command in (search, listing):
        add_text_or_json(command)

    remove = actions.add_parser("remove", help="forget documents or precedents")
    remove.add_argument("names", nargs="+", metavar="NAME", help="an id, or a path that was imported")
    remove.set_defaults(action=_remove)

    actions.add_parser("check", help="test the site's signatures, records and index").set_defaults(
        action=_check
    )
    kb_precedents.configure_confirm(actions.add_parser("confirm", help="remember a diagnosis, or correct it"))
    kb_precedents.configure_learn(actions.add_parser("learn", help="draft a signature from a precedent"))


def run(args: argparse.Namespace) -> int:
    from app.service_settings import ServiceSettings
    from app.settings import load_settings
    from app.site import Site

    settings = load_settings()
    if settings.team:
        load_settings(ServiceSettings).check_team(settings.team)
    return int(args.action(Site(settings), args) or 0)


def _add(site: "Site", args: argparse.Namespace) -> int:
    """If one document fails, report it and import the others."""
    from knowledge.catalog import KnowledgeError
    from knowledge.importing.formats import MOST_BYTES

    code = 0
    for path in [file for given in args.paths for file in _documents(given)]:
        try:
            with path.open("rb") as file:
                content = file.read(MOST_BYTES + 1)
            imported = site.add_document(_source(path), content, again=args.again)
        except (OSError, KnowledgeError) as error:
            reason = f"{path}: {error.strerror}" if isinstance(error, OSError) else error
            complain(reason)
            code = _USAGE_ERROR
        else:
            say(words(f"kb.imported.{imported.result}", path=path, outcome=_outcome(imported)))
    return code


def _documents(path: Path) -> list[Path]:
    from knowledge.importing.formats import READERS

    if os.path.isfile(path):  # noqa: PTH113  # Path.is_file raises where it may not look.
        return [path]
    if not os.path.isdir(path):  # noqa: PTH112
        raise UsageError(f"there is no readable file or folder at {path}")
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in READERS
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not found:
        raise UsageError(f"{path} holds no file that ends in {', '.join(READERS)}")
    return found


def _source(path: Path) -> str:
    return os.fsencode(path.parent.resolve() / path.name).decode(errors="backslashreplace")


def _outcome(imported: "ImportResult") -> str:
    from knowledge.importing.importer import BY_HEADINGS

    if (document := imported.document) is None:
        return words("kb.no_card")
    if imported.result == "duplicate":
        return words("kb.same_text", source=document.source)
    cards, by = words("kb.cards", n=len(document.cards)), document.distilled_by
    made = words("kb.by_headings" if by == BY_HEADINGS else "kb.by_model", cards=cards, model=by)
    return "; ".join(filter(None, [made, reworded(imported.note)]))


def _search(site: "Site", args: argparse.Namespace) -> None:
    from app.api.queries.knowledge import shown
    from knowledge.index import EXACT
    from knowledge.terms import language_of

    query, index = " ".join(args.query), site.index()
    language = args.chosen_language or language_of(query)
    speak(language)
    named = index.get(query)
    hits = [] if named else index.look_up(query, args.limit)
    found = [shown(named, language)] if named else [shown(hit.article, language, hit.score) for hit in hits]
    if args.format == "json":
        say_json({"articles": [article.model_dump(mode="json") for article in found]})
    elif named:
        say(found[0].title, "", *found[0].body.split("\n"), "", *found[0].sources)
    elif found:
        for article in found:
            preview = [" ".join(article.body.split())[:200] + "…"]
            lines = [*article.body.split("\n\n"), *article.sources] if article.score == EXACT else preview
            say(f"{article.score:.2f}  {article.title}  [{article.id}]", *(f"      {line}" for line in lines))
        note(words("kb.read_whole"))
    else:
        note(words("kb.no_match"))


def _list(site: "Site", args: argparse.Namespace) -> None:
    from app.api.queries.library import DocumentView, PrecedentView

    documents, precedents = site.folder.documents.all(), site.precedents()
    if args.format == "json":
        say_json(
            {
                "documents": [DocumentView.of(one, site.team).model_dump(mode="json") for one in documents],
                "precedents": [
                    PrecedentView.of(one, site.team).model_dump(mode="json") for one in precedents
                ],
            }
        )
        return
    say(words("kb.documents", n=len(documents), folder=site.folder.path))
    say(*(f"  {one.id}  {words('kb.cards', n=len(one.cards))}  {one.source}" for one in documents))
    say(words("kb.precedents", n=len(precedents)))
    for one in sorted(precedents, key=lambda one: one.confirmed_at):
        say(f"  {one.id}  {one.confirmed_at:%Y-%m-%d}  {one.category}  {one.title}")


def _remove(site: "Site", args: argparse.Namespace) -> None:
    documents, precedents = site.folder.documents, site.folder.precedents
    unknown = []
    for name in args.names:
        # A source is stored with its folders resolved, but not its own name, which may be a link.
        path = os.path.realpath(name) if os.path.isdir(name) else _source(Path(name))  # noqa: PTH112
        imported = [
            one.id
            for one in documents.all()
            if one.source == name or (name and Path(one.source).is_relative_to(path))
        ]
        imported = imported or _ending_in(name, documents.all())
        removed = [id for id in (name, *imported) if documents.remove(id) or precedents.remove(id)]
        say(*(words("kb.removed", id=id) for id in removed))
        unknown += [] if removed else [name]
    if unknown:
        raise UsageError(
            f"no document or precedent is called {', '.join(unknown)} (see 'loganalyzer kb list')"
        )


def _ending_in(name: str, documents: Iterable["ImportedDocument"]) -> list[str]:
    """The id of the one document whose path ends in the name, if there is any."""
    found = {one.source: one.id for one in documents if one.source.endswith(f"/{Path(name)}")}
    if len(found) > 1:
        raise UsageError(f"{name} could be any of {', '.join(sorted(found))}; give the whole path")
    return list(found.values())


def _check(site: "Site", _args: argparse.Namespace) -> int:
    folder = site.folder
    problems = [
        *folder.documents.problems(),
        *folder.precedents.problems(),
        *_check_signatures_and_index(site),
    ]
    for document in folder.documents.all():
        if Path(document.source).is_absolute() and not os.access(document.source, os.F_OK):
            say(words("kb.source_gone", source=document.source, id=document.id))
    for problem in problems:
        complain(problem)
    if not problems:
        say(words("kb.no_problems"))
    return _USAGE_ERROR if problems else 0


def _check_signatures_and_index(site: "Site") -> Iterator[str]:
    """Prints a line for each part that works, and yields the problems."""
    from knowledge.catalog import KnowledgeError, load_signatures
    from knowledge.index import EmbeddingUnavailable

    try:
        active = site.signatures()
        own = len(set(active) - set(load_signatures()))
        say(words("kb.signatures", count=len(active), own=own, folder=site.folder.signatures))
    except KnowledgeError as error:
        yield str(error)
    try:
        index = site.index()
        index.build()
        say(words("kb.indexed", count=len(index.articles)))
    except EmbeddingUnavailable as error:
        yield f"the embedding model cannot be used: {error}"
