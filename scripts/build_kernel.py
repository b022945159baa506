"""Builds the scan's kernel with the C compiler in the ``ziglang`` package, so that no other is needed.

Hatch runs this for every install, and only an editable one changes the checkout's library.
``KERNEL_ARCH=aarch64`` or ``x86_64`` builds for that processor.
"""

import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_FOLDER = Path("analysis/scan/kernel")
_ARCHITECTURES = ("x86_64", "aarch64")
_GLIBC_MINOR = 17
_FLAGS = ("-std=gnu11", "-O3", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden", "-s")


class KernelHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        arch = os.environ.get("KERNEL_ARCH") or platform.machine()
        if sys.platform != "linux" or arch not in _ARCHITECTURES:
            raise SystemExit(f"LogAnalyzer needs Linux on x86_64 or aarch64, not {sys.platform} on {arch}.")
        folder, name = Path(self.root, _FOLDER), f"libscan-{arch}.so"
        self._scratch = TemporaryDirectory(dir=folder, prefix=".build-")
        built = Path(self._scratch.name, name)
        _compile(sorted(folder.glob("*.c")), built, f"{arch}-linux-gnu.2.{_GLIBC_MINOR}")
        if version == "editable":
            built.replace(folder / name)  # Not overwritten, since a running service may have loaded it.
        else:
            build_data["force_include"][str(built)] = str(_FOLDER / name)
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-manylinux_2_{_GLIBC_MINOR}_{arch}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _compile(sources: list[Path], library: Path, target: str) -> None:
    command = [sys.executable, "-m", "ziglang", "cc", "-target", target, *_FLAGS, *sources, "-o", library]
    # A build may run with no home folder, where Zig would keep its cache.
    with TemporaryDirectory() as cache:
        caches = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache}
        subprocess.run(command, check=True, env=caches | os.environ)
