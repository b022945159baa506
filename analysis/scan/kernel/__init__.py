"""The scan's inner loop, in C. It is a plain shared library, so one build serves every version of Python.

It knows no log format, and asks Python only about what is new. For each block of lines:

1. ``block.c`` finds the lines and makes their skeletons, with the AVX2, NEON or portable code of
   ``vectors.h``.
2. ``memo.c`` finds what is already known of each skeleton and line, and ``tallier.py`` answers the rest. It
   has ``skeletons.py`` describe a new skeleton, ``patterns.py`` match a line, and ``deciding_numbers.py``
   study a common skeleton.
3. ``tally.c`` and ``samples.c`` count shapes and groups, and keep their lines.

No result depends on what the kernel remembers. Installing the project builds it with the ``ziglang`` package
(``scripts/build_kernel.py``), and ``library.py`` loads it with ``ctypes``.
"""
