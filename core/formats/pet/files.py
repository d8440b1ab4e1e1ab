"""PET's files as a format."""

from functools import partial

from core.formats.description import Format, WorkExport
from core.formats.pet.reading import read
from core.formats.pet.writing import write
from core.localising import translatable

_JOB = WorkExport(
    "pet",
    translatable("PET job: sources and MT"),
    (".pej",),
    partial(write, results=False),
    holds_effort=False,
)
_RESULTS = WorkExport("pet", translatable("PET results"), (".per",), partial(write, results=True))
PET = Format("pet", ("PET",), (".pej", ".per"), read, exports=(_JOB, _RESULTS))
