"""Each export of the large case beside that of a tenth of it: python -m tests.benchmarks.exports

Rows are made without regard to the format that they are written in, so it writes every table in one format,
and one table in every format. --all writes every table in every format. Words choose among the exports.
"""

import argparse
import shutil
import sys
from contextlib import chdir
from itertools import islice, product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from core.effort.settings import MeasureSettings
from core.errors import RedraftError
from core.formats.document import ReadOptions
from core.formats.registry import ORIGINAL
from core.progress import Progress
from core.project.exporting.translation import export_translation
from core.project.exporting.work import export_work, study_format
from core.project.importing.creating import create_project
from core.project.importing.inputs import Inputs
from core.reports.export import export_report
from core.reports.presets.registry import PRESETS
from core.reports.tables import TABLES
from core.store.database import PROJECT, Database
from core.tables.table import WRITABLE_FORMATS
from core.text.languages import language
from tests.benchmarks.driving import peak_megabytes
from tests.benchmarks.imports import as_docx, as_xliff
from tests.benchmarks.large import PROJECT_NAME, SEGMENTS, large_case, spliced
from tests.support.measures import bring_up_to_date
from tests.support.projects import make_project, write
from tests.support.sitting import Sitting

TARGET_RATIO = 12
DELIVERED = {
    **{name: name for name in ("csv", "tsv", "xlsx", "tmx", "pej", "per")},
    "text": "txt",
    "xliff": "xlf",
    "xliff2": "xlf",
    "translog": "xml",
}
CLIENTS, CLIENTS_FILES = "client's file", {"sdlxliff": as_xliff, "docx": as_docx}
_ENOUGH_SECONDS = 0.5  # a quicker export is repeated, and its mean taken


def exports(every_format):
    tables = [*TABLES, *PRESETS]
    reports = [
        *product(tables, WRITABLE_FORMATS if every_format else ["csv"]),
        *product(["segments"], (*WRITABLE_FORMATS, "html")),
        *[("summary", "html")] * every_format,
    ]
    return [
        *(("report", table, suffix) for table, suffix in dict.fromkeys(reports)),
        ("report without text", "segments", "csv"),
        *(("translation", name, suffix) for name, suffix in DELIVERED.items()),
        *((CLIENTS, ORIGINAL, suffix) for suffix in CLIENTS_FILES),
    ]


def export(path, kind, name, suffix):
    output = Path(f"out.{suffix}")
    with Database.open(path, PROJECT) as database:
        if kind.startswith("report"):
            export_report(database, output, name, MeasureSettings(), Progress(), with_text=kind == "report")
        elif tool := study_format(output, name):
            export_work(database, output, Progress(), file_format=tool)
        else:
            export_translation(database, output, Progress(), file_format=name)
    size = output.stat().st_size
    output.unlink()
    return size


def mean_time(path, which):
    start, runs = process_time(), 0
    while not runs or process_time() - start < _ENOUGH_SECONDS:
        size, runs = export(path, *which), runs + 1
    return (process_time() - start) / runs, size


def compare(tiny, small, large, which):
    """The smaller runs before and after the larger, so that a change in the machine's load falls on both."""
    export(tiny, *which)  # loading libraries would flatter the ratio
    before, _ = mean_time(small, which)
    small_peak = peak_megabytes()
    try:
        long, size = mean_time(large, which)
    except RedraftError as refusal:
        return True, f"refused: {refusal}"
    short = (before + mean_time(small, which)[0]) / 2
    is_met = long / short <= TARGET_RATIO
    return is_met, (
        f"{long:.3f} s beside {short:.3f} s, {long / short:.1f} times as long; "
        f"{size / 1e6:.0f} MB written; peak {peak_megabytes():.0f} MB beside {small_peak:.0f}"
        + ("" if is_met else "; MISSED")
    )


def measured_copy(scale):
    """With its stored measures current, as the window leaves them."""
    path = Path(shutil.copy(large_case(scale) / PROJECT_NAME, f"{scale:g}.redraft")).absolute()
    with Database.open(path, PROJECT, writable=True) as database:
        bring_up_to_date(database, MeasureSettings(), Progress())
    return path


def clients_project(suffix, count):
    """As many segments as the large case, all post-edited. A client's file needs a project of its own."""
    rows = [{"src": source, "mt": mt, "pe": pe} for source, mt, pe in islice(spliced(1), count)]
    rows = [row | {"src": f"Item {row['src']}"} for row in rows]  # a paragraph without a word is no segment
    post_edits = write("pe.txt", "".join(row["pe"] + "\n" for row in rows))
    inputs = Inputs(
        [CLIENTS_FILES[suffix](rows)], pe=post_edits, options=ReadOptions(language("en"), language("de"))
    )
    create_project(path := Path(f"{suffix}-{count}.redraft").absolute(), inputs, Progress())
    return path


def tiny_project():
    with Sitting(path := make_project()) as sitting:
        sitting.enter(1)
        sitting.type(" gut", 500)
        sitting.confirm()
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--scale", type=float, default=1)
    asked = parser.parse_args()
    chosen = [one for one in exports(asked.all) if not asked.words or {*asked.words} & {*one}]
    print(
        f"Processor time at scale {asked.scale:g} beside a tenth of it; target {TARGET_RATIO} times at most"
    )
    missed = False
    with TemporaryDirectory() as folder, chdir(folder):
        paths = tiny_project(), measured_copy(asked.scale / 10), measured_copy(asked.scale)
        for which in chosen:
            if which[0] == CLIENTS:
                sizes = 5, round(SEGMENTS * asked.scale / 10), round(SEGMENTS * asked.scale)
                paths = [clients_project(which[2], count) for count in sizes]
            with get_context("spawn").Pool(1) as process:  # a new one each, for its own peak
                is_met, figures = process.apply(compare, (*paths, which))
            missed |= not is_met
            print(f"{which[0]}, {which[1]} as .{which[2]}: {figures}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
