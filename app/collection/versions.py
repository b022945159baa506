"""The versions of the node's driver, firmware, CANN, kernel and frameworks."""

import re
from collections.abc import Iterator

from app.collection.collected_files import CollectedFiles, text_or_empty
from app.collection.commands import ToolUnavailable

_VERSION_FILES = {
    "driver": ["driver/version.info"],
    "firmware": ["firmware/version.info"],
    "CANN": [
        "ascend-toolkit/latest/*-linux/ascend_toolkit_install.info",
        "cann/*-linux/ascend_toolkit_install.info",
        "nnae/latest/ascend_nnae_install.info",
    ],
}
_VERSION = re.compile(r"^[Vv]ersion=.*", re.MULTILINE)
_PACKAGES = (
    "torch torch_npu mindspore mindspeed mindformers megatron_core deepspeed transformers vllm vllm_ascend"
)
# The job's interpreter is not ours, and importing a framework could touch a card.
_LIST_PACKAGES = """
import importlib.metadata, sys
for name in sys.argv[1:]:
    try:
        print(name + "==" + importlib.metadata.version(name))
    except ImportError:
        pass
"""


def record_versions(collected: CollectedFiles, has_ascend: bool) -> None:
    installed = _installed(collected) if has_ascend else ()
    kernel = text_or_empty(collected.root / "proc/version").splitlines()
    if lines := [*installed, *kernel, *_frameworks(collected)]:
        collected.add_file(
            "environment_check/npu_info_versions.txt", (f"{line}\n".encode() for line in lines)
        )


def _installed(collected: CollectedFiles) -> Iterator[str]:
    home = collected.root / "usr/local/Ascend"
    for component, patterns in _VERSION_FILES.items():
        path = next((path for pattern in patterns for path in sorted(home.glob(pattern))), None)
        if path and (found := _VERSION.search(text_or_empty(path))):
            yield from (f"cat /{path.relative_to(collected.root)}", found[0])
        else:
            collected.record_omission(
                f"{component} version", f"no readable version file under /{home.relative_to(collected.root)}"
            )


def _frameworks(collected: CollectedFiles) -> list[str]:
    try:
        if lines := collected.run(
            [collected.tool("python3"), "-c", _LIST_PACKAGES, *_PACKAGES.split()]
        ).splitlines():
            return lines
        collected.record_omission(
            "framework versions", "python3 here has no framework; the job may run in a container"
        )
    except ToolUnavailable as error:
        collected.record_omission("framework versions", str(error))
    return []
