"""Which host and card a set of labels, or a free text, is about."""

import re
from collections.abc import Iterable, Mapping

from analysis.host_names import is_address

POD_LABELS = ("pod_name", "exported_pod", "pod")
HOST_LABELS = (
    *("node", "nodename", "node_name", "kubernetes_node", "hostname", "Hostname", "host", "host_ip"),
    *("instance", *POD_LABELS),
)
"""The most specific first. A job's logs may know only the names of its pods."""
SCRAPE_JOB = "job"
"""Usually the exporter's name. MindCluster's Prometheus configuration puts the node's there."""
CARD_LABELS = ("id", "gpu", "npu", "npu_id", "npuID", "npu_name", "device_id", "dev_id", "card", "device")
_CARD_WORD = (
    r"(?:ascend\d{3}[a-z]?\d?-|(?:npu|gpu|nvidia|davinci|device|chip|card|芯片|卡)[\s_-]?(?:id|编号|号)?)"
)
_CARD = re.compile(rf"(?:{_CARD_WORD}[\s=:：#-]*)?(\d\d?)(?:[.,]0+)?", re.I)
_CARD_IN_TEXT = re.compile(rf"(?<![a-z]){_CARD_WORD}[\s=:：#-]*(\d\d?)(?![\da-z]|\.\d)", re.I)
_PORT = re.compile(r"^\[(.+)\](?::\d+)?$|^([^:]+):\d+$")


def named_hosts(labels: Mapping[str, str]) -> dict[str, str]:
    """The labels that name a host, less any port."""
    return {label: _PORT.sub(r"\1\2", labels[label]) for label in HOST_LABELS if labels.get(label)}


def hosts_in(labels: Mapping[str, str]) -> list[str]:
    """The scrape job comes last, and only where no other label gives a machine's name."""
    named = named_hosts(labels)
    is_named = any(label not in POD_LABELS and not is_address(name) for label, name in named.items())
    job = None if is_named else labels.get(SCRAPE_JOB)
    return list(dict.fromkeys(filter(None, [*named.values(), job])))


def card_in(labels: Mapping[str, str]) -> int | None:
    cards = (card_named(labels[label]) for label in CARD_LABELS if label in labels)
    return next((card for card in cards if card is not None), None)


def card_named(name: str) -> int | None:
    """For ``3``, ``NPU3`` or ``Ascend910-3``."""
    match = _CARD.fullmatch(name)
    return int(match[1]) if match else None


def card_mentioned(text: str, hosts: Iterable[str]) -> int | None:
    """The one card that a text names. A host may well be called ``npu-12``."""
    for host in hosts:
        if any(map(str.isdigit, host)):
            text = text.replace(host, " ")
    cards = set(map(int, _CARD_IN_TEXT.findall(text)))
    return cards.pop() if len(cards) == 1 else None
