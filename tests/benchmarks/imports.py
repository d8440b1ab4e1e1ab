"""Importing 10,000 segments beside importing 1,000, as XLIFF and as DOCX."""

import contextlib
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from core.formats.document import ReadOptions
from core.progress import Progress
from core.project.exporting.translation import export_translation
from core.project.importing.creating import create_project
from core.project.importing.inputs import Inputs
from core.store.database import PROJECT, Database
from core.text.languages import language
from tests.support.clients import SDL, docx, paragraph, run, xliff
from tests.support.corpora import mlqe_rows

RUNS, TARGET_RATIO = 3, 12


def halves(text):
    words = escape(text).split()
    return " ".join(words[:2]), " " + " ".join(words[2:])


def as_xliff(rows):
    units = []
    for number, row in enumerate(rows):
        source, target = ('<g id="1">{}</g>{}'.format(*halves(row[name])) for name in ("src", "mt"))
        units.append(
            f'<trans-unit id="{number}"><source>{source}</source><seg-source><mrk mtype="seg" mid="{number}">'
            f'{source}</mrk></seg-source><target><mrk mtype="seg" mid="{number}">{target}</mrk></target>'
            f'<sdl:seg-defs><sdl:seg id="{number}" conf="{"Draft" if number % 4 else "Translated"}" '
            'origin="mt"/></sdl:seg-defs></trans-unit>'
        )
    return xliff("\n".join(units), "in.sdlxliff", SDL)


def as_docx(rows):
    texts = (halves(row["src"].replace(".", "").replace("!", "").replace("?", "")) for row in rows)
    return docx("".join(paragraph(run(start, "<w:b/>"), rest) for start, rest in texts))


def best_time(path):
    inputs, times = Inputs([path], options=ReadOptions(language("en"), language("de"))), []
    for _ in range(RUNS):
        Path("p").unlink(missing_ok=True)
        start = time.perf_counter()
        added = create_project(Path("p"), inputs, Progress())
        times.append(time.perf_counter() - start)
    with Database.open(Path("p"), PROJECT) as database:
        export_translation(database, Path(f"out{path.suffix}"), Progress())
    assert Path(f"out{path.suffix}").read_bytes() == path.read_bytes()
    return added.segments, min(times)


def main():
    rows = [*mlqe_rows("en-de.train"), *mlqe_rows("en-de.dev")] * 2
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, make in ("Trados XLIFF", as_xliff), ("DOCX", as_docx):
            (few, short), (many, long) = (best_time(make(rows[:size])) for size in (1000, 10_000))
            verdict = "met" if long / short <= TARGET_RATIO else "MISSED"
            print(
                f"{name}: {many:,} segments in {long:.2f} s, {few:,} in {short:.2f} s: "
                f"{long / short:.1f} times as long (target {TARGET_RATIO}: {verdict})"
            )


if __name__ == "__main__":
    main()
