"""``loganalyzer token``: creates, lists and revokes the service's tokens, in its database."""

import argparse
import getpass
import os
from datetime import datetime
from typing import TYPE_CHECKING

from app.cli.errors import UsageError
from app.cli.language import words
from app.cli.options import add_text_or_json
from app.cli.output import note, say, say_json

if TYPE_CHECKING:
    from app.api.teams import TokenView
    from app.service_settings import ServiceSettings
    from app.store.storage import Storage

_ROLES = ("send", "read", "write", "approve", "admin")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run it as the service's user, with the settings of 'serve'. The service may be running."
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    create = actions.add_parser("create", help="make a token, and print it once")
    create.add_argument("name", metavar="NAME", help="who or what holds it; the audit and the log give it")
    create.add_argument(
        "--role",
        choices=_ROLES,
        required=True,
        help="send: nodes and schedulers; write: also read and change; approve: read and approve; admin: all",
    )
    create.add_argument(
        "--team", help="one of the teams in the settings (default: LOGANALYZER_TEAM, or default)"
    )
    create.add_argument("--all-teams", action="store_true", help="let its role hold in every team")
    create.set_defaults(action=_create)

    listing = actions.add_parser("list", help="show the tokens, with their last use")
    add_text_or_json(listing)
    listing.set_defaults(action=_list)

    revoke = actions.add_parser("revoke", help="end a token and its sessions in the viewer")
    revoke.add_argument("name", metavar="NAME")
    revoke.set_defaults(action=_revoke)


def run(args: argparse.Namespace) -> int:
    from app.service_settings import ServiceSettings
    from app.settings import load_settings
    from app.store.permissions import PRIVATE_UMASK
    from app.store.storage import Storage

    os.umask(PRIVATE_UMASK)
    settings = load_settings(ServiceSettings)
    storage = Storage(settings)
    try:
        args.action(args, settings, storage)
    finally:
        storage.engine.dispose()
    return 0


def _create(args: argparse.Namespace, settings: "ServiceSettings", storage: "Storage") -> None:
    from pydantic import ValidationError

    from app.api.teams import NewToken, create_token
    from app.settings import DEFAULT_TEAM
    from app.store.rows import Conflict

    was_open = settings.token is None and not storage.tokens.count()
    team = args.team or settings.team or DEFAULT_TEAM
    try:
        new = NewToken(name=args.name, role=args.role, team=team, all_teams=args.all_teams)
        created = create_token(new, settings, storage.tokens, _user())
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}") from None
    except Conflict as error:
        raise UsageError(str(error)) from None
    say(created.token)
    note(
        words(
            "token.made", name=created.name, role=created.role, teams=_teams(created), home=storage.files.home
        )
    )
    note(words("token.first" if was_open else "token.shown_once"))


def _list(args: argparse.Namespace, settings: "ServiceSettings", storage: "Storage") -> None:
    from rich.cells import cell_len, set_cell_size

    from app.api.teams import token_views

    views = token_views(settings, storage.tokens)
    if args.format == "json":
        say_json({"tokens": [one.model_dump(mode="json") for one in views]})
    elif views:
        rows = [
            words("token.columns").split("|"),
            *((one.name, one.role, _teams(one), _state(one)) for one in views),
        ]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        say(*("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows))
    else:
        note(words("token.none", home=storage.files.home))


def _revoke(args: argparse.Namespace, settings: "ServiceSettings", storage: "Storage") -> None:
    from app.api.callers import callers_in
    from app.store.tokens import TokenRow

    if args.name.isprintable() and storage.tokens.revoke(TokenRow.name == args.name, _user()):
        note(words("token.revoked", name=args.name))
    elif any(one.name == args.name for one in callers_in(settings)):
        raise UsageError(f"{args.name} is in the settings; remove it there, and restart the service")
    else:
        raise UsageError(f"there is no valid token named {args.name}; see 'loganalyzer token list'")


def _user() -> str:
    try:
        return f"{getpass.getuser()} (command line)"
    except (KeyError, OSError):  # A container's user may have no name.
        return f"{os.getuid()} (command line)"


def _teams(token: "TokenView") -> str:
    return words("token.all_teams", team=token.team) if token.all_teams else token.team


def _state(token: "TokenView") -> str:
    if token.id is None:
        return words("token.in_settings")
    if token.revoked_at:
        return words("token.revoked_at", time=_minute(token.revoked_at), user=token.revoked_by)
    return words("token.used_at", time=_minute(token.used_at)) if token.used_at else words("token.unused")


def _minute(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"
