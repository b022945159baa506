"""Queries the state of NVIDIA cards and InfiniBand ports. No query changes a setting or loads a card."""

import re
from pathlib import Path
from typing import NamedTuple

from app.collection.collected_files import CollectedFiles, text_or_empty
from app.collection.commands import ToolUnavailable
from app.collection.logs import copy_host_logs
from app.collection.queries import run_queries, save_answers
from app.collection.window import Window


class ToolQueries(NamedTuple):
    file: str
    of_node: tuple[str, ...]
    of_each_card: tuple[str, ...] = ()
    """These still answer for the other cards when one is lost."""


TOOLS = {
    "nvidia-smi": ToolQueries("gpu_info_smi.txt", ("", "topo -m"), ("-q", "nvlink -s", "nvlink -e")),
    # The fields: last Xid, PCIe replays, single-bit and double-bit errors, failed and pending row remapping.
    "dcgmi": ToolQueries("gpu_info_dcgm.txt", ("health --check", "dmon -c 1 -e 230,202,310,311,395,396")),
}

_CARDS = "proc/driver/nvidia/gpus"
_ADAPTERS = "sys/class/infiniband"
_PORT_STATE = ("state", "phys_state", "rate", "link_layer")
_PORT_COUNTERS = ("counters", "hw_counters")
_FABRIC_MANAGER_CONFIG = "usr/share/nvidia/nvswitch/fabricmanager.cfg"
_FABRIC_MANAGER_LOG = "/var/log/fabricmanager.log"


def list_cards(collected: CollectedFiles) -> None:
    """An Xid names its card by PCI address. The driver's list has that, even for a card that is lost."""
    if not (cards := _cards(collected)):
        raise ToolUnavailable(f"/{_CARDS} lists none")
    entries = (
        f"cat /{_CARDS}/{card.name}/information  # card {number}\n{text_or_empty(card / 'information')}\n\n"
        for number, card in enumerate(cards)
    )
    collected.add_file("environment_check/gpu_info_cards.txt", map(str.encode, entries))


def query_tool(collected: CollectedFiles, name: str) -> None:
    tool, queries = collected.tool(name), TOOLS[name]
    overview = run_queries(collected, [([tool, *query.split()], "") for query in queries.of_node])
    cards = [
        [([tool, *query.split(), "-i", card.name], f"  # card {number}") for query in queries.of_each_card]
        for number, card in enumerate(_cards(collected))
    ]
    save_answers(collected, queries.file, overview, cards)


def read_ports(collected: CollectedFiles) -> None:
    """From sysfs, which needs no tool. A port is one line, so that a digest keeps it whole."""
    if not (ports := sorted(collected.root.glob(f"{_ADAPTERS}/*/ports/*"))):
        raise ToolUnavailable(f"/{_ADAPTERS} lists no port")
    lines = [f"/{_ADAPTERS}, without the counters that are 0", *map(_describe_port, ports)]
    collected.add_file("environment_check/gpu_info_infiniband.txt", (f"{it}\n".encode() for it in lines))


def copy_fabric_manager_log(collected: CollectedFiles, window: Window) -> None:
    configured = re.search(
        r"^LOG_FILE_NAME=(/\S+)", text_or_empty(collected.root / _FABRIC_MANAGER_CONFIG), re.M
    )
    name = configured[1] if configured else _FABRIC_MANAGER_LOG
    if not (logs := sorted(collected.root.glob(f"{name.lstrip('/')}*"))):
        raise ToolUnavailable(f"there is no {name}; only nodes with NVSwitches have it")
    copy_host_logs(collected, logs, "host_log", window)


def _cards(collected: CollectedFiles) -> list[Path]:
    """In the order of their PCI addresses, by which ``nvidia-smi`` numbers them."""
    return sorted(collected.root.glob(f"{_CARDS}/*"))


def _describe_port(port: Path) -> str:
    files = [port / name for name in _PORT_STATE]
    files += [file for folder in _PORT_COUNTERS for file in sorted(port.glob(f"{folder}/*"))]
    values = (f"{file.name}={value}" for file in files if (value := text_or_empty(file)) not in ("", "0"))
    return f"{port.parents[1].name} port {port.name}: {', '.join(values)}"
