"""What evaluating needs to know about a model's training. It is a further member of the model's zip file."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import blake2b
from pathlib import Path

import numpy as np

from core.errors import RedraftError
from core.estimation.cases import Case, Examples
from core.estimation.trained.estimator import Estimator
from core.estimation.trained.model_file import load_estimator, save_estimator
from core.estimation.trained.training import Matrix
from core.files.disk import refuse_other_kind, written_beside
from core.files.names import MODEL_SUFFIX
from core.progress import Progress
from core.research.estimators.importance import Importance, find_importance
from core.text.tokens import count_words

_MEMBER = "training.json"
_MOST_BYTES = 100_000_000  # the fingerprints of six million sources


@dataclass(frozen=True)
class TrainingRecord:
    name: str  # of the training data
    notes: list[str]
    sources: list[str]  # their fingerprints
    median: float
    more_work: float  # the share of rows in that class
    length_line: tuple[float, float]  # from the source's words to the label: slope and intercept
    importance: Importance

    @classmethod
    def of(cls, examples: Examples, matrix: Matrix, progress: Progress) -> "TrainingRecord":
        lengths, labels = _lengths([row.case for row in matrix.examples]), matrix.labels
        slope = float(np.cov(lengths, labels, ddof=0)[0, 1] / lengths.var()) if np.ptp(lengths) else 0.0
        return cls(
            examples.name,
            examples.notes,
            sorted({_fingerprint(row.case) for row in examples.rows}),
            float(np.median(labels)),
            float(matrix.scale.needs_work(labels).mean()),
            (slope, float(labels.mean() - slope * lengths.mean())),
            find_importance(matrix, progress),
        )

    def seen(self, cases: Sequence[Case]) -> int:
        """How many have a source that the model was trained on."""
        known = set(self.sources)
        return sum(_fingerprint(case) in known for case in cases)

    def by_length(self, cases: Sequence[Case]) -> np.ndarray:
        return np.polyval(self.length_line, _lengths(cases))


def check_destination(path: Path) -> None:
    refuse_other_kind(path, "model", load_estimator)


def models_beside(data: Path) -> list[Path]:
    """The newest first."""
    models = (path for path in data.parent.glob(f"*{MODEL_SUFFIX}") if path.is_file())
    return sorted(models, key=lambda path: -path.stat().st_mtime)


def save_model(path: Path, estimator: Estimator, record: TrainingRecord) -> None:
    with written_beside(path) as draft:
        save_estimator(draft, estimator)
        with zipfile.ZipFile(draft, "a") as archive:
            archive.writestr(zipfile.ZipInfo(_MEMBER), json.dumps(asdict(record)), zipfile.ZIP_DEFLATED)


def load_record(path: Path) -> TrainingRecord | None:
    """Of a file that ``load_estimator`` has accepted. None if the estimator was saved alone."""
    from pydantic import TypeAdapter

    try:
        with zipfile.ZipFile(path) as archive:
            if _MEMBER not in archive.namelist():
                return None
            with archive.open(_MEMBER) as member:
                return _checked(TypeAdapter(TrainingRecord).validate_json(member.read(_MOST_BYTES)))
    except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise RedraftError(
            "{path}: the record of its training is damaged. Copy or train it again.", path=path
        ) from error


def _checked(record: TrainingRecord) -> TrainingRecord:
    found = record.importance
    needed = {"all", "mean", "smallest"} if found.smallest else {"all", "mean"}
    counts = found.smallest, *(one.indicators for one in found.trials)
    if not (
        needed <= {one.kind for one in found.trials}
        and all(0 <= count < 2**31 for count in counts)
        and np.isfinite([record.median, record.more_work, *record.length_line]).all()
    ):
        raise ValueError("no training gives such a record")
    return record


def _fingerprint(case: Case) -> str:
    """Tokenising or recasing a source does not make it new."""
    bare = "".join(case.source.casefold().split())
    return blake2b(bare.encode(errors="replace"), digest_size=6).hexdigest()


def _lengths(cases: Sequence[Case]) -> np.ndarray:
    return np.array([count_words(case.source) for case in cases], float)
