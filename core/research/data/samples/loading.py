"""Reading samples from whichever file holds them."""

from pathlib import Path

from ....errors import RedraftError
from ....metrics.samples import Samples
from ....progress import Progress
from ....store.database import kind_of
from .choices import TableChoices
from .from_project import read_project_samples
from .from_table import read_table_samples


def read_samples(path: Path, choices: TableChoices, progress: Progress) -> Samples:
    """Of a project, a study or a table."""
    if kind_of(path) is None:
        return read_table_samples(path, choices, progress)
    if choices.columns or choices.encoding:
        raise RedraftError("{path}: is not a table, so --column and --encoding do not apply.", path=path)
    samples = read_project_samples(path, progress)
    for chosen, own in (
        (choices.source_language, samples.source_language),
        (choices.target_language, samples.target_language),
    ):
        if chosen and not chosen.fit(own):
            raise RedraftError(
                "{path}: is from {source_language} to {target_language}, not {chosen}.",
                path=path,
                source_language=samples.source_language,
                target_language=samples.target_language,
                chosen=chosen,
            )
    return samples
