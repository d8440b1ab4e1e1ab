"""Importing a million units of TMX beside lxml's bare iterparse: python -m tests.benchmarks.tmx [SCALE]

Units carry a date and a name, as tools write them, and one in ten has a pair of tags. The parse is timed
before and after the import, and the quicker one counts. The import includes making the file and committing.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from unittest.mock import patch
from xml.sax.saxutils import escape

import numpy as np
from lxml import etree

from core.formats.document import ReadOptions
from core.memory.index_store import update_index
from core.progress import Progress
from core.project.memories import export_memory, import_into_memory
from core.text.languages import language
from tests.benchmarks.driving import peak_megabytes
from tests.benchmarks.large import spliced

UNITS, TARGET = 1_000_000, 5
_BOLD = '<bpt i="1" x="1">&lt;b&gt;</bpt>{}<ept i="1">&lt;/b&gt;</ept> {}'


def write_tmx(path, size):
    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4"><header srclang="en"/><body>\n'
        )
        for number, (source, _, target) in enumerate(islice(spliced(2), size)):
            file.write('<tu creationdate="20260105T090000Z" creationid="ann">\n')
            for code, text in ("en", escape(source)), ("de", escape(target)):
                tagged = text if number % 10 else _BOLD.format(*text.partition(" ")[::2])
                file.write(f' <tuv xml:lang="{code}"><seg>{tagged}</seg></tuv>\n')
            file.write("</tu>\n")
        file.write("</body></tmx>\n")


def now():
    return np.array([perf_counter(), process_time()])


def bare_parse(path):
    start = now()
    for _, element in etree.iterparse(path, tag="tu"):
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]
    return now() - start


def described(seconds):
    return "{:.1f} s ({:.1f} s of CPU)".format(*seconds)


def export(memory, path):
    start, before = now(), peak_megabytes()
    export_memory(memory, path.with_stem("exported"), Progress())
    return (
        f"  export: {described(now() - start)}; the peak of memory rose by {peak_megabytes() - before:.0f} MB"
    )


def main():
    size = round(UNITS * (float(sys.argv[1]) if sys.argv[1:] else 1))
    with TemporaryDirectory() as folder:
        path, memory, indexing = Path(folder, "million.tmx"), Path(folder, "memory"), []
        write_tmx(path, size)
        bare, before = bare_parse(path), peak_megabytes()

        def index_timed(connection, progress):
            start, peak = now(), peak_megabytes()
            update_index(connection, progress)
            indexing.extend([now() - start, peak])

        start, options = now(), ReadOptions(language("en"), language("de"))
        with patch("core.project.memories.update_index", index_timed):
            added = import_into_memory(memory, [path], options, Progress())
        whole, (index, peak) = now() - start, indexing
        bare = np.minimum(bare, bare_parse(path))
        print(f"TMX, {size:,} units, {path.stat().st_size / 1e6:.0f} MB; {added:,} are not repeats")
        for clock, ours, theirs in zip(("wall", "CPU"), whole - index, bare, strict=True):
            verdict = "met" if ours / theirs <= TARGET else "MISSED"
            print(f"  {clock}: import {ours:.1f} s; bare iterparse {theirs:.1f} s;", end=" ")
            print(f"{ours / theirs:.1f} times as long; target {TARGET}: {verdict}")
        print(f"  the peak of memory rose by {peak - before:.0f} MB")
        print(f"  index: {described(index)}, and {peak_megabytes() - peak:.0f} MB more")
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # the index has raised this one's peak
            print(fresh.submit(export, memory, path).result())
    sys.exit(any((whole - index) / bare > TARGET))


if __name__ == "__main__":
    main()
