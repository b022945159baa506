"""``loganalyzer mcp``: diagnosis as tools for another agent."""

import argparse
from pathlib import Path

from app.cli.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "roots",
        nargs="*",
        type=Path,
        metavar="FOLDER",
        help="read logs only under these (default: LOGANALYZER_LOG_ROOTS, or else the working folder)",
    )


def run(args: argparse.Namespace) -> int:
    from app.mcp_server import serve
    from app.service_settings import ServiceSettings
    from app.settings import load_settings

    roots = args.roots or list(load_settings(ServiceSettings).log_folders) or [_working_folder()]
    if stray := next((root for root in roots if not root.is_dir()), None):
        raise UsageError(f"{stray} is not a folder")
    serve(roots)
    return 0


def _working_folder() -> Path:
    """Some clients start their servers in the root folder, which would allow every file."""
    if (folder := Path.cwd()) == folder.parent:
        raise UsageError(f"the working folder is {folder}; name the folders that hold the logs")
    return folder
