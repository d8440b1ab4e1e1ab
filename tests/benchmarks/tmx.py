"""Importing a million units of TMX beside lxml's bare iterparse: python -m tests.benchmarks.tmx [SCALE]

Units carry a date and a name, as tools write them, and one in ten has a pair of tags.
"""

import resource
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from xml.sax.saxutils import escape

from lxml import etree

from core.formats.document import ReadOptions
from core.progress import Progress
from core.project.memories import export_memory, import_into_memory
from core.text.languages import language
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


def bare_parse(path):
    start = perf_counter()
    for _, element in etree.iterparse(path, tag="tu"):
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]
    return perf_counter() - start


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def main():
    size = round(UNITS * (float(sys.argv[1]) if sys.argv[1:] else 1))
    with TemporaryDirectory() as folder:
        path, memory, indexing = Path(folder, "million.tmx"), Path(folder, "memory"), []
        write_tmx(path, size)
        bare, before = bare_parse(path), peak_megabytes()

        def note_indexing(step):
            if step.startswith("Indexing") and not indexing:
                indexing.extend([perf_counter(), peak_megabytes()])

        start, options = perf_counter(), ReadOptions(language("en"), language("de"))
        added = import_into_memory(memory, [path], options, Progress(note_indexing))
        end, (read, peak) = perf_counter(), indexing
        ratio = (read - start) / bare
        print(f"TMX, {size:,} units, {path.stat().st_size / 1e6:.0f} MB; {added:,} are not repeats")
        print(
            f"  import {read - start:.1f} s; bare iterparse {bare:.1f} s; {ratio:.1f} times as long;", end=" "
        )
        print(f"target {TARGET}: {'met' if ratio <= TARGET else 'MISSED'}")
        print(f"  the peak of memory rose by {peak - before:.0f} MB")
        print(f"  index and commit {end - read:.1f} s, and {peak_megabytes() - peak:.0f} MB more")
        start, before = perf_counter(), peak_megabytes()
        export_memory(memory, path, Progress())
        print(f"  export {perf_counter() - start:.1f} s, and {peak_megabytes() - before:.0f} MB more")


if __name__ == "__main__":
    main()
