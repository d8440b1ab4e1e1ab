"""What a participant's file says about itself. It names no condition, engine or other person."""

from dataclasses import asdict, dataclass, field

from sqlalchemy import Connection

from ..files.settings import validated
from ..judging.tasks import QUESTIONNAIRES, TASKS, Task
from ..localising import tr
from ..store.settings import read_value, write_value
from .design import Condition, Scale, scale_task

_MANIFEST = "manifest"


@dataclass
class Part:
    """It has either a task, or the rules for editing."""

    number: int
    task: str | None = None
    rules: Condition | None = None  # without its name, engines and tasks


@dataclass
class Manifest:
    token: str
    title: str
    participant: str
    instructions: str
    parts: list[Part]
    scales: list[Scale] = field(default_factory=list)

    def task(self, name: str) -> Task:
        return (TASKS | QUESTIONNAIRES | {scale.name: scale_task(scale) for scale in self.scales})[name]


def read_manifest(connection: Connection, where: object) -> Manifest:
    return validated(Manifest, read_value(connection, _MANIFEST), tr("{where}: is damaged", where=where))


def write_manifest(connection: Connection, manifest: Manifest) -> None:
    write_value(connection, _MANIFEST, asdict(manifest))
