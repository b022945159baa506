"""Where the lines of a restored log stand in the paste or the export that the user gave."""

import zlib
from array import array
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import accumulate, chain, islice, pairwise

from analysis.sources.decoding import clean
from analysis.sources.documents import load_text
from analysis.sources.errors import DamagedSource
from analysis.sources.extents import is_unchanged
from analysis.sources.reading import framed_lines
from analysis.sources.source import Form, Source


def line_map(spans: Iterable[range]) -> bytes:
    """Packs, for each line of a log, the numbers of the saved lines that hold it. Those may be none."""
    ends = chain([0], chain.from_iterable((span.start, span.stop) for span in spans))
    return zlib.compress(array("q", (later - earlier for earlier, later in pairwise(ends))), 1)


def saved_lines(log: Source, numbers: Collection[int]) -> dict[int, dict[int, str]]:
    """For each of these lines of a log, the saved lines that hold it. Nothing once that file has changed."""
    if not log.saved_in or not is_unchanged(log.saved_in):
        return {}
    ends = array("q", accumulate(array("q", zlib.decompress(log.line_map))))
    spans = {at: range(ends[2 * at - 2], ends[2 * at - 1]) for at in numbers if 0 < 2 * at <= len(ends)}
    wanted, texts = set(chain(*spans.values())), {}
    with suppress(DamagedSource):
        for number, text in enumerate(islice(_uncut_lines(log.saved_in), max(wanted, default=0)), 1):
            if number in wanted:
                texts[number] = text
    return {at: {number: texts[number] for number in span if number in texts} for at, span in spans.items()}


def _uncut_lines(source: Source) -> Iterable[str]:
    """A whole reply may be one line."""
    text = load_text(source.extent, source.encoding) if source.form is Form.JSON else None
    return clean(text.encode()).decode().split("\n") if text else framed_lines(source)
