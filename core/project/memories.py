"""Memories in projects and in files of their own: filling, listing, searching and exporting."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, func, insert, select

from core.errors import RedraftError
from core.files import written_beside
from core.formats import registry, tmx
from core.formats.document import ReadOptions
from core.memory import units
from core.memory.search import Memories, Searcher, open_shared, refuse_other_pair
from core.progress import Progress, counted
from core.project.inputs import languages_in, unused_name
from core.store import schema
from core.store.database import MEMORY, PROJECT, Database, kind_of
from core.store.settings import read_languages, write_languages
from core.store.suggestions import Suggestion
from core.text.languages import language_pair


def add_memory(connection: Connection, path: Path, options: ReadOptions, progress: Progress) -> int:
    """Attaches a memory file read-only, or copies a TMX file or table in. Returns the number of new units."""
    pair, held = read_languages(connection), connection.execute(select(schema.memories)).all()
    name = unused_name(path.name, {memory.name for memory in held})
    if kind_of(path):
        with open_shared(path, pair) as shared, shared.read() as reading:
            size = _size(reading)
        if str(path.resolve()) in (memory.path for memory in held):
            return 0
        connection.execute(
            insert(schema.memories).values(name=name, kind=units.SHARED, path=str(path.resolve()))
        )
        return size
    # A newer export of the same memory adds to it.
    same = select(schema.memories.c.id).filter_by(name=path.name, kind=units.IMPORTED)
    new = insert(schema.memories).values(name=name, kind=units.IMPORTED)
    memory_id = connection.scalar(same) or connection.execute(new).lastrowid
    return units.add_units(connection, registry.read_units(path, options.for_pair(pair), progress), memory_id)


def describe_memories(path: Path) -> list[str]:
    """A line for a memory file, or for each memory of a project."""
    with _open_either(path) as database, database.read() as connection:
        if kind_of(path) == MEMORY:
            return [f"{read_languages(connection)}, {counted(_size(connection), 'unit')}"]
        query = select(schema.memories, func.count(schema.units.c.id).label("units")).outerjoin(schema.units)
        return [
            f"{memory.name}: "
            + (f"attached read-only, {memory.path}" if memory.path else counted(memory.units, "unit"))
            for memory in connection.execute(query.group_by(schema.memories.c.id))
        ]


def import_into_memory(memory: Path, files: Sequence[Path], options: ReadOptions, progress: Progress) -> int:
    """Creates the memory file if need be. Returns the number of new units."""
    exists = memory.exists()
    opening = Database.open(memory, MEMORY, writable=True) if exists else Database.create(memory, MEMORY)
    with opening as database, database.write(durable=True) as connection:
        known = read_languages(connection) if exists else None
        if known is None and not (options.source_language and options.target_language):
            known = languages_in(files[0])
        source = options.source_language or (known and known.source)
        target = options.target_language or (known and known.target)
        if not source or not target:
            raise RedraftError(
                f"{files[0]}: does not say what languages to take. Name the source and the target."
            )
        pair = language_pair(source.code, target.code)
        if exists:
            refuse_other_pair(memory, read_languages(connection), pair)
        else:
            write_languages(connection, pair)
        return sum(
            units.add_units(connection, registry.read_units(one, options.for_pair(pair), progress))
            for one in files
        )


def search_file(path: Path, text: str, lowest: int, limit: int, progress: Progress) -> list[Suggestion]:
    """Searches a memory file, or all the memories of a project."""
    with _open_either(path) as database, database.read() as connection:
        if kind_of(path) == MEMORY:
            return Searcher(path.name).search(connection, text, None, lowest, limit, progress)
        with closing(Memories(connection, path)) as memories:
            progress.warnings += memories.problems
            return memories.search(connection, text, None, lowest, limit, progress)


def export_memory(path: Path, output: Path, progress: Progress) -> int:
    """Writes a memory file as TMX, or every unit that a project holds, imported ones included."""
    if registry.format_of(output) is registry.TABLE:
        raise RedraftError(f"{output}: a memory is written as TMX, so name a .tmx file.")
    table = schema.shared_units if kind_of(path) == MEMORY else schema.units
    with _open_either(path) as database, database.read() as connection, written_beside(output) as draft:
        return tmx.write(draft, read_languages(connection), units.read_units(connection, table), progress)


def _open_either(path: Path) -> Database:
    return Database.open(path, PROJECT if kind_of(path) == PROJECT else MEMORY)


def _size(memory_file: Connection) -> int:
    return memory_file.scalar(select(func.count()).select_from(schema.shared_units)) or 0
