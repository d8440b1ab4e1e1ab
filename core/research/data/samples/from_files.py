"""Samples from plain files with one segment a line."""

from collections.abc import Sequence
from pathlib import Path

from ....errors import RedraftError
from ....files.lines import aligned_with, read_lines
from ....metrics.samples import Sample, Samples
from ....progress import Progress
from ....results.phrases import in_a_row
from ....text.languages import Language
from ....text.tokens import nfc


def read_file_samples(
    hypotheses: Sequence[Path],
    references: Sequence[Path],
    source: Path | None,
    language: Language,
    encoding: str | None,
    progress: Progress,
) -> Samples:
    """An engine's blank line is an empty translation. A reference's blank line is no reference."""
    if not references:
        raise RedraftError("Give a file of references (--ref).")
    names = _names(hypotheses)
    paths = dict.fromkeys((*references, *hypotheses, *filter(None, [source])))
    lines = {
        path: list(map(nfc, read_lines(path, encoding, progress, [None if path == source else language])))
        for path in paths
    }
    leading = references[0]
    lines = {path: aligned_with(str(leading), lines[leading], path, own) for path, own in lines.items()}
    rows = [
        Sample(
            str(index + 1),
            lines[source][index] if source else None,
            lines[path][index],
            name,
            references=[lines[one][index] for one in references if lines[one][index].strip()],
        )
        for index in range(len(lines[leading]))
        for name, path in zip(names, hypotheses, strict=True)
    ]
    if not any(row.references for row in rows):
        raise RedraftError("{path}: is empty.", path=leading)
    read = f"The references were read from {' and '.join(path.name for path in references)}."
    return Samples(in_a_row(names), None, language, rows, [read])


def _names(paths: Sequence[Path]) -> list[str]:
    """The shortest that tell the files apart."""
    spellings = (
        [path.stem for path in paths],
        [path.name for path in paths],
        [f"{path.absolute().parent.name}/{path.name}" for path in paths],
        [str(path) for path in paths],
    )
    for names in spellings:
        if len(set(names)) == len(names):
            return names
    raise RedraftError("{path}: is given twice.", path=max(paths, key=paths.count))
