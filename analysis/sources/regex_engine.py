"""The one place that imports Hyperscan.

The pinned wheel exports a copy of the C++ runtime. Loaded before the system's, that copy aborts the
process when ONNX Runtime or another C++ extension is imported later.
"""

import ctypes

ctypes.CDLL("libstdc++.so.6", ctypes.RTLD_GLOBAL)

import hyperscan  # noqa: E402, TID251

__all__ = ["hyperscan"]
