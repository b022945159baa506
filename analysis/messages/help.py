"""The Chinese of ``--help``. The English stands beside each option, so it needs no catalogue."""

from pathlib import Path

from analysis.messages.catalogue import load_yaml


def chinese_help() -> dict[str, str]:
    return dict(load_yaml(Path(__file__).with_suffix(".yaml")))
