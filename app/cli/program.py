"""Picks the command, runs it, and turns whatever goes wrong into an exit code."""

import argparse
import atexit
import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple, NoReturn, get_args

from analysis.vocabulary import Language
from app.cli.errors import UsageError
from app.cli.language import chosen_language, help_text, language_option_in, reworded, speak, words
from app.cli.output import complain, note


class Subcommand(NamedTuple):
    name: str
    help: str
    module: str
    """Holds ``configure(parser)`` and ``run(args) -> int``. Imported only when the command is chosen."""
    example: str
    """The arguments of its most common use."""


class Program(NamedTuple):
    name: str
    description: str
    epilog: str
    tasks: Mapping[str, Sequence[Subcommand]]
    """The commands, under the headings of ``--help``. The first is the one that most users need."""
    local_patterns: Callable[[], Sequence[str]]
    """The patterns of the signatures that this installation holds. Commands find it in their ``args``."""
    user_errors: Callable[[], tuple[type[Exception], ...]] = tuple
    """Further exceptions that mean a mistake of the user's. They are imported only after an error."""

    @property
    def commands(self) -> list[Subcommand]:
        return [command for commands in self.tasks.values() for command in commands]


_INTERNAL_ERROR = 1
_USAGE_ERROR = 2
_SIGNALLED = 128


class _HelpFormatter(argparse.RawDescriptionHelpFormatter):
    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        super().add_usage(usage, actions, groups, help_text("usage: ") if prefix is None else prefix)

    def start_section(self, heading: str | None) -> None:
        super().start_section(heading and help_text(heading))

    def add_text(self, text: str | None) -> None:
        super().add_text(text and help_text(text))

    def _get_help_string(self, action: argparse.Action) -> str:
        return help_text(action.help or "")

    def _split_lines(self, text: str, width: int) -> list[str]:
        """argparse counts characters, not columns, so the terminal is left to wrap Chinese."""
        return super()._split_lines(text, width) if text.isascii() else [text]


class Parser(argparse.ArgumentParser):
    """Takes ``--lang`` before or after any command or action."""

    def __init__(self, **options: Any) -> None:
        # A script that abbreviated an option would break once another began the same way.
        super().__init__(allow_abbrev=False, formatter_class=_HelpFormatter, **options)
        self.add_argument(
            "--lang",
            choices=get_args(Language),
            default=argparse.SUPPRESS,
            help="the language of reports and messages (default: LOGANALYZER_LANG, or the terminal's locale)",
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(words("usage.see_help", problem=reworded(message), command=self.prog))


def run_program(program: Program, argv: Sequence[str] | None) -> int:
    atexit.register(gc.freeze)  # Python would otherwise traverse every object at exit.
    try:
        return _dispatch(program, list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return _SIGNALLED + signal.SIGINT
    except BrokenPipeError:
        # Otherwise Python prints an error when it flushes the rest at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _SIGNALLED + signal.SIGPIPE
    except Exception as error:
        if _is_usage_error(program, error):
            complain(error)
            return _USAGE_ERROR
        for line in "".join(traceback.format_exception(error)).splitlines():
            note(line)
        complain("this is a bug in LogAnalyzer; please report it with the lines above.")
        return _INTERNAL_ERROR


def _dispatch(program: Program, argv: list[str]) -> int:
    speak(chosen_language(language_option_in(argv)) or "en")
    names = [command.name for command in program.commands]
    parser = _parser(program, chosen=next((argument for argument in argv if argument in names), None))
    if argv and argv[0] not in names and (meant := _meant_command(argv[0], names)):
        raise UsageError(f"there is no command {argv[0]}; did you mean '{program.name} {meant}'?")
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # Only --help ends this way: errors are raised as UsageError.
        sys.stdout.flush()
        return 0
    if args.version:
        from importlib.metadata import version

        print(f"loganalyzer {version('loganalyzer')}", flush=True)
        return 0
    if args.run_command is None:
        parser.error(f"name a command: {', '.join(names)}")
    writes_file = bool(getattr(args, "output", None))
    args.chosen_language = chosen_language(getattr(args, "lang", None), writes_file=writes_file)
    args.lang = args.chosen_language or "en"
    speak(args.lang)
    code: int = args.run_command(args)
    sys.stdout.flush()
    return code


def _meant_command(word: str, names: Sequence[str]) -> str | None:
    """The command that the word misspells, or the one that was left out before a path."""
    from difflib import get_close_matches

    if "diagnose" in names and os.access(word, os.F_OK):
        return f"diagnose {word}"
    return None if word.startswith("-") else next(iter(get_close_matches(word, names, cutoff=0.75)), None)


def _parser(program: Program, chosen: str | None) -> argparse.ArgumentParser:
    parser = Parser(
        prog=program.name, usage="%(prog)s COMMAND ...", description=_overview(program), epilog=program.epilog
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(run_command=None, local_patterns=program.local_patterns)
    subparsers = parser.add_subparsers(prog=program.name, metavar="COMMAND", help=argparse.SUPPRESS)
    for command in program.commands:
        summary = help_text(command.help)
        description = f"{summary[0].upper()}{summary[1:]}{help_text('.')}\n\n{_example(program, command)}"
        subparser = subparsers.add_parser(command.name, description=description)
        if command.name == chosen:
            module = import_module(command.module)
            module.configure(subparser)
            subparser.set_defaults(run_command=module.run)
    return parser


def _overview(program: Program) -> str:
    """argparse can list commands only under one heading."""
    sections = [help_text(program.description), _example(program, program.commands[0])]
    for task, commands in program.tasks.items():
        rows = (f"  {one.name:10}{help_text(one.help)}" for one in commands)
        sections.append("\n".join([f"{help_text(task)}:", *rows]))
    return "\n\n".join(sections)


def _example(program: Program, command: Subcommand) -> str:
    return f"{help_text('example')}:\n  {program.name} {command.name} {command.example}".rstrip()


def _is_usage_error(program: Program, error: Exception) -> bool:
    if isinstance(error, UsageError):
        return True
    from analysis.sources.errors import InputError
    from app.settings_file import SettingsError

    return isinstance(error, (InputError, SettingsError, *program.user_errors()))
