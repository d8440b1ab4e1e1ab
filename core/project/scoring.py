"""Scoring files of translations against references."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import RedraftError
from core.files import read_bytes
from core.formats.lines import aligned_with, read_lines
from core.formats.sheets import Row, header_key
from core.formats.tables import is_table, read_table
from core.metrics.profiles import Profile, corpus_score
from core.progress import Progress, counted
from core.text.languages import Language
from core.text.tagged import plain

METRICS = ("ter",)
_MAX_CHARACTERS = 100_000


@dataclass
class Scored:
    score: float
    signature: str
    edits: float
    reference_tokens: float
    segments: list[float]

    def __str__(self) -> str:
        sums = f"{self.edits:,.0f} edits over {self.reference_tokens:,.10g} tokens"
        return f"TER {self.score:.2%}: {sums} in {counted(len(self.segments), 'segment')}\n{self.signature}"


def score_ter(
    hypothesis: Path,
    references: Sequence[Path],
    language: Language,
    profile: Profile,
    progress: Progress,
    encoding: str | None = None,
) -> Scored:
    lines = _read(hypothesis, ("mt", "hyp"), encoding, progress)
    columns = [
        aligned_with(str(hypothesis), lines, path, _read(path, ("pe", "ref"), encoding, progress))
        for path in references
    ]
    if not lines:
        raise RedraftError(f"{hypothesis}: is empty.")
    if language.unspaced and profile.banded:
        progress.warn(
            f"The {profile.name} profile splits at spaces, so {language} text must be segmented already."
        )
    rows = progress.track("Scoring", zip(lines, *columns, strict=True))
    scores = [profile.score(profile.edits(line, other) for other in others) for line, *others in rows]
    total, signature = corpus_score(scores), f"{profile.signature}|lang:{language}|refs:{len(references)}"
    return Scored(total.rate, signature, total.edits, total.tokens, [score.rate for score in scores])


def _read(path: Path, headers: tuple[str, ...], encoding: str | None, progress: Progress) -> list[str]:
    """Lines of text, or the first of ``headers`` that a table has."""

    def column(row: Row) -> int | None:
        keys = list(map(header_key, row))
        return next((keys.index(name) for name in headers if name in keys), None)

    if is_table(path):
        wanted = f"column “{headers[0]}” or “{headers[1]}”"
        table = read_table(
            read_bytes(path),
            path,
            encoding,
            lambda row: len(row) * (column(row) is not None),
            wanted,
            progress,
        )
        lines = [plain(row[column(sheet.header) or 0]) for sheet in table.sheets for _, row in sheet.body()]
    else:
        lines = read_lines(path, encoding, progress)
    for number, line in enumerate(lines, 1):
        if len(line) > _MAX_CHARACTERS:
            raise RedraftError(f"{path}, line {number}: is over the limit of {_MAX_CHARACTERS:,} characters.")
    return lines
