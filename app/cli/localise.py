"""Translating Redraft itself."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from app.cli.output import print_result
from core.files.home import home_folder


def localise(
    target: Annotated[
        str, Argument(metavar="LANGUAGE|FILE", help="A code such as de or pt_BR, or a .po or .pot file.")
    ],
) -> None:
    """Write the window's texts for translating, or bring a translation of them up to date."""
    from app.template import catalogue_path, count_texts, write_catalogue

    path = Path(target)
    if path.suffix not in (".po", ".pot"):
        path = catalogue_path(target, home_folder())
    texts, done = count_texts(write_catalogue(path))
    counts = {"file": str(path), "texts": texts, "translated": done}
    print_result(counts, f"Wrote {path}: {done:,} of {texts:,} texts are translated.")
