"""From a digest to jobs: hosts, processes, communicators and timelines, on one clock.

Each step builds on those above it:

- ``reader``, ``meanings`` and ``broadcasts`` split messages from progress bars, rejoin what Rich wrapped,
  remove stacked prefixes, cut stock advice and apply the parsers' rules. ``events`` joins the lines.
- ``writers``, ``streams``, ``run_segments`` and ``process_logs`` find what one writer put in one source
  during one start. A pid that logs its start-up again is a new process.
- ``hosts`` joins folder names, logged names and addresses through shared ranks, pids and card addresses.
- ``attempts`` tells the starts apart, and ``clocks`` takes the median difference at shared moments.
- ``processes`` joins streams by host with rank, pid or local rank, and fills gaps from rank tables and from a
  host's other workers.
- ``communicators`` takes members from set-up and wait lines, and infers the rest by elimination or stride.
"""
