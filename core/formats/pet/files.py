"""PET's files as a format."""

from functools import partial

from ...localising import translatable
from ..description import Format, WorkExport
from .reading import read
from .writing import write

_JOB = WorkExport(
    "pet",
    translatable("PET job: sources and MT"),
    (".pej",),
    partial(write, results=False),
    holds_effort=False,
)
_RESULTS = WorkExport("pet", translatable("PET results"), (".per",), partial(write, results=True))
PET = Format("pet", ("PET",), (".pej", ".per"), read, exports=(_JOB, _RESULTS))
