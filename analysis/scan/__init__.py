"""Reads every byte once, counts the routine lines, and keeps a sample and the matched lines in a digest.

It keeps:

- Of lines that match a pattern, the first and last few for each shape and writer, with some context. How many
  is the ``quota`` of the fact that the pattern stands for.
- Of routine lines in a console that ranks share, the first and last of each shape for each rank.
- Of step, entry and timer lines, both ends and a sample, for step times.
"""
