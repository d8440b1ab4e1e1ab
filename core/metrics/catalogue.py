"""Every metric, by name."""

from collections.abc import Iterable

from ..errors import RedraftError, choose_from
from ..localising import tr
from .bleu import Bleu, PosBleu
from .chrf import Chrf
from .error_rates import Cder, Per, Ter, Wer
from .gtm import Gtm
from .meteor import Meteor
from .metric import Metric
from .nist import Nist
from .options import MeteorOptions, Options

__all__ = [
    "FRACTIONS",
    "METRICS",
    "TEXT_METRICS",
    "MeteorOptions",
    "Metric",
    "Options",
    "make_metric",
    "metric_names",
    "text_metrics",
]

_KINDS = {kind.name: kind for kind in (Ter, Wer, Per, Cder, Bleu, Chrf, Nist, Gtm, Meteor, PosBleu)}
METRICS = {name: kind.title for name, kind in _KINDS.items()}
TEXT_METRICS = tuple(name for name in METRICS if name != PosBleu.name)
FRACTIONS = tuple(name for name, kind in _KINDS.items() if kind.is_fraction)


def make_metric(name: str, options: Options) -> Metric:
    return _KINDS[_known(name)](options)


def metric_names(written: Iterable[str], everything: Iterable[str] = TEXT_METRICS) -> list[str]:
    """Each once, from names in any letter case. "all" stands for ``everything``."""
    names = (everything if name.lower() == "all" else [_known(name)] for name in written)
    return list(dict.fromkeys(name for some in names for name in some))


def text_metrics(written: Iterable[str], options: Options) -> list[Metric]:
    """At least one, for data that have no part-of-speech tags."""
    if not (names := metric_names(written)):
        raise RedraftError("Choose at least one metric.")
    if PosBleu.name in names:
        raise RedraftError("These data hold no part-of-speech tags. Score files of tags for POS-BLEU.")
    return [make_metric(name, options) for name in names]


def _known(name: str) -> str:
    if name.lower() not in _KINDS:
        raise choose_from(METRICS, tr("There is no metric “{name}”.", name=name))
    return name.lower()
